/* Counts the memory of one change against a limit. Bytes are charged by what is made, never by what the
 * allocator or a cache holds, so one thread counts the same on every run. Any thread may charge. Nothing is
 * refused here: those who work for the change see that the limit is passed, and wind down.
 *
 * Each function takes NULL, which is a meter without a limit. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct Meter {
    uint64_t limit;
    bool is_shared; /* the limit is for all the meters of the process together */
    _Atomic uint64_t bytes;
    uint64_t freed_bytes; /* what it had when it was closed */
    atomic_bool is_passed;
} Meter;

void meter_charge(Meter *self, uint64_t bytes);
/* For bytes that are freed again at once: only the limit is checked. */
void meter_foresee(Meter *self, uint64_t bytes);
/* Call it when what was charged has been freed. */
void meter_close(Meter *self);
/* Returns false, with an error, if the limit has been passed. */
bool meter_check(const Meter *self, Error *error);

static inline bool meter_is_passed(const Meter *self)
{
    return self && atomic_load_explicit(&self->is_passed, memory_order_relaxed);
}
