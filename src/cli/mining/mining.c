#include "cli/mining/mining.h"

#include "base/clock.h"
#include "cli/mining/pager.h"
#include "cli/mining/progress.h"
#include "source/git/commit_change.h"
#include "view/prose/prose.h"

#include <inttypes.h>

enum {
    MOST_NAMED_COMMITS = 10
};

typedef struct Terminal {
    Progress progress;
    uint32_t warnings_left;
} Terminal;

static void show_progress(void *terminal, uint32_t done, uint32_t total)
{
    progress_show(&((Terminal *)terminal)->progress, done, total);
}

static void hide_progress(void *terminal)
{
    progress_clear(&((Terminal *)terminal)->progress);
}

static void warn(void *context, const char *text)
{
    Terminal *terminal = context;
    if (terminal->warnings_left == 0)
        return;
    terminal->warnings_left--;
    progress_clear(&terminal->progress);
    tell_user("%s", text);
}

bool check_explainable(const Arguments *arguments, Format format, Error *error)
{
    if (!option_given(arguments, &explain_option) || format == FORMAT_JSON || format == FORMAT_JSONL)
        return true;
    if (format != FORMAT_TEXT)
        return error_set(error, "--explain writes text, json or jsonl, and not %s", format_name(format));
    return !asks_for_code(arguments) || error_set(error, "--explain goes with --code only in json or jsonl");
}

bool choose_style(Style *out, const Arguments *arguments, Error *error)
{
    Format format;
    if (!choose_format(&format, arguments, &report_format_option, error) ||
        !check_explainable(arguments, format, error))
        return false;
    *out = report_style(format, choose_colour(arguments));
    return true;
}

Joiner *across_joiner_new(const Arguments *arguments)
{
    return joiner_new(&(JoinOptions){.threshold = ACROSS_THRESHOLD,
                                     .device = choose_device(arguments),
                                     .threads = choose_jobs(arguments)});
}

void across_joiner_free(Joiner *joiner)
{
    if (joiner && joiner_warning(joiner))
        tell_user("warning: %s", joiner_warning(joiner));
    joiner_free(joiner);
}

ExitStatus tell_outcome(const CommitCounts *counts, const Arguments *arguments, bool with_summary)
{
    uint64_t failed = counts->by_status[COMMIT_FAILED];
    uint64_t partial = counts->by_status[COMMIT_PARTIAL];
    uint64_t skipped = counts->by_status[COMMIT_SKIPPED] - counts->skipped_merges;
    if (failed + partial + skipped > 0 && with_summary)
        tell_user("warning: not every commit was mined in full: %" PRIu64 " partial, %" PRIu64
                  " skipped, %" PRIu64 " failed",
                  partial, skipped, failed);
    if (with_summary && !option_given(arguments, &quiet_option)) {
        g_autoptr(GString) text = g_string_new(NULL);
        append_summary(text, counts);
        tell_user("%s", text->str);
    }
    bool strict = option_given(arguments, &strict_option);
    return failed > 0 || (strict && partial + skipped > 0) ? STATUS_INCOMPLETE : STATUS_DONE;
}

static bool run_watched(CommitCounts *counts, RunStats *stats, ReportJob job, const Arguments *arguments,
                        Error *error)
{
    Terminal terminal = {
        .progress = progress_new(!option_given(arguments, &quiet_option)),
        /* RefactoringMiner's format has no notes, so there each such commit is named. */
        .warnings_left = job.style.as_peer ? UINT32_MAX : MOST_NAMED_COMMITS,
    };
    job.watcher = (RunWatcher){&terminal, show_progress, hide_progress, warn};
    if (option_given(arguments, &project_option))
        job.project = option_text(arguments, &project_option);
    return report_mine(counts, stats, &job, error);
}

ExitStatus run_styled_mining(const Arguments *arguments, PrepareJob *set_style, PrepareJob *prepare,
                             Error *error)
{
    const char *path = option_text(arguments, &output_option);
    ReportJob job = {.plan.jobs = choose_jobs(arguments), .path = g_strcmp0(path, "-") == 0 ? NULL : path};
    RunStats stats = {.start_microseconds = g_get_monotonic_time()};
    CommitCounts counts;
    bool ok = read_mine_options(&job.plan.options, arguments, error) && set_style(&job, arguments, error) &&
              prepare(&job, arguments, error) &&
              commits_check_selection(job.plan.repo, job.plan.history, &job.plan.options.filter, error);
    stats.walk_microseconds = microseconds_since(stats.start_microseconds);
    if (ok && job.style.is_paged)
        pager_start();
    ok = ok && run_watched(&counts, &stats, job, arguments, error);
    across_joiner_free(job.plan.joiner);
    repo_free(job.plan.repo);
    if (!ok)
        return STATUS_UNUSABLE;
    if (option_given(arguments, &stats_option)) {
        g_autoptr(GString) text = g_string_new(NULL);
        stats_write(text, &stats);
        (void)fputs(text->str, stderr);
    }
    return tell_outcome(&counts, arguments, !job.style.every_commit);
}

static bool set_report_style(ReportJob *job, const Arguments *arguments, Error *error)
{
    return choose_style(&job->style, arguments, error);
}

ExitStatus run_mining(const Arguments *arguments, PrepareJob *prepare, Error *error)
{
    return run_styled_mining(arguments, set_report_style, prepare, error);
}
