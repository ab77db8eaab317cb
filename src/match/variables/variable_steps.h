/* The steps of match_variables, a file each. */
#pragma once

#include "match/pairs/edit.h"
#include "match/rounds/rounds.h"

void pair_variables(Scorer *self, UnitPair *pair);
void group_variables(Scorer *scorer, CodePair *code);
void unpair_variable(CodePair *code, Side side, const Variable *variable);
void find_named_values(const MemberEdit *edit);
void find_named_fields(const MemberEdit *edit);
