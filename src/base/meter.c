#include "base/meter.h"

#include <glib.h>

static _Atomic uint64_t all_bytes;

void meter_charge(Meter *self, uint64_t bytes)
{
    if (!self)
        return;
    const uint64_t own = self->bytes += bytes;
    const uint64_t all = all_bytes += bytes;
    if ((self->is_shared ? all : own) > self->limit)
        self->is_passed = true;
}

void meter_close(Meter *self)
{
    if (self)
        all_bytes -= atomic_exchange(&self->bytes, 0);
}

bool meter_check(const Meter *self, Error *error)
{
    if (!meter_is_passed(self))
        return true;
    g_autofree char *limit = g_format_size_full(self->limit, G_FORMAT_SIZE_IEC_UNITS);
    return error_set(error, "comparing the files takes over %s of memory; raise --max-memory", limit);
}
