/* Proves that two versions of a member do the same, by running both on unknown inputs, along every path. Each
 * side computes by itself until its next event: a call or a write that others could see, the start of a
 * loop's round, or its end. The two events must be the same, on the same values. */
#pragma once

#include "check/formula.h"

enum {
    MOST_PROOF_STEPS = 2 << 20
};

/* On this path, the formula has that value. */
typedef struct Fact {
    Formula *formula, *value;
    const struct Fact *earlier;
} Fact;

/* Where both sides stand. The lists are shared with other paths, and never change. */
typedef struct PathState {
    const Instruction *at[2];
    Formula *registers[2][REGISTER_COUNT];
    const Fact *facts;
    /* What only one side has relied on so far: that something does not fail, or that it made an object. */
    const Fact *owed[2];
    const Fact *calls;   /* those that were computed since the last event */
    uint64_t unused[2];  /* a sum over the values that were stored since the last event, and are never read */
    Effects written;     /* by the last event, until the state is generalised */
    Formula *store;      /* that event, if it assigned a field; the last operand is the value */
    uint32_t unknowns;   /* given out so far */
    bool is_round_ahead; /* one side has started a loop's round alone, since the last event */
} PathState;

typedef struct Proof {
    Formulas formulas;
    Arena *arena;
    Budget budget;
    Table visits; /* by the places and values of a state: its facts */
    Table visits_of_places;
    Table taken[2]; /* by Instruction: the branches whose conditions have been false, and true */
    uint32_t generalisations;
} Proof;

/* proof.c */

/* Of the bodies or initializers of two declarations, whose parameters have their partners. With `must_cover`,
 * code that no path reaches fails the proof. */
bool prove_same(FormDiff *diff, Rewriter rewriter[2], Form *const form[2], bool must_cover);

/* paths.c */

const Fact *fact_new(Proof *self, Formula *formula, Formula *value, const Fact *earlier);
/* The formula itself if the facts say nothing of it. */
Formula *value_by(Proof *self, const Fact *facts, Formula *formula);
/* Lets the state stand for more paths. Returns false if one that stands for all of them has been seen. */
bool is_new_state(Proof *self, PathState *state, bool starts_round);
