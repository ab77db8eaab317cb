/* Pairs methods that left one class with methods that appeared in another. An index of names and
 * literals shortlists, so the cost does not grow with the product of the two. */
#include "match/methods/likeness.h"
#include "match/methods/methods.h"
#include "match/pairs/unit_crowd.h"
#include "match/rounds/rounds.h"
#include "match/rounds/sharing.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    COMMON_LABEL = 48, /* a label in more added methods than this is not looked up */
    SHORTLIST = 4,
    MOST_COPIES = 20, /* namesakes with all the same labels, in unrelated classes */
    CROWDED = 100,    /* namesakes on each side; beyond this, a method meets only the likeliest */
    LIKELIEST = 16,
    TELLING_MOVES = 8, /* of one member; each later one was checked against these */
};

/* The top of a file is as near to the file's classes as an outer class is. */
static bool is_module_of(const Class *module, const Class *class)
{
    return module->type->kind == TYPE_MODULE &&
           g_str_equal(module->type->file->path, class->type->file->path);
}

int classes_related(Scorer *self, const Class *from, const Class *to)
{
    static const int answers[] = {0, 1, 2};
    const uint64_t key = rename_key(from->id, to->id);
    const int *known = table_first(self->round_memo, key);
    if (known)
        return *known;
    const bool nested = class_encloses(from->partner, to) || class_encloses(to->partner, from) ||
                        class_encloses(to, from->partner) || class_encloses(from, to->partner) ||
                        is_module_of(from, to) || is_module_of(to, from);
    const bool forward = from->partner
                             ? class_mentions(from->partner, to->type->name)
                             : substitution_count(self->comparison, from->type->name, to->type->name) ||
                                   class_mentions(from, to->type->name);
    const bool backward = class_mentions(to, from->type->name) ||
                          (to->partner && class_mentions(to->partner, from->type->name)) ||
                          substitution_count(self->comparison, from->type->name, to->type->name);
    const int answer = nested ? 2 : forward + backward;
    table_add(self->round_memo, self->arena, key, &answers[answer]);
    return answer;
}

/* A method whose body went up or down the hierarchy may leave its abstract declaration behind. */
static bool is_hollowed(const Unit *unit)
{
    if (!unit->pairs.count)
        return false;
    const UnitPair *pair = unit->pairs.items[0];
    return !pair->moved && pair->code.mapping && unit->kind == MEMBER_METHOD && unit->syntax->body &&
           !pair->code.unit[other_side(unit->side)]->syntax->body;
}

static bool has_pair_in(const Unit *unit, const Class *class)
{
    if (unit->pairs.count <= class->units.count) {
        FOR_EACH (pair, unit->pairs)
            if ((*pair)->moved && (*pair)->code.unit[class->side]->owner == class)
                return true;
        return false;
    }
    FOR_EACH (member, class->units)
        FOR_EACH (pair, (*member)->pairs)
            if ((*pair)->moved && (*pair)->code.unit[unit->side] == unit)
                return true;
    return false;
}

static bool all_moves_are(const Comparison *self, const Unit *unit, Kinship kinship, const Class *other)
{
    for (uint32_t i = is_hollowed(unit); i < MIN(unit->pairs.count, TELLING_MOVES); i++) {
        const UnitPair *pair = unit->pairs.items[i];
        if (!pair->moved ||
            move_kinship(self, pair->code.unit[BEFORE]->owner, pair->code.unit[AFTER]->owner) != kinship)
            return false;
    }
    return !has_pair_in(unit, other);
}

/* Copies of one member, in several classes, that are gathered into one. */
static bool joins_equal_copies(const Unit *before, const Unit *after)
{
    for (uint32_t i = 0; i < MIN(after->pairs.count, TELLING_MOVES); i++) {
        const UnitPair *pair = after->pairs.items[i];
        if (!pair->moved || !name_equal(pair->code.unit[BEFORE]->name, before->name))
            return false;
    }
    return !has_pair_in(after, before->owner);
}

bool may_move(const Comparison *self, const Unit *before, const Unit *after)
{
    if (!classes_share_platform(before->owner, after->owner) ||
        have_nearer_twins(self, before->owner, after->owner))
        return false;
    if (!before->pairs.count && !after->pairs.count)
        return true;
    const Kinship kinship = move_kinship(self, before->owner, after->owner);
    if (!before->pairs.count)
        return kinship == KIN_UP ? all_moves_are(self, after, KIN_UP, before->owner)
                                 : joins_equal_copies(before, after);
    return !after->pairs.count && kinship == KIN_DOWN && all_moves_are(self, before, KIN_DOWN, after->owner);
}

static bool is_movable(const Unit *unit)
{
    return unit_is_callable(unit) && (unit_is_open(unit) || is_hollowed(unit)) && !unit->relocated;
}

static UnitList movable_units(Comparison *self, Side side)
{
    UnitList units = {0};
    FOR_EACH (class, self->classes[side])
        FOR_EACH (unit, (*class)->changed)
            if (is_movable(*unit))
                LIST_PUSH(self->arena, &units, *unit);
    return units;
}

typedef struct MoveRound {
    UnitList removed;
    Table by_label, by_name; /* the added methods */
    Table removed_by_name;
    UnitCrowd crowd; /* the added methods; made only where a name or a label is too common to look up */
    CallIndex calls;
} MoveRound;

static void add_rival(RivalList *rivals, Scorer *self, const MoveRound *round, Unit *before, Unit *after)
{
    enum {
        SAME_NAME_LEAD = 15
    };
    const MethodScore found = score_methods(self, &round->calls, before, after, 0);
    if (found.score >= CONVINCING)
        LIST_PUSH(self->arena, rivals,
                  (Rival){{before, after},
                          {before->id, after->id},
                          found.score + SAME_NAME_LEAD * found.same_name,
                          found.mapping});
}

static void add_best(RivalList *rivals, Scorer *self, const MoveRound *round, RivalList *list, uint32_t most)
{
    rivals_sort(list);
    for (uint32_t i = 0; i < MIN(list->count, most); i++)
        add_rival(rivals, self, round, list->items[i].of[BEFORE], list->items[i].of[AFTER]);
}

static bool has_crowded_name(const MoveRound *round, const Unit *before)
{
    return table_all(&round->by_name, unit_name_key(before)).count > CROWDED &&
           table_all(&round->removed_by_name, unit_name_key(before)).count > CROWDED;
}

/* Whether added methods have its labels, but so many have each that none leads anywhere. */
static bool has_only_common_labels(const MoveRound *round, Unit *before)
{
    bool common = false;
    const HashList labels = before->kind == MEMBER_METHOD ? unit_labels(before) : (HashList){0};
    FOR_EACH (label, labels) {
        const uint32_t holders = table_all(&round->by_label, *label).count;
        if (holders <= COMMON_LABEL)
            return false;
        common = true;
    }
    return common;
}

static UnitList likeliest(Scorer *self, Arena *arena, const MoveRound *round, Unit *before)
{
    return unit_crowd_search(&round->crowd, self->comparison, arena, self->aligner.budget, before, LIKELIEST);
}

static void add_namesakes(RivalList *rivals, Scorer *self, Arena *scratch, const MoveRound *round,
                          Unit *before)
{
    PointerList named = table_all(&round->by_name, unit_name_key(before));
    if (has_crowded_name(round, before)) {
        const UnitList likely = likeliest(self, scratch, round, before);
        named = (PointerList){0};
        FOR_EACH (unit, likely)
            if (unit_name_key(*unit) == unit_name_key(before))
                LIST_PUSH(scratch, &named, (void *)*unit);
    }
    RivalList list = {0};
    if (!budget_spend(self->aligner.budget, 8 * (uint64_t)named.count))
        return;
    uint32_t kin_count = 0;
    uint32_t copies = 0;
    FOR_EACH (each, named) {
        Unit *after = *each;
        if (after->owner == before->owner->partner)
            continue;
        const int labels = labels_likeness(unit_labels(before), unit_labels(after));
        const bool kin = move_kinship(self->comparison, before->owner, after->owner) != KIN_NONE;
        if (kin || (before->kind == MEMBER_METHOD && (labels >= 20 || !unit_labels(before).count)))
            LIST_PUSH(scratch, &list,
                      (Rival){{before, after}, {before->id, after->id}, labels + 100 * kin, NULL});
        kin_count += kin;
        copies += !kin && labels == 100;
    }
    /* A method may be pushed down to any number of classes. */
    add_best(rivals, self, round, &list, kin_count + MIN(copies, MOST_COPIES) + SHORTLIST);
}

static void add_lookalikes(RivalList *rivals, Scorer *self, Arena *scratch, const MoveRound *round,
                           Unit *before)
{
    Table seen = {0};
    UnitList sharing =
        has_only_common_labels(round, before) ? likeliest(self, scratch, round, before) : (UnitList){0};
    const HashList labels = unit_labels(before);
    FOR_EACH (label, labels) {
        const PointerList holders = table_all(&round->by_label, *label);
        if (holders.count > COMMON_LABEL || !budget_spend(self->aligner.budget, holders.count))
            continue;
        FOR_EACH (holder, holders) {
            if (table_first(&seen, pointer_key(*holder)))
                continue;
            table_add(&seen, scratch, pointer_key(*holder), *holder);
            LIST_PUSH(scratch, &sharing, (Unit *)*holder);
        }
    }
    RivalList list = {0};
    FOR_EACH (each, sharing) {
        Unit *after = *each;
        if (after->kind != MEMBER_METHOD || after->owner == before->owner->partner ||
            name_equal(before->name, after->name))
            continue;
        const int likeness = labels_likeness(labels, unit_labels(after));
        const int name = MAX(name_likeness(before->name, after->name),
                             name_likeness(before->name, after->owner->type->name));
        if (likeness + name / 4 >= 40)
            LIST_PUSH(scratch, &list,
                      (Rival){{before, after},
                              {before->id, after->id},
                              likeness + name / 4 +
                                  50 * (substitution_count(self->comparison, before->name, after->name) > 0),
                              NULL});
    }
    add_best(rivals, self, round, &list, SHORTLIST);
}

/* Where the old method's calls went to a rival that calls one of another name, that one is its helper. */
static void rank_helpers_behind(Scorer *self, RivalList rivals)
{
    FOR_EACH (outer, rivals) {
        const Unit *before = outer->of[BEFORE];
        Unit *heir = outer->of[AFTER];
        if (!substitution_count(self->comparison, before->name, heir->name) ||
            !budget_spend(self->aligner.budget, (uint64_t)rivals.count * unit_body(heir)->weight))
            continue;
        FOR_EACH (inner, rivals)
            if (!keeps_name(heir, inner->of[AFTER]) && unit_calls(heir, inner->of[AFTER]))
                inner->score = MIN(inner->score, outer->score - 1);
    }
}

static RivalList score_moves(Scorer *self, const void *context, uint32_t index)
{
    const MoveRound *round = context;
    Unit *before = round->removed.items[index];
    RivalList rivals = {0};
    Arena scratch = {0};
    add_namesakes(&rivals, self, &scratch, round, before);
    /* Without its class or its name, a stub has nothing to be known by. */
    if (before->kind == MEMBER_METHOD && !is_stub_body(unit_body(before)))
        add_lookalikes(&rivals, self, &scratch, round, before);
    arena_release(&scratch);
    rank_helpers_behind(self, rivals);
    return rivals;
}

/* A round of its own, so that the parsing is shared among the threads. */
static void prepare_labels(Scorer *self, void *context, uint32_t index)
{
    (void)self;
    Unit *unit = ((const UnitList *)context)->items[index];
    if (unit->kind == MEMBER_METHOD)
        unit_labels(unit);
}

typedef struct KeySearch {
    UnitList units;
    HashList *keys; /* by unit */
} KeySearch;

static void find_keys(TaskShare *share, void *context, uint32_t index)
{
    const KeySearch *search = context;
    search->keys[index] = unit_keys(share->scratch, search->units.items[index]);
}

static UnitCrowd shared_crowd(Comparison *self, UnitList added, UnitList removed)
{
    UnitCrowd crowd = unit_crowd_begin(added, removed, LIKELIEST);
    if (!crowd.crowded)
        return crowd;
    Arena scratch = {.meter = self->arena->meter};
    KeySearch search = {added, ARENA_ARRAY(&scratch, HashList, added.count)};
    share_tasks(self, self->arena, &scratch, added.count, find_keys, &search);
    for (uint32_t i = 0; i < added.count; i++)
        crowd_add(&crowd.index, self->arena, i, search.keys[i]);
    arena_release(&scratch);
    return crowd;
}

void pair_moved_methods(Comparison *self)
{
    const UnitList removed = movable_units(self, BEFORE);
    UnitList added = removed.count ? movable_units(self, AFTER) : (UnitList){0};
    if (!added.count)
        return;
    round_run(self, added.count, prepare_labels, &added);
    MoveRound round = {.removed = removed, .calls = index_calls(self)};
    FOR_EACH (unit, added) {
        table_add(&round.by_name, self->arena, unit_name_key(*unit), *unit);
        const HashList labels = (*unit)->kind == MEMBER_METHOD ? unit_labels(*unit) : (HashList){0};
        FOR_EACH (label, labels)
            table_add(&round.by_label, self->arena, *label, *unit);
    }
    FOR_EACH (unit, removed)
        table_add(&round.removed_by_name, self->arena, unit_name_key(*unit), *unit);
    FOR_EACH (unit, removed)
        if (!round.crowd.units.count &&
            (has_crowded_name(&round, *unit) || has_only_common_labels(&round, *unit)))
            round.crowd = shared_crowd(self, added, removed);
    RivalList rivals = round_rivals(self, removed.count, score_moves, &round);
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals)
        if (may_move(self, rival->of[BEFORE], rival->of[AFTER]))
            comparison_add(self, rival->of[BEFORE], rival->of[AFTER], rival->mapping);
    round_close(self);
}
