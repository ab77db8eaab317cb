/* Steps are taken in the route's order, in which parents come first. An element that two branches change goes
 * through the first of them, and then through the merge, which gives it the other's change. */
#include "mine/follow/trail.h"

enum {
    MOST_TRIES = 4096 /* ways through branches multiply; no real element takes so many steps */
};

typedef LIST(const RouteStep *) RouteStepList;

typedef struct TrailSearch {
    Arena *arena;
    const Route *route;
    Side from;
    const Table *goals;
    uint32_t tries;
    RouteStepList taken;
    RouteStepList first_way; /* the likeliest, which tells how it ended if no way leads to a goal */
    bool has_first_way;
    uint64_t end;
} TrailSearch;

/* From 1, in the direction of the search. */
static uint32_t time_of(const TrailSearch *self, const RouteStep *step)
{
    return self->from == BEFORE ? step->commit + 1 : self->route->commits.count - step->commit;
}

static void remember_first_way(TrailSearch *self)
{
    for (uint32_t i = 0; !self->has_first_way && i < self->taken.count; i++)
        LIST_PUSH(self->arena, &self->first_way, self->taken.items[i]);
    self->has_first_way = true;
}

/* An element that is removed keeps its place, since a revert or a merge may put it back there. */
static bool search(TrailSearch *self, uint64_t place, uint32_t since)
{
    const PointerList steps = table_all(&self->route->steps[self->from], place);
    const uint32_t depth = self->taken.count;
    bool has_left = false;
    for (uint32_t i = 0; i < steps.count; i++) {
        const RouteStep *step = steps.items[self->from == BEFORE ? i : steps.count - 1 - i];
        if (time_of(self, step) <= since)
            continue;
        LIST_PUSH(self->arena, &self->taken, step);
        const uint64_t next = step->step.footing[other_side(self->from)].place;
        if (!next || next == place)
            continue;
        if (self->tries++ < MOST_TRIES && search(self, next, time_of(self, step)))
            return true;
        has_left = true;
        self->taken.count--;
    }
    remember_first_way(self);
    if (table_first(self->goals, place) && (!has_left || !depth)) {
        self->end = place;
        return true;
    }
    self->taken.count = depth;
    return false;
}

static bool footings_equal(Footing a, Footing b)
{
    return a.place == b.place && a.declaration == b.declaration;
}

/* Drops each stretch that ends where it began, and what a merge only repeats. */
static RouteStepList without_loops(const TrailSearch *self, RouteStepList steps)
{
    RouteStepList kept = {0};
    FOR_EACH (each, steps) {
        const Footing reached = (*each)->step.footing[other_side(self->from)];
        const RouteStep **last = kept.count ? &kept.items[kept.count - 1] : NULL;
        if (last && footings_equal((*last)->step.footing[other_side(self->from)], reached)) {
            if (!(*each)->is_merge && ((*last)->is_merge || !reached.place))
                *last = *each;
            continue;
        }
        uint32_t start = 0;
        while (start < kept.count && !footings_equal(kept.items[start]->step.footing[self->from], reached))
            start++;
        if (start < kept.count)
            kept.count = start;
        else if (reached.place || !self->end)
            LIST_PUSH(self->arena, &kept, *each);
    }
    return kept;
}

ElementTrail trail_follow(Arena *arena, const Route *route, Side from, uint64_t place, const Table *goals)
{
    TrailSearch self = {.arena = arena, .route = route, .from = from, .goals = goals};
    const RouteStepList steps = without_loops(&self, search(&self, place, 0) ? self.taken : self.first_way);
    ElementTrail trail = {.end = self.end};
    for (uint32_t i = 0; i < steps.count; i++) {
        const RouteStep *step = steps.items[from == BEFORE ? i : steps.count - 1 - i];
        if (!step->step.is_carried)
            LIST_PUSH(arena, &trail.commits, route->commits.items[step->commit]);
    }
    return trail;
}
