/* Does numbered items on threads, and hands the results back in order. A thread takes a run of
 * neighbouring items, so that its caches hit; results that wait for their turn have a byte budget. A thread
 * that has no item leaves its place to the loops (base/parallel.h) of those that have. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Pipeline {
    uint32_t count;
    unsigned threads;   /* from pipeline_threads */
    size_t stack_bytes; /* of each thread */
    void *context;
    /* On a worker, numbered from 0. Returns a result, never NULL, and sets the bytes that it holds. */
    void *(*work)(void *context, unsigned thread, uint32_t index, size_t *bytes);
    /* On a worker; or NULL. A slow item near the end would leave the other threads idle, so it is done first.
     */
    bool (*is_slow)(void *context, unsigned thread, uint32_t index);
    /* On the calling thread, in order. Returning false stops the run. */
    bool (*deliver)(void *context, void *result, Error *error);
    /* Frees a result, delivered or not. */
    void (*release)(void *result);
    /* On the calling thread, about ten times a second; or NULL. */
    void (*progress)(void *context, uint32_t done);
} Pipeline;

/* No more threads than items, and at least one. */
unsigned pipeline_threads(unsigned jobs, uint32_t count);
bool pipeline_run(const Pipeline *pipeline, Error *error);
