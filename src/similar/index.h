/* The CPU join's index of rare features.
 *
 * Put all features in one order, rare ones first. If two sets share `needed` features, then the first
 * `hits` of those lie among each set's first `size - needed + hits`: its prefix. So only prefixes are
 * indexed and looked up, and a pair is a candidate only if it meets `hits` times. */
#pragma once

#include "similar/ranking.h"
#include "similar/vector.h"

enum {
    SKETCH_LENGTH = 3,
    SKETCH_BITS = 10
};

typedef struct PrefixIndex {
    const Ranking *ranking;
    uint32_t threshold;
    Bitmap *bitmaps;         /* by rank */
    uint32_t *sketches;      /* by rank: SKETCH_BITS of each of its first features */
    uint32_t *prefixes;      /* each set's longest prefix, rarest first */
    uint64_t *prefix_starts; /* by rank, and one more */
    Posting *postings;       /* by bucket, then rank */
    uint64_t *bucket_starts; /* by bucket, and one more */
    unsigned bucket_shift;   /* a feature's bucket is its top bits */
} PrefixIndex;

PrefixIndex index_new(const Ranking *ranking, uint32_t threshold, unsigned threads, const VectorLoops *loops);
void index_release(PrefixIndex *self);

/* How often a set of `size` must meet a smaller one. It is at most any overlap needed. */
uint32_t index_hits(uint32_t size, uint32_t threshold);
uint16_t index_demand(uint32_t size, uint32_t threshold);
