/* Weighs the evidence that a removed field and an added one are the same. */
#pragma once

#include "match/fields/field_uses.h"
#include "match/rounds/rounds.h"

/* CONVINCING or more if they are. The users of both must have been listed. */
int field_score(Scorer *self, const FieldUses *uses, Unit *before, Unit *after);
