/* What show and diff share: the options of the code diff, and where it is shown. */
#include "cli/mining/mining.h"
#include "view/prose/prose.h"
#include "view/site/pages/change_page.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum {
    WIDEST_SCREEN = 2000
};

static const Option format_option = FORMAT_OPTION("text|json|jsonl|csv|markdown|html");
static const Option code_option = {
    .name = "code",
    .help =
        "Show the code: a diff that follows it through refactorings, and marks what none of them explains.",
};
static const Option only_unexplained_option = {
    .name = "only-unexplained",
    .help = "Show only the changes that 'refminer check' lists.",
};
static const Option layout_option = {
    .name = "layout",
    .kind = OPTION_CHOICE,
    .value = ARRANGEMENT_NAMES,
    .help = "The default, auto, sets old and new code side by side where there are 120 columns.",
};
static const Option context_option = {
    .name = "context",
    .letter = 'U',
    .kind = OPTION_NUMBER,
    .value = "LINES",
    .help = "Show this many unchanged lines around each change; 3 by default.",
};
static const Option width_option = {
    .name = "width",
    .kind = OPTION_NUMBER,
    .value = "COLUMNS",
    .help = "Wrap lines to this width; by default the terminal's.",
    .least = 40,
};
static const Option colour_option = {
    .name = "color",
    .kind = OPTION_CHOICE,
    .value = "auto|always|never",
    .help = "The default, auto, uses colour on a terminal unless NO_COLOR is set.",
};
static const Option no_pager_option = {
    .name = "no-pager",
    .help = "Do not use the pager that git would use.",
};

const OptionGroup code_group = {
    "The code (each of these implies --code)",
    OPTIONS(&code_option, &only_unexplained_option, &allow_option, &accept_option, &layout_option,
            &context_option, &width_option, &colour_option, &no_pager_option),
};
const OptionGroup change_report_group = {
    "Output",
    OPTIONS(&output_option, &format_option, &explain_option, &whole_option, &project_option,
            &no_authors_option, &strict_option, &stats_option, &quiet_option, &jobs_option),
};

bool asks_for_code(const Arguments *arguments)
{
    for (const Option *const *option = code_group.options; *option; option++)
        if (option_given(arguments, *option))
            return true;
    return false;
}

/* 0 unless someone is looking. In git's pager, COLUMNS has the width. */
static uint32_t screen_width(const Arguments *arguments)
{
    struct winsize size;
    if (!goes_to_terminal(arguments))
        return 0;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        return size.ws_col;
    const char *columns = g_getenv("COLUMNS");
    return columns ? (uint32_t)MIN(g_ascii_strtoull(columns, NULL, 10), WIDEST_SCREEN) : 0;
}

DiffLook choose_look(const Arguments *arguments)
{
    const char *layout = option_text(arguments, &layout_option);
    const char *colour = option_text(arguments, &colour_option);
    return (DiffLook){
        .arrangement = layout ? (Arrangement)option_choice_index(&layout_option, layout) : ARRANGE_BY_WIDTH,
        .width =
            (uint32_t)MIN(option_number(arguments, &width_option, screen_width(arguments)), WIDEST_SCREEN),
        .colour =
            colour && !g_str_equal(colour, "auto") ? g_str_equal(colour, "always") : choose_colour(arguments),
    };
}

bool read_diff_options(DiffOptions *out, const Arguments *arguments, const Limits *limits, Error *error)
{
    *out = (DiffOptions){
        .context = (uint32_t)MIN(option_number(arguments, &context_option, USUAL_CONTEXT), UINT32_MAX),
        .only_unexplained = option_given(arguments, &only_unexplained_option),
    };
    return read_check_options(&out->check, arguments, limits, error);
}

bool wants_pager(const Arguments *arguments)
{
    const char *path = option_text(arguments, &output_option);
    return (!path || g_str_equal(path, "-")) && isatty(STDOUT_FILENO) &&
           !option_given(arguments, &no_pager_option);
}

/* What git runs as its diff, or what is told how to look, is for a reader even in a pipe. */
static bool is_for_reader(const Arguments *arguments)
{
    return !option_given(arguments, &format_option) && !option_given(arguments, &output_option) &&
           ((is_run_by_git() && asks_for_code(arguments)) || option_given(arguments, &layout_option) ||
            option_given(arguments, &width_option) || option_given(arguments, &colour_option));
}

static bool choose_change_style(ReportJob *job, const Arguments *arguments, Error *error)
{
    Format format = FORMAT_TEXT;
    if (!is_for_reader(arguments) && !choose_format(&format, arguments, &format_option, error))
        return false;
    if (!check_explainable(arguments, format, error))
        return false;
    if (!asks_for_code(arguments) && format != FORMAT_HTML) {
        job->style = report_style(format, choose_colour(arguments));
        job->style.is_comment = is_for_comment(arguments, format);
        return true;
    }
    if (format == FORMAT_CSV || format == FORMAT_MARKDOWN)
        return error_set(error, "--code writes text, json, jsonl or html, and not %s", format_name(format));
    AnalysisOptions *analysis = &job->plan.options.analysis;
    DiffOptions options;
    if (!read_diff_options(&options, arguments, &analysis->limits, error))
        return false;
    options.lists_statements = format == FORMAT_JSON || format == FORMAT_JSONL;
    const DiffLook look = choose_look(arguments);
    analysis->viewer = diff_viewer(arena_copy(arguments->arena, &options, sizeof options));
    job->style = format == FORMAT_HTML ? change_page_style()
                                       : diff_style(format, arena_copy(arguments->arena, &look, sizeof look));
    job->style.is_paged = format == FORMAT_TEXT && wants_pager(arguments);
    return true;
}

ExitStatus run_one_change(const Arguments *arguments, PrepareJob *prepare, Error *error)
{
    return run_styled_mining(arguments, choose_change_style, prepare, error);
}
