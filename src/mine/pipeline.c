#include "mine/pipeline.h"

#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <time.h>

enum {
    LONGEST_RUN = 256,
    TAIL_SHARE = 16, /* this fraction of the items, and at most a run, counts as near the end */
    WINDOW_BYTES = 48 << 20,
    BATCH_BYTES = 1 << 20,
    PROGRESS_MICROSECONDS = 100000,
};

typedef struct Slot {
    void *result;
    size_t bytes; /* charged to the window */
} Slot;

typedef struct PipelineWorker {
    struct PipelineRun *run;
    pthread_t thread;
    uint32_t next, end; /* the items that it has claimed and not begun */
} PipelineWorker;

/* The lock guards all but `pipeline`. These are pthreads' own, which ThreadSanitizer understands. */
typedef struct PipelineRun {
    const Pipeline *pipeline;
    pthread_mutex_t lock;
    pthread_cond_t result_ready, room_made;
    PipelineWorker *workers;
    GHashTable *slots; /* by index, of the items that are begun and not yet delivered */
    uint32_t claimed, done, delivered;
    size_t waiting_bytes;
    bool stopped;
} PipelineRun;

unsigned pipeline_threads(unsigned jobs, uint32_t count)
{
    return MAX(1, MIN(jobs, count));
}

static Slot *slot_of(const PipelineRun *run, uint32_t index)
{
    return g_hash_table_lookup(run->slots, GUINT_TO_POINTER(index));
}

static bool is_begun(const PipelineRun *run, uint32_t index)
{
    return index < run->delivered || slot_of(run, index);
}

/* The next item to deliver. Its result is NULL if it is not done. */
static Slot next_slot(const PipelineRun *run)
{
    const Slot *slot = slot_of(run, run->delivered);
    return slot ? *slot : (Slot){0};
}

/* Takes the next run or, when none is left, the far half of the longest one that another thread holds. */
static bool claim(PipelineRun *run, PipelineWorker *self)
{
    uint32_t left = run->pipeline->count - run->claimed;
    if (left > 0) {
        self->next = run->claimed;
        run->claimed += CLAMP(left / run->pipeline->threads, 1, LONGEST_RUN);
        self->end = run->claimed;
        return true;
    }
    PipelineWorker *busiest = self;
    for (PipelineWorker *other = run->workers; other < run->workers + run->pipeline->threads; other++)
        if (other->end - other->next > busiest->end - busiest->next)
            busiest = other;
    if (busiest == self)
        return false;
    self->end = busiest->end;
    busiest->end -= (busiest->end - busiest->next + 1) / 2;
    self->next = busiest->end;
    return true;
}

static bool take_item(uint32_t *index, PipelineRun *run, PipelineWorker *self)
{
    while (!run->stopped && (self->next < self->end || claim(run, self))) {
        if (is_begun(run, self->next)) {
            self->next++;
        } else if (run->waiting_bytes < WINDOW_BYTES || self->next == run->delivered) {
            /* The item that all others wait for goes ahead even when the window is full. */
            *index = self->next++;
            return true;
        } else {
            parallel_set_idle();
            pthread_cond_wait(&run->room_made, &run->lock);
            parallel_set_busy();
        }
    }
    return false;
}

/* Lets go of the lock meanwhile. Returns the result's bytes. */
static size_t do_item(PipelineRun *run, const PipelineWorker *self, uint32_t index)
{
    size_t bytes = 0;
    Slot *slot = g_new0(Slot, 1);
    g_hash_table_insert(run->slots, GUINT_TO_POINTER(index), slot);
    pthread_mutex_unlock(&run->lock);
    void *result =
        run->pipeline->work(run->pipeline->context, (unsigned)(self - run->workers), index, &bytes);
    pthread_mutex_lock(&run->lock);
    slot->result = result;
    run->done++;
    /* To be woken for each small result would cost more than delivering it. The rest wait for the timer. */
    if (next_slot(run).result &&
        (run->waiting_bytes + bytes >= BATCH_BYTES || run->done == run->pipeline->count))
        pthread_cond_signal(&run->result_ready);
    return bytes;
}

/* These results wait for most of the run, so they have a budget apart from the window. */
static void do_slow_tail(PipelineRun *run, const PipelineWorker *self)
{
    const Pipeline *pipeline = run->pipeline;
    const uint32_t first = pipeline->count - MIN(pipeline->count / TAIL_SHARE, LONGEST_RUN);
    size_t bytes = 0;
    for (uint32_t index = pipeline->count; index-- > first && bytes < WINDOW_BYTES / 2 && !run->stopped;) {
        pthread_mutex_unlock(&run->lock);
        bool slow = pipeline->is_slow(pipeline->context, (unsigned)(self - run->workers), index);
        pthread_mutex_lock(&run->lock);
        if (slow && !is_begun(run, index))
            bytes += do_item(run, self, index);
    }
}

static void *work(void *argument)
{
    PipelineWorker *self = argument;
    PipelineRun *run = self->run;
    parallel_set_busy();
    pthread_mutex_lock(&run->lock);
    if (run->pipeline->is_slow && self == &run->workers[1])
        do_slow_tail(run, self);
    for (uint32_t index = 0; take_item(&index, run, self);) {
        size_t bytes = do_item(run, self, index);
        slot_of(run, index)->bytes = bytes;
        run->waiting_bytes += bytes;
    }
    pthread_mutex_unlock(&run->lock);
    parallel_set_idle();
    return NULL;
}

static void wait_for_result(PipelineRun *run)
{
    gint64 until = g_get_real_time() + PROGRESS_MICROSECONDS;
    struct timespec deadline = {.tv_sec = until / G_USEC_PER_SEC, .tv_nsec = until % G_USEC_PER_SEC * 1000};
    pthread_cond_timedwait(&run->result_ready, &run->lock, &deadline);
}

static bool deliver_all(PipelineRun *run, Error *error)
{
    const Pipeline *pipeline = run->pipeline;
    gint64 last_progress = g_get_monotonic_time();
    bool ok = true;
    pthread_mutex_lock(&run->lock);
    while (ok && run->delivered < pipeline->count) {
        if (!next_slot(run).result)
            wait_for_result(run);
        Slot slot = next_slot(run);
        uint32_t done = run->done;
        pthread_mutex_unlock(&run->lock);

        if (slot.result) {
            ok = pipeline->deliver(pipeline->context, slot.result, error);
            pipeline->release(slot.result);
        }
        if (pipeline->progress && g_get_monotonic_time() - last_progress >= PROGRESS_MICROSECONDS) {
            pipeline->progress(pipeline->context, done);
            last_progress = g_get_monotonic_time();
        }

        pthread_mutex_lock(&run->lock);
        if (slot.result) {
            g_hash_table_remove(run->slots, GUINT_TO_POINTER(run->delivered));
            run->delivered++;
            run->waiting_bytes -= slot.bytes;
            pthread_cond_broadcast(&run->room_made);
        }
    }
    pthread_mutex_unlock(&run->lock);
    return ok;
}

/* Returns how many started: fewer than asked for will still do all the work. */
static unsigned start_workers(PipelineRun *run, int *failure)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, run->pipeline->stack_bytes);
    unsigned started = 0;
    for (; started < run->pipeline->threads; started++) {
        PipelineWorker *worker = &run->workers[started];
        worker->run = run;
        *failure = pthread_create(&worker->thread, &attributes, work, worker);
        if (*failure != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    return started;
}

bool pipeline_run(const Pipeline *pipeline, Error *error)
{
    PipelineRun run = {
        .pipeline = pipeline,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .result_ready = PTHREAD_COND_INITIALIZER,
        .room_made = PTHREAD_COND_INITIALIZER,
        .workers = g_new0(PipelineWorker, pipeline->threads),
        .slots = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    int failure = 0;
    parallel_set_idle();
    unsigned started = start_workers(&run, &failure);
    bool ok = started > 0 ? deliver_all(&run, error)
                          : error_set(error, "cannot start a thread: %s", g_strerror(failure));

    pthread_mutex_lock(&run.lock);
    run.stopped = true;
    pthread_cond_broadcast(&run.room_made);
    pthread_mutex_unlock(&run.lock);
    for (unsigned i = 0; i < started; i++)
        pthread_join(run.workers[i].thread, NULL);
    parallel_set_busy();
    for (uint32_t i = run.delivered; i < pipeline->count; i++)
        if (slot_of(&run, i))
            pipeline->release(slot_of(&run, i)->result);
    g_hash_table_destroy(run.slots);
    g_free(run.workers);
    return ok;
}
