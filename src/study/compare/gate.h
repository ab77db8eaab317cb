/* Judges a run by a rule. */
#pragma once

#include "study/compare/causes.h"

typedef struct GateReading {
    const GateCondition *condition;
    uint64_t count, baseline_count;
    double limit; /* the condition's number as a count */
    bool holds;
} GateReading;

typedef struct GateResult {
    const GateRule *rule;
    const Run *run;
    const Run *baseline; /* NULL unless the rule needs one */
    LIST(GateReading) readings;
    bool failed;
    Blame blame; /* of a failure */
} GateResult;

typedef LIST(GateResult) GateResultList;

/* Fails, with the cause, if the run did not measure it. */
bool run_check_metric(const Run *run, Metric metric, Error *error);
/* Whether the run, and the baseline if the rule needs one, measured all that the rule counts. `selected` are
 * the refactoring types that the comparison is narrowed to; empty for all. */
bool gate_can_judge(const GateRule *rule, const Run *run, const Run *baseline, TextList selected,
                    Error *error);
/* `baseline` may be NULL unless the rule needs it. */
GateResult gate_judge(Arena *arena, const GateRule *rule, const Run *run, const Run *baseline);
