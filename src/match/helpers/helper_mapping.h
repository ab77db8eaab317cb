/* Maps a helper's code to the code that a member has on the other side. */
#pragma once

#include "match/helpers/helper_calls.h"
#include "match/helpers/removed_fragments.h"

enum {
    PART_LIKENESS = 70 /* what an expression must reach to be the same */
};

typedef struct HelperSearch {
    Scorer *scorer;
    UnitPair *host;          /* a draft, which takes the helpers as they are accepted */
    const Mapping *original; /* the host's, of which the draft takes a copy before it accepts one */
    Side side;               /* the helpers' */
    Side source;             /* the other */
    HelperCallList calls;
    /* Unless it is NULL, it gets the calls whose scores are near the bar, which are put off until the
     * helper's other hosts are known. */
    NodeList *doubts;
    RemovedFragments *removed; /* of the source */
    int *claimed; /* for each source statement, the likeness with which another helper holds it */
} HelperSearch;

Mapping *map_helper(const HelperSearch *self, const HelperCall *call);
/* From 0 to 100, for an expression of the source and one of the helper. It may be 0 unless it passes `bar`.
 */
int part_likeness(const HelperSearch *self, const Mapping *mapping, const Term *part, const Term *value,
                  int bar);
