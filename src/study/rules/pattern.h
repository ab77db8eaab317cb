/* Code with holes: "assertEquals($A, $B.size())". Every $ starts a hole, and one capital names it. A pattern
 * is matched along the sub-expressions that the miner recorded, so nothing here knows a language's grammar.
 */
#pragma once

#include "base/text.h"

#include <stdbool.h>

enum {
    MOST_HOLES = 26
};

/* Bytes of a text. An end of 0 means none. */
typedef struct Stretch {
    uint32_t start, end;
} Stretch;

typedef struct Expression {
    const char *text;
    uint32_t length;
    LIST(Stretch) parts; /* itself and each sub-expression, by start and then the longest first */
} Expression;

/* What each hole took. */
typedef struct Filling {
    const char *text;
    Stretch holes[MOST_HOLES];
} Filling;

/* The index of the hole that starts at `at`, or -1. */
int pattern_hole_at(const char *at);
/* A bit for each hole that occurs. */
uint32_t pattern_holes(const char *pattern);
/* How much it spells out. Of two patterns that match one expression, the narrower spells more. */
uint32_t pattern_spelling(const char *pattern);
/* Without the ! that it may start with. */
const char *pattern_unnegated(const char *pattern);
/* For one call whose arguments are all holes, the first of those: 0 for "f($A)", and 1 for "$A.f($B)". Else
 * -1. */
int pattern_first_argument(const char *pattern);
/* The offset of the first call that is spelled just so, as "fail" or "Assert.fail"; or -1. */
int pattern_find_call(const char *pattern, const char *callee);
bool pattern_match(Filling *out, const char *pattern, const Expression *expression);
/* Whether the filled pattern is `text`. It is not if a hole stays empty. */
bool pattern_gives(const char *pattern, const Filling *filling, const char *text);
/* Puts `texts[i]` for hole i, and leaves the hole where that is NULL. */
const char *pattern_fill(Arena *arena, const char *pattern, const char *const texts[MOST_HOLES]);
