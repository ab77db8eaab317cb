/* Loops whose turns run on several threads. A thread helps only while fewer than `threads` are at work in the
 * whole process, and may join at any time, so loops take up what others leave idle. They may be nested. */
#pragma once

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

enum {
    /* What one thread often writes must lie this far from what others use, or each write stalls them. */
    CACHE_LINE_BYTES = 64
};

/* `worker` is below the thread count, and no two tasks run with the same one at once. The caller is 0. */
typedef void ParallelTask(void *context, uint32_t task, unsigned worker);

/* Runs tasks 0 to `count - 1`, starting them in that order, and returns when all are done. */
void parallel_for(unsigned threads, uint32_t count, ParallelTask *task, void *context);

/* The same for tasks that recurse deeply: each thread that helps has a stack of at least that size. */
void parallel_for_deep(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                       void *context);

/* A loop that idle threads work on while its caller does something else. */
typedef struct ParallelLoop ParallelLoop;

ParallelLoop *parallel_start(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                             void *context);
/* Runs the tasks that none has taken, waits for the others, and frees the loop, which may be NULL. */
void parallel_finish(ParallelLoop *loop);

/* For a thread that no loop started: it begins or ends its work, or a long wait. The first is at work. */
void parallel_set_busy(void);
void parallel_set_idle(void);

/* For a lock that is held only briefly. To sleep and be woken would take longer than the wait. */
void lock_eagerly(pthread_mutex_t *lock);
