/* Pairs with their similarity, put in the order in which users see them: the most similar first, then by the
 * numbers of their sets. */
#pragma once

#include "similar/sets.h"

typedef struct Match {
    uint32_t left, right;
    uint32_t similarity;
} Match;

/* Zero all but `top` to begin. */
typedef struct Matches {
    uint64_t top; /* only so many are wanted, and not many more are held */
    Match *items;
    size_t count, capacity;
    Match last_wanted; /* zeroed until some have been dropped */
} Matches;

void matches_add(Matches *self, Match match);
/* Sorts them, and drops all after the first `top`. */
void matches_finish(Matches *self, unsigned threads);
/* Leaves the list empty and ready. */
void matches_release(Matches *self);
