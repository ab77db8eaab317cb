/* The steps of match_variables, a file each. */
#pragma once

#include "match/methods/callers.h"
#include "match/pairs/edit.h"
#include "match/rounds/rounds.h"

void pair_variables(Scorer *self, const CallIndex *calls, UnitPair *pair);
/* A second mapping of the pair's own code, which knows its variables' partners. NULL if it is the same. */
Mapping *map_under_renaming(Scorer *scorer, const UnitPair *pair);
void group_variables(Scorer *scorer, CodePair *code);
void find_named_values(const MemberEdit *edit);
void find_named_fields(const MemberEdit *edit);
