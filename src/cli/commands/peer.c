/* RefactoringMiner's command lines, so that a script that calls it works with one word changed. */
#include "cli/mining/mining.h"
#include "source/git/history.h"
#include "view/prose/prose.h"

#include <string.h>

static const Option json_option = {
    .name = "json",
    .kind = OPTION_PATH,
    .is_output = true,
    .value = "FILE",
    .help = "Write to this file instead of standard output. Also written -json.",
};
static const Option parent_index_option = {
    .name = "parent-index",
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Compare a merge with this parent, counting from 0.",
};

static const OptionGroup output_group = {
    "Output", OPTIONS(&json_option, &strict_option, &stats_option, &quiet_option, &jobs_option)};
static const OptionGroup parent_group = {"Merges", OPTIONS(&parent_index_option)};

/* Takes `repo`, which is NULL if it could not be opened. */
static bool begin_as_peer(ReportJob *job, const Arguments *arguments, Repo *repo)
{
    job->path = option_text(arguments, &json_option);
    job->style = report_style(FORMAT_JSON, false);
    job->style.as_peer = true;
    job->plan.repo = repo;
    return repo != NULL;
}

static bool open_as_peer(ReportJob *job, const Arguments *arguments, Error *error)
{
    return begin_as_peer(job, arguments, open_repository(arguments, NULL, error));
}

/* The operands are the address, what `remote` already has, and the timeout. */
static bool fetch_as_peer(ReportJob *job, const Arguments *arguments, Remote remote, Error *error)
{
    guint64 seconds = 0;
    if (!g_ascii_string_to_unsigned(arguments->operands.items[2], 10, 0, G_MAXINT32, &seconds, NULL))
        return error_set(error, "the timeout, which comes last, must be a whole number of seconds");
    remote.address = arguments->operands.items[0];
    remote.silent_seconds = seconds;
    return begin_as_peer(job, arguments, fetch_repository(&remote, arguments, error));
}

/* Leaves out merges and roots. A commit that cannot be read stays, to be reported. */
static void keep_ordinary_commits(RunPlan *plan, Arena *arena)
{
    FOR_EACH (id, plan->history) {
        Arena scratch = {0};
        Commit commit;
        Error ignored;
        if (!commit_read(&commit, &scratch, plan->repo, *id, &ignored) || commit.parents.count == 1)
            LIST_PUSH(arena, &plan->commits, *id);
        arena_release(&scratch);
    }
}

static bool choose_commit(ReportJob *job, const Arguments *arguments, Error *error)
{
    RunPlan *plan = &job->plan;
    const char *const *names = arguments->operands.items + 1;
    ContentId id;
    Commit commit;
    if (!revision_resolve(&id, plan->repo, names[0], error) ||
        !commit_read(&commit, arguments->arena, plan->repo, id, error))
        return false;
    uint64_t parent = option_number(arguments, &parent_index_option, 0);
    if (parent > 0 && parent >= commit.parents.count)
        return error_set(error, "commit %s has no parent with index %" G_GUINT64_FORMAT "; they count from 0",
                         id_text(id).text, parent);
    plan->options.merges = MERGES_FIRST_PARENT;
    plan->options.parent_index = (uint32_t)parent;
    job->style.every_commit = true;
    LIST_PUSH(arguments->arena, &plan->commits, id);
    return true;
}

static bool list_one(ReportJob *job, const Arguments *arguments, Error *error)
{
    return begin_as_peer(job, arguments, open_repository(arguments, arguments->operands.items[1], error)) &&
           choose_commit(job, arguments, error);
}

static bool list_remote_commit(ReportJob *job, const Arguments *arguments, Error *error)
{
    return fetch_as_peer(job, arguments, (Remote){.commit = arguments->operands.items[1]}, error) &&
           choose_commit(job, arguments, error);
}

static bool list_pull_request(ReportJob *job, const Arguments *arguments, Error *error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(arguments->operands.items[1], 10, 1, G_MAXINT32, &number, NULL))
        return error_set(error, "the pull request, which follows the address, must be a number from 1 up");
    if (!fetch_as_peer(job, arguments, (Remote){.pull_request = number}, error) ||
        !pull_request_commits(&job->plan.history, arguments->arena, job->plan.repo, number, error))
        return false;
    keep_ordinary_commits(&job->plan, arguments->arena);
    return true;
}

static bool list_all(ReportJob *job, const Arguments *arguments, Error *error)
{
    if (!open_as_peer(job, arguments, error))
        return false;
    RunPlan *plan = &job->plan;
    const char *const *names = arguments->operands.items + 1;
    Arena *arena = arguments->arena;
    Range range = {.branches = arguments->operands.count == 1};
    if (!range.branches) {
        /* A fresh clone has most branches only under the origin's name. */
        ContentId id;
        const char *remote = arena_format(arena, "origin/%s", names[0]);
        bool only_remote = !revision_resolve(&id, plan->repo, names[0], error) &&
                           revision_resolve(&id, plan->repo, remote, error);
        LIST_PUSH(arena, &range.revisions, only_remote ? remote : names[0]);
    }
    range.by_time = true;
    if (!history_list(&plan->history, arena, plan->repo, &range, error))
        return false;
    keep_ordinary_commits(plan, arena);
    for (uint32_t i = 0, count = plan->commits.count; i < count / 2; i++) {
        ContentId older = plan->commits.items[i];
        plan->commits.items[i] = plan->commits.items[count - 1 - i];
        plan->commits.items[count - 1 - i] = older;
    }
    return true;
}

static bool list_between(ReportJob *job, const Arguments *arguments, bool with_start, Error *error)
{
    if (!open_as_peer(job, arguments, error))
        return false;
    RunPlan *plan = &job->plan;
    const char *const *names = arguments->operands.items + 1;
    Arena *arena = arguments->arena;
    ContentId start;
    ContentId end;
    if (!revision_resolve(&start, plan->repo, names[0], error) ||
        !revision_resolve(&end, plan->repo, names[1], error))
        return false;
    if (with_start && g_ascii_strncasecmp(id_text(start).text, names[0], strlen(names[0])) == 0) {
        Commit first;
        if (commit_read(&first, arena, plan->repo, start, error) && first.parents.count > 0 &&
            !first.is_boundary)
            start = first.parents.items[0];
        else
            LIST_PUSH(arena, &plan->history, start);
    }
    Range range = {.by_time = true};
    LIST_PUSH(arena, &range.revisions, arena_format(arena, "%s..%s", id_text(start).text, id_text(end).text));
    IdList between;
    if (!history_list(&between, arena, plan->repo, &range, error))
        return false;
    FOR_EACH (id, between)
        LIST_PUSH(arena, &plan->history, *id);
    keep_ordinary_commits(plan, arena);
    return true;
}

/* A START that is given as a sha means START^1..END, so a merge brings its whole branch. */
static bool list_between_commits(ReportJob *job, const Arguments *arguments, Error *error)
{
    return list_between(job, arguments, true, error);
}

static bool list_between_tags(ReportJob *job, const Arguments *arguments, Error *error)
{
    return list_between(job, arguments, false, error);
}

static ExitStatus run_all(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_all, error);
}

static ExitStatus run_one(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_one, error);
}

static ExitStatus run_between_commits(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_between_commits, error);
}

static ExitStatus run_between_tags(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_between_tags, error);
}

static ExitStatus run_remote_commit(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_remote_commit, error);
}

static ExitStatus run_pull_request(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_pull_request, error);
}

const Command peer_all_command = {
    .name = "-a",
    .operands = "REPO [BRANCH]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "As RefactoringMiner: a branch, or all branches, newest commit first",
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_all,
};

const Command peer_commit_command = {
    .name = "-c",
    .operands = "REPO COMMIT",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "As RefactoringMiner: one commit",
    .groups = OPTION_GROUPS(&output_group, &parent_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_one,
};

const Command peer_commits_command = {
    .name = "-bc",
    .operands = "REPO START END",
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: the commits from one to another, oldest first",
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_between_commits,
};

const Command peer_tags_command = {
    .name = "-bt",
    .operands = "REPO START END",
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: the commits between two tags, oldest first",
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_between_tags,
};

#define ABOUT_FETCHING                                                                                       \
    "Your git fetches the repository into the cache folder. It is stopped once it has made no progress for " \
    "TIMEOUT seconds; 0 means no limit."

const Command peer_remote_commit_command = {
    .name = "-gc",
    .operands = "URL COMMIT TIMEOUT",
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: one commit of the repository at an address",
    .description = ABOUT_FETCHING,
    .groups = OPTION_GROUPS(&output_group, &parent_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_remote_commit,
};

const Command peer_pull_request_command = {
    .name = "-gp",
    .operands = "URL NUMBER TIMEOUT",
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: the commits of a pull request, oldest first",
    .description = ABOUT_FETCHING,
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_pull_request,
};
