/* A doubtful pair is decided by adding up clues. Ten points are one unit of log-odds.
 *
 * Each kind of pair has a list of clues in this folder, with a line for each:
 *
 *     CLUE(SAME_NAME, 5, "they have the same name")
 *
 * The code that scores includes the list in an enum, fills an array with strengths from 0 to 100, and calls
 * `weigh`. The number is the clue's starting weight. The fitter starts from it, and keeps its sign unless it
 * is 0. A clue counts with that weight until `make fit` gives it one in weights.ini. */
#pragma once

#include "match/pairs/pairs.h"

enum {
    CONVINCING = 100
};

#define CLUE(name, start, sentence) name,

typedef enum Decision {
#define DECISION(name, relation, clues, start, claim) DECIDE_##name,
#include "match/clues/decisions.def"
#undef DECISION
    DECISION_COUNT
} Decision;

/* One side of a proposal: a class, a member, or a variable or an expression in a member's code. */
typedef struct Nominee {
    const Class *class;
    Unit *unit;
    const Variable *variable;
    const Node *expression;
} Nominee;

typedef struct Proposal {
    Nominee of[2];
    Side side; /* that has the helper, or the variable that names a value */
} Proposal;

struct Weighing {
    Decision decision;
    Proposal proposal;
    int score;
    const int *strengths; /* NULL unless the log keeps all */
};

/* CONVINCING or more if the proposal is likelier right than wrong. `strengths` has an entry for each clue in
 * the decision's list. */
int weigh(WeighingLog *log, Decision decision, Proposal proposal, const int *strengths);
/* The same score, for strengths that are only supposed. */
int points_of(const WeighingLog *log, Decision decision, const int *strengths);

static inline Proposal propose_units(Unit *before, Unit *after)
{
    return (Proposal){.of = {{.unit = before}, {.unit = after}}};
}

static inline int whether(bool holds)
{
    return holds ? 100 : 0;
}

/* `part` of `whole`, from 0 to 100. */
static inline int portion(uint64_t part, uint64_t whole)
{
    return part >= whole ? whether(part > 0) : (int)(100 * part / whole);
}
