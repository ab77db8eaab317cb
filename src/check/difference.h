/* A change that is not explained, while it still points into the reader's files. */
#pragma once

#include "check/verdict.h"
#include "match/trees/align.h"
#include "model/file.h"

/* A zeroed place stands for "not on this side". */
typedef struct Place {
    const SourceFile *file;
    const Member *member; /* what holds it, or NULL */
    uint32_t start, end;  /* in the file */
    const char *element_type;
    const Node *node; /* the statement or declaration in `member`; NULL where there is no member */
} Place;

/* Where a difference lies among what stayed as it was. */
typedef struct Rank {
    const Member *host; /* the old version of the member that was compared; or NULL */
    uint32_t settled;   /* how many branches, and equal statements that do something, come before it */
} Rank;

typedef struct Difference {
    ChangeKind kind;
    RefactoringType refactoring;
    const char *detail;
    Place place[2];
    Place focus[2];         /* the part of each place that differs, or zeroed */
    const char *reading[2]; /* see Focus */
    uint64_t content;       /* a hash of the differing code after substitution; or 0 */
    uint64_t cause;         /* equal for the differences that one thing brought about; or 0 */

    /* While a member is being compared. */
    const struct Form *form[2];
    bool in_own_token; /* the forms differ in their own name, literal or operator */
    bool whole;        /* an added or removed statement counts with all that it holds */
    Rank rank;
} Difference;

typedef LIST(Difference) DifferenceList;

/* The statement or declaration that holds the node. Unless `whole`, it ends where its body begins. */
Place place_of_node(const Member *member, const Node *node, bool whole);
Place place_of_member(const Member *member, bool whole);
Place place_of_type(const Type *type);

/* The node's own name, literal or operator if `own_token` and it has one; else all of it. */
Place place_of_part(const Member *member, const Node *node, bool own_token);
/* With line feeds for line ends. */
const char *code_at_place(Arena *arena, Place place);

/* entries.c */

/* Fills the verdict's list: each edit once, less what the options accept. */
void verdict_fill(Verdict *out, Arena *arena, DifferenceList differences, const CheckOptions *options);
