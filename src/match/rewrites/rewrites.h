/* The last stage: it pairs what is left over because it changed its shape, as a loop does that becomes a
 * pipeline, or went to a member that its own does not call. */
#pragma once

#include "match/pairs/pairs.h"

/* The pair must have its `edit`. */
void find_rewrites(Comparison *self, UnitPair *pair);
/* `before` is an old class that has a partner. */
void find_moved_code(Comparison *self, Class *before);
void find_replaced_classes(Comparison *self);
