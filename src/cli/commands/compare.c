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

static bool parse_rules(Scoreboard *scoreboard, const Arguments *arguments, Error *error)
{
    TextList texts = option_texts(arguments, &fail_on_option);
    FOR_EACH (text, texts) {
        Rule rule;
        if (!rule_parse(&rule, arguments->arena, *text, error))
            return false;
        if (rule_needs_baseline(&rule) && !option_given(arguments, &baseline_option))
            return error_set(error, "the rule '%s' measures a change, so it needs --baseline", *text);
        LIST_PUSH(arguments->arena, &scoreboard->rules, rule);
    }
    return true;
}

static bool read_inputs(Scoreboard *scoreboard, const Arguments *arguments, Error *error)
{
    TextList baselines = option_texts(arguments, &baseline_option);
    FOR_EACH (path, baselines) {
        if (!baseline_read(&scoreboard->baselines, arguments->arena, *path, error))
            return false;
    }
    Runs runs = {.arena = arguments->arena};
    bool ok = runs_read(&runs, arguments->operands, NULL, error);
    scoreboard->runs = runs.all;
    return ok;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Format format;
    Scoreboard scoreboard = {.arena = arguments->arena, .types = option_texts(arguments, &type_option)};
    if (!choose_format(&format, arguments, &format_option, error) ||
        !parse_rules(&scoreboard, arguments, error) || !read_inputs(&scoreboard, arguments, error) ||
        !scoreboard_judge(&scoreboard, error))
        return STATUS_UNUSABLE;

    g_autoptr(GString) text = g_string_new(NULL);
    scoreboard_write(text, &scoreboard, format);
    if (!write_result(option_text(arguments, &output_option), text, error))
        return STATUS_UNUSABLE;
    FOR_EACH (warning, scoreboard.warnings)
        tell_user("warning: %s", *warning);
    FOR_EACH (verdict, scoreboard.verdicts) {
        if (verdict->failed)
            tell_user("the gate '%s' failed: %s", verdict->rule->text,
                      verdict_text(verdict, arguments->arena));
    }
    return scoreboard_passed(&scoreboard) ? STATUS_DONE : STATUS_GATE_FAILED;
}

const Command compare_command = {
    .name = "compare",
    .operands = "REPORT...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Put counts side by side, and fail a CI job on them",
    .description =
        "Each report is a column, as counts and per 1,000 commits. RefactoringMiner's JSON is "
        "read too. It warns "
        "when runs differ in version or options. A rule on what a report did not measure is status 2.\n\n"
        "A rule is what to count, one of >, >=, <, <=, == and !=, and a number. Count "
        "refactorings, mappings, "
        "typeChanges, commits, incomplete, one refactoring type, or one mapping category (write "
        "mappings:NAME where "
        "a type has the same name). The number is a count (100), a rate by commits (2.5/1000), or "
        "a change from the "
        "baseline (+5, -10%).",
    .examples = EXAMPLES(
        {"refminer compare shop.json bank.json", "Two projects side by side."},
        {"refminer compare new.json --fail-on 'mappings>100'", "Fail on a count."},
        {"refminer compare new.json --baseline old.json --fail-on 'Rename Method>+20%'", "Fail on a rise."}),
    .groups = OPTION_GROUPS(
        &(const OptionGroup){"Gates", OPTIONS(&fail_on_option, &baseline_option)},
        &(const OptionGroup){"Output", OPTIONS(&type_option, &output_option, &format_option, &quiet_option)}),
    .run = run,
};
