/* A fixed, forgetful map from a hash to a number, for the results of a pure function. Threads share it
 * without a lock: a slot whose two words come from different writes matches no key. Zeroed slots hold 0 for
 * the key 0.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct MemoSlot {
    _Atomic uint64_t check; /* the key, xor the value */
    _Atomic uint64_t value;
} MemoSlot;

#define MEMO_SLOT(slots, key) (&(slots)[(key) % (sizeof(slots) / sizeof(MemoSlot))])

static inline bool memo_recall(uint64_t *value, MemoSlot *slot, uint64_t key)
{
    *value = atomic_load_explicit(&slot->value, memory_order_relaxed);
    return (atomic_load_explicit(&slot->check, memory_order_relaxed) ^ *value) == key;
}

static inline void memo_keep(MemoSlot *slot, uint64_t key, uint64_t value)
{
    atomic_store_explicit(&slot->value, value, memory_order_relaxed);
    atomic_store_explicit(&slot->check, key ^ value, memory_order_relaxed);
}
