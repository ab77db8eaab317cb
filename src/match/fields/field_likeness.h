/* Weighs the evidence that a removed field and an added one are the same. */
#pragma once

#include "match/fields/field_uses.h"
#include "match/rounds/rounds.h"

/* CONVINCING or more if they are. The users of both must have been listed. */
int field_score(Scorer *self, const FieldUses *uses, Unit *before, Unit *after);
/* Whether the two are of one class and one type, and their names share a word. */
bool keeps_stem(const Comparison *comparison, Unit *before, Unit *after);
