/* Weighs the evidence that a removed field and an added one are the same. */
#pragma once

#include "match/fields/field_uses.h"
#include "match/rounds/clues.h"

/* CONVINCING or more if they are. */
int field_score(Comparison *self, const FieldUses *uses, Unit *before, Unit *after);
