/* Runs side by side, with their baselines and the verdicts of gates. */
#pragma once

#include "study/compare/gate.h"
#include "study/compare/saved_counts.h"

typedef struct CompareRequest {
    TextList reports, baselines; /* paths */
    TextList rules;
    Narrowing narrowing;
    Metric per;         /* what the rates beside the counts are of */
    uint64_t min_count; /* the instances that a rewrite rule needs to be counted */
    bool latest;        /* a column for each project's latest report only */
} CompareRequest;

typedef struct ScoreColumn {
    Run *run;
    const Run *baseline; /* or NULL */
} ScoreColumn;

typedef struct Scoreboard {
    Arena *arena;
    LIST(ScoreColumn) columns;
    RunList baselines;
    LIST(RunList)
    trends; /* for each project that has more than one: its baseline and reports, oldest first */
    GateResultList verdicts;
    TextList warnings;
} Scoreboard;

/* Fails if a rule cannot be judged for some run: a gate that cannot fail would pass unnoticed. */
bool scoreboard_make(Scoreboard *out, Arena *arena, const CompareRequest *request, Error *error);
bool scoreboard_passed(const Scoreboard *self);
