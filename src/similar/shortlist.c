/* The time goes into waiting for memory. So the probes of several sets go through each stage together, and
 * each stage prefetches what the next will read. */
#include "similar/shortlist.h"

#include <glib.h>
#include <string.h>

enum {
    LOOKAHEAD = 16, /* items between a prefetch and its use */
    SHORT_RUN = 32, /* postings that are faster to scan than to search */
    PROBE_BATCH = 512,
    MET_BATCH = 65536,
    MANY_PAIRS = 65536,
    SET_LOOKAHEAD = 2
};

struct Shortlister {
    const PrefixIndex *index;
    const VectorLoops *loops;
    Probe *probes;
    uint32_t probe_count;
    /* By rank: `base` plus how often the probing set has met it. Raising `base` forgets all earlier sets'
     * meetings, so the array is seldom cleared. */
    uint16_t *meetings;
    uint32_t base;
    uint32_t *met; /* ranks that are still to be counted */
    size_t met_capacity;
    RankPairs pairs;
};

Shortlister *shortlister_new(const PrefixIndex *index, const VectorLoops *loops)
{
    Shortlister *self = g_new0(Shortlister, 1);

    self->index = index;
    self->loops = loops;
    self->probes = g_new(Probe, (size_t)PROBE_BATCH + index->ranking->largest);
    self->meetings = g_new0(uint16_t, index->ranking->count);
    return self;
}

void shortlister_free(Shortlister *self)
{
    if (!self)
        return;
    g_free(self->probes);
    g_free(self->meetings);
    g_free(self->met);
    g_free(self->pairs.items);
    g_free(self);
}

static const uint64_t *bucket_of(const PrefixIndex *index, uint32_t feature)
{
    return &index->bucket_starts[feature >> index->bucket_shift];
}

static void add_probes(Shortlister *self, uint32_t rank)
{
    const PrefixIndex *index = self->index;
    const Ranking *ranking = index->ranking;
    const uint32_t size = ranking->sizes[rank], threshold = index->threshold,
                   hits = index_hits(size, threshold);
    const uint32_t first = ranking_first(ranking, smallest_partner(size, threshold));
    const uint16_t demand = index_demand(size, threshold);
    const uint32_t *prefix = index->prefixes + index->prefix_starts[rank];
    const uint32_t length = (uint32_t)(index->prefix_starts[rank + 1] - index->prefix_starts[rank]);
    /* A shade too large, so that rounding never loses a partner. */
    const double stretch = (1 + 1e-12) * (SIMILARITY_ONE + threshold) / threshold;
    Probe *probes = self->probes + self->probe_count;
    uint32_t i = 0;

    for (; i < length; i++) {
        /* The largest partner against which position i is still in the prefix. */
        int64_t largest = (int64_t)((size - i + hits - 1) * stretch) - size;
        uint32_t end = MIN(rank, ranking_first(ranking, (uint64_t)MAX(largest, 0) + 1));
        if (end <= first)
            break;
        probes[i] = (Probe){.feature = prefix[i], .first = first, .end = end, .demand = demand};
        __builtin_prefetch(bucket_of(index, prefix[i]));
    }
    self->probe_count += i;
}

static void find_buckets(Shortlister *self)
{
    const PrefixIndex *index = self->index;

    for (Probe *probe = self->probes, *end = probe + self->probe_count; probe < end; probe++) {
        const uint64_t *bucket = bucket_of(index, probe->feature);
        probe->postings = index->postings + bucket[0];
        probe->count = (uint32_t)(bucket[1] - bucket[0]);
        __builtin_prefetch(probe->postings + (probe->count > SHORT_RUN ? probe->count / 2 : 0));
    }
}

/* Moves each probe to its first wanted rank, or a little before it. */
static void skip_low_ranks(Shortlister *self)
{
    for (Probe *probe = self->probes, *end = probe + self->probe_count; probe < end; probe++) {
        uint32_t skipped = 0;
        for (uint32_t count = probe->count; count > SHORT_RUN; count -= count / 2)
            skipped += probe->postings[skipped + count / 2].rank < probe->first ? count / 2 : 0;
        probe->postings += skipped;
        probe->count -= skipped;
        __builtin_prefetch(probe->postings);
        __builtin_prefetch(probe->postings + 7);
        __builtin_prefetch(probe->postings + (size_t)(probe->count > 8) * 15);
    }
}

static void count_meetings(Shortlister *self, size_t met_count, uint32_t rank, uint32_t hits)
{
    uint16_t *meetings = self->meetings;
    const uint32_t base = self->base, full = base + hits;
    RankPairs *pairs = &self->pairs;

    if (pairs->count + met_count > pairs->capacity) {
        pairs->capacity = 2 * (pairs->count + met_count);
        pairs->items = g_renew(RankPair, pairs->items, pairs->capacity);
    }
    for (const uint32_t *other = self->met, *end = other + met_count; other < end; other++) {
        uint32_t count = MAX(meetings[*other], base) + 1;
        meetings[*other] = (uint16_t)MIN(count, full);
        if (G_UNLIKELY(count == full))
            pairs->items[pairs->count++] = (RankPair){rank, *other};
    }
}

static void add_candidates(Shortlister *self, uint32_t rank, Probe *probes, const Probe *end)
{
    const Ranking *ranking = self->index->ranking;
    const uint32_t hits = index_hits(ranking->sizes[rank], self->index->threshold);

    if (self->base + hits > UINT16_MAX) {
        memset(self->meetings, 0, ranking->count * sizeof(uint16_t));
        self->base = 0;
    }
    while (probes < end) {
        Probe *first = probes;
        size_t most = VECTOR_ITEMS;
        while (probes < end && most < MET_BATCH)
            most += probes++->count;
        if (most > self->met_capacity) {
            self->met_capacity = 2 * most;
            self->met = g_renew(uint32_t, self->met, self->met_capacity);
        }
        count_meetings(self, self->loops->select(self->met, first, probes), rank, hits);
    }
    self->base += hits;
}

/* Of the pairs from `first` on. */
static void keep_near_bitmaps(Shortlister *self, size_t first)
{
    const PrefixIndex *index = self->index;
    const uint32_t *sizes = index->ranking->sizes;
    RankPair *pairs = self->pairs.items;
    size_t kept = first;

    for (size_t i = first; i < self->pairs.count; i++) {
        const RankPair pair = pairs[i];
        if (i + LOOKAHEAD < self->pairs.count)
            __builtin_prefetch(&index->bitmaps[pairs[i + LOOKAHEAD].lower]);
        uint64_t distance = self->loops->distance(&index->bitmaps[pair.higher], &index->bitmaps[pair.lower]);
        pairs[kept] = pair;
        kept += distance * (SIMILARITY_ONE + index->threshold) <=
                ((uint64_t)sizes[pair.higher] + sizes[pair.lower]) * (SIMILARITY_ONE - index->threshold);
    }
    self->pairs.count = kept;
}

/* Returns how many of the ranks it took. */
static uint32_t run_batch(Shortlister *self, const uint32_t *ranks, uint32_t count)
{
    uint32_t starts[PROBE_BATCH + 1] = {0}, taken = 0;
    const size_t earlier_pairs = self->pairs.count;

    for (self->probe_count = 0; taken < MIN(count, PROBE_BATCH) && self->probe_count < PROBE_BATCH; taken++) {
        if (taken + 3 * SET_LOOKAHEAD < count) {
            __builtin_prefetch(&self->index->prefix_starts[ranks[taken + 3 * SET_LOOKAHEAD]]);
            __builtin_prefetch(&self->index->ranking->sizes[ranks[taken + 3 * SET_LOOKAHEAD]]);
        }
        if (taken + SET_LOOKAHEAD < count) {
            const uint64_t *start = &self->index->prefix_starts[ranks[taken + SET_LOOKAHEAD]];
            prefetch_values(self->index->prefixes + start[0], (uint32_t)(start[1] - start[0]));
        }
        __builtin_prefetch(&self->index->bitmaps[ranks[taken]]);
        add_probes(self, ranks[taken]);
        starts[taken + 1] = self->probe_count;
    }
    find_buckets(self);
    skip_low_ranks(self);
    uint32_t done = 0;
    for (; done < taken && self->pairs.count < MANY_PAIRS; done++)
        add_candidates(self, ranks[done], self->probes + starts[done], self->probes + starts[done + 1]);
    keep_near_bitmaps(self, earlier_pairs);
    return done;
}

RankPairs shortlister_run(Shortlister *self, const uint32_t *ranks, uint32_t count, uint32_t *taken)
{
    self->pairs.count = 0;
    for (*taken = 0; *taken < count && self->pairs.count < MANY_PAIRS;)
        *taken += run_batch(self, ranks + *taken, count - *taken);
    return self->pairs;
}
