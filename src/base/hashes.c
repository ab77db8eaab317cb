#include "base/hashes.h"

#include "base/list.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_SLOT_BITS = 26,
    MOST_MOVES_PER_HASH = 16
};

#define FREE_SLOT UINT64_MAX

int hashes_compare(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Hashes are evenly spread, so the first bits of each say where in a sparse table it belongs, and few have
 * to make way. That is several times as fast as qsort. Returns how many are distinct, or 0 with the hashes
 * untouched if they are not spread. */
static uint32_t sort_by_first_bits(uint64_t *hashes, uint32_t count)
{
    const unsigned bits = MIN(g_bit_storage(count) + 1, MOST_SLOT_BITS);
    size_t end = (size_t)1 << bits;
    uint64_t *slots = g_new(uint64_t, end + count + 1);
    int64_t moves_left = (int64_t)count * MOST_MOVES_PER_HASH;
    uint32_t distinct = 0;

    memset(slots, 0xff, (end + count + 1) * sizeof *slots);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t hash = hashes[i], *slot = &slots[hash >> (64 - bits)];
        if (hash == FREE_SLOT || moves_left < 0) {
            g_free(slots);
            return 0;
        }
        for (; (*slot != FREE_SLOT) & (*slot != hash); slot++, moves_left--) {
            const uint64_t larger = MAX(*slot, hash);
            *slot = MIN(*slot, hash);
            hash = larger;
        }
        *slot = hash;
    }
    while (slots[end] != FREE_SLOT)
        end++;
    for (size_t i = 0; i < end; i++) {
        const uint64_t hash = slots[i];
        slots[distinct] = hash;
        distinct += hash != FREE_SLOT;
    }
    memcpy(hashes, slots, distinct * sizeof *hashes);
    g_free(slots);
    return distinct;
}

uint32_t hashes_sort_distinct(uint64_t *hashes, uint32_t count)
{
    uint32_t distinct = count ? sort_by_first_bits(hashes, count) : 0;

    if (distinct || !count)
        return distinct;
    qsort(hashes, count, sizeof *hashes, hashes_compare);
    for (uint32_t i = 0; i < count; i++)
        if (!distinct || hashes[i] != hashes[distinct - 1])
            hashes[distinct++] = hashes[i];
    return distinct;
}
