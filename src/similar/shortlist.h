/* The pairs that the CPU join has to verify: those that meet often enough in the index, and whose bitmaps
 * are near enough. */
#pragma once

#include "similar/index.h"

typedef struct RankPair {
    uint32_t higher, lower;
} RankPair;

typedef struct RankPairs {
    RankPair *items;
    size_t count, capacity;
} RankPairs;

/* One thread's working memory. */
typedef struct Shortlister Shortlister;

Shortlister *shortlister_new(const PrefixIndex *index, const VectorLoops *loops);
void shortlister_free(Shortlister *self);

/* The pairs whose higher rank is one of the first `*taken` of `ranks`. It takes at least one, and stops once
 * the pairs are many. They last until the next run. */
RankPairs shortlister_run(Shortlister *self, const uint32_t *ranks, uint32_t count, uint32_t *taken);
