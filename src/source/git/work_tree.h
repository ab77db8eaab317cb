/* What is not committed yet. */
#pragma once

#include "source/git/repo.h"

typedef struct WorkTree {
    Snapshot *on_disk; /* tracked files as they are, and untracked ones that are not ignored */
    /* What `git commit` would record. NULL unless it has a version of some code that is neither HEAD's nor
     * on disk. */
    Snapshot *staged;
} WorkTree;

/* The snapshots live in `arena`. */
bool work_tree_read(WorkTree *out, Arena *arena, Repo *repo, const PathFilter *filter, Error *error);
