#include "base/meter.h"

#include <glib.h>

static _Atomic uint64_t all_bytes;

void meter_foresee(Meter *self, uint64_t bytes)
{
    if (self && (self->is_shared ? all_bytes : self->bytes) + bytes > self->limit)
        self->is_passed = true;
}

void meter_charge(Meter *self, uint64_t bytes)
{
    if (!self)
        return;
    self->bytes += bytes;
    all_bytes += bytes;
    meter_foresee(self, 0);
}

void meter_close(Meter *self)
{
    if (!self)
        return;
    self->freed_bytes = atomic_exchange(&self->bytes, 0);
    all_bytes -= self->freed_bytes;
}

bool meter_check(const Meter *self, Error *error)
{
    if (!meter_is_passed(self))
        return true;
    g_autofree char *limit = g_format_size_full(self->limit, G_FORMAT_SIZE_IEC_UNITS);
    return error_set(error, "comparing the files takes over %s of memory; raise --max-memory", limit);
}
