/* A statement's own code, reduced to what matching compares. Nested statements, lambda bodies, class
 * bodies, parentheses, annotations and `this.` are left out, and `T x = e` has the shape of `x = e`. */
#pragma once

#include "base/table.h"
#include "model/declaration.h"

#include <stdatomic.h>

enum {
    HEAVIEST_TERM = 6
};

#define UNKNOWN_WORDS UINT64_MAX /* no name has so many */

/* Terms lie in preorder, as nodes do. */
typedef struct Term {
    const Node *node;
    uint64_t label;               /* its name's hash; else its kind's */
    uint64_t hash;                /* of the subtree */
    uint64_t labels;              /* a bit for each name and literal in the subtree */
    _Atomic uint64_t known_words; /* see term_words */
    uint32_t size;
    uint32_t weight;    /* how much the subtree says */
    uint8_t own_weight; /* at most HEAVIEST_TERM */
    bool is_variable;   /* see term_variable */
    NodeKind kind : 8;  /* a declared variable and `this.x` are both NODE_NAME */
    NodeRole role : 8;
} Term;

#define FOR_EACH_TERM(each, term) for (const Term *(each) = (term); (each) < (term) + (term)->size; (each)++)
#define FOR_EACH_SUBTERM(child, term)                                                                        \
    for (const Term *(child) = (term) + 1; (child) < (term) + (term)->size; (child) += (child)->size)

/* `node` is a statement, an expression, or one NODE_VARIABLE of a declaration. */
const Term *terms_of(Arena *arena, const Node *node);
/* A copy in which each term, and each use of a variable, that `values` has by its pointer_key gives way to
 * the Term there. NULL if it would grow large. */
const Term *terms_substituted(Arena *arena, const Term *root, const Table *values);
/* The first child in that role, or NULL. */
const Term *term_child(const Term *self, NodeRole role);
/* How many subtrees have that hash. */
uint32_t term_count(const Term *self, uint64_t hash);

/* For term_words. */
uint64_t term_find_words(const Term *self);

/* The words_of its name. They are found on first use, since those of an unchanged statement seldom matter. */
static inline uint64_t term_words(const Term *self)
{
    const uint64_t words = atomic_load_explicit(&self->known_words, memory_order_relaxed);
    return words == UNKNOWN_WORDS ? term_find_words(self) : words;
}

/* True for a child whose code belongs to other statements than its parent's. */
static inline bool node_is_nested_code(const Node *node)
{
    const unsigned always =
        1U << ROLE_STATEMENT | 1U << ROLE_CATCH | 1U << ROLE_FINALLY | 1U << ROLE_BODY | 1U << ROLE_MEMBER;
    return (always >> node->role & 1) ||
           ((node->role == ROLE_THEN || node->role == ROLE_ELSE) && node->parent->kind == NODE_IF);
}

/* The local or parameter that a term names or declares, or NULL. */
static inline const Variable *term_variable(const Term *self)
{
    return self->is_variable ? self->node->variable : NULL;
}

static inline bool term_within(const Term *whole, const Term *term)
{
    return (uintptr_t)term >= (uintptr_t)whole && (uintptr_t)term < (uintptr_t)(whole + whole->size);
}

static inline bool term_is_literal(const Term *self)
{
    return self->kind >= NODE_NUMBER && self->kind <= NODE_NULL;
}

static inline bool term_is_call(const Term *term)
{
    return term->kind == NODE_CALL || term->kind == NODE_NEW;
}

/* Whether a call or a `new` lies anywhere in it. */
static inline bool term_holds_call(const Term *self)
{
    FOR_EACH_TERM (term, self)
        if (term_is_call(term))
            return true;
    return false;
}

static inline bool term_mentions(const Term *self, uint64_t label)
{
    FOR_EACH_TERM (term, self)
        if (term->label == label)
            return true;
    return false;
}

static inline bool term_mentions_as(const Term *self, NodeKind kind, uint64_t label)
{
    FOR_EACH_TERM (term, self)
        if (term->kind == kind && term->label == label)
            return true;
    return false;
}
