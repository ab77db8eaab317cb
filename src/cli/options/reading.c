#include "cli/options/reading.h"

#include "report/formats/formats.h"

const Option top_option = {
    .name = "top",
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Keep only the N most frequent.",
    .least = 1,
};
const Option min_count_option = {
    .name = "min-count",
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Keep only what occurs at least N times.",
    .least = 1,
};

static const Option scope_option = {
    .name = "scope",
    .kind = OPTION_CHOICE,
    .value = SCOPE_NAMES,
    .help = "Keep only the findings in this kind of code; all three by default.",
    .repeats = true,
};
static const Option net_option = {
    .name = "net",
    .help = "Count a change once: leave out a commit with its revert, and a patch that was applied before.",
};

const OptionGroup narrowing_group = {"What counts", OPTIONS(&scope_option, &net_option)};
const OptionGroup refactoring_narrowing_group = {"What counts",
                                                 OPTIONS(&scope_option, &net_option, &min_confidence_option)};

Narrowing choose_narrowing(const Arguments *arguments)
{
    TextList scopes = option_texts(arguments, &scope_option);
    Narrowing narrowing = {.net = option_given(arguments, &net_option),
                           .min_confidence = option_fraction(arguments, &min_confidence_option, 0)};
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        narrowing.left_out[scope] = scopes.count > 0;
    FOR_EACH (name, scopes)
        narrowing.left_out[option_choice_index(&scope_option, *name)] = false;
    return narrowing;
}

bool read_reports(Runs *out, const Arguments *arguments, const RunVisitor *visitor, Error *error)
{
    *out = (Runs){.arena = arguments->arena, .narrowing = choose_narrowing(arguments)};
    if (!runs_read(out, arguments->operands, visitor, error))
        return false;
    TextList warnings = runs_warnings(arguments->arena, out->all);
    FOR_EACH (warning, warnings)
        tell_user("warning: %s", *warning);
    if (out->repeated_commits)
        tell_user("warning: the reports overlap in %s, which the totals count once",
                  counted(arguments->arena, out->repeated_commits, "commit"));
    return true;
}
