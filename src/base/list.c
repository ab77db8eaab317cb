#include "base/list.h"

#include <string.h>

void *list_make_room(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count < 2 ? 4 : count * 2;
    void *larger = arena_reserve(arena, *capacity * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}
