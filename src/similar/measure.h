/* A set of hashed features, and the integer arithmetic of Jaccard similarity. The CUDA kernels include this
 * file too, so it must be valid C++. */
#pragma once

#include <stdint.h>

enum {
    SIMILARITY_ONE = 10000 /* similarities and thresholds count in ten-thousandths */
};

/* Strictly ascending. Any values give the right answer, but only well-spread ones give it fast. */
typedef struct FeatureSet {
    const uint32_t *features;
    uint32_t size;
} FeatureSet;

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
