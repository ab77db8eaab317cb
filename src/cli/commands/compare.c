#include "cli/options/options.h"
#include "study/compare/scoreboard.h"
#include "view/totals/totals.h"

static const Option format_option = FORMAT_OPTION("text|json|csv|markdown");
static const Option fail_on_option = {
    .name = "fail-on",
    .kind = OPTION_TEXT,
    .value = "RULE",
    .help = "Exit with status 1 if the rule holds for any project.",
    .repeats = true,
};
static const Option baseline_option = {
    .name = "baseline",
    .kind = OPTION_PATH,
    .value = "FILE",
    .help = "An earlier report, or this command's earlier JSON. Several are matched to projects by name and "
            "origin.",
    .repeats = true,
};
static const Option latest_option = {
    .name = "latest",
    .help = "Show and judge only each project's latest report. Without --baseline, the one before is its "
            "baseline.",
};
static const Option rule_count_option = {
    .name = "min-count",
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Count only the rewrite rules that have at least N instances in a report.",
    .least = 1,
};
static const Option per_option = {
    .name = "per",
    .kind = OPTION_CHOICE,
    .value = "commits|source-commits|lines",
    .help = "Give each row's rate per 1,000 of these; commits by default.",
};
static const Option changed_only_option = {
    .name = "changed-only",
    .help = "Show only the rows that differ from the baseline, or without one, between the reports.",
};

enum {
    CAUSES_TOLD = 3
};

static void tell_failure(const GateResult *verdict, Arena *arena)
{
    tell_user("the gate '%s' failed: %s", verdict->rule->text, verdict_text(verdict, arena));
    for (uint32_t i = 0; i < MIN(verdict->blame.commits.count, CAUSES_TOLD); i++)
        tell_user("  %s", cause_text(&verdict->blame.commits.items[i], arena));
    if (verdict->blame.rewrites.count > 0)
        tell_user("  %s", cause_text(verdict->blame.rewrites.items, arena));
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    const char *per = option_text(arguments, &per_option);
    ScoreboardStyle style = {.per = per ? (Metric)option_choice_index(&per_option, per) : METRIC_COMMITS,
                             .changed_only = option_given(arguments, &changed_only_option)};
    CompareRequest request = {
        .reports = arguments->operands,
        .baselines = option_texts(arguments, &baseline_option),
        .rules = option_texts(arguments, &fail_on_option),
        .narrowing = choose_narrowing(arguments),
        .per = style.per,
        .min_count = option_number(arguments, &rule_count_option, 1),
        .latest = option_given(arguments, &latest_option),
    };
    request.narrowing.types = option_texts(arguments, &type_option);
    Scoreboard scoreboard;
    if (!choose_format(&style.format, arguments, &format_option, error) ||
        !scoreboard_make(&scoreboard, arguments->arena, &request, error))
        return STATUS_UNUSABLE;

    g_autoptr(GString) text = g_string_new(NULL);
    scoreboard_write(text, &scoreboard, style);
    fit_result(text, arguments, style.format);
    if (!write_result(option_text(arguments, &output_option), text, error))
        return STATUS_UNUSABLE;
    FOR_EACH (warning, scoreboard.warnings)
        tell_user("warning: %s", *warning);
    FOR_EACH (verdict, scoreboard.verdicts)
        if (verdict->failed)
            tell_failure(verdict, arguments->arena);
    return scoreboard_passed(&scoreboard) ? STATUS_DONE : STATUS_GATE_FAILED;
}

const Command compare_command = {
    .name = "compare",
    .operands = "REPORT...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Put counts side by side, and fail a CI job on them",
    .description =
        "Each report is a column, with its counts and their rates. RefactoringMiner's JSON is read too. "
        "It warns when runs differ in version, options or window. A rule on what a report did not "
        "measure is status 2.\n\n"
        "A rule is one or more conditions joined by 'and', then optionally 'in PROJECT'. A condition is "
        "what to count, one of >, >=, <, <=, == and !=, and a number. Count refactorings, mappings, "
        "typeChanges, rules (rewrite rules), across, commits, sourceCommits, lines, incomplete, one "
        "refactoring type, or one mapping category (write mappings:NAME or across:NAME where a type has "
        "the same name). The number is a count (100), a rate (2.5/1000 for commits, 2.5/1000 source "
        "commits, 2.5/1000 lines), or a change from the baseline (+5, -10%).",
    .examples = EXAMPLES(
        {"refminer compare shop.json bank.json --per lines", "Two projects side by side."},
        {"refminer compare new.json --scope main --net --fail-on 'mappings>100'", "Fail on a count."},
        {"refminer compare new.json --baseline old.json --fail-on 'mappings>+20% and mappings>+50'",
         "Fail on a rise."}),
    .groups =
        OPTION_GROUPS(&(const OptionGroup){"Gates", OPTIONS(&fail_on_option, &baseline_option, &latest_option,
                                                            &rule_count_option)},
                      &refactoring_narrowing_group,
                      &(const OptionGroup){"Output", OPTIONS(&type_option, &per_option, &changed_only_option,
                                                             &output_option, &format_option, &whole_option,
                                                             &quiet_option)}),
    .run = run,
};
