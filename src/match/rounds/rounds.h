/* What the stages of matching share: they score candidates, and then add the best as pairs. */
#pragma once

#include "match/pairs/pairs.h"
#include "match/pairs/scope.h"
#include "match/pairs/signature.h"
#include "match/rounds/clues.h"

/* `mapping` may be NULL, and is then made if the two differ. */
UnitPair *comparison_add(Comparison *self, Unit *before, Unit *after, Mapping *mapping);
void comparison_remove(Comparison *self, const UnitPair *pair);
Mapping *map_units(Comparison *self, Unit *before, Unit *after);

/* A possible pair of classes or members. */
typedef struct Rival {
    void *of[2];
    uint32_t id[2];
    int score;
    Mapping *mapping;
} Rival;

typedef LIST(Rival) RivalList;

/* Best first. */
void rivals_sort(RivalList *self);
