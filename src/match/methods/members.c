/* Pairs the methods that stay in a class under another name or with other parameters, by their content. */
#include "match/methods/likeness.h"
#include "match/methods/methods.h"
#include "match/pairs/ngrams.h"
#include "match/pairs/unit_crowd.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    ALL_PAIRS_UP_TO = 64, /* beyond this, a removed method meets only a shortlist of the added */
    SHORTLIST = 6,
    CROWDED = 100, /* beyond this many, the shortlist is drawn from the likeliest */
    LIKELIEST = 24,
    SURE = CONVINCING + 25,
    MOST_FOLLOWING_ROUNDS = 3,
};

/* The unpaired methods and constructors of a class that both lost and gained some. */
typedef struct OpenMethods {
    const Class *class; /* the old one */
    UnitList of[2];
    RivalList rivals; /* best first, once they are scored */
} OpenMethods;

/* What a round asks of a pair. */
typedef struct Demand {
    int score;
    bool name_foreseen; /* it keeps its name, or changes it as another pair did */
} Demand;

typedef struct MethodRound {
    LIST(OpenMethods) classes;
    CallIndex calls;
    Demand demand;
} MethodRound;

static UnitList open_callables(Comparison *self, const Class *class)
{
    UnitList open = {0};
    FOR_EACH (unit, class->units)
        if (unit_is_callable(*unit) && unit_is_open(*unit))
            LIST_PUSH(self->arena, &open, *unit);
    return open;
}

static MethodRound open_round(Comparison *self)
{
    MethodRound round = {0};
    FOR_EACH (class, self->classes[BEFORE]) {
        const UnitList removed = (*class)->partner ? open_callables(self, *class) : (UnitList){0};
        const UnitList added = removed.count ? open_callables(self, (*class)->partner) : (UnitList){0};
        if (added.count)
            LIST_PUSH(self->arena, &round.classes, (OpenMethods){.class = *class, .of = {removed, added}});
    }
    return round;
}

/* From 0 to 100, and cheap. Methods without code have only their documentation and parameters to show. */
static int content_hint(Scorer *self, Unit *before, Unit *after)
{
    const HashList old = unit_labels(before);
    const HashList new = unit_labels(after);
    if (old.count || new.count)
        return MAX(labels_likeness(old, new),
                   labels_likeness(ngrams_with_helpers(self, before), ngrams_with_helpers(self, after)));
    const int comments = labels_likeness(unit_ngrams(before)->comments, unit_ngrams(after)->comments);
    return (3 * comments + parameters_likeness(self->comparison, before->syntax, after->syntax)) / 4;
}

static RivalList shortlist(Scorer *self, Arena *scratch, Unit *before, const UnitCrowd *crowd,
                           bool everything)
{
    const UnitList added =
        unit_crowd_search(crowd, self->comparison, scratch, self->aligner.budget, before, LIKELIEST);
    RivalList list = {0};
    if (!budget_spend(self->aligner.budget, 8 * (uint64_t)added.count))
        return list;
    const uint64_t words = words_of(before->name);
    FOR_EACH (each, added) {
        Unit *after = *each;
        if (after->kind != before->kind)
            continue;
        const bool named =
            keeps_name(before, after) || substitution_count(self->comparison, before->name, after->name);
        const int name = crowd->crowded ? name_likeness(before->name, after->name)
                                        : words_likeness(words, words_of(after->name));
        const int hint = 100 * named + content_hint(self, before, after) + name / 2;
        const int parameters =
            named ? parameters_likeness(self->comparison, unit_syntax(before), unit_syntax(after)) : 0;
        if (hint >= 15 || (everything && shared_neighbours(before, after) == 2))
            LIST_PUSH(scratch, &list,
                      (Rival){{before, after}, {before->id, after->id}, hint + parameters / 2, NULL});
    }
    rivals_sort(&list);
    list.count = everything ? list.count : MIN(list.count, SHORTLIST);
    return list;
}

static Unit *better_fit(Scorer *self, Unit *unit, UnitCrowd *crowd, UnitList open, int to_beat)
{
    if (!crowd->units.count)
        *crowd = unit_crowd(self->arena, open, unit->owner->units, CROWDED);
    const UnitList others =
        unit_crowd_search(crowd, self->comparison, self->arena, self->aligner.budget, unit, SHORTLIST);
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
 * named `b` fit others far better than each other. This gives the two new pairs for each such name. */
static RivalList find_handed_names(Scorer *self, const void *context, uint32_t index)
{
    const OpenMethods *open = &((const MethodRound *)context)->classes.items[index];
    RivalList found = {0};
    UnitCrowd crowds[2] = {0}; /* made on first use */
    FOR_EACH (each, open->class->units) {
        Unit *before = *each;
        const UnitPair *pair = before->pairs.count ? before->pairs.items[0] : NULL;
        if (!pair || !pair->code.mapping || before->kind != MEMBER_METHOD)
            continue;
        const int likeness = mapping_coverage(pair->code.mapping).likeness;
        Unit *after = pair->code.unit[AFTER];
        Unit *heir = likeness < 70
                         ? better_fit(self, before, &crowds[AFTER], open->of[AFTER], MAX(85, likeness + 25))
                         : NULL;
        Unit *origin =
            heir ? better_fit(self, after, &crowds[BEFORE], open->of[BEFORE], MAX(85, likeness + 25)) : NULL;
        if (!origin || (unit_calls(after, heir) && !unit_calls(origin, before)))
            continue;
        LIST_PUSH(self->arena, &found, (Rival){.of = {before, heir}});
        LIST_PUSH(self->arena, &found, (Rival){.of = {origin, after}});
    }
    return found;
}

static void reopen_handed_names(Comparison *self, const MethodRound *round)
{
    const RivalList found = round_rivals(self, round->classes.count, find_handed_names, round);
    for (uint32_t i = 0; i < found.count; i += 2) {
        Unit *before = found.items[i].of[BEFORE];
        Unit *heir = found.items[i].of[AFTER];
        Unit *origin = found.items[i + 1].of[BEFORE];
        if (!unit_is_open(heir) || !unit_is_open(origin))
            continue;
        comparison_remove(self, before->pairs.items[0]);
        comparison_add(self, before, heir, NULL);
        comparison_add(self, origin, found.items[i + 1].of[AFTER], NULL);
    }
    round_close(self);
}

static bool have_same_access(Unit *a, Unit *b)
{
    return !((unit_syntax(a)->modifiers ^ unit_syntax(b)->modifiers) &
             (MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE));
}

/* Where an overload calls `inner`, and it alone has the access of `other`, `inner` is only its helper.
 * Returns that overload; else `inner`. */
static Unit *outer_overload(Comparison *self, Unit *inner, Unit *other)
{
    const PointerList overloads = members_named(self, inner->owner, inner->name.hash);
    FOR_EACH (each, overloads) {
        Unit *outer = *each;
        if (outer != inner && unit_is_callable(outer) && unit_is_open(outer) &&
            !have_same_access(inner, other) && have_same_access(outer, other) &&
            budget_spend(&self->budget, 64) && unit_calls(outer, inner))
            return outer;
    }
    return inner;
}

static bool is_name_foreseen(const Comparison *self, const Unit *before, const Unit *after)
{
    return keeps_name(before, after) ||
           table_first(&self->evidence.rewordings, rewording_key(before->name, after->name));
}

static void score_class(Scorer *self, void *context, uint32_t index)
{
    enum {
        SAME_NAME_LEAD = 25
    };
    const MethodRound *round = context;
    OpenMethods *open = &round->classes.items[index];
    const UnitList removed = open->of[BEFORE];
    const UnitList added = open->of[AFTER];
    RivalList rivals = {0};
    Arena lasting = {0};
    const UnitCrowd crowd = unit_crowd(&lasting, added, removed, CROWDED);
    FOR_EACH (unit, removed) {
        Arena scratch = {0};
        const RivalList list = shortlist(self, &scratch, *unit, &crowd,
                                         (uint64_t)removed.count * added.count <= ALL_PAIRS_UP_TO);
        FOR_EACH (rival, list) {
            Unit *after = rival->of[AFTER];
            if (round->demand.name_foreseen && !is_name_foreseen(self->comparison, *unit, after))
                continue;
            const MethodScore found =
                score_methods(self, &round->calls, *unit, after, MAX(removed.count, added.count));
            /* Of two that both convince, the one with more of the code wins. */
            const int rank = found.score + found.code / 5 + SAME_NAME_LEAD * found.same_name;
            if (found.score >= round->demand.score)
                LIST_PUSH(self->arena, &rivals,
                          (Rival){{*unit, after}, {(*unit)->id, after->id}, rank, found.mapping});
        }
        arena_release(&scratch);
    }
    arena_release(&lasting);
    rivals_sort(&rivals);
    open->rivals = rivals;
}

static void take_best(Comparison *self, const OpenMethods *open)
{
    FOR_EACH (rival, open->rivals) {
        Unit *old = rival->of[BEFORE];
        Unit *new = rival->of[AFTER];
        if (!unit_is_open(old) || !unit_is_open(new))
            continue;
        old = outer_overload(self, old, new);
        new = outer_overload(self, new, old);
        const bool as_scored = old == rival->of[BEFORE] && new == rival->of[AFTER];
        comparison_add(self, old, new, as_scored ? rival->mapping : NULL);
    }
}

/* Returns whether it paired any. */
static bool pair_best_first(Comparison *self, Demand demand)
{
    MethodRound round = open_round(self);
    if (!round.classes.count)
        return false;
    const uint32_t known = self->pairs.count;
    round.demand = demand;
    round.calls = index_calls(self);
    round_run(self, round.classes.count, score_class, &round);
    FOR_EACH (open, round.classes)
        take_best(self, open);
    round_close(self);
    return self->pairs.count > known;
}

/* `precedents` has, by old signature, a unit with each new one. */
static void follow_precedents(Comparison *self, const OpenMethods *open, const Table *precedents)
{
    Table added = {0};
    FOR_EACH (new, open->of[AFTER])
        table_add(&added, self->arena, signature_hash(*new), *new);
    FOR_EACH (old, open->of[BEFORE]) {
        const PointerList outcomes = table_all(precedents, signature_hash(*old));
        Unit *first = NULL;
        for (uint32_t i = 0; i < outcomes.count && budget_spend(&self->budget, 1); i++) {
            Unit *new = table_first(&added, signature_hash(outcomes.items[i]));
            if (new &&unit_is_open(new) && (!first || new->id < first->id))
                first = new;
        }
        if (first)
            comparison_add(self, *old, first, NULL);
    }
}

/* A signature that changed in one class changes in the others that declare it, whatever their code. The
 * precedents are the pairs from the `first` on. */
static void pair_by_precedent(Comparison *self, uint32_t first)
{
    Table seen = {0};
    Table precedents = {0};
    for (uint32_t i = first; i < self->pairs.count; i++) {
        Unit *const *unit = self->pairs.items[i]->code.unit;
        const uint64_t key = rename_key(signature_hash(unit[BEFORE]), signature_hash(unit[AFTER]));
        if (!table_first(&seen, key))
            table_add(&precedents, self->arena, signature_hash(unit[BEFORE]), unit[AFTER]);
        table_add(&seen, self->arena, key, unit[AFTER]);
    }
    const MethodRound round = precedents.used ? open_round(self) : (MethodRound){0};
    FOR_EACH (open, round.classes)
        follow_precedents(self, open, &precedents);
    round_close(self);
}

/* Sure pairs go first, in all classes: their calls, renames and places are evidence for the doubtful. */
void pair_changed_methods(Comparison *self)
{
    const MethodRound round = open_round(self);
    if (!round.classes.count)
        return;
    reopen_handed_names(self, &round);
    const uint32_t first = self->pairs.count;
    pair_best_first(self, (Demand){.score = SURE});
    bool paired = pair_best_first(self, (Demand){.score = CONVINCING});
    /* Doubtful pairs settle the overloads beside them and the renames like theirs, but are too weak a ground
     * for any other rename. */
    for (int i = 0; paired && i < MOST_FOLLOWING_ROUNDS; i++)
        paired = pair_best_first(self, (Demand){.score = CONVINCING, .name_foreseen = true});
    pair_by_precedent(self, first);
}
