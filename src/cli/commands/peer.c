/* RefactoringMiner's command lines, so that a script that calls it works with one word changed. */
#include "cli/mining/mining.h"
#include "source/history.h"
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

static bool open_as_peer(ReportJob *job, const Arguments *arguments, Error *error)
{
    job->path = option_text(arguments, &json_option);
    job->style = report_style(FORMAT_JSON, false);
    job->style.as_peer = true;
    job->plan.repo = repo_open(arguments->operands.items[0], error);
    return job->plan.repo != NULL;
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

static bool list_one(ReportJob *job, const Arguments *arguments, Error *error)
{
    if (!open_as_peer(job, arguments, error))
        return false;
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
    Range range = {.by_time = true};
    LIST_PUSH(arena, &range.revisions, arena_format(arena, "%s..%s", id_text(start).text, id_text(end).text));
    IdList between;
    if (!history_list(&between, arena, plan->repo, &range, error))
        return false;
    if (with_start && g_ascii_strncasecmp(id_text(start).text, names[0], strlen(names[0])) == 0)
        LIST_PUSH(arena, &plan->history, start);
    FOR_EACH (id, between)
        LIST_PUSH(arena, &plan->history, *id);
    keep_ordinary_commits(plan, arena);
    return true;
}

/* START counts too when it is given as a sha. */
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
