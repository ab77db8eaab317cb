/* Questions about the terms of two paired statements: which are the same code, and which are related. */
#pragma once

#include "match/pairs/edit.h"

/* Two paired statements, as they are compared. */
typedef struct Differ {
    Aligner *aligner; /* with the arena and the budget */
    const MemberEdit *edit;
    Unit *const *unit;
    Table *assignments;   /* of all members: see assignments_to */
    Table links;          /* by the old Term */
    bool crowded;         /* see is_crowded */
    const Term *known[2]; /* NULL, or two terms of which the one is known to have become the other */
} Differ;

void differ_add_links(Differ *self, LinkList links);
/* The outermost link between the two subtrees, or NULL. */
const Link *top_link(const Differ *self, const Term *a, const Term *b);
bool are_linked(const Differ *self, const Term *a, const Term *b);

/* Equal but for renamed variables, variables that stand for what the other side spells out, and how classes
 * are qualified. */
bool terms_same(const Differ *self, const Term *a, const Term *b);
/* Whether a variable that only one side has took the place of another, which is a rename in all but form. */
bool is_other_variable(const Differ *self, const Term *a, const Term *b);
bool term_names_class(const Differ *self, Side side, const Term *term);
/* If one is a variable that only its side has, puts its value in its place and returns true. */
bool take_value(const Differ *self, const Term *term[2]);
/* A type that only lost its arguments to `<>`, or is qualified in another way, has not changed. */
bool types_differ(const Differ *self, const Node *a, const Node *b);
/* The same operator, or the same method with as many arguments. */
bool same_head(const Term *a, const Term *b);
/* Whether `inner` is what the chain of calls `whole` is made on, at any distance. */
bool is_on_chain(const Term *whole, const Term *inner);
/* The call or `new` that the term is, negates or casts; else NULL. */
const Term *leading_call(const Term *term);

/* The first argument after `previous`, which may be NULL; else NULL. */
const Term *next_argument(const Term *call, const Term *previous);

/* related.c */

/* Whether `b` is a rewrite of `a`, and not just other code in its place. */
bool terms_related(const Differ *self, const Term *a, const Term *b);
/* Laxer, for code in a clear place: a word in the names of their calls may do, or one argument of two values.
 */
bool related_in_place(const Differ *self, const Term *a, const Term *b);
/* Whether one string of several words is in both. */
bool share_sentence(const Term *a, const Term *b);
/* Whether a statement that only the other side has holds the very call. */
bool has_moved(const Differ *self, Side side, const Term *call);
/* As `Cache.withLimit(9)` is for `new Cache()`. */
bool is_factory_for(const Differ *self, Side side, const Term *call, const Term *creation);
/* Stricter: both call one method, and keep most of their operands, not just the receiver. */
bool is_same_call(const Differ *self, const Term *a, const Term *b);
/* Words such as `get` do not count. */
bool names_share_word(Name a, Name b);
/* The same for any of the methods and classes that the two call. */
bool calls_share_word(const Term *a, const Term *b);
/* How many variables, constants and literals of `a` are in `b` too. */
uint32_t common_operands(const Differ *self, const Term *a, const Term *b);
/* Whether one of those is not what the chain of `a` is made on. */
bool share_argument(const Differ *self, const Term *a, const Term *b);
/* Whether the two statements do the same with their values. A value that is returned may now be assigned, or
 * be a lambda's body. */
bool use_values_alike(const Differ *self, const Statement *const statement[2]);
/* Whether like statements were added or removed beside the pair, so that its place says little. */
bool is_crowded(const Differ *self, const StatementPair *pair);
/* Whether two statements may only look alike: each has operands of its own, and their place does not speak
 * for them. */
bool is_doubtful(const Differ *self, const StatementPair *pair);

static inline bool is_junction(const Node *node)
{
    return node->kind == NODE_BINARY && (name_is(node->name, "&&") || name_is(node->name, "||"));
}

/* A lambda, a method reference or an anonymous class. */
static inline bool term_is_function(const Term *term)
{
    return term->kind == NODE_LAMBDA || term->kind == NODE_METHOD_REFERENCE ||
           (term->kind == NODE_NEW && node_child(term->node, ROLE_BODY));
}
