/* One rule on one instance, and an index by words that spares trying each on all. */
#pragma once

#include "base/table.h"
#include "study/rules/rewrite_rule.h"

/* Set `arena`; the rest starts zeroed. */
typedef struct InstanceIndex {
    Arena *arena;
    PointerList all;
    Table by_word[2]; /* the instances that have a word in their old text, and in their new one */
} InstanceIndex;

void instance_index_add(InstanceIndex *self, RuleInstance *instance);
/* Lists of instances that hold at least those which the rule matches, or gives. */
PointerList maybe_matched_by(const InstanceIndex *self, const RewriteRule *rule);
PointerList maybe_given_by(const InstanceIndex *self, const RewriteRule *rule);

/* Whether its old side is just $A. */
bool is_lone_hole(const RewriteRule *rule);
/* The instance must have a rule. */
bool rule_matches(Filling *filling, const RewriteRule *rule, const RuleInstance *instance);
/* Whether it matches, and its result is the instance's new text, with open holes filled to fit. */
bool rule_gives(const RewriteRule *rule, const RuleInstance *instance);
