/* A map from a 64-bit hash to the values added under it, in the order they were added. It lives in an
 * arena and cannot be iterated, so no result can depend on its layout. A zeroed table is empty. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

#include <stdint.h>

typedef LIST(void *) PointerList;
typedef struct TableSlot TableSlot;

typedef struct Table {
    TableSlot *slots;
    uint32_t used;
    uint32_t size; /* zero or a power of two */
} Table;

/* Makes room for that many keys in all, which spares it growing step by step. */
void table_reserve(Table *self, Arena *arena, uint32_t keys);
void table_add(Table *self, Arena *arena, uint64_t key, const void *value);
/* Empty if the key is absent. Values added later are not in the returned list. */
PointerList table_all(const Table *self, uint64_t key);
/* The first value under `key`, or NULL. */
void *table_first(const Table *self, uint64_t key);
/* For a large table: the key will soon be looked for. */
void table_prefetch(const Table *self, uint64_t key);

static inline uint64_t pointer_key(const void *pointer)
{
    return (uint64_t)(uintptr_t)pointer;
}
