/* Compares two versions of a member several times, with more or less undone, to find what leaves the least to
 * report. Every attempt is sound by itself, so the choice decides only how short the report is. */
#pragma once

#include "check/checker.h"
#include "check/compare.h"

typedef struct Attempt {
    Rewriter rewriter[2];
    Form *form[2];
    FormDiff diff;
    bool is_proved;  /* its code does the same on both sides, in whatever shape */
    uint64_t weight; /* how much code it would list */
} Attempt;

/* Two versions of a member, and the memory for all attempts at them. */
typedef struct MemberCheck {
    Checker *checker;
    Arena *arena;
    const Member *member[2];
    const MethodGroup *group; /* whose further parts follow the member's code on their side; or NULL */
    const Type *object[2];    /* with `family`: see Rewriter */
    const Table *family;
    unsigned free_modifiers;
    bool other_object; /* see FormDiff */
    bool
        is_refactored; /* it was moved or renamed, or has gained or lost a variable or an overridden method */
    bool lists_captures; /* see FormDiff */
} MemberCheck;

Attempt best_attempt(const MemberCheck *self);
