/* Maps a helper's code to the code that a member has on the other side, and weighs the result. */
#pragma once

#include "match/helpers/helper_calls.h"
#include "match/helpers/removed_fragments.h"

typedef struct HelperSearch {
    Scorer *scorer;
    UnitPair *host; /* a draft, which takes the helpers as they are accepted */
    Side side;      /* the helpers' */
    Side source;    /* the other */
    HelperCallList calls;
    UnitList *near_misses;     /* gets the methods that lack only known_helper_points */
    RemovedFragments *removed; /* of the source */
    int *claimed; /* for each source statement, the likeness with which another helper holds it */
} HelperSearch;

Mapping *map_helper(const HelperSearch *self, const HelperCall *call);
/* CONVINCING or more if the helper holds the source's code. */
int score_helper(const HelperSearch *self, const HelperCall *call, const Mapping *mapping);
/* The most that a method gains once it is known to be a helper. */
int known_helper_points(void);
