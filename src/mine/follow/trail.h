/* Joins a route's steps into the life of one element. */
#pragma once

#include "mine/follow/route.h"

typedef struct ElementTrail {
    uint64_t end; /* its place at the far end; 0 if it has none there */
    /* Those that renamed, moved, redeclared, removed or added it, in the route's order, without any whose
     * work was undone. */
    IdList commits;
} ElementTrail;

/* Follows the element at `place` from the route's end on side `from`. `goals` has, by place, the elements of
 * the other end that count; where branches or a split give it several ways, it takes the first to one of
 * them. */
ElementTrail trail_follow(Arena *arena, const Route *route, Side from, uint64_t place, const Table *goals);
