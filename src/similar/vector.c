#include "similar/vector.h"

#include <glib.h>

static void sort_rarest_portable(uint32_t *out, uint32_t length G_GNUC_UNUSED, FeatureSet set,
                                 const uint8_t *rarities)
{
    uint32_t next[RARITIES + 1] = {0};

    for (uint32_t i = 0; i < set.size; i++)
        next[rarities[i] + 1]++;
    for (unsigned rarity = 1; rarity < RARITIES; rarity++)
        next[rarity] += next[rarity - 1];
    for (uint32_t i = 0; i < set.size; i++)
        out[next[rarities[i]]++] = set.features[i];
}

static size_t select_portable(uint32_t *out, Probe *probes, const Probe *end)
{
    size_t kept = 0;

    for (const Probe *probe = probes; probe < end; probe++) {
        const Probe wanted = *probe;
        for (const Posting *posting = wanted.postings;
             posting < wanted.postings + wanted.count && posting->rank < wanted.end; posting++) {
            out[kept] = posting->rank;
            kept += (posting->rank >= wanted.first) & (posting->reach >= wanted.demand) &
                    (posting->tag == posting_tag(wanted.feature));
        }
    }
    return kept;
}

static uint32_t distance_portable(const Bitmap *a, const Bitmap *b)
{
    uint32_t distance = 0;

    for (unsigned i = 0; i < BITMAP_WORDS; i++)
        distance += (uint32_t)__builtin_popcountll(a->words[i] ^ b->words[i]);
    return distance;
}

static uint32_t overlap_portable(FeatureSet a, FeatureSet b, uint32_t needed)
{
    uint32_t i = 0, j = 0, shared = 0;

    while (i < a.size && j < b.size && shared + (a.size - i) >= needed && shared + (b.size - j) >= needed) {
        uint32_t x = a.features[i], y = b.features[j];
        shared += x == y;
        i += x <= y;
        j += y <= x;
    }
    return shared;
}

static const VectorLoops portable = {"portable", sort_rarest_portable, select_portable, distance_portable,
                                     overlap_portable};

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

/* For each mask of eight lanes, the numbers of its set lanes, one in each byte. */
#define KEEP(mask, lane)                                                                                     \
    ((uint64_t)((mask) >> (lane)&1) * (lane) << 8 * __builtin_popcount((mask) & ((1 << (lane)) - 1)))
#define LANES_1(m) (KEEP(m, 1) | KEEP(m, 2) | KEEP(m, 3) | KEEP(m, 4) | KEEP(m, 5) | KEEP(m, 6) | KEEP(m, 7))
#define LANES_4(m) LANES_1(m), LANES_1((m) + 1), LANES_1((m) + 2), LANES_1((m) + 3)
#define LANES_16(m) LANES_4(m), LANES_4((m) + 4), LANES_4((m) + 8), LANES_4((m) + 12)
#define LANES_64(m) LANES_16(m), LANES_16((m) + 16), LANES_16((m) + 32), LANES_16((m) + 48)
static const uint64_t set_lanes[256] = {LANES_64(0), LANES_64(64), LANES_64(128), LANES_64(192)};

/* All ones where `least <= value <= most`. */
AVX2 static __m256i within(__m256i values, uint32_t least, uint32_t most)
{
    __m256i offsets = _mm256_sub_epi32(values, _mm256_set1_epi32((int)least));

    return _mm256_cmpeq_epi32(_mm256_min_epu32(offsets, _mm256_set1_epi32((int)(most - least))), offsets);
}

AVX2 static size_t select_run_avx2(uint32_t *out, Probe wanted)
{
    const Posting *postings = wanted.postings;
    const size_t count = wanted.count;
    const __m256i places = _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7); /* of the postings in the lanes */
    uint32_t tag = (uint32_t)posting_tag(wanted.feature)
                   << 16; /* read as one word, the tag lies above the reach */
    size_t kept = 0;

    for (size_t i = 0; i < count && postings[i].rank < wanted.end; i += 8) {
        __m256 low = _mm256_loadu_ps((const float *)&postings[i]);
        __m256 high = _mm256_loadu_ps((const float *)&postings[i + 4]);
        __m256i ranks = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)));
        __m256i rests = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)));
        __m256i keep = within(ranks, wanted.first, wanted.end - 1) &
                       within(rests, tag | wanted.demand, tag | UINT16_MAX) &
                       _mm256_cmpgt_epi32(_mm256_set1_epi32(count - i < 8 ? (int)(count - i) : 8), places);
        unsigned mask = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(keep));
        __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&set_lanes[mask]));
        _mm256_storeu_si256((__m256i *)&out[kept], _mm256_permutevar8x32_epi32(ranks, lanes));
        kept += (size_t)__builtin_popcount(mask);
    }
    return kept;
}

AVX2 static size_t select_avx2(uint32_t *out, Probe *probes, const Probe *end)
{
    size_t kept = 0;

    for (const Probe *probe = probes; probe < end; probe++)
        kept += select_run_avx2(out + kept, *probe);
    return kept;
}

/* The ones in each byte, by looking up its two halves. */
AVX2 static __m256i byte_ones(__m256i bytes)
{
    const __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i half = _mm256_set1_epi8(15);

    return _mm256_add_epi8(_mm256_shuffle_epi8(table, bytes & half),
                           _mm256_shuffle_epi8(table, _mm256_srli_epi16(bytes, 4) & half));
}

AVX2 static uint32_t distance_avx2(const Bitmap *a, const Bitmap *b)
{
    const __m256i *x = (const __m256i *)a->words, *y = (const __m256i *)b->words;
    __m256i sums = _mm256_sad_epu8(_mm256_add_epi8(byte_ones(x[0] ^ y[0]), byte_ones(x[1] ^ y[1])),
                                   _mm256_setzero_si256());

    return (uint32_t)(sums[0] + sums[1] + sums[2] + sums[3]);
}

/* A merge by blocks of eight: each step compares two blocks in full, and leaves the one that ends first. */
AVX2 static uint32_t overlap_avx2(FeatureSet a, FeatureSet b, uint32_t needed)
{
    const uint32_t *x = a.features, *x_end = x + a.size, *y = b.features, *y_end = y + b.size;
    uint32_t shared = 0;

    while (x_end - x >= 8 && y_end - y >= 8) {
        if (shared + (x_end - x) < needed || shared + (y_end - y) < needed)
            return shared;
        __m256i block = _mm256_loadu_si256((const __m256i *)x), found = _mm256_setzero_si256();
#pragma GCC unroll 8
        for (unsigned k = 0; k < 8; k++)
            found |= _mm256_cmpeq_epi32(block, _mm256_set1_epi32((int)y[k]));
        shared += (uint32_t)__builtin_popcount((unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(found)));
        uint32_t x_last = x[7], y_last = y[7];
        x += (size_t)(x_last <= y_last) * 8;
        y += (size_t)(y_last <= x_last) * 8;
    }
    return shared + overlap_portable((FeatureSet){x, (uint32_t)(x_end - x)},
                                     (FeatureSet){y, (uint32_t)(y_end - y)}, 0);
}

static const VectorLoops avx2 = {"AVX2", sort_rarest_portable, select_avx2, distance_avx2, overlap_avx2};
#endif

const VectorLoops *vector_loops(InstructionSet instructions)
{
    bool best = instructions == INSTRUCTIONS_BEST;

#ifdef __x86_64__
    if ((best || instructions == INSTRUCTIONS_AVX512) && __builtin_cpu_supports("avx512vpopcntdq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return &avx512_loops;
    if ((best || instructions == INSTRUCTIONS_AVX2) && __builtin_cpu_supports("avx2"))
        return &avx2;
#endif
    return best || instructions == INSTRUCTIONS_PORTABLE ? &portable : NULL;
}

uint32_t sets_similarity(FeatureSet a, FeatureSet b)
{
    return a.size && b.size ? similarity_of(vector_loops(INSTRUCTIONS_BEST)->overlap(a, b, 0), a.size, b.size)
                            : 0;
}
