/* Snapshots of files on disk. Each lives in its arena; NULL means failure. */
#pragma once

#include "source/snapshot.h"

/* Leaves out .git. A symbolic link is followed, unless what it leads to is read under another path.
 * Files that `filter` rules out are kept, for the names that they declare, unless they lie behind a link or
 * in a folder that cannot be read. */
Snapshot *snapshot_of_folder(Arena *arena, const char *path, const PathFilter *filter, Error *error);
/* One file, at the root under `name`. It may be a pipe; /dev/null stands for no file, as in git. */
Snapshot *snapshot_of_file(Arena *arena, const char *path, const char *name, Error *error);
