/* The manual page, in roff. */
#include "base/version.h"
#include "cli/help/generate.h"
#include "cli/help/help.h"

/* Quotes and hyphens are escaped so that an example can be copied from the page into a shell. */
static void append_escaped(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '.' && out->str[out->len - 1] == '\n')
            g_string_append(out, "\\&.");
        else if (*at == '\\')
            g_string_append(out, "\\e");
        else if (*at == '-')
            g_string_append(out, "\\-");
        else if (*at == '\'')
            g_string_append(out, "\\(aq");
        else if (*at == '~')
            g_string_append(out, "\\(ti");
        else if (*at == '^')
            g_string_append(out, "\\(ha");
        else
            g_string_append_c(out, *at);
    }
}

static void append_between(GString *out, const char *opening, const char *text, const char *closing)
{
    g_string_append(out, opening);
    append_escaped(out, text);
    g_string_append(out, closing);
}

static void append_examples(GString *out, const Example *examples)
{
    for (const Example *example = examples; example && example->line; example++) {
        append_between(out, ".TP\n\\fB", example->line, "\\fR\n");
        append_between(out, "", example->purpose, "\n");
    }
}

static void append_option(GString *out, const Option *option)
{
    g_string_append(out, ".TP\n");
    if (option->letter)
        g_string_append_printf(out, "\\fB\\-%c\\fR, ", option->letter);
    append_between(out, "\\fB\\-\\-", option->name, "\\fR");
    if (option->value)
        append_between(out, " \\fI", option->value, "\\fR");
    append_between(out, "\n", option->help, option->repeats ? " May be repeated.\n" : "\n");
}

static void append_command(GString *out, const Command *command)
{
    append_between(out, ".SS refminer ", command->name, " [OPTION...]");
    if (command->operands)
        append_between(out, " ", command->operands, "");
    append_between(out, "\n", command->summary, ".\n");
    g_auto(GStrv) paragraphs = g_strsplit(command->description ? command->description : "", "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        append_between(out, ".PP\n", *paragraph, "\n");
    for (const OptionGroup *const *group = command->groups; group && *group; group++) {
        append_between(out, ".PP\n", (*group)->title, ":\n");
        for (const Option *const *option = (*group)->options; *option; option++)
            append_option(out, *option);
    }
    if (command->examples)
        g_string_append(out, ".PP\nExamples:\n");
    append_examples(out, command->examples);
}

void generate_manual(GString *out)
{
    g_string_append(out, ".TH REFMINER 1 \"\" \"refminer " REFMINER_VERSION "\" \"User Commands\"\n"
                         ".nh\n.ad l\n"
                         ".SH NAME\nrefminer \\- " PROGRAM_SUMMARY "\n"
                         ".SH SYNOPSIS\n\\fBrefminer\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] "
                         "[\\fIOPERAND\\fR...]\n"
                         ".br\n\\fBrefminer\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n"
                         ".br\n\\fBrefminer \\-\\-version\\fR\n"
                         ".SH DESCRIPTION\n"
                         "refminer compares each commit with its parent, and reports the refactorings, type "
                         "changes and changed calls that it finds. Nothing has to compile. Results go to "
                         "standard output; progress and warnings go to standard error.\n"
                         ".SH COMMANDS\n");
    for (const Command *const *command = commands; *command; command++)
        if (!(*command)->hidden)
            append_command(out, *command);
    g_string_append(out, ".SH IN PLACE OF REFACTORINGMINER\n");
    append_examples(out, peer_usages);
    g_string_append(out, ".SH EXIT STATUS\n");
    for (size_t i = 0; i < COUNT_OF(exit_meanings); i++) {
        g_string_append_printf(out, ".TP\n.B %d\n", exit_meanings[i].status);
        append_between(out, "", exit_meanings[i].meaning, "\n");
    }
    g_string_append(out, ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set and not empty, turns colour off.\n"
                         ".SH SEE ALSO\n\\fBgit\\-log\\fR(1), \\fBgitrevisions\\fR(7), and the guides in "
                         "share/doc/refminer under the installation's prefix.\n");
}
