#include "base/version.h"
#include "cli/help/help.h"
#include "cli/options/common.h"
#include "report/write/output.h"

static bool is_one_of(const char *word, const char *const *words)
{
    return g_strv_contains(words, word);
}

static ExitStatus print_version(Error *error)
{
    g_autoptr(GString) text = g_string_new("refminer " REFMINER_VERSION "\n");
    return write_result(NULL, text, error) ? STATUS_DONE : STATUS_UNUSABLE;
}

static ExitStatus dispatch(int count, char **words, Error *error)
{
    if (count == 0) {
        error_set(error, "no command was given; see 'refminer --help'");
        return STATUS_UNUSABLE;
    }
    if (is_one_of(words[0], (const char *[]){"--version", "-V", NULL}))
        return print_version(error);
    bool wants_help = is_one_of(words[0], (const char *[]){"--help", "-h", "help", NULL});
    if (wants_help && count == 1)
        return help_print(NULL, error);

    const char *name = words[wants_help ? 1 : 0];
    const Command *command = command_named(name);
    if (!command) {
        error_set(error, "unknown command '%s'; see 'refminer --help'", name);
        return STATUS_UNUSABLE;
    }
    for (int i = 1; i < count && command->name[0] == '-'; i++)
        if (g_str_equal(words[i], "-json")) /* RefactoringMiner's spelling */
            words[i] = "--json";
    return wants_help ? help_print(command, error) : command_run(command, count, words, error);
}

int main(int argc, char **argv)
{
    output_handle_signals();
    Error error = {0};
    ExitStatus status = dispatch(argc - 1, argv + 1, &error);
    if (status == STATUS_UNUSABLE)
        tell_user("%s", error.message);
    return (int)status;
}
