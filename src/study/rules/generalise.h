/* Proposes a rule for each instance, from its template and from what the others with that template agree on.
 */
#pragma once

#include "study/rules/rewrite_rule.h"

/* Sets each instance's `rule`, and gives those rules. Their `support.count` is how often each was proposed.
 */
RewriteRuleList propose_rules(Arena *arena, RuleInstanceList instances);
