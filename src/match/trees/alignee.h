/* One side of an alignment, with what can be known of it before it meets the other. */
#pragma once

#include "match/trees/habits.h"
#include "match/trees/term.h"

typedef enum Side {
    BEFORE,
    AFTER
} Side;

static inline Side other_side(Side side)
{
    return side == BEFORE ? AFTER : BEFORE;
}

/* For each side, from a Variable's pointer_key to the Term that it stands for: an argument for its
 * parameter, an initializer for a local that the other side lacks. */
typedef struct Bindings {
    Table of[2];
} Bindings;

/* What a variable stands for, or NULL. `bindings` may be NULL. */
static inline const Term *bound_term(const Bindings *bindings, Side side, const Term *term)
{
    if (!term->is_variable || !bindings || !bindings->of[side].used || term->node->kind == NODE_VARIABLE)
        return NULL;
    return table_first(&bindings->of[side], pointer_key(term_variable(term)));
}

/* All the values that a term's variables stand for, taken together. */
typedef struct BoundValues {
    uint64_t labels; /* see label_bits */
    uint64_t kinds;  /* a bit for each kind of term that one may be aligned with */
    uint32_t weight; /* of the heaviest */
} BoundValues;

/* A term under some bindings. */
typedef struct Alignee {
    const Term *term;
    uint64_t bound;  /* the `labels` of its variables that stand for something */
    uint64_t labels; /* the label_bit of each of its terms, named or not */
    uint64_t words;  /* of all its terms */
    BoundValues values;
} Alignee;

/* Its `labels`. Terms that have none share a bit too, since they may be equal. */
static inline uint64_t label_bits(const Term *term)
{
    return term->labels | !term->labels;
}

Alignee alignee_of(const Bindings *bindings, Side side, const Term *root);
