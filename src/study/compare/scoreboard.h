/* Runs side by side, with their baselines and the verdicts of gates. */
#pragma once

#include "study/compare/gate.h"
#include "study/compare/saved_counts.h"

typedef LIST(Rule) RuleList;

/* Set the first five fields, then judge. */
typedef struct Scoreboard {
    Arena *arena;
    RunList runs, baselines;
    RuleList rules;
    TextList types; /* the refactoring types to count; empty for all */
    GateResultList verdicts;
    TextList warnings;
} Scoreboard;

/* Fails if a rule cannot be judged for some run: a gate that cannot fail would pass unnoticed. */
bool scoreboard_judge(Scoreboard *self, Error *error);
bool scoreboard_passed(const Scoreboard *self);
/* The baseline of the run's project, or a lone one of another name. NULL if there is none, or several. */
const Run *scoreboard_baseline(const Scoreboard *self, const Run *run);
