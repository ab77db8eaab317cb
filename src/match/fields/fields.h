/* The stage that pairs fields, by their declarations and by their uses in paired statements. */
#pragma once

#include "match/pairs/pairs.h"

void pair_fields(Comparison *self);
/* Fields that went into, or came out of, an anonymous class. */
void pair_nested_fields(Comparison *self);
