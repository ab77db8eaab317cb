/* What a method's code says about the object that it works on. */
#pragma once

#include "match/rounds/rounds.h"

/* Where both are short, and use fields but share none: on how many sides, from 0 to 2, the other side has all
 * of those fields too. Else -1. */
int sides_with_own_fields(Scorer *self, Unit *before, Unit *after);
/* Whether each only gives or sets one field, and those two have no word of name or type in common. */
bool access_strangers(const Comparison *comparison, const Unit *before, const Unit *after);
/* For a method that moved to or from the class of a parameter: the weight, on one side, of the statements
 * that are equal once that parameter is read as the object itself. 0 for any other. */
uint32_t weight_kept_by_receiver(Scorer *self, Unit *before, Unit *after);
