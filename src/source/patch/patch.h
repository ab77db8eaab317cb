/* Applies a unified diff, or a series of `git format-patch` mails, in memory. */
#pragma once

#include "source/filter.h"
#include "source/snapshot.h"

enum {
    LARGEST_PATCH = 64 << 20 /* and the largest file that one may edit */
};

/* Errors give `name` and the line in `text`, and the file that the patch does not fit. A patch that names a
 * change to code without holding it is refused, unless `filter` leaves that code out. */
Snapshot *snapshot_patched(Arena *arena, Snapshot *base, Bytes text, const char *name,
                           const PathFilter *filter, Error *error);
