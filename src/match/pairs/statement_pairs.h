/* All the statement pairs of a member in one list, wherever its code went to or came from. */
#pragma once

#include "match/pairs/pairs.h"

/* How the code got from the old statement to the new one. */
typedef enum PairRoute {
    ROUTE_OWN,       /* the two members are partners */
    ROUTE_HELPER,    /* one member is a helper that was extracted or inlined */
    ROUTE_REWRITTEN, /* only a CodeRewrite joins the two statements */
    ROUTE_MOVED,     /* to a member that the old one does not call, or out of a replaced anonymous class */
} PairRoute;

/* A pair of statements, with the members that hold them. The old statement starts at the offset
 * `unit[BEFORE]->member->offset + node_start(pair->statement[BEFORE]->node)` of its file. */
typedef struct PlacedPair {
    const StatementPair *pair; /* its links join the two statements' names, literals and operators */
    Unit *unit[2];
    PairRoute route;
    /* One gave the other its value, but lives on as a third: `x = a + b` and a helper's `return a + b`. */
    bool only_value;
} PlacedPair;

typedef LIST(PlacedPair) PlacedPairList;

/* The pairs of a member of a named class, on either side: those with each of its partners and their helpers,
 * those in which it is itself the helper, and the code that it gave to or took from other members. A member
 * whose bytes did not change has each statement paired with its copy.
 *
 * A statement of unit_body that is in no pair was removed or added. One may be in several, as when a helper
 * replaces repeated code. */
PlacedPairList unit_statement_pairs(Arena *arena, const Comparison *comparison, Unit *unit);
/* The same for one pair of members: its own code and its helpers', without moved code. */
PlacedPairList pair_statement_pairs(Arena *arena, const Comparison *comparison, const UnitPair *pair);
