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

typedef struct Difference {
    ChangeKind kind;
    RefactoringType refactoring;
    const char *detail;
    Place place[2];
    uint64_t spelling; /* of an added or removed statement */
} Difference;

typedef LIST(Difference) DifferenceList;

/* The statement or declaration that holds the node. Unless `whole`, it ends where its body begins. */
Place place_of_node(const Member *member, const Node *node, bool whole);
Place place_of_member(const Member *member, bool whole);
Place place_of_type(const Type *type);

/* Whether a finding of that type is about the statement at the place. */
bool place_has_finding(Place place, Side side, Detection *detection, RefactoringType type);
/* Fills the verdict's list: each place once, less what the options allow. */
void verdict_fill(Verdict *out, Arena *arena, DifferenceList differences, Detection *detection,
                  const CheckOptions *options);
