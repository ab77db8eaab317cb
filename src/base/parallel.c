#include "base/parallel.h"

#include <glib.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    USUAL_STACK_BYTES = 8 << 20,
    EAGER_TRIES = 100
};

struct ParallelLoop {
    ParallelTask *task;
    void *context;
    uint32_t count;
    unsigned threads;
    atomic_uint next_task;

    /* The pool's lock guards the rest. */
    GList link;
    unsigned joined, helping;
    bool is_awaited;
    pthread_cond_t done;
};

/* Helpers outlast their loops, and so keep their stacks and their caches. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t call;
    GQueue loops; /* the oldest first, since its tasks are the largest */
    unsigned busy, sleeping;
    bool is_calling;    /* a helper is on its way */
    size_t stack_bytes; /* the most that any loop has asked for */
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .busy = 1};

static void run_tasks(ParallelLoop *loop, unsigned worker)
{
    for (uint32_t task; (task = loop->next_task++) < loop->count;)
        loop->task(loop->context, task, worker);
}

static ParallelLoop *loop_to_help(void)
{
    for (const GList *link = pool.loops.head; link; link = link->next) {
        ParallelLoop *loop = link->data;
        if (pool.busy < loop->threads && loop->joined + 1 < loop->threads && loop->next_task < loop->count)
            return loop;
    }
    return NULL;
}

static void *serve(void *stack_bytes);

/* If the system refuses a thread, the others do its share. */
static bool start_helper(void)
{
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, pool.stack_bytes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a thread's argument is a pointer
    const bool started = pthread_create(&thread, &attributes, serve, GSIZE_TO_POINTER(pool.stack_bytes)) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

/* One at a time, and each calls the next. A helper takes its place only once it runs, so no short loop waits
 * for one to wake. */
static void call_helper(void)
{
    if (pool.is_calling || !loop_to_help())
        return;
    pool.is_calling = pool.sleeping ? pthread_cond_signal(&pool.call) == 0 : start_helper();
}

static void help(ParallelLoop *loop)
{
    const unsigned worker = ++loop->joined;
    loop->helping++;
    pool.busy++;
    call_helper();
    pthread_mutex_unlock(&pool.lock);
    run_tasks(loop, worker);
    lock_eagerly(&pool.lock);
    /* The last one leaves its place to the caller. */
    if (--loop->helping == 0 && loop->is_awaited)
        pthread_cond_signal(&loop->done);
    else
        pool.busy--;
}

/* Ends when its stack has become too small. */
static void *serve(void *stack_bytes)
{
    pthread_mutex_lock(&pool.lock);
    pool.is_calling = false;
    while (GPOINTER_TO_SIZE(stack_bytes) == pool.stack_bytes) {
        ParallelLoop *loop = loop_to_help();
        if (loop) {
            help(loop);
            continue;
        }
        pool.sleeping++;
        pthread_cond_wait(&pool.call, &pool.lock);
        pool.sleeping--;
        pool.is_calling = false;
    }
    call_helper();
    pthread_mutex_unlock(&pool.lock);
    return NULL;
}

void parallel_set_busy(void)
{
    lock_eagerly(&pool.lock);
    pool.busy++;
    pthread_mutex_unlock(&pool.lock);
}

void parallel_set_idle(void)
{
    lock_eagerly(&pool.lock);
    pool.busy--;
    call_helper();
    pthread_mutex_unlock(&pool.lock);
}

static void offer(ParallelLoop *loop, size_t stack_bytes)
{
    loop->link.data = loop;
    pthread_cond_init(&loop->done, NULL);
    lock_eagerly(&pool.lock);
    pool.stack_bytes = MAX(pool.stack_bytes, MAX(stack_bytes, USUAL_STACK_BYTES));
    g_queue_push_tail_link(&pool.loops, &loop->link);
    call_helper();
    pthread_mutex_unlock(&pool.lock);
}

/* While the caller waits, its place is free for the loops inside the tasks that remain. */
static void withdraw(ParallelLoop *loop)
{
    lock_eagerly(&pool.lock);
    g_queue_unlink(&pool.loops, &loop->link);
    if (loop->helping) {
        loop->is_awaited = true;
        pool.busy--;
        call_helper();
    }
    while (loop->helping)
        pthread_cond_wait(&loop->done, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_destroy(&loop->done);
}

void parallel_for_deep(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                       void *context)
{
    if (threads < 2 || count < 2) {
        for (uint32_t i = 0; i < count; i++)
            task(context, i, 0);
        return;
    }
    ParallelLoop loop = {task, context, count, threads, .next_task = 1};
    offer(&loop, stack_bytes);
    task(context, 0, 0);
    run_tasks(&loop, 0);
    withdraw(&loop);
}

void parallel_for(unsigned threads, uint32_t count, ParallelTask *task, void *context)
{
    parallel_for_deep(threads, 0, count, task, context);
}

ParallelLoop *parallel_start(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                             void *context)
{
    ParallelLoop *loop = g_new(ParallelLoop, 1);
    *loop = (ParallelLoop){.task = task, .context = context, .count = count, .threads = threads};
    offer(loop, stack_bytes);
    return loop;
}

void parallel_finish(ParallelLoop *loop)
{
    if (!loop)
        return;
    run_tasks(loop, 0);
    withdraw(loop);
    g_free(loop);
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
