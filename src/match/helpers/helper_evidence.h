/* Weighs whether a helper holds code that a member has on the other side. */
#pragma once

#include "match/helpers/helper_mapping.h"

typedef struct HelperScore {
    int score;        /* CONVINCING or more if the helper holds the source's code; else 0 */
    Mapping *mapping; /* NULL unless it does */
} HelperScore;

HelperScore score_helper(const HelperSearch *self, const HelperCall *call);
