#include "cli/command.h"

#include "cli/help/help.h"
#include "cli/overwrite.h"

#include <string.h>

#define COMMAND(name) extern const Command name##_command;
#include "cli/commands.def"
#undef COMMAND

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "cli/commands.def"
#undef COMMAND
    NULL,
};

const ExitMeaning exit_meanings[4] = {
    {STATUS_DONE, "Done."},
    {STATUS_GATE_FAILED, "A gate failed (check, compare)."},
    {STATUS_UNUSABLE, "Wrong usage or unusable input; nothing was written."},
    {STATUS_INCOMPLETE,
     "The report was written, but some commits failed (with --strict: were not complete)."},
};

const Option help_option = {.name = "help", .letter = 'h', .help = "Show the help."};
static const OptionGroup help_group = {.options = OPTIONS(&help_option)};

const Command *command_named(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

static ExitStatus parse_and_run(const Command *self, Arena *arena, int count, char **words, Error *error)
{
    LIST(const OptionGroup *) groups = {0};
    for (const OptionGroup *const *group = self->groups; group && *group; group++)
        LIST_PUSH(arena, &groups, *group);
    LIST_PUSH(arena, &groups, &help_group);
    LIST_PUSH(arena, &groups, NULL);

    Arguments arguments;
    if (!arguments_parse(&arguments, arena, groups.items, count, words, error))
        return STATUS_UNUSABLE;
    if (option_given(&arguments, &help_option))
        return help_print(self, error);
    if (arguments.operands.count < self->least_operands || arguments.operands.count > self->most_operands) {
        error_set(error, "too %s operands; usage: refminer %s [OPTION...] %s",
                  arguments.operands.count < self->least_operands ? "few" : "many", self->name,
                  self->operands ? self->operands : "");
        return STATUS_UNUSABLE;
    }
    return check_output_loses_nothing(self, &arguments, error) ? self->run(&arguments, error)
                                                               : STATUS_UNUSABLE;
}

ExitStatus command_run(const Command *self, int count, char **words, Error *error)
{
    Arena arena = {0};
    ExitStatus status = parse_and_run(self, &arena, count, words, error);
    arena_release(&arena);
    return status;
}
