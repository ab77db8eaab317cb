#include "mine/run/run.h"

#include "source/git/remote.h"

#include <string.h>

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

bool plan_peer_commit(RunPlan *plan, Arena *arena, const char *name, uint64_t parent, Error *error)
{
    ContentId id;
    Commit commit;
    if (!revision_resolve(&id, plan->repo, name, error) ||
        !commit_read(&commit, arena, plan->repo, id, error))
        return false;
    if (parent > 0 && parent >= commit.parents.count)
        return error_set(error, "commit %s has no parent with index %" G_GUINT64_FORMAT "; they count from 0",
                         id_text(id).text, parent);
    plan->options.merges = MERGES_FIRST_PARENT;
    plan->options.parent_index = (uint32_t)parent;
    LIST_PUSH(arena, &plan->commits, id);
    return true;
}

bool plan_peer_branch(RunPlan *plan, Arena *arena, const char *branch, Error *error)
{
    Range range = {.branches = !branch};
    if (branch) {
        /* A fresh clone has most branches only under the origin's name. */
        ContentId id;
        const char *remote = arena_format(arena, "origin/%s", branch);
        bool only_remote = !revision_resolve(&id, plan->repo, branch, error) &&
                           revision_resolve(&id, plan->repo, remote, error);
        LIST_PUSH(arena, &range.revisions, only_remote ? remote : branch);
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

bool plan_peer_between(RunPlan *plan, Arena *arena, const char *const names[2], bool with_start, Error *error)
{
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

bool plan_peer_pull_request(RunPlan *plan, Arena *arena, uint64_t number, Error *error)
{
    if (!pull_request_commits(&plan->history, arena, plan->repo, number, error))
        return false;
    keep_ordinary_commits(plan, arena);
    return true;
}
