/* The commands. Each is one file here that defines a Command, and one line in commands.def. It reads its
 * options, calls the layers below, and gives a status. */
#pragma once

#include "cli/options/options.h"

/* In the order of the help; ends with NULL. */
extern const Command *const commands[];

/* NULL if there is none. */
const Command *command_named(const char *name);
