/* The stage that finds extracted and inlined methods. */
#pragma once

#include "match/rounds/rounds.h"

typedef enum HelperReach {
    REACH_OWN_CLASS,
    REACH_ANY_CLASS,
    REACH_SIBLINGS /* the other methods of an anonymous or local class, or a member's local functions */
} HelperReach;

void find_relocations(Comparison *self, HelperReach reach);
/* For paired methods of an anonymous or local class: the code that they keep in its other methods, which
 * `siblings` has by name. Their statements stay in the mapping of the member that holds the class. */
void find_nested_relocations(Comparison *self, Scorer *scorer, UnitPair *pair, const Table siblings[2]);
/* For paired members: the code that one keeps in its unpaired local functions, which `functions` has by name.
 */
void find_local_relocations(Comparison *self, Scorer *scorer, UnitPair *pair, const Table functions[2]);
