/* A member's code as a flat list of statements, and the mapping between two such lists. The statements of
 * lambdas and of anonymous and local classes are in the list too, so code can move in and out of them. */
#pragma once

#include "match/trees/align.h"
#include "model/file.h"

typedef struct Statement {
    /* A statement; one NODE_VARIABLE of a declaration; or the expression that is a lambda's body or a
     * field's initializer. Blocks are left out. */
    const Node *node;
    const Term *terms;
    const struct Statement *parent; /* a control statement, or the one that holds its lambda or class */
    uint32_t index;                 /* in its body, which is in source order */
    uint32_t descendants;           /* they follow it */
    uint32_t depth;
} Statement;

/* The statements nested in it, at any depth. */
#define FOR_EACH_NESTED(each, statement)                                                                     \
    for (const Statement *(each) = (statement) + 1; (each) <= (statement) + (statement)->descendants;        \
         (each)++)
/* The statement itself, then those. */
#define FOR_EACH_WITHIN(each, statement)                                                                     \
    for (const Statement *(each) = (statement); (each) <= (statement) + (statement)->descendants; (each)++)

typedef LIST(uint64_t) HashList;

typedef struct Body {
    const Declaration *syntax;
    LIST(Statement) statements;
    uint32_t weight;
    bool has_class_body; /* a NODE_CLASS_BODY, at any depth */
} Body;

typedef struct StatementPair {
    const Statement *statement[2];
    int likeness;   /* of their own code: 100 if it is equal */
    LinkList links; /* filled by mapping_link, unless they are equal: see links.h */
    bool partial;   /* one side is only an expression within its statement */
} StatementPair;

typedef struct Mapping {
    const Body *body[2];
    Bindings bindings;
    LIST(StatementPair *) pairs; /* in the old body's order */
    StatementPair **pair_of[2];  /* by statement index; NULL where there is none */
    /* By statement index: only a pair with more likeness than this may take the statement. NULL for no bar.
     */
    const int *bar[2];
    /* Of a second mapping: the first, and by Variable the partners that it showed. */
    struct Mapping *first;
    Table partners[2];
    uint32_t start[2]; /* the statements at which the two are expected to begin to correspond */
    bool linked;
} Mapping;

/* How much of each side a mapping keeps. */
typedef struct Coverage {
    uint32_t pairs, exact_pairs;
    uint32_t unpaired[2];
    int share[2];          /* of that side's weight, from 0 to 100 */
    int likeness;          /* of both sides' weight */
    uint32_t exact_weight; /* of one side of the exact pairs */
} Coverage;

const Body *body_of(Arena *arena, const Declaration *syntax);
/* Sorts the list in place, and drops repeats. */
HashList labels_sorted(HashList labels);
/* The distinct names and literals in a body, sorted. */
HashList body_labels(Arena *arena, const Body *self);
/* The distinct identifiers and literals in a piece of code, sorted. */
HashList node_labels(Arena *arena, const Node *node);
bool labels_have(HashList sorted, uint64_t label);
/* From 0 to 100. */
int labels_likeness(HashList a, HashList b);
/* From 0 to 100: how much of the shorter list is in the longer. */
int labels_containment(HashList a, HashList b);

bool statement_is_control(const Statement *self);
/* NULL is none. */
static inline bool statement_is_loop(const Statement *self)
{
    return self && self->node->kind >= NODE_WHILE && self->node->kind <= NODE_FOR_EACH;
}

/* Any two bare expressions are: a lambda's bodies, or a field's initializers. */
static inline bool statements_of_one_kind(const Statement *a, const Statement *b)
{
    return a->node->kind == b->node->kind || (!node_is_statement(a->node) && !node_is_statement(b->node));
}

/* The variable that it declares, or NULL. */
const Variable *statement_variable(const Statement *self);
/* The expression that it returns, assigns, declares or tests; else all of it. */
const Term *statement_value(const Statement *self);
/* The innermost statement whose code holds the node, or NULL. */
const Statement *body_statement_at(const Body *self, const Node *node);

/* A linked pair, in no mapping, of two statements whose own code is equal. */
const StatementPair *equal_statements(Aligner *aligner, const Statement *before, const Statement *after);

/* An empty mapping, to which a caller may add bindings and bars before mapping_fill. */
Mapping *mapping_new(Arena *arena, const Body *before, const Body *after);
/* One whose pairs can be linked, added and removed while the original stays as it is. */
Mapping *mapping_copy(Arena *arena, const Mapping *original);
void mapping_fill(Mapping *self, Aligner *aligner);
StatementPair *mapping_add(Mapping *self, Arena *arena, const Statement *before, const Statement *after,
                           int likeness);
void mapping_remove(Mapping *self, const StatementPair *pair);
/* Puts the pairs back in the old body's order. */
void mapping_order(Mapping *self);
void mapping_link(Mapping *self, Aligner *aligner);
Coverage mapping_coverage(const Mapping *self);
/* Whether two statements hold code, but none that is firmly paired with each other. */
bool pair_is_hollow(const Mapping *self, const StatementPair *pair);

/* The indexes of some statements in a row. */
typedef struct StatementRun {
    uint32_t first, end;
} StatementRun;

static inline bool run_has(StatementRun self, uint32_t index)
{
    return index >= self.first && index < self.end;
}

/* The other side's statements, from the partner of the nearest firm pair above `site` to that of the nearest
 * below it. */
StatementRun site_run(const Mapping *host, Side site_side, const Statement *site);
bool is_at_site(const Mapping *host, Side site_side, const Statement *site, const Statement *source);

/* Maps two members' statements with nothing known about their surroundings. */
Coverage members_coverage(Arena *arena, Budget *budget, const Member *before, const Member *after);
