/* The steps of match_variables, a file each. */
#pragma once

#include "match/pairs/edit.h"

void pair_variables(Comparison *self, UnitPair *pair);
void group_variables(Comparison *comparison, CodePair *code);
void unpair_variable(CodePair *code, Side side, const Variable *variable);
void find_named_values(const MemberEdit *edit);
void find_named_fields(const MemberEdit *edit);
