/* Short texts that are compared often. A name carries the hash of its bytes, so names from any thread
 * or cache entry compare in one step with no shared table, and live no longer than their owner. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A zeroed name is "no name"; `text` is then NULL. */
typedef struct Name {
    const char *text; /* NUL-terminated; perhaps not UTF-8 */
    uint64_t hash;
} Name;

typedef LIST(Name) NameList;

uint64_t hash_bytes(const void *bytes, size_t length);
/* Copies the text into `arena`. */
Name name_new(Arena *arena, const char *text, size_t length);
/* Borrows the text. */
Name name_of(const char *text);

static inline bool name_is(Name name, const char *text)
{
    return name.text && name.text[0] == text[0] && strcmp(name.text, text) == 0;
}

static inline bool name_equal(Name a, Name b)
{
    return a.hash == b.hash;
}

/* Depends on the order of its arguments, and equal ones do not cancel out. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t next)
{
    hash = (hash * 0xd6e8feb86659fd93U + next) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    return hash ^ (hash >> 29);
}
