/* Finds one path in many snapshots. It remembers what each folder held, so a commit costs only the folders on
 * the path that it changed. */
#pragma once

#include "base/table.h"
#include "source/snapshot.h"

/* A zeroed memo is empty. */
typedef struct PathMemo {
    Arena arena;
    Table found; /* by a folder's id and the rest of a path */
} PathMemo;

/* `out` borrows the path, and is zeroed if no file is there. Fails if a folder cannot be read. */
bool path_memo_find(Entry *out, PathMemo *self, Snapshot *snapshot, const char *path, Error *error);
