#include "base/limits.h"

#include <glib.h>

enum {
    LEAST_STACK_BYTES = 16 << 20,
    MOST_STACK_BYTES = 1 << 30,
    STACK_BYTES_A_LEVEL = 8 << 10,
};

size_t limits_stack_bytes(const Limits *self)
{
    const uint64_t levels = MIN(self->depth, MOST_STACK_BYTES / STACK_BYTES_A_LEVEL);
    return MAX(levels * STACK_BYTES_A_LEVEL, LEAST_STACK_BYTES);
}
