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

bool read_reports(Runs *out, const Arguments *arguments, const RunVisitor *visitor, Error *error)
{
    *out = (Runs){.arena = arguments->arena};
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
