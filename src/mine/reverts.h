/* Finds the commits that undo or repeat an earlier one. */
#pragma once

#include "base/table.h"
#include "source/git/patch_id.h"
#include "source/git/repo.h"

/* The commit that this one's message says it reverts, if `change` takes back all of its source lines and does
 * nothing else; or NULL. That holds where the lines around them have changed since, and the patch ids differ.
 */
const ContentId *reverted_commit(Repo *repo, const Commit *commit, const Change *change);

/* The patches of a history so far. A zeroed one is empty. */
typedef struct PatchLog {
    Arena arena;
    Table commits; /* by patch */
} PatchLog;

/* At most one is set. */
typedef struct PatchMarks {
    const ContentId *repeat_of; /* the first commit with the same patch */
    const ContentId *revert_of; /* the last with the opposite one */
} PatchMarks;

/* Takes commits in the order of the history. */
PatchMarks patch_log_add(PatchLog *self, ContentId commit, PatchId patch);
