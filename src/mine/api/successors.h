/* Which element of the new release succeeds an old one, and through which commits. */
#pragma once

#include "mine/api/difference.h"
#include "mine/follow/follow.h"

typedef struct SuccessorSearch {
    ReleasePair *pair;
    Route route, direct; /* see route_find and route_find_direct */
} SuccessorSearch;

/* Gives each old class its successor. The rest of this file needs that. */
void pair_classes(SuccessorSearch *self);
/* `new` may be NULL. */
void succeed(Export *old, Export *new);
/* For an element that the new release lacks. It gives the commits for one without a successor too. */
Export *find_successor(IdList *commits, SuccessorSearch *self, const Export *old);
/* The commits that took an element to `reached`, which may be NULL, on the other side. */
IdList commits_of(SuccessorSearch *self, Side from, const ApiDeclaration *start, const Member *reached);
/* For a default constructor, which goes when the first is written. */
IdList first_constructors_commits(SuccessorSearch *self, const Export *old);
