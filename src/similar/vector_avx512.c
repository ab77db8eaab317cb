#include "similar/vector.h"

#ifdef __x86_64__
#include <glib.h>
#include <immintrin.h>

#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi2,popcnt")))

/* The first `count` of sixteen lanes. */
AVX512 static __mmask16 first_lanes(size_t count)
{
    return (__mmask16)_bzhi_u32(UINT16_MAX, count < 16 ? (unsigned)count : 16);
}

/* One pass for each rarity that the set has, until there are enough. */
AVX512 static void sort_rarest_avx512(uint32_t *out, uint32_t length, FeatureSet set, const uint8_t *rarities)
{
    __m512i seen = _mm512_setzero_si512();
    uint32_t kept = 0;

    for (uint32_t i = 0; i < set.size; i += 16)
        seen |= _mm512_maskz_sllv_epi32(first_lanes(set.size - i), _mm512_set1_epi32(1),
                                        _mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)&rarities[i])));
    for (uint32_t left = (uint32_t)_mm512_reduce_or_epi32(seen); left && kept < length; left &= left - 1) {
        const __m128i rarity = _mm_set1_epi8((char)__builtin_ctz(left));
        for (uint32_t i = 0; i < set.size; i += 16) {
            const __mmask16 keep = _mm_mask_cmpeq_epi8_mask(first_lanes(set.size - i), rarity,
                                                            _mm_loadu_si128((const __m128i *)&rarities[i]));
            const __m512i features = _mm512_maskz_loadu_epi32(keep, &set.features[i]);
            _mm512_storeu_si512(&out[kept], _mm512_mask_compress_epi32(features, keep, features));
            kept += (uint32_t)__builtin_popcount(keep);
        }
    }
}

/* A round reads sixteen postings for each probe, and keeps the probes that want more. So no branch depends on
 * a run's length, and the reads overlap. A short run's reads stay in the cache lines that it fills. */
AVX512 static size_t select_avx512(uint32_t *out, Probe *probes, const Probe *end)
{
    const __m512i evens = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const __m512i odds = _mm512_add_epi32(evens, _mm512_set1_epi32(1));
    size_t kept = 0;

    while (probes < end) {
        Probe *unfinished = probes;
        for (const Probe *next = probes; next < end; next++) {
            Probe probe = *next;
            const uint32_t least = (uint32_t)posting_tag(probe.feature) << 16 | probe.demand;
            const __m512i low = _mm512_loadu_si512(probe.postings),
                          high = _mm512_loadu_si512(probe.postings + (size_t)(probe.count > 8) * 8);
            const __m512i ranks = _mm512_permutex2var_epi32(low, evens, high);
            const __m512i rests =
                _mm512_sub_epi32(_mm512_permutex2var_epi32(low, odds, high), _mm512_set1_epi32((int)least));
            __mmask16 keep = _mm512_mask_cmplt_epu32_mask(first_lanes(probe.count), ranks,
                                                          _mm512_set1_epi32((int)probe.end));
            keep = _mm512_mask_cmpge_epu32_mask(keep, ranks, _mm512_set1_epi32((int)probe.first));
            keep = _mm512_mask_cmple_epu32_mask(keep, rests, _mm512_set1_epi32(UINT16_MAX - probe.demand));
            _mm512_storeu_si512(out + kept, _mm512_mask_compress_epi32(ranks, keep, ranks));
            kept += (size_t)__builtin_popcount(keep);

            const size_t wants_more =
                (size_t)(probe.count > 16) &
                (size_t)(probe.postings[(size_t)(probe.count > 16) * 15].rank < probe.end);
            __builtin_prefetch(probe.postings + 23 * wants_more);
            __builtin_prefetch(probe.postings + 31 * wants_more);
            probe.postings += 16;
            probe.count -= 16;
            *unfinished = probe;
            unfinished += wants_more;
        }
        end = unfinished;
    }
    return kept;
}

AVX512 static uint32_t distance_avx512(const Bitmap *a, const Bitmap *b)
{
    return (uint32_t)_mm512_reduce_add_epi64(
        _mm512_popcnt_epi64(_mm512_load_si512(a->words) ^ _mm512_load_si512(b->words)));
}

/* Each lane does a binary search among the 32 ascending values, which never leave their registers. */
AVX512 static __mmask16 lanes_among(__m512i wanted, __m512i low, __m512i high)
{
    __m512i places = _mm512_set1_epi32(15);

#pragma GCC unroll 4
    for (int step = 8; step > 0; step /= 2) {
        __mmask16 above = _mm512_cmpgt_epu32_mask(wanted, _mm512_permutex2var_epi32(low, places, high));
        places = _mm512_mask_add_epi32(_mm512_sub_epi32(places, _mm512_set1_epi32(step)), above, places,
                                       _mm512_set1_epi32(step));
    }
    __mmask16 above = _mm512_cmpgt_epu32_mask(wanted, _mm512_permutex2var_epi32(low, places, high));
    places = _mm512_mask_add_epi32(places, above, places, _mm512_set1_epi32(1));
    return _mm512_cmpeq_epu32_mask(wanted, _mm512_permutex2var_epi32(low, places, high));
}

/* Each step looks for sixteen features of `b` among the next 32 of `a`. It is best if `b` is the smaller. */
AVX512 static uint32_t overlap_avx512(FeatureSet a, FeatureSet b, uint32_t needed)
{
    size_t i = 0, j = 0, shared = 0;

    while (i < a.size && j < b.size && shared + (a.size - i) >= needed && shared + (b.size - j) >= needed) {
        __builtin_prefetch(b.features + j + 256);
        const size_t window = MIN(a.size - i, 32), block = MIN(b.size - j, 16);
        const uint32_t a_last = a.features[i + window - 1], b_last = b.features[j + block - 1];
        const __m512i a_bound = _mm512_set1_epi32((int)a_last), b_bound = _mm512_set1_epi32((int)b_last);
        const uint32_t in_window = _bzhi_u32(UINT32_MAX, (unsigned)window);
        const __m512i low = _mm512_mask_loadu_epi32(a_bound, (__mmask16)in_window, a.features + i);
        const __m512i high =
            _mm512_mask_loadu_epi32(a_bound, (__mmask16)(in_window >> 16), a.features + i + MIN(window, 16));
        const __mmask16 in_block = first_lanes(block);
        const __m512i wanted = _mm512_maskz_loadu_epi32(in_block, b.features + j);

        shared += (size_t)__builtin_popcount(lanes_among(wanted, low, high) & in_block);
        i += (size_t)__builtin_popcount(_mm512_cmple_epu32_mask(low, b_bound)) +
             (size_t)__builtin_popcount(_mm512_cmple_epu32_mask(high, b_bound));
        if (G_LIKELY(b_last <= a_last))
            j += block;
        else
            j += (size_t)__builtin_popcount(_mm512_mask_cmple_epu32_mask(in_block, wanted, a_bound));
    }
    return (uint32_t)shared;
}

const VectorLoops avx512_loops = {"AVX-512", sort_rarest_avx512, select_avx512, distance_avx512,
                                  overlap_avx512};
#endif
