/* What commits changed. */
#pragma once

#include "source/change.h"
#include "source/git/repo.h"

/* Against the parent with that index. A root, and a shallow clone's boundary, add all their files. */
bool change_of_commit(Change *out, Arena *arena, Repo *repo, const Commit *commit, uint32_t parent_index,
                      const PathFilter *filter, Error *error) __attribute__((nonnull(6)));
/* Fails if the filter accepts no source or build file of any of these commits or their first parents. */
bool commits_check_selection(Repo *repo, IdList commits, const PathFilter *filter, Error *error);
