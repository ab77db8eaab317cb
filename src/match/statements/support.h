/* What the pairs that a mapping has so far say for or against one more. */
#pragma once

#include "match/statements/body.h"

/* From 0 to 100: how much of what the two hold is paired with each other. */
int content_likeness(const Mapping *mapping, Budget *budget, const Statement *a, const Statement *b);
/* From 0 to 100: how many uses of the two lie in statements that are paired with each other. */
int uses_likeness(const Mapping *mapping, Budget *budget, const Variable *before, const Variable *after);
/* From -100 to 100: whether each statement uses the partners of the other's variables. */
int partners_agreement(const Mapping *mapping, Budget *budget, const Statement *const statement[2]);
