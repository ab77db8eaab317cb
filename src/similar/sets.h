/* Sets of hashed features, and the integer arithmetic of their Jaccard similarity. The CUDA kernels
 * include this file too. */
#pragma once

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

/* Sets laid end to end. A zeroed collection is empty and ready. */
typedef struct FeatureSets {
    uint32_t *features;
    uint64_t *starts; /* `count + 1` offsets into `features`, once there is a set */
    uint32_t count;
    uint64_t feature_capacity, start_capacity;
} FeatureSets;

void feature_sets_reserve(FeatureSets *self, uint64_t more_features);
/* Copies the set, and returns its number. */
uint32_t feature_sets_add(FeatureSets *self, FeatureSet set);
void feature_sets_release(FeatureSets *self);

static inline FeatureSet feature_sets_at(const FeatureSets *self, uint32_t index)
{
    FeatureSet set = {self->features + self->starts[index],
                      (uint32_t)(self->starts[index + 1] - self->starts[index])};
    return set;
}

static inline uint64_t feature_sets_total(const FeatureSets *self)
{
    return self->count ? self->starts[self->count] : 0;
}

/* Sorts the values and drops repeats, in place. */
FeatureSet feature_set_from(uint32_t *values, uint32_t count);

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
/* By left, then right. */
void similar_pairs_sort(SimilarPairs *self);
/* Sorts both. */
bool similar_pairs_equal(SimilarPairs *a, SimilarPairs *b);
void similar_pairs_release(SimilarPairs *self);
