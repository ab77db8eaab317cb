/* A loop whose turns run on several threads. */
#pragma once

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

/* `worker` is below the thread count, and no two tasks run with the same one at once. The caller is 0. */
typedef void ParallelTask(void *context, uint32_t task, unsigned worker);

/* Runs tasks 0 to `count - 1`, starting them in that order, and returns when all are done. It starts a thread
 * only while fewer than `threads` are at work in the whole process, so loops take up what others leave idle.
 */
void parallel_for(unsigned threads, uint32_t count, ParallelTask *task, void *context);

/* The same for tasks that recurse deeply: each thread that it starts has a stack of that size. */
void parallel_for_deep(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                       void *context);

/* For a thread that no loop started: it begins or ends its work, or a long wait. The first is at work. */
void parallel_set_busy(void);
void parallel_set_idle(void);

/* For a lock that is held only briefly. To sleep and be woken would take longer than the wait. */
void lock_eagerly(pthread_mutex_t *lock);
