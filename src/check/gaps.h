/* Finds where removed code stood, for a viewer that shows only the new version. */
#pragma once

#include "check/verdict.h"
#include "match/comparison.h"

/* Sets the `gap` of each entry that has no `after`. */
void verdict_find_gaps(Verdict *self, Arena *arena, const Comparison *comparison);
