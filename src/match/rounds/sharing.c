#include "match/rounds/sharing.h"

#include "match/rounds/rounds.h"

typedef struct Sharer {
    TaskShare share;
    Arena result, scratch;
    char apart[CACHE_LINE_BYTES];
} Sharer;

typedef struct Sharing {
    Sharer *sharers; /* by worker */
    SharedTask *task;
    void *context;
} Sharing;

static void run_share(void *context, uint32_t index, unsigned worker)
{
    const Sharing *self = context;
    self->task(&self->sharers[worker].share, self->context, index);
}

void share_tasks(const Comparison *comparison, Arena *result, Arena *scratch, uint32_t count,
                 SharedTask *task, void *context)
{
    const unsigned threads = comparison_threads_for(comparison, count);
    Sharer *sharers = ARENA_ARRAY(scratch, Sharer, threads);
    sharers->share = (TaskShare){.result = result, .scratch = scratch};
    for (Sharer *other = sharers + 1; other < sharers + threads; other++)
        *other = (Sharer){.share = {.result = &other->result, .scratch = &other->scratch},
                          .result.meter = result->meter,
                          .scratch.meter = scratch->meter};
    comparison_run_tasks(comparison, threads, count, run_share, &(Sharing){sharers, task, context});
    for (Sharer *other = sharers + 1; other < sharers + threads; other++) {
        arena_adopt(result, &other->result);
        arena_adopt(scratch, &other->scratch);
    }
}
