/* The commits and rewrite rules that add most to what a gate counts. They are gathered as the reports are
 * read, before it is known which gates fail, so only the largest few are kept. */
#pragma once

#include "study/compare/rewrites.h"

/* Set the first four fields; the rest starts zeroed. */
typedef struct Causes {
    Arena *arena;
    GateRuleList rules;
    uint64_t min_count;         /* the instances that a rewrite rule needs to be counted */
    bool chains_runs;           /* each report is the baseline of the next */
    Table blames;               /* by rule and run */
    Table rule_counts;          /* by run */
    Table earlier_tips;         /* what comes before one of these in a report is no cause of a change */
    TextList earlier_languages; /* nor is what is in none of these */
    RunRewrites rewrites;       /* of the report that is being read */
} Causes;

void causes_add_baseline(Causes *self, const Run *baseline);
RunVisitor causes_visitor(Causes *self);
/* Gives a run that the visitor saw its count of rewrite rules. */
void causes_count_rules(const Causes *self, Run *run);
/* Empty for a rule that fails on too few, which no commit causes. */
Blame causes_of(const Causes *self, const GateRule *rule, const Run *run);
void causes_release(Causes *self);
/* The condition whose count they add to; or NULL. */
const GateCondition *caused_condition(const GateRule *rule);
