/* Chooses, for a removed class, the few added ones that are worth scoring. It parses none of them. */
#pragma once

#include "match/rounds/rounds.h"
#include "match/statements/crowd.h"

typedef struct ClassHints {
    ClassList removed, added;
    uint64_t *words;  /* of the added classes' names, by id; zero for other classes */
    uint64_t *places; /* of their paths, likewise */
    Table by_bytes;   /* their members */
    Crowd crowd;      /* by place in `added`; empty unless they are too many to look at each */
} ClassHints;

ClassHints class_hints(Comparison *self, ClassList removed, ClassList added);
/* For the removed class at that index, best first. */
ClassList class_shortlist(Scorer *self, const ClassHints *hints, uint32_t index);
