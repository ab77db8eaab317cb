/* The CPU join's inner loops, in each instruction set that it can choose at run time. */
#pragma once

#include "similar/sets.h"

enum {
    VECTOR_ITEMS = 16,
    RARITIES = 32,
    BITMAP_WORDS = 8,
    BITMAP_BITS = BITMAP_WORDS * 64
};

/* Each feature of a set flips one bit. A feature of both sets flips the same bit in both bitmaps, so their
 * Hamming distance never exceeds the number of features that the sets do not share. */
typedef struct Bitmap {
    _Alignas(64) uint64_t words[BITMAP_WORDS];
} Bitmap;

/* One feature in one set's prefix; see index.h. */
typedef struct Posting {
    uint32_t rank;
    /* The prefix is shorter against a larger partner. The feature is in it only for a partner whose
     * index_demand is at most this. */
    uint16_t reach;
    uint16_t tag; /* posting_tag of the feature */
} Posting;

/* A run of postings, sorted by rank, in which one feature is looked for. */
typedef struct Probe {
    const Posting *postings;
    uint32_t count;
    uint32_t feature;
    uint32_t first, end; /* the ranks wanted */
    uint16_t demand;
} Probe;

/* The 16 bits after the top 8: with the bucket, they tell most features apart. */
static inline uint16_t posting_tag(uint32_t feature)
{
    return (uint16_t)(feature >> 8);
}

typedef enum InstructionSet {
    INSTRUCTIONS_BEST, /* the last of those below that this processor has */
    INSTRUCTIONS_PORTABLE,
    INSTRUCTIONS_AVX2,
    INSTRUCTIONS_AVX512, /* with BW, VL and VPOPCNTDQ */
    INSTRUCTIONS_END
} InstructionSet;

typedef struct VectorLoops {
    const char *name;
    /* Writes at least the `length` features of lowest `rarities`, in that order, and equally rare ones by
     * value. It may go VECTOR_ITEMS past the set's size in both arrays. */
    void (*sort_rarest)(uint32_t *out, uint32_t length, FeatureSet set, const uint8_t *rarities);
    /* Writes the ranks of the postings that the probes want, in any order, and returns how many. It may
     * overwrite the probes, and go VECTOR_ITEMS past the ends of the postings and of `out`. */
    size_t (*select)(uint32_t *out, Probe *probes, const Probe *end);
    uint32_t (*distance)(const Bitmap *a, const Bitmap *b);
    /* How many features the sets share. If that is below `needed`, it may be any number that is. */
    uint32_t (*overlap)(FeatureSet a, FeatureSet b, uint32_t needed);
} VectorLoops;

/* For vector_loops to choose. */
extern const VectorLoops avx512_loops;

/* NULL if this processor lacks the instructions. */
const VectorLoops *vector_loops(InstructionSet instructions);

uint32_t sets_similarity(FeatureSet a, FeatureSet b);
