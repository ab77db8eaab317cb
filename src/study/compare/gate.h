/* Rules that fail a CI job, such as "mappings>100", "Extract Method<2/1000" or "Rename Method>+20%". */
#pragma once

#include "study/runs/runs.h"

typedef enum Metric {
    METRIC_COMMITS,
    METRIC_INCOMPLETE,
    METRIC_REFACTORINGS,
    METRIC_TYPE_CHANGES,
    METRIC_MAPPINGS,
} Metric;

typedef enum Scale {
    SCALE_COUNT,
    SCALE_PER_THOUSAND_COMMITS,
    SCALE_CHANGE,         /* from the baseline's count */
    SCALE_CHANGE_PERCENT, /* of the baseline's count */
} Scale;

typedef struct Rule {
    const char *text;
    Metric metric;
    const char *kind; /* one refactoring type or mapping category; NULL for all */
    bool is_known;    /* otherwise `kind` must be a refactoring type that some report holds */
    bool fails_below, fails_at, fails_above;
    Scale scale;
    int64_t thousandths; /* the rule's number */
} Rule;

typedef struct GateResult {
    const Rule *rule;
    const Run *run;
    const Run *baseline; /* or NULL */
    bool failed;
    uint64_t count, baseline_count;
    double limit; /* the rule's number as a count */
} GateResult;

typedef LIST(GateResult) GateResultList;

bool rule_parse(Rule *out, Arena *arena, const char *text, Error *error);
bool rule_needs_baseline(const Rule *self);
/* Whether the run, and the baseline if the rule needs one, measured all that the rule counts. `selected` are
 * the refactoring types that the comparison is narrowed to; empty for all. */
bool rule_can_judge(const Rule *self, const Run *run, const Run *baseline, TextList selected, Error *error);
/* `baseline` may be NULL unless the rule needs it. */
GateResult rule_judge(const Rule *self, const Run *run, const Run *baseline);

uint64_t run_count(const Run *run, Metric metric, const char *kind);
/* False where a count of 0 would only mean that the run did not look. */
bool run_measures(const Run *run, Metric metric, const char *kind);
