#include "base/name.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t length)
{
    return XXH3_64bits(bytes, length);
}

Name name_new(Arena *arena, const char *text, size_t length)
{
    return (Name){arena_text(arena, text, length), hash_bytes(text, length)};
}

Name name_of(const char *text)
{
    return (Name){text, hash_bytes(text, strlen(text))};
}
