#include "study/mappings/mappings.h"
#include "cli/options/options.h"
#include "study/recipe/recipe.h"
#include "view/totals/totals.h"

static const Option format_option = FORMAT_OPTION("text|json|jsonl|csv|markdown|openrewrite");
static const Option by_option = {
    .name = "by",
    .kind = OPTION_CHOICE,
    .value = "call|method",
    .help = "Total by the text of the calls (the default), or by method and argument positions.",
};
static const Option category_option = {
    .name = "category",
    .kind = OPTION_TEXT,
    .value = "NAME",
    .help = "Keep only this category, as in 'Rename Method invocation'.",
    .repeats = true,
};

static bool write_recipe(GString *out, const Arguments *arguments, TextList categories, Error *error)
{
    if (option_given(arguments, &top_option))
        return error_set(error,
                         "--top does not apply to a recipe, whose steps follow the history; use --min-count");
    Runs runs;
    Recipe recipe = recipe_new(arguments->arena, categories);
    RunVisitor visitor = recipe_visitor(&recipe);
    if (!read_reports(&runs, arguments, &visitor, error))
        return false;
    if (recipe.lacks_api_changes)
        tell_user(
            "warning: a report does not say how the public API changed, so the recipe has only the plainest "
            "renames; mine it again for the rest");
    recipe_write(out, &recipe, option_number(arguments, &min_count_option, 1));
    return true;
}

static bool write_totals(GString *out, const Arguments *arguments, TextList categories, Format format,
                         Error *error)
{
    Runs runs;
    CallTotals totals = {.arena = arguments->arena,
                         .by_method = g_strcmp0(option_text(arguments, &by_option), "method") == 0,
                         .categories = categories};
    RunVisitor visitor = call_totals_visitor(&totals);
    if (!read_reports(&runs, arguments, &visitor, error))
        return false;
    CallTotalList calls = list_calls(&totals, option_number(arguments, &top_option, UINT32_MAX),
                                     option_number(arguments, &min_count_option, 1));
    call_totals_write(out, calls, format);
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    TextList categories = option_texts(arguments, &category_option);
    FOR_EACH (category, categories) {
        const char *known = mapping_category_named(*category);
        if (!known) {
            error_set(error, "no mapping category is named '%s'; `refminer compare` lists those in a report",
                      *category);
            return STATUS_UNUSABLE;
        }
        *category = known;
    }
    Format format;
    g_autoptr(GString) text = g_string_new(NULL);
    bool ok = choose_format(&format, arguments, &format_option, error) &&
              (format == FORMAT_OPENREWRITE ? write_recipe(text, arguments, categories, error)
                                            : write_totals(text, arguments, categories, format, error)) &&
              write_result(option_text(arguments, &output_option), text, error);
    return ok ? STATUS_DONE : STATUS_UNUSABLE;
}

const Command mappings_command = {
    .name = "mappings",
    .operands = "REPORT...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Total the invocation mappings by (old call, new call)",
    .description =
        "Each comes with its support: how often it was made, in which commits and in which projects.\n\n"
        "The format openrewrite is a declarative recipe that moves the project's users to its new public "
        "API. A "
        "REPORT of - is standard input.",
    .examples = EXAMPLES(
        {"refminer mappings shop.json --by method --top 20", "The methods whose calls changed most."},
        {"refminer mappings shop.json -o rewrite.yml", "An OpenRewrite recipe."}),
    .groups =
        OPTION_GROUPS(&(const OptionGroup){"Selection", OPTIONS(&by_option, &category_option, &top_option,
                                                                &min_count_option)},
                      &narrowing_group,
                      &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &quiet_option)}),
    .run = run,
};
