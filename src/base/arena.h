/* Memory that is freed all at once. An arena belongs to one thread. Running out of memory ends the
 * process, as it does in GLib, so no call here fails. */
#pragma once

#include "base/meter.h"

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

typedef struct ArenaBlock ArenaBlock;

/* A zeroed arena is empty and ready. */
typedef struct Arena {
    ArenaBlock *blocks;
    char *next; /* the free part of the newest block */
    char *end;
    size_t reserved; /* bytes taken from the system */
    size_t shared;   /* those in blocks that hold several items; the next such block is sized by them */
    Meter *meter;    /* is charged for each block; or NULL */
} Arena;

/* Aligned for any scalar, and not zeroed. */
void *arena_reserve(Arena *self, size_t size) __attribute__((returns_nonnull));

/* Zeroed. This and the next are inline, so that a constant size needs no call of memset or memcpy. */
static inline void *arena_alloc(Arena *self, size_t size)
{
    return memset(arena_reserve(self, size), 0, size);
}

static inline void *arena_copy(Arena *self, const void *bytes, size_t size)
{
    void *copy = arena_reserve(self, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *self, const char *text, size_t length) __attribute__((returns_nonnull));
/* NULL for NULL. */
char *text_copy(Arena *arena, const char *text);
char *arena_format(Arena *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *self, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* Takes over the blocks of `other`, which is then empty. */
void arena_adopt(Arena *self, Arena *other);
/* What it takes from now on is charged the same, whatever it holds already. */
void arena_set_meter(Arena *self, Meter *meter);
/* Frees everything and leaves the arena empty and ready. */
void arena_release(Arena *self);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), sizeof(Type) * (size_t)(count)))
