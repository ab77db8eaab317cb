/* What the searches for the stray calls of one member share. */
#pragma once

#include "detect/types/analyser.h"

typedef struct StraySearch {
    TypeAnalysis *analysis;
    const MemberEdit *edit;
    Differ differ;   /* of its own statements */
    Arena *scratch;  /* for the tables */
    Table mapped;    /* by Term: it lies within a mapping */
    Table hashes[2]; /* of the calls in changed statements */
} StraySearch;

/* Compares two terms of the member's own statements, of which the one became the other. */
void add_stray_pair(StraySearch *self, const Statement *const statement[2], const Term *old, const Term *new);

/* Lists the two statements' values as one mapping, which shows `pieces` unless these are zeroed. */
void add_whole_rewrite(StraySearch *self, const Statement *const statement[2], const StatementSpan pieces[2]);

/* Whether nothing accounts for one of the member's own statements yet: no mapping, no helper, no partner with
 * its value, and no call that only moved. */
bool is_open(const StraySearch *self, Side side, const Statement *statement);

/* runs.c */
void compare_runs(StraySearch *search);

/* places.c */
void compare_places(StraySearch *search);

/* rows.c */
void compare_rows(StraySearch *self);

/* clauses.c */
void compare_clauses(StraySearch *self);

static inline bool is_mapped(const StraySearch *self, const Term *term)
{
    return table_first(&self->mapped, pointer_key(term));
}
