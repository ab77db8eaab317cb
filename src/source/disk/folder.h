/* Snapshots of files on disk. Each lives in its arena; NULL means failure. */
#pragma once

#include "source/snapshot.h"

/* Leaves out .git. A symbolic link is followed, unless what it leads to is read under another path. */
Snapshot *snapshot_of_folder(Arena *arena, const char *path, RoleOfPath role_of, Error *error);
/* One file, at the root under `name`. It may be a pipe. */
Snapshot *snapshot_of_file(Arena *arena, const char *path, const char *name, Error *error);
