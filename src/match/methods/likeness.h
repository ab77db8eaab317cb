/* The evidence that two methods are one, shared by the search within a class and the search for moves. */
#pragma once

#include "match/methods/callers.h"
#include "match/rounds/rounds.h"

typedef struct MethodScore {
    int score;        /* CONVINCING or more if the two are one */
    int code;         /* from 0 to 100, counting what either side keeps in a new or removed helper */
    bool same_name;   /* or both are constructors */
    Mapping *mapping; /* NULL if their bytes are equal, or one has no code */
} MethodScore;

/* Within a class, `choices` is how many unpaired methods the side with more of them has. */
MethodScore score_methods(Scorer *self, const CallIndex *calls, Unit *before, Unit *after, uint32_t choices);
/* On how many sides, from 0 to 2, the nearest paired member is the same. */
int shared_neighbours(const Unit *before, const Unit *after);
/* A constructor always does. */
bool keeps_name(const Unit *before, const Unit *after);
bool is_test(Unit *unit);
/* One is public and the other private. */
bool changes_sight(Unit *before, Unit *after);
bool unit_calls(Unit *caller, Unit *callee);

/* Its runs of tokens, and those of the unpaired methods of its class that it calls. */
HashList ngrams_with_helpers(Scorer *self, Unit *unit);
