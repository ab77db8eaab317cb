/* refminer list-types */
#include "cli/options/common.h"
#include "detect/findings/refactoring_type.h"
#include "report/json/json_text.h"

static const Option format_option = FORMAT_OPTION("text|json|csv|markdown");

static const char *family_of(RefactoringType type)
{
    return refactoring_family_name(refactoring_family(type));
}

/* The table keeps each family's types together. */
static void append_text(GString *out)
{
    for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++) {
        if (type == 0 || refactoring_family(type) != refactoring_family(type - 1))
            g_string_append_printf(out, "%s%s\n", type == 0 ? "" : "\n", family_of(type));
        g_string_append_printf(out, "  %s\n", refactoring_name(type));
    }
}

static void append_json(GString *out)
{
    json_t *types = json_array();
    for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++)
        json_array_append_new(
            types, json_pack("{ss ss}", "name", refactoring_name(type), "family", family_of(type)));
    json_t *document = json_pack("{so}", "types", types);
    json_append_to(out, document);
    g_string_append_c(out, '\n');
    json_decref(document);
}

static void append_table(GString *out, Format format)
{
    bool csv = format == FORMAT_CSV;
    g_string_append(out, csv ? "name,family\n" : "| Name | Family |\n| --- | --- |\n");
    for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++)
        g_string_append_printf(out, csv ? "%s,%s\n" : "| %s | %s |\n", refactoring_name(type),
                               family_of(type));
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Format format;
    if (!choose_format(&format, arguments, &format_option, error))
        return STATUS_UNUSABLE;
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == FORMAT_TEXT)
        append_text(text);
    else if (format == FORMAT_JSON)
        append_json(text);
    else
        append_table(text, format);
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
