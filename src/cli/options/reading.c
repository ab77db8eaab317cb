#include "cli/options/reading.h"

#include "report/write/grid.h"

#include <sys/stat.h>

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

bool check_output_is_no_input(const Arguments *arguments, TextList inputs, Error *error)
{
    const char *path = option_text(arguments, &output_option);
    struct stat output, input;
    if (!path || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    FOR_EACH (name, inputs) {
        if (stat(*name, &input) == 0 && input.st_dev == output.st_dev && input.st_ino == output.st_ino)
            return error_set(error, "%s is an input, and the output would replace it; give -o another name",
                             path);
    }
    return true;
}

bool read_reports(Runs *out, const Arguments *arguments, const RunVisitor *visitor, Error *error)
{
    *out = (Runs){.arena = arguments->arena};
    FOR_EACH (path, arguments->operands) {
        if (!runs_read(out, *path, visitor, error))
            return false;
    }
    TextList warnings = runs_warnings(arguments->arena, out->all);
    FOR_EACH (warning, warnings)
        tell_user("warning: %s", *warning);
    if (out->repeated_commits)
        tell_user("warning: the reports overlap in %s, which the totals count once",
                  counted(arguments->arena, out->repeated_commits, "commit"));
    return true;
}
