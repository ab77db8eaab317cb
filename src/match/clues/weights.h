/* The one table of weights, with the words that explain each clue. */
#pragma once

#include "match/clues/clues.h"

typedef struct Clue {
    const char *name;
    int start;
    const char *sentence;
} Clue;

typedef struct Scorecard {
    const char *name;
    const char *sentence;
    const Clue *clues;
    uint32_t count;
    int base;
    int *weights; /* for each clue */
} Scorecard;

const Scorecard *scorecard_of(Decision decision);
