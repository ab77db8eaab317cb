/* Pairs the members of two versions of a class: by signature, then by content. */
#include "match/methods/likeness.h"
#include "match/methods/methods.h"
#include "match/pairs/ngrams.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    ALL_PAIRS_UP_TO = 64, /* beyond this, a removed method meets only a shortlist of the added */
    SHORTLIST = 6,
    SURE = CONVINCING + 25,
};

typedef uint64_t UnitKey(Unit *unit);

static uint64_t bytes_key(Unit *unit)
{
    return hash_combine(unit->kind, unit->member->hash);
}

static uint64_t tokens_key(Unit *unit)
{
    return unit->kind == MEMBER_INITIALIZER ? unit_syntax(unit)->node->hash : 0;
}

/* Only a member that shares its name with an unpaired one is worth parsing. */
static bool has_open_namesake(const Comparison *self, const Unit *unit)
{
    const Class *other = unit->owner->partner;
    const Name name = unit->kind == MEMBER_CONSTRUCTOR ? other->type->name : unit->name;
    const PointerList named = table_all(&self->units_by_name[other->side], name.hash);
    FOR_EACH (each, named)
        if (((const Unit *)*each)->owner == other && !((const Unit *)*each)->pairs.count)
            return true;
    return false;
}

static void pair_by_key(Comparison *self, Class *before, UnitKey *key_of)
{
    Table waiting = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Class *class = side == BEFORE ? before->partner : before;
        FOR_EACH (each, class->units) {
            Unit *unit = *each;
            if (unit->pairs.count || (key_of != bytes_key && !has_open_namesake(self, unit)) || !key_of(unit))
                continue;
            if (class != before) {
                table_add(&waiting, self->arena, key_of(unit), unit);
                continue;
            }
            const PointerList equal = table_all(&waiting, key_of(unit));
            for (uint32_t i = 0; i < equal.count && !unit->pairs.count; i++)
                if (!((const Unit *)equal.items[i])->pairs.count)
                    comparison_add(self, unit, equal.items[i], NULL);
        }
    }
}

void pair_members_by_signature(Comparison *self, Class *before)
{
    pair_by_key(self, before, bytes_key);
    pair_by_key(self, before, tokens_key);
    pair_by_key(self, before, signature_hash);
}

static UnitList open_callables(Comparison *self, const Class *class)
{
    UnitList open = {0};
    FOR_EACH (unit, class->units)
        if (unit_is_callable(*unit) && unit_is_open(*unit))
            LIST_PUSH(self->arena, &open, *unit);
    return open;
}

/* From 0 to 100, and cheap. Methods without code have only their documentation and parameters to show. */
static int content_hint(Comparison *self, Unit *before, Unit *after)
{
    const HashList old = unit_labels(before);
    const HashList new = unit_labels(after);
    if (old.count || new.count)
        return MAX(labels_likeness(old, new),
                   labels_likeness(ngrams_with_helpers(self, before), ngrams_with_helpers(self, after)));
    const int comments = labels_likeness(unit_ngrams(before)->comments, unit_ngrams(after)->comments);
    return (3 * comments + parameters_likeness(self, before->syntax, after->syntax)) / 4;
}

static RivalList shortlist(Comparison *self, Unit *before, UnitList added, bool everything)
{
    RivalList list = {0};
    if (!budget_spend(self->aligner.budget, 8 * (uint64_t)added.count))
        return list;
    const uint64_t words = words_of(before->name);
    FOR_EACH (each, added) {
        Unit *after = *each;
        if (after->kind != before->kind)
            continue;
        const bool named = name_equal(before->name, after->name) || before->kind == MEMBER_CONSTRUCTOR ||
                           substitution_count(self, before->name, after->name);
        const int hint = 100 * named + content_hint(self, before, after) +
                         words_likeness(words, words_of(after->name)) / 2;
        const int parameters = named ? parameters_likeness(self, unit_syntax(before), unit_syntax(after)) : 0;
        if (hint >= 15 || (everything && shared_neighbours(before, after) == 2))
            LIST_PUSH(self->arena, &list,
                      (Rival){{before, after}, {before->id, after->id}, hint + parameters / 2, NULL});
    }
    rivals_sort(&list);
    list.count = everything ? list.count : MIN(list.count, SHORTLIST);
    return list;
}

static Unit *better_fit(Comparison *self, Unit *unit, UnitList others, int to_beat)
{
    FOR_EACH (each, others) {
        Unit *other = *each;
        if (other->kind != MEMBER_METHOD || !unit_is_open(other) || name_equal(other->name, unit->name) ||
            labels_likeness(unit_labels(unit), unit_labels(other)) < 70)
            continue;
        Unit *before = unit->side == BEFORE ? unit : other;
        Unit *after = unit->side == BEFORE ? other : unit;
        if (mapping_coverage(map_units(self, before, after)).likeness >= to_beat)
            return other;
    }
    return NULL;
}

/* A name can be handed on: `a` becomes `b` while the old `b` becomes `c`. Then both halves of the pair
 * named `b` fit others far better than each other. */
static void reopen_handed_names(Comparison *self, const Class *class, UnitList removed, UnitList added)
{
    FOR_EACH (each, class->units) {
        Unit *before = *each;
        const UnitPair *pair = before->pairs.count ? before->pairs.items[0] : NULL;
        if (!pair || !pair->code.mapping || before->kind != MEMBER_METHOD)
            continue;
        const int likeness = mapping_coverage(pair->code.mapping).likeness;
        Unit *after = pair->code.unit[AFTER];
        Unit *heir = likeness < 70 ? better_fit(self, before, added, MAX(85, likeness + 25)) : NULL;
        Unit *origin = heir ? better_fit(self, after, removed, MAX(85, likeness + 25)) : NULL;
        if (!origin || (unit_calls(after, heir) && !unit_calls(origin, before)))
            continue;
        comparison_remove(self, pair);
        comparison_add(self, before, heir, NULL);
        comparison_add(self, origin, after, NULL);
    }
}

static bool have_same_access(Unit *a, Unit *b)
{
    return !((unit_syntax(a)->modifiers ^ unit_syntax(b)->modifiers) &
             (MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE));
}

/* Where an overload calls `inner`, and it alone has the access of `other`, `inner` is only its helper.
 * Returns that overload; else `inner`. */
static Unit *outer_overload(Comparison *self, Unit *inner, Unit *other, UnitList open)
{
    FOR_EACH (each, open) {
        Unit *outer = *each;
        if (outer != inner && name_equal(outer->name, inner->name) && unit_is_open(outer) &&
            budget_spend(self->aligner.budget, 64) && unit_calls(outer, inner) &&
            have_same_access(outer, other) && !have_same_access(inner, other))
            return outer;
    }
    return inner;
}

/* `least` is the score that a pair needs. Returns whether there was anything to compare. */
static bool pair_best_first(Comparison *self, Class *before, int least)
{
    enum {
        SAME_NAME_LEAD = 25
    };
    const UnitList removed = open_callables(self, before);
    const UnitList added = removed.count ? open_callables(self, before->partner) : (UnitList){0};
    if (!added.count)
        return false;
    if (least == SURE)
        reopen_handed_names(self, before, removed, added);
    RivalList rivals = {0};
    FOR_EACH (unit, removed) {
        const RivalList list =
            shortlist(self, *unit, added, (uint64_t)removed.count * added.count <= ALL_PAIRS_UP_TO);
        FOR_EACH (rival, list) {
            Unit *after = rival->of[AFTER];
            const MethodScore found = score_methods(self, *unit, after, MAX(removed.count, added.count));
            /* Of two that both convince, the one with more of the code wins. */
            const int rank = found.score + found.code / 5 + SAME_NAME_LEAD * found.same_name;
            if (found.score >= least)
                LIST_PUSH(self->arena, &rivals,
                          (Rival){{*unit, after}, {(*unit)->id, after->id}, rank, found.mapping});
        }
    }
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals) {
        Unit *old = rival->of[BEFORE];
        Unit *new = rival->of[AFTER];
        if (!unit_is_open(old) || !unit_is_open(new))
            continue;
        old = outer_overload(self, old, new, removed);
        new = outer_overload(self, new, old, added);
        const bool as_scored = old == rival->of[BEFORE] && new == rival->of[AFTER];
        const UnitPair *pair = comparison_add(self, old, new, as_scored ? rival->mapping : NULL);
        table_add(&self->precedents, self->arena, rename_key(old->name.hash, new->name.hash), pair);
        if (name_equal(old->name, new->name))
            continue;
        table_add(&self->aligner.renames, self->arena, rename_key(old->name.hash, new->name.hash), old);
        table_add(&self->rewordings, self->arena, rewording_key(old->name, new->name), pair);
    }
    return true;
}

/* A signature that changed in one class changes in the others that declare it, whatever their code. */
static void pair_methods_by_precedent(Comparison *self, Class *before)
{
    const UnitList removed = open_callables(self, before);
    const UnitList added = removed.count ? open_callables(self, before->partner) : (UnitList){0};
    FOR_EACH (old, removed) {
        for (uint32_t i = 0; i < added.count && unit_is_open(*old) && budget_spend(self->aligner.budget, 1);
             i++) {
            Unit *new = added.items[i];
            const PointerList precedents =
                table_all(&self->precedents, rename_key((*old)->name.hash, new->name.hash));
            for (uint32_t k = 0; k < precedents.count && budget_spend(self->aligner.budget, 4); k++) {
                Unit *const *precedent = ((const UnitPair *)precedents.items[k])->code.unit;
                if (unit_is_open(*old) && unit_is_open(new) &&
                    signature_hash(precedent[BEFORE]) == signature_hash(*old) &&
                    signature_hash(precedent[AFTER]) == signature_hash(new))
                    comparison_add(self, *old, new, NULL);
            }
        }
    }
}

/* Sure pairs go first, in all classes: their calls, renames and places are evidence for the doubtful. */
void pair_changed_methods(Comparison *self)
{
    ClassList waiting = {0};
    FOR_EACH (class, self->classes[BEFORE])
        if ((*class)->partner && pair_best_first(self, *class, SURE))
            LIST_PUSH(self->arena, &waiting, *class);
    FOR_EACH (class, waiting)
        pair_best_first(self, *class, CONVINCING);
    FOR_EACH (class, waiting)
        pair_methods_by_precedent(self, *class);
}
