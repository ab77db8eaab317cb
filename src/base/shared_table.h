/* A map from a 64-bit hash to the first value that was added under it. Any thread may add, and finding takes
 * no lock. */
#pragma once

#include "base/arena.h"
#include "base/parallel.h"

typedef struct SharedTable {
    struct SharedSlots *_Atomic slots;
    char apart[CACHE_LINE_BYTES]; /* so that adding does not slow those who find */
    pthread_mutex_t lock;
    uint32_t used;
} SharedTable;

#define SHARED_TABLE_EMPTY ((SharedTable){.lock = PTHREAD_MUTEX_INITIALIZER})

/* NULL if the key is absent. */
const void *shared_table_find(const SharedTable *self, uint64_t key);
/* Returns the value that the key then has. `arena` is the calling thread's, and must outlive the table. */
const void *shared_table_add(SharedTable *self, Arena *arena, uint64_t key, const void *value);
