/* `Assert.assertTrue(x)` and `assertTrue(x)` are one call. Rules are learnt without the class wherever some
 * edit leaves it out, so that both count for and against one rule, and are then spelled as their instances
 * were. */
#pragma once

#include "study/rules/rewrite_rule.h"

/* Changes the instances' templates, `before` and `replayed`. */
void drop_optional_classes(Arena *arena, RuleInstanceList instances);
/* Sets the rule's `spellings` and `bare_before`, and gives it the texts of the most common spelling. */
void spell_rule(RewriteRule *rule, Arena *arena);
/* The imports that give the names of `after`, which is the new code of one of the rule's spellings. */
TextList imports_needed(Arena *arena, const RewriteRule *rule, const char *after);
/* Those of its instances' new imports that a reader of `after` needs: not those of other spellings. */
TextList imports_to_name(Arena *arena, const RewriteRule *rule, const char *after);
