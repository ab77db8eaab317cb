/* Where two lines of history parted. libgit2 cannot say in a shallow clone. */
#pragma once

#include "source/git/repo.h"

/* The common ancestors of two revisions that no other one descends from, newest first. Fails if there is
 * none, or if the clone lacks commits among which there could be a better one. */
bool merge_bases(IdList *out, Arena *arena, Repo *repo, const char *left, const char *right, Error *error);
