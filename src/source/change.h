/* Lists the source and build files that differ between two snapshots. Folders with equal ids are never
 * opened, so the cost follows the change and not the project. */
#pragma once

#include "source/snapshot.h"

/* With NULL for `before`, every file of `after` is listed as added. */
bool change_between(Change *out, Arena *arena, Snapshot *before, Snapshot *after, const PathFilter *filter,
                    Error *error) __attribute__((nonnull(5)));
/* For one of the change's `other_files`: false if both sides have the same bytes after all. */
bool file_change_is_real(const Change *change, const FileChange *file);
