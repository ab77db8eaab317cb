/* --help, made from the command and option tables. */
#pragma once

#include "cli/command.h"

#define PROGRAM_SUMMARY "say what was refactored in a git history of Java code"

/* RefactoringMiner's command lines, each with its meaning; ends with a zeroed one. */
extern const Example peer_usages[];

/* The list of commands if `command` is NULL. */
ExitStatus help_print(const Command *command, Error *error);
