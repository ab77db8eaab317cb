#include "cli/commands/commands.h"

#include <string.h>

#define COMMAND(name) extern const Command name##_command;
#include "cli/commands/commands.def"
#undef COMMAND

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "cli/commands/commands.def"
#undef COMMAND
    NULL,
};

const Command *command_named(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}
