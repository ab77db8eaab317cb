#include "cli/help/help.h"

#include "cli/options/options.h"

#include <string.h>

enum {
    WIDTH = 100,
    OPTION_COLUMN = 28
};

const ExitMeaning exit_meanings[4] = {
    {STATUS_DONE, "Done."},
    {STATUS_GATE_FAILED, "A gate failed (check, compare, api)."},
    {STATUS_UNUSABLE, "Wrong usage or unusable input; nothing was written."},
    {STATUS_INCOMPLETE,
     "The report was written, but some commits failed (with --strict: were not complete)."},
};

const Option help_option = {.name = "help", .letter = 'h', .help = "Show the help."};

const Example peer_usages[] = {
    {"refminer -a REPO [BRANCH] [-json FILE]", "Every commit of a branch, or of all branches."},
    {"refminer -c REPO COMMIT [--parent-index N] [-json FILE]", "One commit."},
    {"refminer -bc REPO START END [-json FILE]", "The commits between two commits."},
    {"refminer -bt REPO START END [-json FILE]", "The commits between two tags."},
    {"refminer -gc URL COMMIT TIMEOUT [-json FILE]", "One commit of the repository at an address."},
    {"refminer -gp URL NUMBER TIMEOUT [-json FILE]", "The commits of a pull request there."},
    {0},
};

static size_t current_column(const GString *out)
{
    const char *line_break = strrchr(out->str, '\n');
    return line_break ? strlen(line_break + 1) : out->len;
}

/* Continues the line at `indent`, or starts the next one if it is already past that. */
static void append_wrapped(GString *out, const char *text, size_t indent)
{
    if (current_column(out) > 0 && current_column(out) + 2 > indent)
        g_string_append_c(out, '\n');
    while (*text) {
        size_t column = current_column(out);
        size_t length = strcspn(text, " \n");
        if (column > indent && column + 1 + length > WIDTH) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        int padding = column <= indent ? (int)(indent - column) : 1;
        g_string_append_printf(out, "%*s%.*s", padding, "", (int)length, text);
        for (text += length; *text == ' ' || *text == '\n'; text++)
            if (*text == '\n')
                g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

static void append_option(GString *out, const Option *option)
{
    if (option->letter)
        g_string_append_printf(out, "  -%c, --%s", option->letter, option->name);
    else
        g_string_append_printf(out, "      --%s", option->name);
    if (option->value)
        g_string_append_printf(out, " %s", option->value);
    g_autofree char *help = g_strconcat(option->help, option->repeats ? " May be repeated." : "", NULL);
    append_wrapped(out, help, OPTION_COLUMN);
}

static void append_examples(GString *out, const char *title, const Example *examples)
{
    g_string_append_printf(out, "\n%s:\n", title);
    for (const Example *example = examples; example->line; example++) {
        g_string_append_printf(out, "  %s\n", example->line);
        append_wrapped(out, example->purpose, 6);
    }
}

static void append_command(GString *out, const Command *command)
{
    g_string_append_printf(out, "Usage: refminer %s [OPTION...] %s\n\n%s.\n", command->name,
                           command->operands ? command->operands : "", command->summary);
    if (command->description) {
        g_string_append_c(out, '\n');
        append_wrapped(out, command->description, 0);
    }
    for (const OptionGroup *const *group = command->groups; group && *group; group++) {
        g_string_append_printf(out, "\n%s:\n", (*group)->title);
        for (const Option *const *option = (*group)->options; *option; option++)
            append_option(out, *option);
    }
    if (command->examples)
        append_examples(out, "Examples", command->examples);
}

static void append_overview(GString *out)
{
    g_string_append(out, "refminer: " PROGRAM_SUMMARY "\n\n"
                         "Usage: refminer COMMAND [OPTION...] [OPERAND...]\n\nCommands:\n");
    for (const Command *const *command = commands; *command; command++)
        if (!(*command)->hidden)
            g_string_append_printf(out, "  %-12s%s\n", (*command)->name, (*command)->summary);
    append_examples(out, "Examples",
                    EXAMPLES({"refminer mine . -o report.json", "Mine the history of HEAD."},
                             {"refminer show . HEAD", "See what the last commit refactored."},
                             {"refminer mine --help", "List a command's options."}));
    append_examples(out, "In place of RefactoringMiner", peer_usages);
    g_string_append(out, "\nExit status:\n");
    for (size_t i = 0; i < COUNT_OF(exit_meanings); i++)
        g_string_append_printf(out, "  %d  %s\n", exit_meanings[i].status, exit_meanings[i].meaning);
}

ExitStatus help_print(const Command *command, Error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (command)
        append_command(text, command);
    else
        append_overview(text);
    return write_result(NULL, text, error) ? STATUS_DONE : STATUS_UNUSABLE;
}
