/* Lists the source and build files that differ between two snapshots. Folders with equal ids are never
 * opened, so the cost follows the change and not the project. */
#pragma once

#include "source/filter.h"
#include "source/repo.h"

/* With NULL for `before`, every file of `after` is listed as added. */
bool change_between(Change *out, Arena *arena, Snapshot *before, Snapshot *after, const PathFilter *filter,
                    Error *error) __attribute__((nonnull(5)));
/* Against the parent with that index. A root, and a shallow clone's boundary, add all their files. */
bool change_of_commit(Change *out, Arena *arena, Repo *repo, const Commit *commit, uint32_t parent_index,
                      const PathFilter *filter, Error *error) __attribute__((nonnull(6)));
