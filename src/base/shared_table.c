#include "base/shared_table.h"

#include <stdatomic.h>

enum {
    LEAST_SLOTS = 64
};

typedef struct SharedSlot {
    uint64_t key;
    const void *_Atomic value; /* NULL in a free slot; it is set after the key */
} SharedSlot;

typedef struct SharedSlots {
    uint32_t size; /* a power of two */
    SharedSlot items[];
} SharedSlots;

/* Gives the key's slot and its value, or a slot that was free and NULL. */
static SharedSlot *slot_for(const void **value, SharedSlots *slots, uint64_t key)
{
    for (uint32_t index = (uint32_t)((key * 0x9e3779b97f4a7c15U) >> 32);; index++) {
        SharedSlot *slot = &slots->items[index & (slots->size - 1)];
        *value = atomic_load_explicit(&slot->value, memory_order_acquire);
        if (!*value || slot->key == key)
            return slot;
    }
}

const void *shared_table_find(const SharedTable *self, uint64_t key)
{
    SharedSlots *slots = atomic_load_explicit(&self->slots, memory_order_acquire);
    const void *value = NULL;
    if (slots)
        slot_for(&value, slots, key);
    return value;
}

/* Returns the value that the key had, or NULL. */
static const void *put(SharedSlots *slots, uint64_t key, const void *value)
{
    const void *first;
    SharedSlot *slot = slot_for(&first, slots, key);
    if (!first) {
        slot->key = key;
        atomic_store_explicit(&slot->value, value, memory_order_release);
    }
    return first;
}

/* The old slots stay as they are, for the threads that are still looking there. */
static SharedSlots *grown(Arena *arena, const SharedSlots *old)
{
    const uint32_t size = old ? old->size * 2 : LEAST_SLOTS;
    SharedSlots *slots = arena_alloc(arena, sizeof *slots + size * sizeof(SharedSlot));
    slots->size = size;
    for (uint32_t i = 0; old && i < old->size; i++)
        if (old->items[i].value)
            put(slots, old->items[i].key, old->items[i].value);
    return slots;
}

const void *shared_table_add(SharedTable *self, Arena *arena, uint64_t key, const void *value)
{
    lock_eagerly(&self->lock);
    if (!self->slots || self->used >= self->slots->size / 8 * 5)
        self->slots = grown(arena, self->slots);
    const void *first = put(self->slots, key, value);
    self->used += !first;
    pthread_mutex_unlock(&self->lock);
    return first ? first : value;
}
