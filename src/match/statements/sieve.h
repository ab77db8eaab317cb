/* A list of hashes that is to meet many others. Looking each of theirs up in a small table is several times
 * as fast as merging the two lists, and shows of most that they share too little to be worth it. */
#pragma once

#include "match/statements/body.h"

typedef struct Sieve {
    HashList hashes; /* sorted, for sieve_likeness */
    bool may_have[1 << 11];
} Sieve;

void sieve_init(Sieve *self, HashList hashes);

static inline bool sieve_may_have(const Sieve *self, uint64_t hash)
{
    return self->may_have[hash % COUNT_OF(self->may_have)];
}

/* As labels_likeness, but it may give 0 in place of a likeness that does not pass `bar`. */
int sieve_likeness(const Sieve *self, HashList other, int bar);
