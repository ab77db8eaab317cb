/* refminer list-types */
#include "cli/options/options.h"
#include "view/totals/totals.h"

static const Option format_option = FORMAT_OPTION("text|json|csv|markdown");

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Format format;
    if (!choose_format(&format, arguments, &format_option, error))
        return STATUS_UNUSABLE;
    g_autoptr(GString) text = g_string_new(NULL);
    refactoring_types_write(text, format);
    return write_result(option_text(arguments, &output_option), text, error) ? STATUS_DONE : STATUS_UNUSABLE;
}

static const OptionGroup output_group = {"Output", OPTIONS(&output_option, &format_option)};

const Command list_types_command = {
    .name = "list-types",
    .summary = "List the refactoring types that refminer detects",
    .description = "These are the names that --type takes, and that reports hold.",
    .examples = EXAMPLES({"refminer list-types --format text | grep Extract", "Find a type's exact name."}),
    .groups = OPTION_GROUPS(&output_group),
    .run = run,
};
