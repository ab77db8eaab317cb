/* What the searches for the stray calls of one member share. */
#pragma once

#include "detect/types/analyser.h"

typedef struct StraySearch {
    TypeAnalysis *analysis;
    const MemberEdit *edit;
    Differ differ;   /* of its own statements */
    Table mapped;    /* by Term: it lies within a mapping */
    Table hashes[2]; /* of the calls in changed statements */
} StraySearch;

/* Compares two terms of the member's own statements, of which the one became the other. */
void add_stray_pair(StraySearch *self, const Statement *const statement[2], const Term *old, const Term *new);

/* clauses.c */
void compare_clauses(StraySearch *self);

static inline bool is_mapped(const StraySearch *self, const Term *term)
{
    return table_first(&self->mapped, pointer_key(term));
}
