#include "similar/sets.h"

#include "base/hashes.h"
#include "base/list.h"
#include "similar/large.h"

#include <glib.h>
#include <string.h>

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

FeatureSet feature_set_from(uint32_t *values, uint32_t count)
{
    uint64_t *hashes = g_new(uint64_t, count);

    for (uint32_t i = 0; i < count; i++)
        hashes[i] = (uint64_t)values[i] << 32;
    const uint32_t size = hashes_sort_distinct(hashes, count);
    for (uint32_t i = 0; i < size; i++)
        values[i] = (uint32_t)(hashes[i] >> 32);
    g_free(hashes);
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
