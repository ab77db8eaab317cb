/* A name can be handed on: `a` becomes `b` while the old `b` becomes `c`. Then the two methods named `b` fit
 * others better than each other. Such renames are taken only as a whole: as a chain from a removed method to
 * an added one, or as a ring in which methods exchange their names. Only code that is kept to the letter may
 * leave its name to a new method. */
#include "match/methods/likeness.h"
#include "match/methods/methods.h"
#include "match/pairs/unit_crowd.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    CROWDED = 40, /* beyond this many, a method meets only the likeliest */
    LIKELIEST = 6,
    LEAST_LABELS = 70,
    LEAST_LIKENESS = 85,
    LEAST_NAME_LIKENESS = 50,
    CLEAR_LEAD = 25,
    SAME_CODE = 100 + CLEAR_LEAD /* so that it is clearly better than any other */
};

/* The methods that are unpaired, or paired with a namesake that has other code. */
static UnitList unsettled_methods(Arena *arena, const Class *class)
{
    UnitList units = {0};
    FOR_EACH (each, class->changed) {
        Unit *unit = *each;
        if (unit->kind == MEMBER_METHOD &&
            (unit->pairs.count ? unit->pairs.items[0]->code.mapping != NULL : unit_is_open(unit)))
            LIST_PUSH(arena, &units, unit);
    }
    return units;
}

/* Equal, but for calls whose names changed as calls of those names did elsewhere. */
static bool has_same_code(const Comparison *self, const Body *before, const Body *after)
{
    if (!before->weight || before->statements.count != after->statements.count)
        return false;
    for (uint32_t i = 0; i < before->statements.count; i++) {
        const Term *a = before->statements.items[i].terms;
        const Term *b = after->statements.items[i].terms;
        if (a->size != b->size)
            return false;
        for (uint32_t k = 0; a->hash != b->hash && k < a->size; k++)
            if (a[k].label != b[k].label &&
                (a[k].kind != NODE_CALL ||
                 !table_first(&self->evidence.substitutions, rename_key(a[k].label, b[k].label))))
                return false;
    }
    return true;
}

/* What another method must reach to take this one from its namesake. */
static int fit_to_beat(Scorer *self, const Unit *unit)
{
    if (!unit->pairs.count)
        return LEAST_LIKENESS;
    const Mapping *mapping = unit->pairs.items[0]->code.mapping;
    const int *known = table_first(&self->task_memo, pointer_key(mapping));
    if (known)
        return *known;
    const int likeness = mapping_coverage(mapping).likeness;
    const int fit = MAX(LEAST_LIKENESS, likeness + CLEAR_LEAD + (likeness == 100));
    table_add(&self->task_memo, self->arena, pointer_key(mapping), arena_copy(self->arena, &fit, sizeof fit));
    return fit;
}

/* 0 unless the two fit each other clearly better than their namesakes. */
static int fit_of(Scorer *self, Unit *before, Unit *after)
{
    if (name_equal(before->name, after->name) || (!before->pairs.count && !after->pairs.count) ||
        !budget_spend(self->aligner.budget, 8))
        return 0;
    const bool is_same = has_same_code(self->comparison, unit_body(before), unit_body(after));
    const bool followed = substitution_count(self->comparison, before->name, after->name);
    const int bar = MAX(fit_to_beat(self, before), fit_to_beat(self, after));
    const bool may_reach_bar = is_same || bar < 100 || followed;
    const int least_labels = is_same ? LEAST_LABELS / 2 : LEAST_LABELS;
    if (!may_reach_bar || labels_likeness(unit_labels(before), unit_labels(after)) < least_labels)
        return 0;
    const int fit =
        is_same ? SAME_CODE
                : mapping_coverage(map_units(self, before, after)).likeness + followed * (CLEAR_LEAD - 5);
    return fit >= bar ? fit + followed : 0;
}

/* By old method, the Rival that joins it to the new one which has its code. */
static Table find_heirs(Scorer *self, Arena *arena, UnitList old, UnitList new)
{
    const UnitCrowd crowd = unit_crowd(arena, new, old, CROWDED);
    RivalList rivals = {0};
    FOR_EACH (before, old) {
        const UnitList likely =
            unit_crowd_search(&crowd, self->comparison, arena, self->aligner.budget, *before, LIKELIEST);
        FOR_EACH (after, likely) {
            const int fit = fit_of(self, *before, *after);
            if (fit)
                LIST_PUSH(arena, &rivals,
                          (Rival){{*before, *after}, {(*before)->id, (*after)->id}, fit, NULL});
        }
    }
    const RivalList chosen = rivals_choose(arena, rivals, 0);
    Table heirs = {0};
    FOR_EACH (rival, chosen)
        table_add(&heirs, arena, pointer_key(rival->of[BEFORE]), rival);
    return heirs;
}

/* Appends the renames from `first` on, if they make a whole chain or ring. It uses up their `heirs`. */
static void add_chain(RivalList *out, Scorer *self, const Table *heirs, Unit *first)
{
    const uint32_t start = out->count;
    bool followed = false;
    for (Unit *old = first, *previous = NULL;;) {
        Rival *link = table_first(heirs, pointer_key(old));
        Unit *heir = link ? link->of[AFTER] : NULL;
        if (link)
            link->of[AFTER] = NULL;
        /* A method that calls the holder of its old code has had it extracted. */
        if (!heir || !budget_spend(self->aligner.budget, 8) ||
            (previous && unit_calls(unit_partner(old), heir) && !unit_calls(previous, old)))
            break;
        LIST_PUSH(self->arena, out, (Rival){.of = {old, heir}});
        followed = followed || substitution_count(self->comparison, old->name, heir->name);
        previous = old;
        old = unit_partner(heir);
        /* Code that was exchanged behind its callers' backs is an edit. */
        if (old ? old == first && followed : !first->pairs.count)
            return;
        if (!old)
            break;
    }
    out->count = start;
}

/* A chain starts at a removed method, and a ring at one whose calls changed. */
static bool may_start(const Comparison *self, UnitList old)
{
    FOR_EACH (unit, old)
        if (!(*unit)->pairs.count || table_first(&self->evidence.successors, (*unit)->name.hash))
            return old.count > 1;
    return false;
}

static uint64_t text_key(Unit *unit)
{
    const Declaration *syntax = unit_syntax(unit);
    return syntax->body && !(syntax->traits & TRAIT_OVERRIDE) ? syntax->body->hash : 0;
}

/* A method whose very text is in an added one was renamed, and its namesake is new. The two names must be
 * alike, since stubs have one text too. */
static void add_displaced(RivalList *out, Scorer *self, Arena *scratch, UnitList old, UnitList new)
{
    Table by_text = {0};
    FOR_EACH (before, old) {
        const uint64_t now = (*before)->pairs.count ? text_key(unit_partner(*before)) : 0;
        if (now && text_key(*before) && text_key(*before) != now)
            table_add(&by_text, scratch, text_key(*before), *before);
    }
    FOR_EACH (each, new) {
        Unit *after = *each;
        const PointerList same =
            by_text.used && !after->pairs.count ? table_all(&by_text, text_key(after)) : (PointerList){0};
        Unit *before = same.count == 1 ? same.items[0] : NULL;
        if (before && name_likeness(before->name, after->name) >= LEAST_NAME_LIKENESS &&
            !name_equal(before->name, after->name) && !unit_calls(unit_partner(before), after)) {
            LIST_PUSH(self->arena, out, (Rival){.of = {before, after}});
            table_add(&by_text, scratch, text_key(before), before); /* so that no second copy takes it */
        }
    }
}

static RivalList find_chains(Scorer *self, const void *context, uint32_t index)
{
    const Class *class = ((const ClassList *)context)->items[index];
    Arena scratch = {0};
    RivalList renames = {0};
    const UnitList old = unsettled_methods(&scratch, class);
    const UnitList new = unsettled_methods(&scratch, class->partner);
    const Table heirs = may_start(self->comparison, old) ? find_heirs(self, &scratch, old, new) : (Table){0};
    FOR_EACH (first, old)
        if (!(*first)->pairs.count)
            add_chain(&renames, self, &heirs, *first);
    FOR_EACH (first, old)
        add_chain(&renames, self, &heirs, *first);
    if (!renames.count)
        add_displaced(&renames, self, &scratch, old, new);
    arena_release(&scratch);
    return renames;
}

void pair_handed_names(Comparison *self)
{
    ClassList paired = {0};
    FOR_EACH (class, self->classes[BEFORE])
        if ((*class)->partner)
            LIST_PUSH(self->arena, &paired, *class);
    const RivalList renames = round_rivals(self, paired.count, find_chains, &paired);
    FOR_EACH (rename, renames) {
        const Unit *old = rename->of[BEFORE];
        if (old->pairs.count)
            comparison_remove(self, old->pairs.items[0]);
    }
    FOR_EACH (rename, renames)
        comparison_add(self, rename->of[BEFORE], rename->of[AFTER], NULL);
    round_close(self);
}
