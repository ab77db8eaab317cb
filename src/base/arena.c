#include "base/arena.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum {
    ALIGNMENT = 8,
    USUAL_TEXT = 512,
    SMALLEST_BLOCK = 1024,
    LARGEST_BLOCK = 64 * 1024
};

struct ArenaBlock {
    ArenaBlock *previous;
    char bytes[];
};

static char *add_block(Arena *self, size_t size)
{
    ArenaBlock *block = g_malloc(sizeof(ArenaBlock) + size);
    block->previous = self->blocks;
    self->blocks = block;
    self->reserved += size;
    meter_charge(self->meter, size);
    return block->bytes;
}

#ifdef __SANITIZE_ADDRESS__
/* A block for each allocation lets the sanitizer see overruns. */
void *arena_reserve(Arena *self, size_t size)
{
    return add_block(self, size);
}
#else
/* Blocks of a few sizes are quick for malloc to reuse. */
__attribute__((noinline)) static void *reserve_in_new_block(Arena *self, size_t size)
{
    size_t block_size = SMALLEST_BLOCK;
    while (block_size < LARGEST_BLOCK && block_size * 4 <= self->shared)
        block_size *= 2;
    if (size > block_size / 2)
        return add_block(self, size);
    self->shared += block_size;
    block_size -= sizeof(ArenaBlock);
    char *bytes = add_block(self, block_size);
    self->next = bytes + size;
    self->end = bytes + block_size;
    return bytes;
}

void *arena_reserve(Arena *self, size_t size)
{
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!self->next || size > (size_t)(self->end - self->next))
        return reserve_in_new_block(self, size);
    self->next += size;
    return self->next - size;
}
#endif

char *arena_text(Arena *self, const char *text, size_t length)
{
    char *copy = arena_reserve(self, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *text_copy(Arena *arena, const char *text)
{
    return text ? arena_text(arena, text, strlen(text)) : NULL;
}

char *arena_vformat(Arena *self, const char *format, va_list arguments)
{
    char usual[USUAL_TEXT];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(usual, sizeof usual, format, arguments);
    g_autofree char *longer = length < 0 || length >= USUAL_TEXT ? g_strdup_vprintf(format, again) : NULL;
    va_end(again);
    const char *text = longer ? longer : usual;
    return arena_text(self, text, strlen(text));
}

char *arena_format(Arena *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(self, format, arguments);
    va_end(arguments);
    return text;
}

void arena_set_meter(Arena *self, Meter *meter)
{
    *self = (Arena){.blocks = self->blocks, .reserved = self->reserved, .meter = meter};
}

void arena_adopt(Arena *self, Arena *other)
{
    while (other->blocks) {
        ArenaBlock *block = other->blocks;
        other->blocks = block->previous;
        block->previous = self->blocks;
        self->blocks = block;
    }
    self->reserved += other->reserved;
    *other = (Arena){0};
}

void arena_release(Arena *self)
{
    while (self->blocks) {
        ArenaBlock *previous = self->blocks->previous;
        g_free(self->blocks);
        self->blocks = previous;
    }
    *self = (Arena){0};
}
