#include "base/hashes.h"

#include "base/list.h"

#include <glib.h>

enum {
    FEW = 16,
    MOST_BUCKET_BITS = 24,
    MOST_MOVES_PER_HASH = 16
};

int hashes_compare(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void share_out_by_first_bits(uint64_t *hashes, uint32_t count)
{
    const unsigned bits = MIN(g_bit_storage(count) + 1, MOST_BUCKET_BITS), shift = 64 - bits;
    uint32_t *next = g_new0(uint32_t, ((size_t)1 << bits) + 1);
    uint64_t *unsorted = g_memdup2(hashes, count * sizeof *hashes);

    for (uint32_t i = 0; i < count; i++)
        next[(unsorted[i] >> shift) + 1]++;
    for (uint32_t bucket = 1, before = 0; bucket < 1U << bits; bucket++)
        next[bucket] = before += next[bucket];
    for (uint32_t i = 0; i < count; i++)
        hashes[next[unsorted[i] >> shift]++] = unsorted[i];
    g_free(next);
    g_free(unsorted);
}

/* Hashes are evenly spread, so sharing them out by their first bits leaves few out of order, and those are
 * put right by insertion. That is several times as fast as qsort, which takes over if they are not. */
static void sort_hashes(uint64_t *hashes, uint32_t count)
{
    uint64_t moves = 0;

    if (count > FEW)
        share_out_by_first_bits(hashes, count);
    for (uint32_t i = 1; i < count; i++) {
        const uint64_t hash = hashes[i];
        uint32_t place = i;
        for (; place > 0 && hashes[place - 1] > hash; place--)
            hashes[place] = hashes[place - 1];
        hashes[place] = hash;
        moves += i - place;
        if (moves > (uint64_t)count * MOST_MOVES_PER_HASH) {
            qsort(hashes, count, sizeof *hashes, hashes_compare);
            return;
        }
    }
}

uint32_t hashes_sort_distinct(uint64_t *hashes, uint32_t count)
{
    uint32_t distinct = 0;

    sort_hashes(hashes, count);
    for (uint32_t i = 0; i < count; i++)
        if (!distinct || hashes[i] != hashes[distinct - 1])
            hashes[distinct++] = hashes[i];
    return distinct;
}
