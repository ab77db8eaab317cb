/* A class's name can be handed on: `Distribution` becomes `ScalarDistribution` while `JointDistribution`
 * becomes `Distribution`. Then the two classes with that name and path each fit another far better. */
#include "match/classes/class_likeness.h"
#include "match/classes/classes.h"

enum {
    MOST_CHOICES = 16,
    LEAST_MEMBERS = 3,
    LEAST_OVERLAP = 70,
    CLEAR_LEAD = 20,
};

typedef struct HandingRound {
    ClassList kept; /* the old ones */
    ClassList open[2];
} HandingRound;

static Rival best_fit(Scorer *self, Class *class, Side side, ClassList others)
{
    Rival best = {0};
    FOR_EACH (other, others) {
        Class *of[2] = {*other, *other};
        of[side] = class;
        if (of[BEFORE]->type->kind != of[AFTER]->type->kind)
            continue;
        const Overlap overlap = class_overlap(self, of[BEFORE], of[AFTER]);
        if (overlap.members >= LEAST_MEMBERS && overlap.of_both > best.score)
            best = (Rival){.of = {of[BEFORE], of[AFTER]}, .score = overlap.of_both};
    }
    return best;
}

/* The module that holds no other class; else NULL. */
static Class *sole_holder(const Comparison *self, const Class *class)
{
    FOR_EACH (type, class->type->file->types)
        if (!type->outer && type != class->type && type->kind != TYPE_MODULE)
            return NULL;
    return self->classes[class->side].items[class->id - 1];
}

/* Where each of the classes has a file of its own, the files were handed on with them. */
static void add_modules(RivalList *pairs, Scorer *self)
{
    Rival modules[2] = {0};
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        for (Side side = BEFORE; side <= AFTER; side++)
            if (!(modules[i].of[side] = sole_holder(self->comparison, pairs->items[i].of[side])))
                return;
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        LIST_PUSH(self->arena, pairs, modules[i]);
}

/* For each kept pair that gives way, the heir's pair and then the taker's. */
static RivalList find_handover(Scorer *self, const void *context, uint32_t index)
{
    const HandingRound *round = context;
    Class *before = round->kept.items[index];
    RivalList pairs = {0};
    const Rival heir = best_fit(self, before, BEFORE, round->open[AFTER]);
    if (heir.score < LEAST_OVERLAP)
        return pairs;
    const Rival taker = best_fit(self, before->partner, AFTER, round->open[BEFORE]);
    const int bar = class_overlap(self, before, before->partner).of_both + CLEAR_LEAD;
    if (taker.score >= LEAST_OVERLAP && taker.score >= bar && heir.score >= bar) {
        LIST_PUSH(self->arena, &pairs, heir);
        LIST_PUSH(self->arena, &pairs, taker);
        if (before->type->kind != TYPE_MODULE)
            add_modules(&pairs, self);
    }
    return pairs;
}

RivalList find_handed_classes(Comparison *self)
{
    HandingRound round = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (each, self->classes[side]) {
            Class *class = *each;
            if (class->outer || !class->type->file->language->is_dynamic || (class->partner && side == AFTER))
                continue;
            LIST_PUSH(self->arena, class->partner ? &round.kept : &round.open[side], class);
        }
        if (!round.open[side].count || round.open[side].count > MOST_CHOICES)
            return (RivalList){0};
    }
    return round_rivals(self, round.kept.count, find_handover, &round);
}
