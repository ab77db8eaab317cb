#include "base/parallel.h"

#include <glib.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    USUAL_STACK_BYTES = 8 << 20,
    EAGER_TRIES = 100
};

typedef struct Loop {
    ParallelTask *task;
    void *context;
    uint32_t count;
    atomic_uint next_task, next_worker;
} Loop;

static atomic_uint busy_threads = 1;

void parallel_set_busy(void)
{
    busy_threads++;
}

void parallel_set_idle(void)
{
    busy_threads--;
}

static bool take_idle_place(unsigned threads)
{
    unsigned busy = busy_threads;
    return busy < threads && atomic_compare_exchange_strong(&busy_threads, &busy, busy + 1);
}

static void *help(void *data)
{
    Loop *loop = data;
    const unsigned worker = ++loop->next_worker;

    for (uint32_t task; (task = loop->next_task++) < loop->count;)
        loop->task(loop->context, task, worker);
    parallel_set_idle();
    return NULL;
}

static bool start_helper(pthread_t *out, Loop *loop, size_t stack_bytes)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    const bool started = pthread_create(out, &attributes, help, loop) == 0;
    pthread_attr_destroy(&attributes);
    if (!started)
        parallel_set_idle();
    return started;
}

/* If the system refuses a thread, the others do its share. */
void parallel_for_deep(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                       void *context)
{
    Loop loop = {.task = task, .context = context, .count = count};
    unsigned wanted = MAX(MIN(threads, count), 1) - 1, started = 0;
    pthread_t *helpers = g_new(pthread_t, wanted);
    for (uint32_t next; (next = loop.next_task++) < count;) {
        while (started < wanted && loop.next_task < count && take_idle_place(threads)) {
            if (start_helper(&helpers[started], &loop, stack_bytes))
                started++;
            else
                wanted = started;
        }
        task(context, next, 0);
    }
    for (unsigned i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
    g_free(helpers);
}

void parallel_for(unsigned threads, uint32_t count, ParallelTask *task, void *context)
{
    parallel_for_deep(threads, USUAL_STACK_BYTES, count, task, context);
}

void lock_eagerly(pthread_mutex_t *lock)
{
    for (int tries = 0; tries < EAGER_TRIES; tries++) {
        if (pthread_mutex_trylock(lock) == 0)
            return;
        sched_yield();
    }
    pthread_mutex_lock(lock);
}
