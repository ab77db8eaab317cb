/* A loop whose turns run on several threads. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `worker` is below the thread count, and no two tasks run with the same one at once. */
typedef void ParallelTask(void *context, uint32_t task, unsigned worker);

/* Runs tasks 0 to `count - 1`, starting them in that order, and returns when all are done. */
void parallel_for(unsigned threads, uint32_t count, ParallelTask *task, void *context);

/* The same for tasks that recurse deeply: each thread that it starts has a stack of that size. */
void parallel_for_deep(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                       void *context);
