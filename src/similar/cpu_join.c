/* Each set is verified against its shortlist of sets of lower rank. */
#include "similar/cpu_join.h"

#include "base/parallel.h"
#include "similar/shortlist.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    RANKS_PER_TASK = 128,
    LOOKAHEAD = 4 /* pairs between a prefetch and its use */
};

typedef struct Worker {
    _Alignas(64) Shortlister *shortlister;
    SimilarPairs pairs;
} Worker;

typedef struct CpuJoin {
    PrefixIndex index;
    const VectorLoops *loops;
    uint32_t *order; /* the ranks, as they are to probe */
    Worker *workers;
    PairSink out;
    pthread_mutex_t out_lock;
    atomic_bool is_stopped;
} CpuJoin;

static void verify(SimilarPairs *out, const CpuJoin *self, RankPairs shortlist)
{
    const Ranking *ranking = self->index.ranking;

    for (size_t i = 0; i < shortlist.count; i++) {
        const RankPair *pair = &shortlist.items[i];
        if (i + LOOKAHEAD < shortlist.count) {
            const RankPair ahead = pair[LOOKAHEAD];
            prefetch_values(ranking->features[ahead.lower], ranking->sizes[ahead.lower]);
            if (ahead.higher != pair[LOOKAHEAD - 1].higher)
                prefetch_values(ranking->features[ahead.higher], ranking->sizes[ahead.higher]);
        }
        FeatureSet higher = ranking_set(ranking, pair->higher), lower = ranking_set(ranking, pair->lower);
        uint32_t needed = overlap_needed(higher.size, lower.size, self->index.threshold);
        uint32_t overlap = self->loops->overlap(higher, lower, needed);
        if (overlap >= needed)
            *similar_pairs_extend(out, 1) =
                similar_pair(ranking->numbers[pair->higher], ranking->numbers[pair->lower], overlap);
    }
}

static void join_task(void *context, uint32_t task, unsigned worker_number)
{
    CpuJoin *self = context;
    Worker *worker = &self->workers[worker_number];
    const uint32_t first = task * RANKS_PER_TASK,
                   end = first + MIN(RANKS_PER_TASK, self->index.ranking->count - first);

    if (!worker->shortlister)
        worker->shortlister = shortlister_new(&self->index, self->loops);
    for (uint32_t next = first, taken = 0; next < end && !self->is_stopped; next += taken) {
        verify(&worker->pairs, self,
               shortlister_run(worker->shortlister, self->order + next, end - next, &taken));
        if (worker->pairs.count == 0)
            continue;
        pthread_mutex_lock(&self->out_lock);
        if (!self->out.take(self->out.context, worker->pairs.items, worker->pairs.count))
            self->is_stopped = true;
        pthread_mutex_unlock(&self->out_lock);
        worker->pairs.count = 0;
    }
}

/* Similar sets read the same postings and the same partners, so the caches hit if they probe in a row. They
 * are likely to share their least features: this is a radix sort by some bits of the first three. */
static uint32_t *probing_order(const PrefixIndex *index)
{
    uint32_t count = index->ranking->count;
    uint32_t *order = g_new(uint32_t, count), *sorted = g_new(uint32_t, count);

    for (uint32_t rank = 0; rank < count; rank++)
        order[rank] = rank;
    for (unsigned shift = 0; shift < SKETCH_LENGTH * SKETCH_BITS; shift += SKETCH_BITS) {
        uint32_t next[(1 << SKETCH_BITS) + 1] = {0}, mask = (1 << SKETCH_BITS) - 1;
        for (uint32_t rank = 0; rank < count; rank++)
            next[(index->sketches[rank] >> shift & mask) + 1]++;
        for (uint32_t digit = 0; digit < mask; digit++)
            next[digit + 1] += next[digit];
        for (uint32_t i = 0; i < count; i++)
            sorted[next[index->sketches[order[i]] >> shift & mask]++] = order[i];
        uint32_t *spare = order;
        order = sorted;
        sorted = spare;
    }
    g_free(sorted);
    return order;
}

void cpu_join(PairSink out, const FeatureSets *sets, uint32_t threshold, unsigned threads,
              const VectorLoops *loops)
{
    Ranking ranking = ranking_new(sets);
    CpuJoin self = {.index = index_new(&ranking, threshold, threads, loops),
                    .loops = loops,
                    .workers = g_aligned_alloc0(threads, sizeof(Worker), _Alignof(Worker)),
                    .out = out};

    self.order = probing_order(&self.index);
    pthread_mutex_init(&self.out_lock, NULL);
    parallel_for(threads, (ranking.count + RANKS_PER_TASK - 1) / RANKS_PER_TASK, join_task, &self);
    pthread_mutex_destroy(&self.out_lock);
    for (unsigned i = 0; i < threads; i++) {
        shortlister_free(self.workers[i].shortlister);
        similar_pairs_release(&self.workers[i].pairs);
    }
    g_free(self.order);
    g_aligned_free(self.workers);
    index_release(&self.index);
    ranking_release(&ranking);
}
