/* Runs side by side, with their baselines and the verdicts of gates. */
#pragma once

#include "report/write/format.h"
#include "study/gate.h"

#include <glib.h>

typedef LIST(Rule) RuleList;

/* Set the first four fields, then judge. */
typedef struct Scoreboard {
    Arena *arena;
    RunList runs, baselines;
    RuleList rules;
    GateResultList verdicts;
    TextList warnings;
} Scoreboard;

/* Adds the runs of a report, or of the JSON that a comparison wrote. */
bool scoreboard_read_baseline(Scoreboard *self, const char *path, Error *error);
/* Fails if a rule can never apply: a gate that cannot fail would pass unnoticed. */
bool scoreboard_judge(Scoreboard *self, Error *error);
bool scoreboard_passed(const Scoreboard *self);
/* The only baseline, else the one with the run's name; or NULL. */
const Run *scoreboard_baseline(const Scoreboard *self, const Run *run);
void scoreboard_write(GString *out, const Scoreboard *self, Format format);

/* "shop has 130; the limit is 120, from the baseline's 100". */
const char *verdict_text(const GateResult *verdict, Arena *arena);
/* With one decimal and a point, whatever the locale. */
const char *per_thousand_text(Arena *arena, uint64_t count, uint64_t commits);
