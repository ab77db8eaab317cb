/* The one table of weights, with the words that explain each clue. */
#pragma once

#include "base/error.h"
#include "match/clues/clues.h"

/* What an accepted proposal becomes in the comparison. */
typedef enum Relation {
    RELATES_CLASSES,   /* partners */
    RELATES_MEMBERS,   /* a UnitPair */
    RELATES_HELPER,    /* a Relocation */
    RELATES_VARIABLES, /* a VariablePair */
    RELATES_VALUE,     /* a NamedValue */
    RELATION_COUNT
} Relation;

typedef struct Clue {
    const char *name;
    int start;
    const char *sentence;
} Clue;

typedef struct Scorecard {
    const char *name;
    const char *claim;
    Relation relation;
    const Clue *clues;
    uint32_t count;
    int base;
    int *weights; /* for each clue */
} Scorecard;

const Scorecard *scorecard_of(Decision decision);
/* An entry of the table, or `start` if it has none. */
int weight_named(const char *group, const char *name, int start);
/* Takes the table from this file instead, so that the fitter can try one without a build. Call it before
 * anything is weighed. */
bool weights_replace(const char *path, Error *error);
