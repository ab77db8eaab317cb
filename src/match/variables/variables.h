/* The stage that finds what became of locals and parameters, once statements and fields are paired. */
#pragma once

#include "match/pairs/pairs.h"

/* In the pair's own code and in that of its helpers. It then gives the pair its `edit`. */
void match_variables(Comparison *self, UnitPair *pair);
