/* A crowd of members, known by their names, their code and their classes. */
#pragma once

#include "match/pairs/pairs.h"
#include "match/statements/crowd.h"

typedef struct UnitCrowd {
    UnitList units;
    bool crowded; /* else it has no index, and every unit is a candidate */
    Crowd index;
    uint32_t first_seeker, last_seeker; /* by id */
} UnitCrowd;

/* An index is made only if there are more than `few` units and several seekers, which are on the other side.
 * Both lists are in the order of their ids. */
UnitCrowd unit_crowd(Arena *arena, UnitList units, UnitList seekers, uint32_t few);
/* The same in steps, so that several threads can find the keys. */
UnitCrowd unit_crowd_begin(UnitList units, UnitList seekers, uint32_t few);
HashList unit_keys(Arena *arena, Unit *unit); /* for crowd_add, if it is crowded */
/* All the units if they are not crowded; else the `most` likeliest. */
UnitList unit_crowd_search(const UnitCrowd *self, const Comparison *comparison, Arena *arena, Budget *budget,
                           Unit *seeker, uint32_t most);

/* Appends the keys of a name: itself, and its words. */
void add_name_keys(HashList *keys, Arena *arena, Name name);
/* Appends the names that took this old one's place in paired code. */
void add_successor_keys(HashList *keys, Arena *arena, const Comparison *comparison, Name name);
