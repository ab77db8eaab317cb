/* Limits on size, depth, work and memory. Work is counted in steps, never timed, so that a limit is passed at
 * the same point on every machine. */
#pragma once

#include "base/meter.h"

#include <stddef.h>

typedef struct Limits {
    uint64_t file_size;   /* bytes of one source file */
    uint64_t member_size; /* bytes of one member's body or initializer */
    uint64_t depth;       /* nesting of types, statements and expressions */
    uint64_t work;        /* matching steps in one commit */
    uint64_t memory;      /* bytes for one commit, as a Meter counts them */
} Limits;

#define DEFAULT_LIMITS                                                                                       \
    ((Limits){.file_size = 16U << 20,                                                                        \
              .member_size = 512U << 10,                                                                     \
              .depth = 1500,                                                                                 \
              .work = 400000000,                                                                             \
              .memory = UINT64_C(4) << 30})

/* The stack that a thread needs to read and match code within the limits. */
size_t limits_stack_bytes(const Limits *self);

/* A search that passed a fixed limit, and so left something out. */
typedef struct Cutoff {
    const char *reason; /* NULL if there was none */
    const char *path;
} Cutoff;

typedef struct Budget {
    uint64_t left;
    bool exhausted;
    const char *path;   /* the file being worked on, or in which it ran out; NULL if none was named */
    Cutoff cutoff;      /* the first */
    const Meter *meter; /* it runs out when this is passed, too; or NULL */
} Budget;

static inline void budget_cut_off(Budget *self, Cutoff cutoff)
{
    if (!self->cutoff.reason)
        self->cutoff = cutoff;
}

static inline void budget_enter(Budget *self, const char *path)
{
    if (!self->exhausted)
        self->path = path;
}

/* Returns false, from then on, once the budget cannot pay. */
static inline bool budget_spend(Budget *self, uint64_t steps)
{
    if (steps > self->left || meter_is_passed(self->meter))
        self->exhausted = true;
    self->left = self->exhausted ? 0 : self->left - steps;
    return !self->exhausted;
}
