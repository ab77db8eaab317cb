#include "similar/sets.h"

#include "base/list.h"
#include "similar/large.h"

#include <glib.h>
#include <string.h>

uint32_t feature_sets_add(FeatureSets *self, FeatureSet set)
{
    uint64_t start = feature_sets_total(self);

    if (start + set.size >= self->feature_capacity) {
        self->feature_capacity = (start + set.size) * 3 / 2 + 1024;
        uint32_t *larger = allocate_large(self->feature_capacity, sizeof(uint32_t));
        if (start)
            memcpy(larger, self->features, start * sizeof(uint32_t));
        g_aligned_free(self->features);
        self->features = larger;
    }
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

/* A radix sort: with a method's few hundred values it is several times as fast as qsort. */
static void sort_values(uint32_t *values, uint32_t count)
{
    uint32_t *spare = g_new(uint32_t, count), *from = values, *to = spare;

    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t next[257] = {0};
        for (uint32_t i = 0; i < count; i++)
            next[(from[i] >> shift & 255) + 1]++;
        for (unsigned digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            to[next[from[i] >> shift & 255]++] = from[i];
        uint32_t *sorted = to;
        to = from;
        from = sorted;
    }
    g_free(spare);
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
