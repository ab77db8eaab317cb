/* Compares two forms strictly, and names the smallest statements that differ. */
#pragma once

#include "check/difference.h"
#include "check/form.h"

typedef struct FormDiff {
    Project *project;
    Arena *arena;
    Budget *budget;
    bool follows_code;       /* a refactoring touched the member */
    unsigned free_modifiers; /* those of the member itself that a move may change */
    bool lists_captures;     /* else a lone member, being listed itself, answers for the names it captures */
    bool other_object;       /* the member went to an unrelated class, so `this` is another object */

    DifferenceList differences;
    Rank rank;
    LIST(const Local *) left_over[2]; /* whose declarations have no exact counterpart */
    UnitList taken_by_name;           /* lone members that were let pass, since they are listed themselves */
} FormDiff;

/* compare.c */

/* Both must have been summarised. */
void compare_forms(FormDiff *self, Form *before, Form *after);
/* Whether two forms mean the same local, member or type, or neither means any. */
bool references_agree(FormDiff *self, const Form *before, const Form *after);
void report_mismatch(FormDiff *self, const Form *before, const Form *after, RefactoringType type);
/* Whether the type or variable is written in a helper, with the helper's type variables. */
bool is_generalised(const FormDiff *self, const Form *form);
/* Once the forms are compared. */
void report_doubt(FormDiff *self, Side side, const Doubt *doubt);
/* A statement or member that only `side` has; unless `whole`, its header. */
void report_lone(FormDiff *self, Side side, const Form *form, bool whole);

/* declarations.c */

void compare_declarations(FormDiff *self, Form *before, Form *after);
/* Whether both use one method or constructor, whose parameters have changed places. */
bool uses_reordered(FormDiff *self, const Form *before, const Form *after);
/* Returns false, having done nothing, unless the callee's parameters were added, removed or reordered. */
bool compare_rearranged_call(FormDiff *self, Form *before, Form *after);

/* sequences.c */

void compare_sequences(FormDiff *self, FormList before, FormList after);
/* Makes one difference of a statement that was removed in one place and added in another. */
void join_reordered(FormDiff *self);
