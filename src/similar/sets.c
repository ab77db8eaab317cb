#include "similar/sets.h"

#include "base/list.h"
#include "similar/large.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_BUCKET_BITS = 24,
    MOST_MOVES_PER_VALUE = 16
};

void feature_sets_reserve(FeatureSets *self, uint64_t more_features)
{
    uint64_t used = feature_sets_total(self);

    if (used + more_features < self->feature_capacity)
        return;
    self->feature_capacity = used + MAX(more_features, used / 2) + 1024;
    uint32_t *larger = allocate_large(self->feature_capacity, sizeof(uint32_t));
    if (used)
        memcpy(larger, self->features, used * sizeof(uint32_t));
    g_aligned_free(self->features);
    self->features = larger;
}

uint32_t feature_sets_add(FeatureSets *self, FeatureSet set)
{
    uint64_t start = feature_sets_total(self);

    feature_sets_reserve(self, set.size);
    if ((uint64_t)self->count + 2 > self->start_capacity) {
        self->start_capacity = (uint64_t)self->count * 2 + 64;
        self->starts = g_renew(uint64_t, self->starts, self->start_capacity);
    }
    if (set.size)
        memcpy(self->features + start, set.features, set.size * sizeof(uint32_t));
    self->starts[self->count] = start;
    self->starts[self->count + 1] = start + set.size;
    return self->count++;
}

void feature_sets_release(FeatureSets *self)
{
    g_aligned_free(self->features);
    g_free(self->starts);
    *self = (FeatureSets){0};
}

static int compare_values(const void *a, const void *b)
{
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Hashes are evenly spread, so sharing them out by their first bits leaves few out of order, and those are
 * put right by insertion. That is several times as fast as qsort, which takes over if they are not. */
static void sort_values(uint32_t *values, uint32_t count)
{
    const unsigned bits = MIN(g_bit_storage(count) + 1, MOST_BUCKET_BITS), shift = 32 - bits;
    uint32_t *next = g_new0(uint32_t, ((size_t)1 << bits) + 1);
    uint32_t *unsorted = g_memdup2(values, count * sizeof(uint32_t));
    uint64_t moves = 0;

    for (uint32_t i = 0; i < count; i++)
        next[(unsorted[i] >> shift) + 1]++;
    for (uint32_t bucket = 1, before = 0; bucket < 1U << bits; bucket++)
        next[bucket] = before += next[bucket];
    for (uint32_t i = 0; i < count; i++)
        values[next[unsorted[i] >> shift]++] = unsorted[i];
    g_free(next);
    g_free(unsorted);
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t value = values[i];
        uint32_t place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
        moves += i - place;
        if (moves > (uint64_t)count * MOST_MOVES_PER_VALUE) {
            qsort(values, count, sizeof *values, compare_values);
            return;
        }
    }
}

FeatureSet feature_set_from(uint32_t *values, uint32_t count)
{
    uint32_t size = 0;

    sort_values(values, count);
    for (uint32_t i = 0; i < count; i++)
        if (size == 0 || values[i] != values[size - 1])
            values[size++] = values[i];
    return (FeatureSet){values, size};
}

SimilarPair *similar_pairs_extend(SimilarPairs *self, size_t count)
{
    if (self->count + count >= self->capacity) {
        self->capacity = (self->count + count) * 3 / 2 + 64;
        self->items = g_renew(SimilarPair, self->items, self->capacity);
    }
    self->count += count;
    return self->items + (self->count - count);
}

static bool append_pairs(void *list, const SimilarPair *pairs, size_t count)
{
    memcpy(similar_pairs_extend(list, count), pairs, count * sizeof *pairs);
    return true;
}

static void empty_list(void *list)
{
    similar_pairs_release(list);
}

PairSink sink_into(SimilarPairs *list)
{
    return (PairSink){append_pairs, empty_list, list};
}

static int compare_pairs(const void *one, const void *other)
{
    const SimilarPair *a = one, *b = other;
    return a->left != b->left ? ORDER(a->left, b->left) : ORDER(a->right, b->right);
}

void similar_pairs_sort(SimilarPairs *self)
{
    LIST_SORT(self, compare_pairs);
}

bool similar_pairs_equal(SimilarPairs *a, SimilarPairs *b)
{
    if (a->count != b->count)
        return false;
    similar_pairs_sort(a);
    similar_pairs_sort(b);
    return a->count == 0 || memcmp(a->items, b->items, a->count * sizeof(SimilarPair)) == 0;
}

void similar_pairs_release(SimilarPairs *self)
{
    g_free(self->items);
    *self = (SimilarPairs){0};
}
