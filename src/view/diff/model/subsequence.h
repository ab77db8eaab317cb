/* Keeps as much of two sequences together as their order allows. */
#pragma once

#include "base/list.h"

/* An item of the old sequence and one of the new, by their indexes. */
typedef struct Tie {
    uint32_t at[2];
    uint32_t weight;
} Tie;

typedef LIST(Tie) TieList;

/* The heaviest of the ties that rise on both sides, in order. `ties` must not fall on the new side. */
TieList heaviest_chain(Arena *arena, TieList ties);

/* A stretch of a file's text: a token, a word of a comment, or a line. */
typedef struct Snip {
    uint64_t hash;
    uint32_t start, end;
} Snip;

typedef LIST(Snip) SnipList;

/* Ties equal snips in order, preferring long ones. */
TieList common_snips(Arena *arena, SnipList before, SnipList after);
