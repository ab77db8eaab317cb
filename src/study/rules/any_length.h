/* A method that takes any number of arguments gives a rule for each number that the edits have. */
#pragma once

#include "study/rules/rewrite_rule.h"

/* Sets `list_end` where the rules for longer lists agree with a rule, and adds those to its narrower ones. */
void find_lists_of_any_length(Arena *arena, RewriteRuleList rules);
/* The pattern with further arguments after that hole. */
const char *with_more_arguments(Arena *arena, const char *pattern, int hole, const char *more);
