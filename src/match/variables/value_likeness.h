/* Weighs the evidence that an expression spells out the value of a variable that only the other side has. */
#pragma once

#include "match/clues/clues.h"
#include "match/variables/value_proof.h"

/* CONVINCING or more if the variable was extracted from the expression, or inlined into it. */
int score_spelling(const Naming *self, Spelling spelling);
