/* Finds split and merged methods, which mirror each other: the code of a method that only one side has
 * lies in several methods that only the other side has. */
#include "match/methods/methods.h"
#include "match/pairs/unit_crowd.h"
#include "match/rounds/rounds.h"

#include <glib.h>

enum {
    CROWDED = 40, /* methods that one class gained or lost; beyond this, only the likeliest can be parts */
    LIKELIEST = 8,
    LEAST_LABELS = 25,
    LEAST_PART_SHARE = 75,
    LEAST_WHOLE_SHARE = 75,
    LEAST_GAIN = 10, /* the share of the whole that one part alone holds */
    LEAST_WEIGHT = 16,
};

typedef struct MethodPart {
    Unit *unit;
    Mapping *mapping;
} MethodPart;

typedef LIST(MethodPart) MethodPartList;

static bool is_renamed(const Unit *unit)
{
    return unit->pairs.count == 1 && !unit->pairs.items[0]->moved && !unit->pairs.items[0]->grouped &&
           !unit->pairs.items[0]->relocations.count && !name_equal(unit->name, unit_partner(unit)->name);
}

static UnitList lone_methods(Comparison *self, const Class *class)
{
    UnitList methods = {0};
    FOR_EACH (unit, class->changed)
        if ((*unit)->kind == MEMBER_METHOD && !(*unit)->relocated &&
            (unit_is_open(*unit) || is_renamed(*unit)))
            LIST_PUSH(self->arena, &methods, *unit);
    return methods;
}

static MethodPartList find_parts(Scorer *self, Unit *whole, UnitList candidates)
{
    MethodPartList parts = {0};
    FOR_EACH (each, candidates) {
        Unit *part = *each;
        const bool partner = unit_partner(part) == whole;
        if ((part->pairs.count && !partner) || !budget_spend(self->aligner.budget, 32) ||
            labels_likeness(unit_labels(whole), unit_labels(part)) < LEAST_LABELS)
            continue;
        Mapping *mapping = partner                 ? part->pairs.items[0]->code.mapping
                           : whole->side == BEFORE ? map_units(self, whole, part)
                                                   : map_units(self, part, whole);
        const Coverage coverage = mapping ? mapping_coverage(mapping) : (Coverage){0};
        const bool parameterized = whole->side == AFTER && is_parameterization(part, whole);
        if (coverage.share[part->side] >= LEAST_PART_SHARE &&
            (parameterized || coverage.exact_weight >= LEAST_WEIGHT))
            LIST_PUSH(self->arena, &parts, (MethodPart){part, mapping});
    }
    return parts;
}

/* The share of the whole that a part holds better than `held`, which has a likeness for each statement. */
static int gain_of(const Unit *whole, const MethodPart *part, const int *held)
{
    uint64_t gain = 0;
    FOR_EACH (pair, part->mapping->pairs) {
        const Statement *statement = (*pair)->statement[whole->side];
        gain += (uint64_t)MAX(0, (*pair)->likeness - held[statement->index]) * statement->terms->weight;
    }
    return (int)(gain / whole->body->weight);
}

/* The parts that together hold the whole, largest first, without mere copies of each other; else none. */
static MethodPartList choose_parts(Comparison *self, const Unit *whole, MethodPartList parts)
{
    int *held = ARENA_ARRAY(self->arena, int, whole->body->statements.count);
    MethodPartList chosen = {0};
    int share = 0;
    for (;;) {
        const MethodPart *best = NULL;
        int best_gain = LEAST_GAIN - 1;
        FOR_EACH (part, parts) {
            const int gain = gain_of(whole, part, held);
            best = gain > best_gain ? part : best;
            best_gain = MAX(best_gain, gain);
        }
        if (!best)
            return share >= LEAST_WHOLE_SHARE ? chosen : (MethodPartList){0};
        FOR_EACH (pair, best->mapping->pairs) {
            int *likeness = &held[(*pair)->statement[whole->side]->index];
            *likeness = MAX(*likeness, (*pair)->likeness);
        }
        share += best_gain;
        LIST_PUSH(self->arena, &chosen, *best);
    }
}

static int compare_units(const void *a, const void *b)
{
    return ORDER((*(Unit *const *)a)->id, (*(Unit *const *)b)->id);
}

static void group_method(Comparison *self, Scorer *scorer, Unit *whole, const UnitCrowd *crowd)
{
    if (whole->pairs.count && !is_renamed(whole))
        return;
    UnitList candidates = unit_crowd_search(crowd, self, self->arena, &self->budget, whole, LIKELIEST);
    if (crowd->crowded)
        LIST_SORT(&candidates, compare_units);
    MethodPartList parts = find_parts(scorer, whole, candidates);
    if (parts.count < 2)
        return;
    /* Tests that became one parameterized test are copies of each other. */
    bool parameterized = whole->side == AFTER;
    FOR_EACH (part, parts)
        parameterized = parameterized && is_parameterization(part->unit, whole);
    if (!parameterized)
        parts = choose_parts(self, whole, parts);
    bool has_partner = !whole->pairs.count;
    FOR_EACH (part, parts)
        has_partner |= unit_partner(whole) == part->unit;
    if (parts.count < 2 || !has_partner)
        return;
    MethodGroup group = {.whole = whole};
    FOR_EACH (part, parts) {
        Unit *unit = part->unit;
        if (!unit->pairs.count)
            comparison_add(self, whole->side == BEFORE ? whole : unit, whole->side == BEFORE ? unit : whole,
                           part->mapping);
        unit->pairs.items[0]->grouped = true;
        LIST_PUSH(self->arena, &group.parts, unit);
    }
    if (!parameterized)
        LIST_PUSH(self->arena, &self->method_groups, group);
}

static void group_in_class(Comparison *self, Scorer *scorer, const Class *before)
{
    const UnitList lone[2] = {lone_methods(self, before), lone_methods(self, before->partner)};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const UnitList candidates = lone[other_side(side)];
        bool has_open = false;
        FOR_EACH (candidate, candidates)
            has_open |= !(*candidate)->pairs.count;
        if (candidates.count < 2 || !has_open)
            continue;
        const UnitCrowd crowd = unit_crowd(self->arena, candidates, lone[side], CROWDED);
        FOR_EACH (whole, lone[side])
            group_method(self, scorer, *whole, &crowd);
    }
}

void group_methods(Comparison *self)
{
    Scorer *scorer = round_scorer(self);
    FOR_EACH (class, self->classes[BEFORE])
        if ((*class)->partner)
            group_in_class(self, scorer, *class);
    round_close(self);
}
