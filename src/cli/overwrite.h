/* The one rule for every command: its output replaces nothing that it reads, no source file, and nothing
 * of git's. */
#pragma once

#include "cli/options/options.h"

/* Looks at the output that the arguments name, or else at the file that standard output goes to. */
bool check_output_loses_nothing(const Command *command, const Arguments *arguments, Error *error);
