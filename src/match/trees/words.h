/* How alike two identifiers are, by the words in them: `getUserName` holds get, user and name. */
#pragma once

#include "model/node.h"

/* The name to ask about. Words are remembered by hash, which all spellings of a Python string share. */
static inline Name spelling_of(const Node *node)
{
    return node->kind == NODE_STRING && node->name.text ? name_of(node->name.text) : node->name;
}

/* One bit for each word, whatever its case or plural. No name gives none. */
uint64_t words_of(Name identifier);

uint32_t word_count(Name identifier);
/* Whatever its case or plural. */
uint32_t word_hash(Name identifier, uint32_t index);

/* From 0 to 100. */
static inline int words_likeness(uint64_t a, uint64_t b)
{
    const uint64_t shared = a & b;
    if (!shared)
        return 0;
    return 200 * __builtin_popcountll(shared) / (__builtin_popcountll(a) + __builtin_popcountll(b));
}

/* From 0 to 100, and exact where words_likeness may see a chance collision. */
int name_likeness(Name a, Name b);
/* The same, but it sees what words do not: ONDISK in ON_DISK, DEC in DECIMAL. */
int spelling_likeness(Name a, Name b);
/* A hash of the words that one name lost and gained: the same for `getUser` to `findUser` as for `getRole` to
 * `findRole`. */
uint64_t rewording_key(Name before, Name after);
