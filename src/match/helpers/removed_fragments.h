/* What a member lost, as a bag of small fragments of code. A helper that holds those fragments took them
 * over, however they were rearranged on the way. */
#pragma once

#include "match/helpers/helper_calls.h"

typedef enum Grain {
    GRAIN_WORD,           /* a name or a literal */
    GRAIN_TERM_AND_CHILD, /* a term with one of its children */
    GRAINS
} Grain;

typedef struct RemovedFragments {
    Table fragments;
    uint64_t words; /* the label_bit of each, and perhaps of others */
    uint32_t weight[GRAINS];
    uint32_t searches;
} RemovedFragments;

/* Weights, by grain. */
typedef struct Recovery {
    uint32_t found[GRAINS];
    uint32_t total[GRAINS]; /* of the helper */
} Recovery;

/* The fragments that `side` of the mapping has more often than the other. The other's `calls` do not count,
 * since a helper is often named after the call that it took over. */
RemovedFragments removed_fragments(Arena *arena, const Mapping *mapping, Side side, HelperCallList calls);
/* Whether fragments_recovered would find a word. */
bool has_removed_word(const RemovedFragments *self, const Body *helper);
Recovery fragments_recovered(RemovedFragments *self, const Body *helper);
