/* A member's code with its layout, parentheses and optional braces gone and its names resolved. Unlike a
 * Node tree it can be rewritten, which is how extractions and inlinings are undone. */
#pragma once

#include "check/referent.h"

typedef struct Form Form;
typedef LIST(Form *) FormList;

/* A local variable or parameter. A helper's are made afresh for each call. */
typedef struct Local {
    const Variable *variable; /* NULL for a helper's result */
    const ValueType *type;    /* NULL if it is unknown */
    struct Local *partner;    /* on the other side, once their declarations have been aligned */
    bool temporary;           /* it holds a helper's argument, receiver or result */
} Local;

struct Form {
    NodeKind kind;
    NodeRole role;
    uint64_t label;           /* of what its own tokens say, less names and modifiers */
    unsigned modifiers;       /* of a declaration */
    const Referent *referent; /* of a name that is no local's */
    Local *local;             /* what a NODE_NAME means, or a NODE_VARIABLE declares */
    const ValueType *type;    /* of its value; NULL if it is unknown */
    bool implied;             /* a `return` that stands for a lambda's expression */
    FormList parts;           /* in the order they are evaluated */
    FormList steps;           /* the statements, clauses or members that it holds */
    const Member *member;     /* with `node`, where it is written */
    const Node *node;

    /* For alignment only: see form_summarise. */
    uint64_t head;     /* a hash of it without its steps, blind to the names of locals */
    uint64_t shape;    /* the same with its steps */
    uint64_t spelling; /* the same with those names */
    uint64_t labels;   /* a bit for each name, literal and operator */
};

enum {
    /* The budget's steps for each form that substitution adds, which bound memory as well as time. */
    COPY_COST = 100
};

typedef enum InliningLevel {
    INLINE_NONE,
    INLINE_LIKELY, /* helpers that the matcher found; locals that a first comparison left over */
    INLINE_ALL,
} InliningLevel;

/* How one side of a comparison is rewritten. */
typedef struct Rewriter {
    Project *project;
    Arena *arena;
    Budget *budget;
    Side side;
    InliningLevel helpers, locals;
    Table likely_locals; /* by Variable */
    /* The user allows extracting or inlining these even where it may change what runs, or when. */
    bool trusts_helpers, trusts_locals;
    UnitList dissolved; /* the helpers and constants that were substituted */
    UnitList active;    /* the helpers that are being substituted */
} Rewriter;

/* form.c */

/* The member as it is written. */
Form *form_of_member(Rewriter *rewriter, const Member *member);
/* A form that is written where `origin` is. */
Form *form_new(Arena *arena, NodeKind kind, NodeRole role, const Form *origin);
/* Of an expression. Locals are shared with the original. */
Form *form_copy(Rewriter *rewriter, const Form *self);
/* Overwrites `self`, which keeps its role. */
void form_replace(Form *self, const Form *with);
/* The first part in that role, or NULL. */
Form *form_part(const Form *self, NodeRole role);
void form_summarise(Arena *arena, Form *self);

/* helpers.c */

/* Puts the code of the methods and constants that only this side has where they are used. */
void substitute_helpers(Rewriter *self, Form *declaration);

/* values.c */

/* Replaces variables by their values, wherever the same things still happen in the same order. */
void substitute_locals(Rewriter *self, Form *form);
/* Whether the expression is the first thing with any effect that the statement evaluates, and always is. */
bool evaluated_first(Rewriter *self, Form *statement, const Form *expression);
/* Both may be NULL. */
bool same_type(const ValueType *a, const ValueType *b);
/* Whether a value of one type can stand, under `parent`, for a variable of another. */
bool value_fits(const ValueType *declared, const Form *value, const Form *parent);
/* Whether it is made only of literals, operators and static final fields. */
bool form_is_constant(const Form *self);
