/* Sets of hashed features, and the integer arithmetic of their Jaccard similarity. The CUDA kernels
 * include this file too. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SIMILARITY_ONE = 10000 /* similarities and thresholds count in ten-thousandths */
};

/* Strictly ascending. Any values give the right answer, but only well-spread ones give it fast. */
typedef struct FeatureSet {
    const uint32_t *features;
    uint32_t size;
} FeatureSet;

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

/* Rounded down, so it reaches a threshold exactly when the true ratio does. Zero for empty sets. */
static inline uint32_t similarity_of(uint32_t overlap, uint32_t size_a, uint32_t size_b)
{
    return overlap ? (uint32_t)((uint64_t)overlap * SIMILARITY_ONE / ((uint64_t)size_a + size_b - overlap))
                   : 0;
}

/* The fewest shared features with which sets of these sizes reach the threshold. */
static inline uint32_t overlap_needed(uint32_t size_a, uint32_t size_b, uint32_t threshold)
{
    uint64_t divisor = SIMILARITY_ONE + threshold;
    return (uint32_t)((((uint64_t)size_a + size_b) * threshold + divisor - 1) / divisor);
}

/* The size of the smallest set that can be similar to one of `size`. */
static inline uint32_t smallest_partner(uint32_t size, uint32_t threshold)
{
    return (uint32_t)(((uint64_t)size * threshold + SIMILARITY_ONE - 1) / SIMILARITY_ONE);
}

typedef struct SimilarPair {
    uint32_t left, right; /* numbers of sets; left < right */
    uint32_t overlap;     /* how many features they share */
} SimilarPair;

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
