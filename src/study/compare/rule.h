/* Rules that fail a CI job, such as "mappings>+20% and mappings>+50" or "Extract Method<2/1000 in shop". */
#pragma once

#include "base/error.h"
#include "study/runs/runs.h"

typedef enum Scale {
    SCALE_COUNT,
    SCALE_RATE,           /* per thousand of another count */
    SCALE_CHANGE,         /* from the baseline's count */
    SCALE_CHANGE_PERCENT, /* of the baseline's count */
} Scale;

typedef struct GateCondition {
    const char *text;
    Metric metric;
    const char *kind; /* one refactoring type or mapping category; NULL for all */
    bool is_known;    /* otherwise `kind` must be a refactoring type that some report holds */
    bool holds_below, holds_at, holds_above;
    Scale scale;
    Metric per;          /* of a rate */
    int64_t thousandths; /* its number */
} GateCondition;

/* It fails a run for which all of its conditions hold. */
typedef struct GateRule {
    const char *text;
    LIST(GateCondition) conditions;
    const char *project; /* the only one that it is for; or NULL */
} GateRule;

typedef LIST(GateRule) GateRuleList;

bool gate_rule_parse(GateRule *out, Arena *arena, const char *text, Error *error);
bool condition_needs_baseline(const GateCondition *self);
bool gate_rule_needs_baseline(const GateRule *self);
/* A project is named as its column is, by its own name, or by the end of its origin, as in "acme/shop". */
bool gate_rule_is_for(const GateRule *self, const Run *run);
