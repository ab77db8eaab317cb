/* Code and comments as sets of short runs. They show what two members share where their statements are too
 * changed to pair, or where they have none. */
#pragma once

#include "match/pairs/pairs.h"

/* Each list is sorted and has no repeats. */
struct Ngrams {
    HashList code;       /* runs of three tokens in the body, with one stand-in for all locals */
    HashList comments;   /* runs of two words in the documentation and the comments within */
    HashList annotation; /* the names and literals of its annotations */
};

/* Made on first use, on any thread. */
const Ngrams *unit_ngrams(Unit *unit);
/* Appends the runs of two words in a text. The word `masked` is skipped. */
void add_word_pairs(Arena *arena, HashList *out, const char *text, size_t length, Name masked);
