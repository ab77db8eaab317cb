/* The commits that add most to what a rule counts. They are gathered as the reports are read, before it is
 * known which rules fail, so only the largest few are kept. */
#pragma once

#include "study/compare/rule.h"

typedef struct Cause {
    const char *sha, *message, *url;
    uint64_t count;
} Cause;

typedef LIST(Cause) CauseList;

/* Set the first three fields; the rest starts zeroed. */
typedef struct Causes {
    Arena *arena;
    GateRuleList rules;
    bool chains_runs;   /* each report is the baseline of the next */
    Table lists;        /* by rule and run */
    Table earlier_tips; /* what comes before one of these in a report is no cause of a change */
} Causes;

void causes_add_baseline(Causes *self, const Run *baseline);
RunVisitor causes_visitor(Causes *self);
/* The largest first. Empty for a rule that fails on too few, which no commit causes. */
CauseList causes_of(const Causes *self, const GateRule *rule, const Run *run);
/* The condition whose count they add to; or NULL. */
const GateCondition *caused_condition(const GateRule *rule);
