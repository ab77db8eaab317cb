/* Values as formulas over unknowns. Equal formulas are one object, whichever side computed them. */
#pragma once

#include "check/compare.h"
#include "check/program.h"

/* Formulas that no code spells out borrow these kinds. */
#define FORMULA_UNKNOWN NODE_OPAQUE
/* The `label`th object that its operand makes. With `roles`, a method of the project makes it, and may give
 * null. */
#define FORMULA_OBJECT NODE_LOCALS
#define FORMULA_SUCCEEDS NODE_TRY /* its operand does not fail */

typedef struct Formula {
    Operation operation;

    uint32_t id;
    uint32_t depth;
    bool is_literal; /* it is made of literals alone */

    /* Notes of the last generalisation: see paths.c. */
    uint32_t held_in[2], imaged_in;
    struct Formula *image;

    uint32_t count;
    struct Formula *operands[];
} Formula;

typedef struct Formulas {
    FormDiff *diff; /* which knows when two names agree */
    Budget *budget;
    Table by_key;
    uint32_t count;
} Formulas;

bool operations_agree(const Formulas *self, const Operation *a, const Operation *b);
/* A comparison of constants gives its result. */
Formula *formula_of(Formulas *self, Operation operation, Formula *const *operands, uint32_t count);
Formula *formula_unknown(Formulas *self, uint32_t number);
Formula *formula_truth(Formulas *self, bool value);
bool formula_is_never_null(const Formula *formula);
Formula *formula_is_null(Formulas *self, Formula *value);
