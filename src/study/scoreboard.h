/* Runs side by side, with their baselines and the verdicts of gates. */
#pragma once

#include "report/write/format.h"
#include "study/gate.h"

#include <glib.h>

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
void scoreboard_write(GString *out, const Scoreboard *self, Format format);

/* "shop has 130; the limit is 120, from the baseline's 100". */
const char *verdict_text(const GateResult *verdict, Arena *arena);
/* With one decimal and a point, whatever the locale. */
const char *per_thousand_text(Arena *arena, uint64_t count, uint64_t commits);
