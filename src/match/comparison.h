/* A comparison says how the two sides of a change pair up: classes, members, statements, variables, and the
 * names and literals within statements. Refactorings, `check` and every view read the same one.
 *
 *     Comparison *comparison = comparison_new(reader, change, &options, error);
 *     FOR_EACH (class, comparison->classes[AFTER]) {          // `partner` is the old class, or NULL
 *         FOR_EACH (unit, (*class)->units) {                  // `pairs` has the old members, if any
 *             PlacedPairList pairs = unit_statement_pairs(arena, comparison, *unit);
 *             ...
 *         }
 *     }
 *     comparison_free(comparison);
 *
 * Whatever has two sides is an array indexed by BEFORE and AFTER. Only the changed files have classes and
 * units; `resolver[side]` answers questions about the rest of a snapshot.
 *
 *     match/pairs/pairs.h            the structs: Class, Unit, UnitPair, Relocation and the rest
 *     match/pairs/statement_pairs.h  a member's statement pairs, with its helpers and moved code
 *     match/statements/body.h        Statement, StatementPair, and a member's list of statements
 *     match/trees/align.h            Link, which joins two terms of paired statements
 *     detect/detection.h             the refactorings, and which of them explain a pair or a member */
#pragma once

#include "match/pairs/pairs.h"
#include "match/pairs/scope.h"
#include "match/pairs/statement_pairs.h"

typedef struct CompareOptions {
    uint64_t work;    /* steps: see Limits */
    unsigned threads; /* that may score at once, where 0 means 1; they do not change the result */
    bool explain;     /* the log keeps every candidate, with its clues */
    int leniency; /* points that each pair of members is given, where a missed one costs more than a wrong one
                   */
    Meter *meter; /* counts while the comparison lives; if NULL, only matching is held to the limit */
    TaskLoop *loop; /* NULL, unless a test wants the tasks in an order of its own */
} CompareOptions;

/* Reads the changed files and pairs their code. Returns NULL, with an error, if a file cannot be read or the
 * limit on memory is passed.
 *
 * The comparison keeps alive all the code that it points to, so several may be alive on one reader. It
 * borrows the reader, the change and the change's snapshots, which must outlive it. */
Comparison *comparison_new(SourceReader *reader, const Change *change, const CompareOptions *options,
                           Error *error);
/* Takes NULL. */
void comparison_free(Comparison *self);
/* Says that a walk through history will not meet again what only that side has, so no cache keeps it. */
void comparison_leave_behind(const Comparison *self, Side side);
