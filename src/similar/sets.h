/* Collections of sets, and of similar pairs. */
#pragma once

#include "base/arena.h"
#include "similar/measure.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed collection is empty and ready. */
typedef struct FeatureSets {
    Arena arena; /* for features that have no other owner */
    FeatureSet *items;
    uint32_t count, capacity;
    uint64_t total; /* of their sizes */
} FeatureSets;

/* Returns the set's number. Its features are not copied. */
uint32_t feature_sets_add(FeatureSets *self, FeatureSet set);
void feature_sets_release(FeatureSets *self);

/* The distinct values, in order, in `arena`. */
FeatureSet feature_set_from(Arena *arena, const uint32_t *values, uint32_t count);

/* A zeroed list is empty and ready. */
typedef struct SimilarPairs {
    SimilarPair *items;
    size_t count, capacity;
} SimilarPairs;

static inline SimilarPair similar_pair(uint32_t one, uint32_t other, uint32_t overlap)
{
    SimilarPair pair = {one < other ? one : other, one < other ? other : one, overlap};
    return pair;
}

/* Where a join delivers its pairs, so that it need not hold them all. It is called by one thread at a time.
 */
typedef struct PairSink {
    bool (*take)(void *context, const SimilarPair *pairs, size_t count); /* false if no more are wanted */
    void (*forget)(void *context);                                       /* the join begins again */
    void *context;
} PairSink;

/* A sink that appends to the list. */
PairSink sink_into(SimilarPairs *list);
/* Adds `count` unset pairs, and returns the first. */
SimilarPair *similar_pairs_extend(SimilarPairs *self, size_t count);
/* Sorts both. */
bool similar_pairs_equal(SimilarPairs *a, SimilarPairs *b);
void similar_pairs_release(SimilarPairs *self);
