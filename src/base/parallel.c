#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    USUAL_STACK_BYTES = 8 << 20
};

typedef struct Loop {
    ParallelTask *task;
    void *context;
    uint32_t count;
    atomic_uint next_task, next_worker;
} Loop;

static void *take_tasks(void *data)
{
    Loop *loop = data;
    unsigned worker = atomic_fetch_add(&loop->next_worker, 1);

    for (uint32_t task; (task = atomic_fetch_add(&loop->next_task, 1)) < loop->count;)
        loop->task(loop->context, task, worker);
    return NULL;
}

/* If the system refuses a thread, the others do its share. */
void parallel_for_deep(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                       void *context)
{
    Loop loop = {.task = task, .context = context, .count = count};
    const unsigned wanted = MAX(MIN(threads, count), 1) - 1;
    pthread_t *helpers = g_new(pthread_t, wanted);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    unsigned started = 0;
    while (started < wanted && pthread_create(&helpers[started], &attributes, take_tasks, &loop) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    take_tasks(&loop);
    for (unsigned i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
    g_free(helpers);
}

void parallel_for(unsigned threads, uint32_t count, ParallelTask *task, void *context)
{
    parallel_for_deep(threads, USUAL_STACK_BYTES, count, task, context);
}
