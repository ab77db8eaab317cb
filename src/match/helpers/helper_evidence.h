/* Weighs whether a helper holds code that a member has on the other side. */
#pragma once

#include "match/helpers/helper_mapping.h"

typedef struct HelperScore {
    int score;        /* CONVINCING or more if the helper holds the source's code */
    Mapping *mapping; /* NULL where it is plain without one that it does not */
} HelperScore;

HelperScore score_helper(const HelperSearch *self, const HelperCall *call);
