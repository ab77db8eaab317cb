/* Pairs methods that left one class with methods that appeared in another. An index of names and
 * literals shortlists, so the cost does not grow with the product of the two. */
#include "match/methods/likeness.h"
#include "match/methods/methods.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    COMMON_LABEL = 48, /* a label in more added methods than this is not looked up */
    SHORTLIST = 4,
    MOST_NAMESAKES = 24,
};

int classes_related(Scorer *self, const Class *from, const Class *to)
{
    static const int answers[] = {0, 1, 2};
    const uint64_t key = rename_key(from->id, to->id);
    const int *known = table_first(self->round_memo, key);
    if (known)
        return *known;
    const bool nested = class_encloses(from->partner, to) || class_encloses(to->partner, from) ||
                        class_encloses(to, from->partner) || class_encloses(from, to->partner);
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

static bool all_moves_are(const Comparison *self, const Unit *unit, Kinship kinship, const Class *other)
{
    FOR_EACH (each, unit->pairs) {
        Unit *const *units = (*each)->code.unit;
        if (each == unit->pairs.items && is_hollowed(unit))
            continue;
        if (!(*each)->moved || units[other->side]->owner == other ||
            move_kinship(self, units[BEFORE]->owner, units[AFTER]->owner) != kinship)
            return false;
    }
    return true;
}

/* Copies of one member, in several classes, that are gathered into one. */
static bool joins_equal_copies(const Unit *before, const Unit *after)
{
    FOR_EACH (each, after->pairs) {
        Unit *earlier = (*each)->code.unit[BEFORE];
        if (!(*each)->moved || earlier->owner == before->owner || !name_equal(earlier->name, before->name))
            return false;
    }
    return true;
}

bool may_move(const Comparison *self, const Unit *before, const Unit *after)
{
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
        FOR_EACH (unit, (*class)->units)
            if (is_movable(*unit))
                LIST_PUSH(self->arena, &units, *unit);
    return units;
}

typedef struct MoveRound {
    UnitList removed;
    Table by_label, by_name; /* the added methods */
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

static uint64_t name_key(const Unit *unit)
{
    return unit->kind == MEMBER_CONSTRUCTOR ? 0 : unit->name.hash;
}

static void add_best(RivalList *rivals, Scorer *self, const MoveRound *round, RivalList *list, uint32_t most)
{
    rivals_sort(list);
    for (uint32_t i = 0; i < MIN(list->count, most); i++)
        add_rival(rivals, self, round, list->items[i].of[BEFORE], list->items[i].of[AFTER]);
}

static void add_namesakes(RivalList *rivals, Scorer *self, const MoveRound *round, Unit *before)
{
    const PointerList named = table_all(&round->by_name, name_key(before));
    RivalList list = {0};
    if (!budget_spend(self->aligner.budget, 8 * (uint64_t)named.count))
        return;
    FOR_EACH (each, named) {
        Unit *after = *each;
        if (after->owner == before->owner->partner)
            continue;
        const int labels = labels_likeness(unit_labels(before), unit_labels(after));
        const bool kin = move_kinship(self->comparison, before->owner, after->owner) != KIN_NONE;
        if (kin || (before->kind == MEMBER_METHOD && (labels >= 20 || !unit_labels(before).count)))
            LIST_PUSH(self->arena, &list,
                      (Rival){{before, after}, {before->id, after->id}, labels + 100 * kin, NULL});
    }
    rivals_sort(&list);
    uint32_t kin_count = 0;
    FOR_EACH (rival, list)
        kin_count += rival->score >= 100;
    add_best(rivals, self, round, &list, MIN(MOST_NAMESAKES, kin_count + SHORTLIST));
}

static void add_lookalikes(RivalList *rivals, Scorer *self, const MoveRound *round, Unit *before)
{
    Arena scratch = {0};
    Table seen = {0};
    UnitList sharing = {0};
    const HashList labels = unit_labels(before);
    FOR_EACH (label, labels) {
        const PointerList holders = table_all(&round->by_label, *label);
        if (holders.count > COMMON_LABEL || !budget_spend(self->aligner.budget, holders.count))
            continue;
        FOR_EACH (holder, holders) {
            if (table_first(&seen, pointer_key(*holder)))
                continue;
            table_add(&seen, &scratch, pointer_key(*holder), *holder);
            LIST_PUSH(&scratch, &sharing, (Unit *)*holder);
        }
    }
    RivalList list = {0};
    FOR_EACH (each, sharing) {
        Unit *after = *each;
        if (after->owner == before->owner->partner || name_equal(before->name, after->name))
            continue;
        const int likeness = labels_likeness(labels, unit_labels(after));
        const int name = MAX(name_likeness(before->name, after->name),
                             name_likeness(before->name, after->owner->type->name));
        if (likeness + name / 4 >= 40)
            LIST_PUSH(self->arena, &list,
                      (Rival){{before, after},
                              {before->id, after->id},
                              likeness + name / 4 +
                                  50 * (substitution_count(self->comparison, before->name, after->name) > 0),
                              NULL});
    }
    arena_release(&scratch);
    add_best(rivals, self, round, &list, SHORTLIST);
}

static RivalList score_moves(Scorer *self, const void *context, uint32_t index)
{
    const MoveRound *round = context;
    Unit *before = round->removed.items[index];
    RivalList rivals = {0};
    add_namesakes(&rivals, self, round, before);
    if (before->kind == MEMBER_METHOD)
        add_lookalikes(&rivals, self, round, before);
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

/* Once a method has an origin, an unrelated class adds another only with the same code. */
static bool is_loose_copy(const Comparison *self, const Rival *rival)
{
    enum {
        COPY_LIKENESS = 88
    };
    const Unit *before = rival->of[BEFORE];
    const Unit *after = rival->of[AFTER];
    return after->pairs.count && rival->mapping &&
           move_kinship(self, before->owner, after->owner) == KIN_NONE &&
           mapping_coverage(rival->mapping).likeness < COPY_LIKENESS;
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
        table_add(&round.by_name, self->arena, name_key(*unit), *unit);
        const HashList labels = (*unit)->kind == MEMBER_METHOD ? unit_labels(*unit) : (HashList){0};
        FOR_EACH (label, labels)
            table_add(&round.by_label, self->arena, *label, *unit);
    }
    RivalList rivals = round_rivals(self, removed.count, score_moves, &round);
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals)
        if (may_move(self, rival->of[BEFORE], rival->of[AFTER]) && !is_loose_copy(self, rival))
            comparison_add(self, rival->of[BEFORE], rival->of[AFTER], rival->mapping);
    round_close(self);
}
