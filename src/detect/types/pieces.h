/* Rewrites that reach beyond one pair of statements, of which the pair alone would show a misleading piece.
 */
#pragma once

#include "detect/types/kept_parts.h"
#include "match/pairs/statement_pairs.h"

/* Statements in a row, within one block. */
typedef struct StatementSpan {
    const Node *first, *last;
} StatementSpan;

/* For a variable, its declaration. */
static inline const Node *whole_node(const Statement *statement)
{
    return statement->node->kind == NODE_VARIABLE ? statement->node->parent : statement->node;
}

/* The next or the previous statement of its block, or NULL. */
const Statement *sibling_of(const Body *body, const Statement *statement, int step);

/* `paired` has for each Unit the pairs of its statements, by their index. A statement keeps its first. */
void note_pairs(Table *paired, Arena *arena, PlacedPairList pairs);

/* Widens the pair by the added or removed neighbours that take part in the rewrite of two of its terms, as
 * `job.limit(n);` does where `new Job(id, n)` became `new Job(id)`. False, with `out` as it was, if there are
 * none. */
bool find_pieces(StatementSpan out[2], const Differ *self, const Table *paired, const StatementPair *pair,
                 const Term *const term[2], KeptPartList kept);
