/* Tries the proposed rules on the instances: which they give, and which they get wrong. */
#pragma once

#include "study/rules/rewrite_rule.h"

/* Moves each instance to the most often proposed rule that gives its new text, and drops the rules that are
 * left with none. Sets their instances, count, owners and condition, and what contradicts them. The rest is
 * sorted, the best supported first. */
void replay_rules(RewriteRuleList *rules, Arena *arena, RuleInstanceList instances);
