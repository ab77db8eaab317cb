#include "base/table.h"

/* Most keys have one value, which is then found without leaving the slot. */
struct TableSlot {
    uint64_t key;
    void *first;
    const PointerList *all; /* NULL in a free slot; `only_first` until there is a second value */
};

static const PointerList only_first;

static uint32_t first_index(uint64_t key)
{
    return (uint32_t)((key * 0x9e3779b97f4a7c15U) >> 32);
}

static TableSlot *slot_for(const Table *self, uint64_t key)
{
    for (uint32_t index = first_index(key);; index++) {
        TableSlot *slot = &self->slots[index & (self->size - 1)];
        if (!slot->all || slot->key == key)
            return slot;
    }
}

/* The old slots stay as they are, for the lists that table_all has given. */
static void grow(Table *self, Arena *arena, uint32_t size)
{
    const Table old = *self;
    self->size = size;
    self->slots = ARENA_ARRAY(arena, TableSlot, self->size);
    for (uint32_t i = 0; i < old.size; i++)
        if (old.slots[i].all)
            *slot_for(self, old.slots[i].key) = old.slots[i];
}

static uint32_t most_keys(uint32_t size)
{
    return size / 2 + size / 8;
}

void table_reserve(Table *self, Arena *arena, uint32_t keys)
{
    uint32_t size = self->size ? self->size : 8;
    while (most_keys(size) < keys)
        size *= 2;
    if (size > self->size)
        grow(self, arena, size);
}

void table_add(Table *self, Arena *arena, uint64_t key, const void *value)
{
    if (self->used >= most_keys(self->size))
        table_reserve(self, arena, self->used + 1);
    TableSlot *slot = slot_for(self, key);
    if (!slot->all) {
        *slot = (TableSlot){key, (void *)value, &only_first};
        self->used++;
        return;
    }
    if (slot->all == &only_first)
        slot->all = arena_copy(arena, &(PointerList){&slot->first, 1, 1}, sizeof(PointerList));
    LIST_PUSH(arena, (PointerList *)slot->all, (void *)value);
}

PointerList table_all(const Table *self, uint64_t key)
{
    TableSlot *slot = self->size ? slot_for(self, key) : NULL;
    if (!slot || !slot->all)
        return (PointerList){0};
    return slot->all == &only_first ? (PointerList){&slot->first, 1, 1} : *slot->all;
}

void table_prefetch(const Table *self, uint64_t key)
{
    if (self->size)
        __builtin_prefetch(&self->slots[first_index(key) & (self->size - 1)]);
}

void *table_first(const Table *self, uint64_t key)
{
    return self->size ? slot_for(self, key)->first : NULL;
}
