/* A progress bar on standard error. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zeroed one shows nothing. */
typedef struct Progress {
    bool enabled;
    bool visible;
    int64_t start_microseconds;
} Progress;

/* It shows only if it is wanted and standard error is a terminal. */
Progress progress_new(bool wanted);
void progress_show(Progress *self, uint32_t done, uint32_t total);
/* Call it before anything else is written to the terminal. */
void progress_clear(Progress *self);
