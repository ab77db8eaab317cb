#include "base/version.h"
#include "cli/help/help.h"
#include "cli/options/options.h"
#include "cli/overwrite.h"
#include "match/clues/weights.h"
#include "report/files/files.h"

static bool is_one_of(const char *word, const char *const *words)
{
    return g_strv_contains(words, word);
}

static ExitStatus print_version(Error *error)
{
    g_autoptr(GString) text = g_string_new("refminer " REFMINER_VERSION "\n");
    return write_result(NULL, text, error) ? STATUS_DONE : STATUS_UNUSABLE;
}

static const OptionGroup help_group = {.options = OPTIONS(&help_option)};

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

/* The first of the `words` is the command's name. */
static ExitStatus command_run(const Command *self, int count, char **words, Error *error)
{
    Arena arena = {0};
    ExitStatus status = parse_and_run(self, &arena, count, words, error);
    arena_release(&arena);
    return status;
}

static ExitStatus dispatch(int count, char **words, Error *error)
{
    if (count == 0) {
        error_set(error, "no command was given; see 'refminer --help'");
        return STATUS_UNUSABLE;
    }
    if (is_one_of(words[0], (const char *[]){"--version", "-V", NULL}))
        return print_version(error);
    bool wants_help = is_one_of(words[0], (const char *[]){"--help", "-h", "-H", "help", NULL});
    if (wants_help && count == 1)
        return help_print(NULL, error);

    const char *name = words[wants_help ? 1 : 0];
    /* RefactoringMiner's flags, which start with a dash, ignore letter case. */
    g_autofree char *known = *name == '-' ? g_ascii_strdown(name, -1) : g_strdup(name);
    const Command *command =
        g_str_equal(name, generate_command.name) ? &generate_command : command_named(known);
    if (!command) {
        error_set(error, "unknown command '%s'; see 'refminer --help'", name);
        return STATUS_UNUSABLE;
    }
    for (int i = 1; i < count && command->name[0] == '-'; i++)
        if (g_ascii_strcasecmp(words[i], "-json") == 0)
            words[i] = "--json";
    return wants_help ? help_print(command, error) : command_run(command, count, words, error);
}

int main(int argc, char **argv)
{
    output_handle_signals();
    Error error = {0};
    const char *weights = g_getenv("REFMINER_WEIGHTS");
    const bool ready = !weights || !*weights || weights_replace(weights, &error);
    ExitStatus status = ready ? dispatch(argc - 1, argv + 1, &error) : STATUS_UNUSABLE;
    if (status == STATUS_UNUSABLE)
        tell_user("%s", error.message);
    return (int)status;
}
