#include "similar/sets.h"

#include "base/hashes.h"
#include "base/list.h"

#include <glib.h>
#include <string.h>

uint32_t feature_sets_add(FeatureSets *self, FeatureSet set)
{
    LIST_PUSH(&self->arena, self, set);
    self->total += set.size;
    return self->count - 1;
}

void feature_sets_release(FeatureSets *self)
{
    arena_release(&self->arena);
    *self = (FeatureSets){0};
}

FeatureSet feature_set_from(Arena *arena, const uint32_t *values, uint32_t count)
{
    uint64_t *hashes = g_new(uint64_t, count);

    for (uint32_t i = 0; i < count; i++)
        hashes[i] = (uint64_t)values[i] << 32;
    const uint32_t size = hashes_sort_distinct(hashes, count);
    uint32_t *features = arena_reserve(arena, size * sizeof *features);
    for (uint32_t i = 0; i < size; i++)
        features[i] = (uint32_t)(hashes[i] >> 32);
    g_free(hashes);
    return (FeatureSet){features, size};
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

bool similar_pairs_equal(SimilarPairs *a, SimilarPairs *b)
{
    if (a->count != b->count)
        return false;
    LIST_SORT(a, compare_pairs);
    LIST_SORT(b, compare_pairs);
    return a->count == 0 || memcmp(a->items, b->items, a->count * sizeof(SimilarPair)) == 0;
}

void similar_pairs_release(SimilarPairs *self)
{
    g_free(self->items);
    *self = (SimilarPairs){0};
}
