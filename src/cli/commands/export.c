#include "study/export/export.h"
#include "cli/options/options.h"

static const Option format_option = {
    .name = "format",
    .kind = OPTION_CHOICE,
    .value = "json|jsonl|csv|sqlite",
    .help = "By default the extension of the output file decides; else JSON.",
};
static const Option table_option = {
    .name = "table",
    .kind = OPTION_CHOICE,
    .value = EXPORT_TABLE_NAMES,
    .help = "The table to write. An SQLite file takes several, and gets all of them by default.",
    .repeats = true,
};

static bool choose_tables(Exporter *exporter, const Arguments *arguments, Format format, Error *error)
{
    TextList names = option_texts(arguments, &table_option);
    for (ExportTable table = 0; table < EXPORT_TABLE_COUNT; table++)
        exporter->wanted[table] = names.count == 0;
    FOR_EACH (name, names)
        exporter->wanted[option_choice_index(&table_option, *name)] = true;
    return format == FORMAT_SQLITE || names.count == 1 ||
           error_set(error, "give one --table %s, or -o FILE.sqlite for several", table_option.value);
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Format format;
    Exporter exporter = {.with_authors = !option_given(arguments, &no_authors_option)};
    if (!choose_format(&format, arguments, &format_option, error) ||
        !choose_tables(&exporter, arguments, format, error))
        return STATUS_UNUSABLE;
    Runs runs;
    RunVisitor visitor = exporter_visitor(&exporter);
    bool ok =
        exporter_open(&exporter, arguments->arena, option_text(arguments, &output_option), format, error) &&
        read_reports(&runs, arguments, &visitor, error) && exporter_finish(&exporter, error);
    if (ok && !option_given(arguments, &quiet_option))
        tell_user("rows in %s", exporter_summary(&exporter, arguments->arena));
    exporter_release(&exporter);
    return ok ? STATUS_DONE : STATUS_UNUSABLE;
}

const Command export_command = {
    .name = "export",
    .operands = "REPORT...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Write reports as tidy tables, or as an SQLite database",
    .description =
        "A table has a row for each commit, refactoring, location, type change or invocation mapping. Every "
        "row has its project and commit, and keys that join the tables. Rows are written as they are read, "
        "so "
        "any amount of input fits in memory. A REPORT of - is standard input.",
    .examples = EXAMPLES(
        {"refminer export shop.json --table refactorings -o found.csv", "One table, for pandas or R."},
        {"refminer export reports/*.jsonl.zst -o study.sqlite", "All tables of many projects."}),
    .groups =
        OPTION_GROUPS(&(const OptionGroup){"Selection", OPTIONS(&table_option, &no_authors_option)},
                      &refactoring_narrowing_group,
                      &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &quiet_option)}),
    .run = run,
};
