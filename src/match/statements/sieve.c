#include "match/statements/sieve.h"

#include <glib.h>

void sieve_init(Sieve *self, HashList hashes)
{
    *self = (Sieve){.hashes = hashes};
    FOR_EACH (hash, hashes)
        self->may_have[*hash % COUNT_OF(self->may_have)] = true;
}

static bool is_enough(const Sieve *self, HashList other, uint32_t shared, int bar)
{
    return shared && (int)(200 * shared / (self->hashes.count + other.count)) > bar;
}

int sieve_likeness(const Sieve *self, HashList other, int bar)
{
    if (!is_enough(self, other, MIN(self->hashes.count, other.count), bar))
        return 0;
    uint32_t shared = 0;
    for (uint32_t i = 0; i < other.count; i++)
        shared += sieve_may_have(self, other.items[i]);
    return is_enough(self, other, shared, bar) ? labels_likeness(self->hashes, other) : 0;
}
