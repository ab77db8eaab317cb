/* Wall time, for statistics only: no result may depend on it. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* `start` is from g_get_monotonic_time. */
static inline uint64_t microseconds_since(int64_t start)
{
    return (uint64_t)(g_get_monotonic_time() - start);
}
