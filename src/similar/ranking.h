/* The sets that are not empty, in order of size. Both joins pair a set only with sets of lower rank, and
 * those that are large enough are one run of ranks. */
#pragma once

#include "similar/sets.h"

typedef struct Ranking {
    const FeatureSets *sets;
    uint32_t count;
    uint32_t *numbers;         /* by rank: the set's number in `sets` */
    uint32_t *sizes;           /* by rank */
    const uint32_t **features; /* by rank */
    uint32_t largest;
    uint32_t *first_ranks; /* by size, up to `largest + 1`: the first rank with at least that size */
} Ranking;

Ranking ranking_new(const FeatureSets *sets);
void ranking_release(Ranking *self);

static inline FeatureSet ranking_set(const Ranking *self, uint32_t rank)
{
    return (FeatureSet){self->features[rank], self->sizes[rank]};
}

/* The first rank with at least `size` features; `count` if there is none. */
static inline uint32_t ranking_first(const Ranking *self, uint64_t size)
{
    return size > self->largest ? self->count : self->first_ranks[size];
}

/* Asks for the first kilobyte of the values. Unless it is inlined at once, gcc takes this for a function
 * without effect, and drops the calls. */
__attribute__((always_inline)) static inline void prefetch_values(const uint32_t *values, uint32_t count)
{
    for (uint32_t i = 0; i < count + 15 && i < 256; i += 16)
        __builtin_prefetch(values + i);
}
