#include "source/git/commit_change.h"

#include "source/selection.h"

bool change_of_commit(Change *out, Arena *arena, Repo *repo, const Commit *commit, uint32_t parent_index,
                      const PathFilter *filter, Error *error)
{
    Snapshot *before = NULL;
    if (parent_index < commit->parents.count && !commit->is_boundary) {
        before = snapshot_of_commit(arena, repo, commit->parents.items[parent_index], error);
        if (!before)
            return false;
    }
    return change_between(out, arena, before, snapshot_of_tree(arena, repo, commit->tree), filter, error);
}

/* A file that the last commit lacks was removed on the way there, so only that commit is listed whole. */
bool commits_check_selection(Repo *repo, IdList commits, const PathFilter *filter, Error *error)
{
    bool found = !path_filter_selects(filter) || commits.count == 0;
    for (uint32_t i = commits.count; i > 0 && !found; i--) {
        Arena scratch = {0};
        Commit commit;
        Change change;
        Error told_when_mined;
        found = !commit_read(&commit, &scratch, repo, commits.items[i - 1], &told_when_mined) ||
                !change_of_commit(&change, &scratch, repo, &commit, 0, filter, &told_when_mined) ||
                (i == commits.count ? sides_have(&change, filter, WANT_CODE_OR_BUILD_FILE)
                                    : change_has(&change, WANT_CODE_OR_BUILD_FILE));
        arena_release(&scratch);
    }
    return found || refuse_selection(commits.count > 1 ? "in these commits" : "on either side", error);
}
