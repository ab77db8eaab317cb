/* Who calls a method, among the members that are already paired and whose calls changed. A caller that
 * dropped one method and took up another is evidence that they are one. */
#pragma once

#include "match/pairs/pairs.h"

typedef struct Callers {
    uint32_t of[2];  /* pairs of members with a changed statement that calls that side's method */
    uint32_t shared; /* those that call both */
    int held; /* from 0 to 100: the share of a method's code that a caller of it alone has on the other side
               */
} Callers;

/* The calls in the changed statements of the pairs that stand, by side and by the name called. */
typedef struct CallIndex {
    Table calls[2];
} CallIndex;

/* It serves until the next is asked for. */
CallIndex index_calls(Comparison *self);
/* Some of the indexed calls that may be of the method. */
NodeList indexed_calls_of(Arena *arena, const CallIndex *index, Budget *budget, Unit *callee);
Callers compare_callers(const CallIndex *index, Budget *budget, Unit *before, Unit *after);
