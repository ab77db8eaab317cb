#include "view/totals/totals.h"

#include "detect/findings/refactoring_type.h"
#include "report/json/json.h"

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

void refactoring_types_write(GString *out, Format format)
{
    if (format == FORMAT_TEXT)
        append_text(out);
    else if (format == FORMAT_JSON)
        append_json(out);
    else
        append_table(out, format);
}
