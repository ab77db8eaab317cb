#include "cli/options/options.h"
#include "view/totals/totals.h"

static const Option format_option = FORMAT_OPTION("text|json|jsonl|csv|markdown");
static const Option from_option = {
    .name = "from",
    .kind = OPTION_TEXT,
    .value = "TYPE",
    .help = "Keep the pairs with this old type, as in File, java.io.File or 'java.io.*'.",
    .repeats = true,
};
static const Option to_option = {
    .name = "to",
    .kind = OPTION_TEXT,
    .value = "TYPE",
    .help = "Keep the pairs with this new type.",
    .repeats = true,
};
static const Option min_projects_option = {
    .name = "min-projects",
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Keep the pairs that occur in at least N projects.",
    .least = 1,
};
static const Option all_option = {
    .name = "all",
    .help = "Also count changes that only add, remove or reorder type arguments.",
};

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Format format;
    Runs runs;
    TypeTotals totals = {.arena = arguments->arena,
                         .keep_type_argument_edits = option_given(arguments, &all_option)};
    RunVisitor visitor = type_totals_visitor(&totals);
    TypeSelection selection = {
        .from = option_texts(arguments, &from_option),
        .to = option_texts(arguments, &to_option),
        .top = option_number(arguments, &top_option, UINT64_MAX),
        .min_count = option_number(arguments, &min_count_option, 0),
        .min_projects = option_number(arguments, &min_projects_option, 0),
    };
    if (!choose_format(&format, arguments, &format_option, error) ||
        !read_reports(&runs, arguments, &visitor, error))
        return STATUS_UNUSABLE;

    TypeListing listing = list_type_pairs(&totals, &selection);
    g_autoptr(GString) text = g_string_new(NULL);
    type_listing_write(text, &listing, format);
    return write_result(option_text(arguments, &output_option), text, error) ? STATUS_DONE : STATUS_UNUSABLE;
}

const Command types_command = {
    .name = "types",
    .operands = "REPORT...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Total the type changes by (from, to) pair",
    .description =
        "For each pair it gives the instances, commits and projects, how the two types are related, how "
        "far the old type was left behind, and the edits that followed. Library migrations come last.\n\n"
        "Text and Markdown list each edit when --from or --to selects. A REPORT of - is standard input.",
    .examples =
        EXAMPLES({"refminer types shop.json --top 10", "The ten most frequent type changes."},
                 {"refminer types *.jsonl --from File --to Path", "How code was adapted to one of them."}),
    .groups = OPTION_GROUPS(
        &(const OptionGroup){"Selection", OPTIONS(&from_option, &to_option, &top_option, &min_count_option,
                                                  &min_projects_option, &all_option)},
        &narrowing_group,
        &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &quiet_option)}),
    .run = run,
};
