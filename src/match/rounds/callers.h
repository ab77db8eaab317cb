/* Who calls a method, among the members that are already paired and whose calls changed. A caller that
 * dropped one method and took up another is evidence that they are one. */
#pragma once

#include "match/pairs/pairs.h"

typedef struct Callers {
    uint32_t of[2];  /* pairs of members with a changed statement that calls that side's method */
    uint32_t shared; /* those that call both */
} Callers;

/* To be called once for each new pair that has a mapping. */
void index_calls(Comparison *self, const UnitPair *pair);
Callers compare_callers(Comparison *self, Unit *before, Unit *after);
