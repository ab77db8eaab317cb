/* Applies a unified diff, or a series of `git format-patch` mails, in memory. */
#pragma once

#include "source/filter.h"
#include "source/snapshot.h"

/* Errors give `name` and the line in `text`, and the file that the patch does not fit. */
Snapshot *snapshot_patched(Arena *arena, Snapshot *base, Bytes text, const char *name, RoleOfPath role_of,
                           Error *error);
