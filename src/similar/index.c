#include "similar/index.h"

#include "base/parallel.h"
#include "similar/large.h"

#include <glib.h>
#include <string.h>

enum {
    PARTITIONS = 256, /* postings are first dealt out by their features' top 8 bits */
    CHUNKS = 256,     /* runs of ranks, each one task */
    SAMPLE_STEP = 4,  /* frequencies are counted in every fourth set */
    LOOKAHEAD = 3     /* sets between a prefetch and its use */
};

typedef struct IndexBuilder {
    PrefixIndex *index;
    const VectorLoops *loops;
    unsigned threads;
    uint16_t *frequencies; /* by a feature's top bits; estimates, since any one order of features will do */
    uint8_t *rarities;     /* their logarithms */
    unsigned frequency_shift;
    uint32_t *indexed_lengths; /* by size */
    uint32_t chunk_starts[CHUNKS + 1];
    uint64_t cursors[CHUNKS][PARTITIONS]; /* first counts of postings, then where the next one goes */
    uint64_t partition_starts[PARTITIONS + 1];
    uint64_t largest_partition;
    Posting *spares; /* room for a partition, for each thread */
} IndexBuilder;

/* More hits mean longer prefixes but fewer candidates, and a large set is dear to verify. */
uint32_t index_hits(uint32_t size, uint32_t threshold)
{
    return MIN(MIN(1 + size / 40, 32), smallest_partner(size, threshold));
}

/* Position p of a set of size b is in its prefix against a set of size a if
 *     p < b - needed + hits(a),   where needed = ceil((a + b) t / (1 + t)),
 * that is, if  (b - p) (1 + t) / t - b  >=  a - (hits(a) - 1) (1 + t) / t.
 * The left side is the reach, and the right the demand. Rounding both down and clamping both keeps it so. */
uint16_t index_demand(uint32_t size, uint32_t threshold)
{
    int64_t relief = (int64_t)(index_hits(size, threshold) - 1) * (SIMILARITY_ONE + threshold);
    int64_t demand = size - (relief + threshold - 1) / threshold;

    return (uint16_t)CLAMP(demand, 0, UINT16_MAX);
}

static uint16_t reach_of(uint32_t size, uint32_t position, uint32_t threshold)
{
    int64_t reach = (int64_t)(size - position) * (SIMILARITY_ONE + threshold) / threshold - size;

    return (uint16_t)CLAMP(reach, 0, UINT16_MAX);
}

/* Against the smallest possible partner. */
static uint32_t probed_length(uint32_t size, uint32_t threshold)
{
    return size - smallest_partner(size, threshold) + index_hits(size, threshold);
}

/* Against partners that are no smaller: the longest over all their sizes. */
static uint32_t *indexed_lengths(const Ranking *ranking, uint32_t threshold)
{
    uint32_t *lengths = g_new(uint32_t, (size_t)ranking->largest + 1);
    int64_t divisor = SIMILARITY_ONE + threshold, least = INT64_MAX;

    for (uint32_t size = ranking->largest; size > 0; size--) {
        least = MIN(least, (int64_t)size * threshold - (index_hits(size, threshold) - 1) * divisor);
        int64_t unindexed = (MAX(least + (int64_t)size * threshold, 1) - 1) / divisor;
        lengths[size] = size - (uint32_t)unindexed;
    }
    return lengths;
}

/* Each task owns a range of the table, and so one run of each set's ascending features. */
static void count_frequencies(void *context, uint32_t task, unsigned worker G_GNUC_UNUSED)
{
    IndexBuilder *self = context;
    const FeatureSets *sets = self->index->ranking->sets;
    unsigned shift = self->frequency_shift;
    uint64_t slots = 1ULL << (32 - shift);
    uint64_t first = slots * task / self->threads, end = slots * (task + 1) / self->threads;
    uint16_t *frequencies = self->frequencies;

    memset(frequencies + first, 0, (end - first) * sizeof(uint16_t));
    for (uint64_t number = 0; number < sets->count; number += SAMPLE_STEP) {
        FeatureSet set = sets->items[(uint32_t)number];
        uint32_t i = (uint32_t)(set.size * first / slots);
        if (number + LOOKAHEAD * SAMPLE_STEP < sets->count) {
            FeatureSet ahead = sets->items[(uint32_t)number + LOOKAHEAD * SAMPLE_STEP];
            prefetch_values(ahead.features + ahead.size * first / slots, ahead.size / self->threads);
        }
        while (i > 0 && set.features[i - 1] >> shift >= first)
            i--;
        while (i < set.size && set.features[i] >> shift < first)
            i++;
        for (; i < set.size && set.features[i] >> shift < end; i++) {
            uint16_t *frequency = &frequencies[set.features[i] >> shift];
            *frequency += *frequency < UINT16_MAX - 1;
        }
    }
    for (uint64_t slot = first; slot < end; slot++) {
        uint32_t frequency = frequencies[slot] + 1U;
        self->rarities[slot] = (uint8_t)(31 - __builtin_clz(frequency * frequency));
    }
}

/* The features ascend, so those of one word come in a row, and it need never be read back from memory. */
static Bitmap bitmap_of(FeatureSet set)
{
    Bitmap bitmap = {{0}};
    uint64_t word = 0;
    uint32_t last = 0;

    for (uint32_t i = 0; i < set.size; i++) {
        const uint32_t bit = set.features[i] / (uint32_t)((1ULL << 32) / BITMAP_BITS);
        word = (word & -(uint64_t)(bit / 64 == last)) ^ 1ULL << bit % 64;
        last = bit / 64;
        bitmap.words[last] = word;
    }
    return bitmap;
}

static uint32_t sketch_of(FeatureSet set)
{
    uint32_t sketch = 0;

    for (uint32_t i = 0; i < MIN(set.size, SKETCH_LENGTH); i++)
        sketch = sketch << SKETCH_BITS | set.features[i] % (1 << SKETCH_BITS);
    return sketch;
}

static void summarise_chunk(void *context, uint32_t chunk, unsigned worker G_GNUC_UNUSED)
{
    IndexBuilder *self = context;
    PrefixIndex *index = self->index;
    const Ranking *ranking = index->ranking;
    const uint32_t first = self->chunk_starts[chunk], end = self->chunk_starts[chunk + 1];
    const uint8_t *table = self->rarities;
    const unsigned shift = self->frequency_shift;

    if (first == end)
        return;
    uint8_t *rarities = g_new0(uint8_t, (size_t)ranking->sizes[end - 1] + VECTOR_ITEMS);
    uint32_t *sorted = g_new(uint32_t, (size_t)ranking->sizes[end - 1] + VECTOR_ITEMS);
    for (uint32_t rank = first; rank < end; rank++) {
        const FeatureSet set = ranking_set(ranking, rank);
        const uint32_t length = (uint32_t)(index->prefix_starts[rank + 1] - index->prefix_starts[rank]);

        if (rank + LOOKAHEAD < end)
            prefetch_values(ranking->features[rank + LOOKAHEAD], ranking->sizes[rank + LOOKAHEAD]);
        for (uint32_t i = 0; i < set.size; i++)
            rarities[i] = table[set.features[i] >> shift];
        index->bitmaps[rank] = bitmap_of(set);
        index->sketches[rank] = sketch_of(set);
        self->loops->sort_rarest(sorted, length, set, rarities);
        memcpy(index->prefixes + index->prefix_starts[rank], sorted, length * sizeof(uint32_t));
        for (uint32_t i = 0; i < self->indexed_lengths[set.size]; i++)
            self->cursors[chunk][sorted[i] >> 24]++;
    }
    g_free(rarities);
    g_free(sorted);
}

static void deal_chunk(void *context, uint32_t chunk, unsigned worker G_GNUC_UNUSED)
{
    IndexBuilder *self = context;
    const PrefixIndex *index = self->index;
    uint32_t size = 0, length = 0;
    uint16_t *reaches = NULL;

    for (uint32_t rank = self->chunk_starts[chunk]; rank < self->chunk_starts[chunk + 1]; rank++) {
        if (index->ranking->sizes[rank] != size) {
            size = index->ranking->sizes[rank];
            length = self->indexed_lengths[size];
            reaches = g_renew(uint16_t, reaches, length);
            for (uint32_t i = 0; i < length; i++)
                reaches[i] = reach_of(size, i, index->threshold);
        }
        const uint32_t *prefix = index->prefixes + index->prefix_starts[rank];
        for (uint32_t i = 0; i < length; i++) {
            Posting *posting = &index->postings[self->cursors[chunk][prefix[i] >> 24]++];
            *posting = (Posting){rank, reaches[i], posting_tag(prefix[i])};
            __builtin_prefetch(posting + 8, 1);
        }
    }
    g_free(reaches);
}

/* A stable counting sort by bucket, which a partition is small enough to do in the cache. */
static void sort_partition(void *context, uint32_t partition, unsigned worker)
{
    IndexBuilder *self = context;
    PrefixIndex *index = self->index;
    uint64_t first = self->partition_starts[partition], count = self->partition_starts[partition + 1] - first;
    unsigned tag_shift = index->bucket_shift - 8;
    size_t buckets = (size_t)1 << (16 - tag_shift);
    uint64_t *starts = index->bucket_starts + partition * buckets, end = first + count;
    Posting *dealt = self->spares + worker * self->largest_partition;

    memcpy(dealt, index->postings + first, count * sizeof(Posting));
    memset(starts, 0, buckets * sizeof(uint64_t));
    for (uint64_t i = 0; i < count; i++)
        starts[dealt[i].tag >> tag_shift]++;
    for (size_t bucket = buckets; bucket-- > 0;) {
        uint64_t length = starts[bucket];
        starts[bucket] = end;
        end -= length;
    }
    for (uint64_t i = count; i-- > 0;)
        index->postings[--starts[dealt[i].tag >> tag_shift]] = dealt[i];
}

/* Lays out the prefixes, and cuts the ranks into chunks with about as many features each. */
static void plan_prefixes(IndexBuilder *self)
{
    PrefixIndex *index = self->index;
    const Ranking *ranking = index->ranking;
    uint64_t total = ranking->sets->total, seen = 0, start = 0;
    uint32_t chunk = 0;

    self->indexed_lengths = indexed_lengths(ranking, index->threshold);
    index->prefix_starts = g_new(uint64_t, (size_t)ranking->count + 1);
    for (uint32_t rank = 0; rank < ranking->count; rank++) {
        uint32_t size = ranking->sizes[rank];
        if (seen * CHUNKS >= total * chunk)
            self->chunk_starts[chunk++] = rank;
        seen += size;
        index->prefix_starts[rank] = start;
        start += MAX(probed_length(size, index->threshold), self->indexed_lengths[size]);
    }
    while (chunk <= CHUNKS)
        self->chunk_starts[chunk++] = ranking->count;
    index->prefix_starts[ranking->count] = start;
    index->prefixes = allocate_large(start, sizeof(uint32_t));
    index->sketches = g_new0(uint32_t, ranking->count);
    index->bitmaps = allocate_large(ranking->count, sizeof(Bitmap));
}

/* Bits enough to number `count` things, within limits. */
static unsigned bits_for(uint64_t count, unsigned least, unsigned most)
{
    return CLAMP(g_bit_storage(count), least, most);
}

static void plan_postings(IndexBuilder *self)
{
    PrefixIndex *index = self->index;
    uint64_t total = 0;

    for (unsigned partition = 0; partition < PARTITIONS; partition++) {
        for (unsigned chunk = 0; chunk < CHUNKS; chunk++) {
            uint64_t count = self->cursors[chunk][partition];
            self->cursors[chunk][partition] = total;
            total += count;
        }
        self->partition_starts[partition + 1] = total;
        self->largest_partition = MAX(self->largest_partition, total - self->partition_starts[partition]);
    }
    unsigned bits = bits_for(total / 8, 8, 24);
    index->bucket_shift = 32 - bits;
    index->bucket_starts = allocate_large(((size_t)1 << bits) + 1, sizeof(uint64_t));
    index->bucket_starts[(size_t)1 << bits] = total;
    index->postings = allocate_large(total + VECTOR_ITEMS, sizeof(Posting));
    memset(index->postings + total, 0, VECTOR_ITEMS * sizeof(Posting));
    self->spares = allocate_large(self->largest_partition * self->threads, sizeof(Posting));
}

PrefixIndex index_new(const Ranking *ranking, uint32_t threshold, unsigned threads, const VectorLoops *loops)
{
    PrefixIndex index = {.ranking = ranking, .threshold = threshold};
    IndexBuilder *self = g_new0(IndexBuilder, 1);
    unsigned bits = bits_for(ranking->sets->total / 64, 8, 26);

    self->index = &index;
    self->loops = loops;
    self->threads = threads;
    self->frequency_shift = 32 - bits;
    self->frequencies = allocate_large((size_t)1 << bits, sizeof(uint16_t));
    self->rarities = allocate_large((size_t)1 << bits, sizeof(uint8_t));
    parallel_for(threads, threads, count_frequencies, self);
    plan_prefixes(self);
    parallel_for(threads, CHUNKS, summarise_chunk, self);
    plan_postings(self);
    parallel_for(threads, CHUNKS, deal_chunk, self);
    parallel_for(threads, PARTITIONS, sort_partition, self);

    g_aligned_free(self->frequencies);
    g_aligned_free(self->rarities);
    g_aligned_free(self->spares);
    g_free(self->indexed_lengths);
    g_free(self);
    return index;
}

void index_release(PrefixIndex *self)
{
    g_aligned_free(self->bitmaps);
    g_aligned_free(self->prefixes);
    g_aligned_free(self->postings);
    g_aligned_free(self->bucket_starts);
    g_free(self->sketches);
    g_free(self->prefix_starts);
    *self = (PrefixIndex){0};
}
