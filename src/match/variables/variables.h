/* The stage that finds what became of locals and parameters, once statements and fields are paired. */
#pragma once

#include "match/methods/callers.h"
#include "match/pairs/edit.h"
#include "match/rounds/rounds.h"

/* For a task: it fills the variables, groups and values of the pair's own code and of its helpers', and reads
 * those of no other pair. It may map the pair's own code anew. The result uses the scorer's aligner. */
MemberEdit *match_variables(Scorer *self, const CallIndex *calls, UnitPair *pair);
