/* Snapshots of files on disk. Each lives in its arena; NULL means failure. */
#pragma once

#include "source/filter.h"
#include "source/repo.h"

/* Leaves out symbolic links and .git. */
Snapshot *snapshot_of_folder(Arena *arena, const char *path, RoleOfPath role_of, Error *error);
/* One file, at the root under `name`. */
Snapshot *snapshot_of_file(Arena *arena, const char *path, const char *name, Error *error);
/* Tracked files as they are on disk, and untracked ones that are not ignored. */
Snapshot *snapshot_of_work_tree(Arena *arena, Repo *repo, RoleOfPath role_of, Error *error);
