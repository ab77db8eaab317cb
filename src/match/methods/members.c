/* Pairs the methods that stay in a class under another name or with other parameters, by their content. */
#include "match/methods/likeness.h"
#include "match/methods/methods.h"
#include "match/pairs/ngrams.h"
#include "match/pairs/unit_crowd.h"
#include "match/rounds/rounds.h"
#include "match/statements/sieve.h"
#include "match/trees/words.h"
#include "model/call.h"

#include <glib.h>

enum {
    ALL_PAIRS_UP_TO = 64, /* beyond this, a removed method meets only a shortlist of the added */
    SHORTLIST = 6,
    LEAST_HINT = 15,
    CROWDED = 100, /* beyond this many, the shortlist is drawn from the likeliest */
    LIKELIEST = 24,
    FARTHEST_CALLER = 64, /* in members */
    SURE = CONVINCING + 25,
    MOST_FOLLOWING_ROUNDS = 3,
};

/* The unpaired methods and constructors of a class that both lost and gained some. */
typedef struct OpenMethods {
    UnitList of[2];
    RivalList sure, convincing; /* what is chosen among each, once they are scored */
} OpenMethods;

typedef struct MethodRound {
    LIST(OpenMethods) classes;
    CallIndex calls;
    bool names_foreseen; /* a pair must keep its name, or change it as another pair did */
} MethodRound;

static UnitList open_callables(Comparison *self, const Class *class)
{
    UnitList open = {0};
    FOR_EACH (unit, class->changed)
        if (unit_is_callable(*unit) && unit_is_open(*unit) && !(*unit)->relocated)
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
            LIST_PUSH(self->arena, &round.classes, (OpenMethods){.of = {removed, added}});
    }
    return round;
}

/* A removed method, as it meets the added ones. */
typedef struct Seeker {
    Unit *unit;
    Sieve labels, ngrams;
} Seeker;

/* From 0 to 100, and cheap. Methods without code have only their documentation and parameters to show. It may
 * give less than is due where that does not pass `bar`. */
static int content_hint(Scorer *self, const Seeker *seeker, Unit *after, int bar)
{
    Unit *before = seeker->unit;
    if (bar >= 100)
        return 0;
    if (seeker->labels.hashes.count || unit_labels(after).count) {
        const int labels = sieve_likeness(&seeker->labels, unit_labels(after), bar);
        const int ngrams =
            sieve_likeness(&seeker->ngrams, ngrams_with_helpers(self, after), MAX(bar, labels));
        return MAX(labels, ngrams);
    }
    const int comments = labels_likeness(unit_ngrams(before)->comments, unit_ngrams(after)->comments);
    if ((3 * comments + 100) / 4 <= bar)
        return 0;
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
    Seeker seeker;
    seeker.unit = before;
    sieve_init(&seeker.labels, unit_labels(before));
    sieve_init(&seeker.ngrams, ngrams_with_helpers(self, before));
    const uint64_t words = words_of(before->name);
    int to_beat = 0; /* once the list is full */
    FOR_EACH (each, added) {
        Unit *after = *each;
        /* In a dynamic language, a constructor is a method with a special name. */
        if (after->kind != before->kind && !member_language(after->member)->is_dynamic)
            continue;
        const bool named =
            keeps_name(before, after) || substitution_count(self->comparison, before->name, after->name);
        const int name = crowd->crowded ? name_likeness(before->name, after->name)
                                        : words_likeness(words, words_of(after->name));
        const int parameters =
            named ? parameters_likeness(self->comparison, unit_syntax(before), unit_syntax(after)) : 0;
        const int lead = 100 * named + name / 2 + parameters / 2;
        const int least = everything && shared_neighbours(before, after) == 2 ? 0 : MAX(LEAST_HINT, to_beat);
        const int hint = lead + content_hint(self, &seeker, after, least - lead - 1);
        if (hint < least)
            continue;
        const Rival rival = {{before, after}, {before->id, after->id}, hint, NULL};
        rivals_insert(&list, scratch, rival);
        if (!everything && list.count >= SHORTLIST) {
            list.count = SHORTLIST;
            to_beat = list.items[SHORTLIST - 1].score;
        }
    }
    return list;
}

static unsigned access_of(Unit *unit)
{
    return unit_syntax(unit)->modifiers & MOD_ACCESS;
}

enum {
    SAME_PARAMETERS = 1,
    SAME_ACCESS = 2,
    SAME_NAME = 4
};

/* How much of what callers see of `other` the method has too: its name, then its access, then its parameters.
 */
static int standing(const Comparison *self, Unit *unit, Unit *other)
{
    const Declaration *const of[2] = {unit_syntax(unit->side == BEFORE ? unit : other),
                                      unit_syntax(unit->side == AFTER ? unit : other)};
    return SAME_NAME * keeps_name(unit, other) + SAME_ACCESS * (access_of(unit) == access_of(other)) +
           SAME_PARAMETERS * parameter_types_agree(self, of[BEFORE], of[AFTER]);
}

static int parameters_likeness_to(const Comparison *self, Unit *unit, Unit *other)
{
    return unit->side == BEFORE ? parameters_likeness(self, unit->syntax, other->syntax)
                                : parameters_likeness(self, other->syntax, unit->syntax);
}

/* Whether a constructor only hands on to `inner`, and has as many parameters as `other`, and liker ones. */
static bool is_nearer_constructor(const Comparison *self, Unit *outer, Unit *inner, Unit *other)
{
    const Body *body = unit_body(outer);
    if (!body->weight || body->statements.items->descendants + 1 < body->statements.count)
        return false;
    const Node *call = statement_value(body->statements.items)->node;
    return call->kind == NODE_CALL && name_is(call->name, "this") && call_fits(call, unit_syntax(inner)) &&
           outer->syntax->parameters.count == unit_syntax(other)->parameters.count &&
           parameters_likeness_to(self, outer, other) > parameters_likeness_to(self, inner, other);
}

/* It has only a part of the code of `other`, and another result; or it is private, has neither the name nor
 * the calls of `other`, and has less access or only a part of the code. */
static bool looks_like_helper(const Comparison *self, Unit *inner, Unit *other)
{
    const bool is_part = 3 * (uint64_t)unit_body(inner)->weight < 2 * (uint64_t)unit_body(other)->weight;
    const bool has_calls = inner->side == BEFORE ? substitution_count(self, inner->name, other->name)
                                                 : substitution_count(self, other->name, inner->name);
    if (is_part && !name_equal(inner->syntax->type, other->syntax->type))
        return true;
    return access_of(inner) == MOD_PRIVATE && !keeps_name(inner, other) && !has_calls &&
           (access_of(other) != MOD_PRIVATE || is_part);
}

/* Where `inner` looks like a helper: an unpaired caller of it with the access, parameters and result of
 * `other`. Else `inner`. */
static Unit *fitting_caller(Comparison *self, Unit *inner, Unit *other)
{
    if (!looks_like_helper(self, inner, other))
        return inner;
    const UnitList units = inner->owner->units;
    const uint32_t first = inner->position - MIN(inner->position, FARTHEST_CALLER);
    for (uint32_t i = first; i < MIN(units.count, inner->position + FARTHEST_CALLER); i++) {
        Unit *outer = units.items[i];
        if (outer->kind == inner->kind && unit_is_open(outer) && budget_spend(&self->budget, 8) &&
            standing(self, outer, other) == SAME_ACCESS + SAME_PARAMETERS &&
            name_equal(outer->syntax->type, other->syntax->type) && unit_calls(outer, inner))
            return outer;
    }
    return inner;
}

/* Where `inner` is called by an overload, or by a method that takes the calls of `other`, and that one stands
 * better for `other`, `inner` is only its helper. Returns that method; else `inner`. */
static Unit *outer_method(Comparison *self, Unit *inner, Unit *other)
{
    const Name names[] = {other->name, inner->name};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const PointerList named = members_named(self, inner->owner, names[i].hash);
        FOR_EACH (each, named) {
            Unit *outer = *each;
            if (outer != inner && outer->kind == inner->kind && unit_is_open(outer) &&
                (i || unit_syntax(outer)->parameters.count == unit_syntax(other)->parameters.count) &&
                budget_spend(&self->budget, 64) &&
                ((standing(self, outer, other) > standing(self, inner, other) && unit_calls(outer, inner)) ||
                 (outer->kind == MEMBER_CONSTRUCTOR && is_nearer_constructor(self, outer, inner, other))))
                return outer;
        }
    }
    return fitting_caller(self, inner, other);
}

static bool is_name_foreseen(const Comparison *self, const Unit *before, const Unit *after)
{
    return keeps_name(before, after) ||
           table_first(&self->evidence.rewordings, rewording_key(before->name, after->name));
}

/* Of two that both convince, the one with more of the code wins. A kept name counts for much, and code that
 * is kept to the letter for more; but code that turns private has likelier been extracted. */
static int rank_of(const MethodScore *found, Unit *before, Unit *after)
{
    enum {
        SAME_NAME_LEAD = 25,
        SAME_TEXT_LEAD = 60,
        SIGHT_LAG = 25
    };
    const bool same_text = before->body->weight && after->body->weight &&
                           before->syntax->body->hash == after->syntax->body->hash;
    return found->score + found->code / 5 + SAME_NAME_LEAD * found->same_name +
           (changes_sight(before, after) ? -SIGHT_LAG : SAME_TEXT_LEAD * same_text);
}

static void score_class(Scorer *self, void *context, uint32_t index)
{
    const MethodRound *round = context;
    OpenMethods *open = &round->classes.items[index];
    const UnitList removed = open->of[BEFORE];
    const UnitList added = open->of[AFTER];
    RivalList sure = {0};
    RivalList convincing = {0};
    Arena lasting = {0};
    const UnitCrowd crowd = unit_crowd(&lasting, added, removed, CROWDED);
    FOR_EACH (unit, removed) {
        Arena scratch = {0};
        const RivalList list = shortlist(self, &scratch, *unit, &crowd,
                                         (uint64_t)removed.count * added.count <= ALL_PAIRS_UP_TO);
        FOR_EACH (rival, list) {
            Unit *after = rival->of[AFTER];
            if (round->names_foreseen && !is_name_foreseen(self->comparison, *unit, after))
                continue;
            const MethodScore found =
                score_methods(self, &round->calls, *unit, after, MAX(removed.count, added.count));
            if (found.score < CONVINCING)
                continue;
            const Rival scored = {
                {*unit, after}, {(*unit)->id, after->id}, rank_of(&found, *unit, after), found.mapping};
            LIST_PUSH(&lasting, &convincing, scored);
            if (found.score >= SURE && !changes_sight(*unit, after))
                LIST_PUSH(&lasting, &sure, scored);
        }
        arena_release(&scratch);
    }
    open->sure = rivals_choose(self->arena, sure, CONVINCING);
    open->convincing = rivals_choose(self->arena, convincing, CONVINCING);
    arena_release(&lasting);
}

static MethodRound score_round(Comparison *self, bool names_foreseen)
{
    MethodRound round = open_round(self);
    round.names_foreseen = names_foreseen;
    round.calls = round.classes.count ? index_calls(self) : (CallIndex){0};
    round_run(self, round.classes.count, score_class, &round);
    return round;
}

static void take(Comparison *self, const Rival *rival)
{
    Unit *old = rival->of[BEFORE];
    Unit *new = rival->of[AFTER];
    if (!unit_is_open(old) || !unit_is_open(new))
        return;
    old = outer_method(self, old, new);
    new = outer_method(self, new, old);
    const bool as_scored = old == rival->of[BEFORE] && new == rival->of[AFTER];
    comparison_add(self, old, new, as_scored ? rival->mapping : NULL);
}

/* Returns whether it paired any. */
static bool take_chosen(Comparison *self, const MethodRound *round, bool only_sure)
{
    const uint32_t known = self->pairs.count;
    FOR_EACH (open, round->classes)
        FOR_EACH (rival, only_sure ? open->sure : open->convincing)
            take(self, rival);
    round_close(self);
    return self->pairs.count > known;
}

/* `precedents` has, by old signature, a unit with each new one. */
static void follow_precedents(Comparison *self, const OpenMethods *open, const Table *precedents)
{
    Table added = {0};
    FOR_EACH (after, open->of[AFTER])
        table_add(&added, self->arena, signature_hash(*after), *after);
    FOR_EACH (before, open->of[BEFORE]) {
        const PointerList outcomes = table_all(precedents, signature_hash(*before));
        Unit *first = NULL;
        for (uint32_t i = 0; i < outcomes.count && budget_spend(&self->budget, 1); i++) {
            Unit *after = table_first(&added, signature_hash(outcomes.items[i]));
            if (after && unit_is_open(after) && (!first || after->id < first->id))
                first = after;
        }
        if (first)
            comparison_add(self, *before, first, NULL);
    }
}

static bool is_abstract_like(Unit *unit, Unit *model)
{
    return unit->kind == MEMBER_METHOD && !unit_syntax(unit)->body &&
           signature_hash(unit) == signature_hash(model);
}

/* An abstract method is renamed with its overrides, though a method with code takes its old name, or gave up
 * its new one. `renamed` is such an override. */
static void part_from_template(Comparison *self, Unit *const renamed[2], Side side)
{
    Unit *successor = renamed[other_side(side)];
    const PointerList named = table_all(&self->units_by_name[side], renamed[side]->name.hash);
    for (uint32_t i = 0; i < named.count && budget_spend(&self->budget, 1); i++) {
        Unit *unit = named.items[i];
        if (!unit->pairs.count || unit->pairs.items[0]->unchanged || !is_abstract_like(unit, renamed[side]) ||
            !unit_syntax(unit_partner(unit))->body)
            continue;
        const PointerList others = members_named(self, unit->owner->partner, successor->name.hash);
        FOR_EACH (other, others)
            if (unit->pairs.count && unit_is_open(*other) && is_abstract_like(*other, successor))
                comparison_remove(self, unit->pairs.items[0]);
    }
}

/* A signature that changed in one class changes in the others that declare it, whatever their code. The
 * precedents are the pairs from the `first` on. */
static void pair_by_precedent(Comparison *self, uint32_t first)
{
    Table seen = {0};
    Table precedents = {0};
    UnitPairList changes = {0};
    for (uint32_t i = first; i < self->pairs.count; i++) {
        Unit *const *unit = self->pairs.items[i]->code.unit;
        const uint64_t key = rename_key(signature_hash(unit[BEFORE]), signature_hash(unit[AFTER]));
        if (table_first(&seen, key))
            continue;
        table_add(&precedents, self->arena, signature_hash(unit[BEFORE]), unit[AFTER]);
        table_add(&seen, self->arena, key, unit[AFTER]);
        LIST_PUSH(self->arena, &changes, self->pairs.items[i]);
    }
    FOR_EACH (change, changes)
        for (Side side = BEFORE; side <= AFTER; side++)
            part_from_template(self, (*change)->code.unit, side);
    const MethodRound round = precedents.used ? open_round(self) : (MethodRound){0};
    FOR_EACH (open, round.classes)
        follow_precedents(self, open, &precedents);
    round_close(self);
}

void pair_remaining_methods(Comparison *self)
{
    if (!self->relocations.count && !has_moved_pair(self->changed_pairs))
        return;
    const MethodRound round = score_round(self, false);
    take_chosen(self, &round, false);
}

/* Sure pairs go first, in all classes: their calls, renames and places are evidence for the doubtful. */
void pair_changed_methods(Comparison *self)
{
    const uint32_t first = self->pairs.count;
    MethodRound round = score_round(self, false);
    if (take_chosen(self, &round, true))
        round = score_round(self, false);
    /* Doubtful pairs settle the overloads beside them and the renames like theirs, but are too weak a ground
     * for any other rename. */
    for (int i = 0; take_chosen(self, &round, false) && i < MOST_FOLLOWING_ROUNDS; i++)
        round = score_round(self, true);
    pair_by_precedent(self, first);
}
