/* What a rewrite carries over. The code on each side is read as a trace: its names, literals and operators in
 * the order they are evaluated, less the scaffolding that belongs to the rewrite. Both traces must agree. */
#pragma once

#include "check/difference.h"
#include "check/referent.h"

typedef struct TraceStep {
    const Member *member;
    const Node *node;
    uint64_t label;
    uint32_t arity;           /* or ANY_ARITY */
    const Variable *variable; /* that it reads, writes or declares; or NULL */
    const Referent *referent; /* of any other name; or NULL */
    uint64_t part;            /* which parts of a merged or split variable it stands for; 0 for any */
    Rank rank;                /* of its Difference */
} TraceStep;

#define ANY_ARITY UINT32_MAX

typedef struct Tracer {
    Project *project;
    Arena *arena;
    Budget *budget;
    const Finding *finding;
    Side side;
    Place place;     /* that is being read */
    Rank rank;       /* of its Difference */
    Table described; /* by Type: the classes that have been read */
    LIST(TraceStep) steps;
    uint64_t tally; /* a sum over what must be the same on both sides, but may come in any order */
} Tracer;

static inline NameSite tracer_site(const Tracer *self)
{
    return (NameSite){self->project, self->side, self->place.member};
}

/* trace.c */

/* `claimed` are the Differences that the finding may account for. Returns false if their traces are not
 * alike. If they differ only in single steps, each of those is added to `edits`. */
bool carries_code_over(DifferenceList *edits, Project *project, Budget *budget, const Finding *finding,
                       PointerList claimed);
void trace_node(Tracer *self, const Node *node);
void trace_children(Tracer *self, const Node *node);
void trace_role(Tracer *self, const Node *node, NodeRole role);
/* Of a name, call or the like, without its parts. */
void trace_own_name(Tracer *self, const Node *node);
void trace_class(Tracer *self, const Type *type);
/* A step that agrees only with one of the same word. */
void trace_word(Tracer *self, const Node *node, const char *word);
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
bool is_call_of(const Node *node, const char *const *names);
/* The statement itself, or the only one in its braces; else NULL. Takes NULL. */
const Node *sole_statement(const Node *node);

/* scaffolding.c */

/* Returns false, having done nothing, unless the node is part of the rewrite's own scaffolding. */
bool trace_scaffolding(Tracer *self, const Node *node);
/* Whether the member only gets or sets fields, or passes its parameters on to `super`. */
bool is_plumbing(const Declaration *syntax);

/* pipeline_scaffolding.c */

bool trace_pipeline_scaffolding(Tracer *self, const Node *node);
/* Whether it is a local that starts empty or at zero, as one does that gathers a loop's result. Takes NULL.
 */
bool is_accumulator(const Variable *variable);

/* test_scaffolding.c */

bool trace_test_scaffolding(Tracer *self, const Node *node);
/* Adds what the finding's old annotations say, where the rewrite turns that into code. */
void trace_annotations(Tracer *self);
