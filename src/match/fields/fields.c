/* Pairs removed fields with added ones, in the same class or another, by their declarations and by the
 * uses of one that became uses of the other. */
#include "match/fields/fields.h"
#include "match/fields/field_likeness.h"
#include "match/methods/methods.h"
#include "match/pairs/unit_crowd.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    NEARBY = 32,   /* members on either side of a removed field's place, among which its heir is sought */
    LIKELIEST = 4, /* sought as well, in a class too long for that */
    MOST_EQUAL_VALUES = 4,
    MOST_CLASSES = 8,
    CLEAR_MARGIN = 5, /* by which a rename must pass the bar to rule out a merge or a split */
    HOME_BONUS = 5,   /* for a rename, against a move */
    COPY_MARGIN = 15, /* by which a field's second destination must pass the bar */
};

typedef struct FieldSearch {
    Comparison *comparison;
    FieldUses *uses;
    Table by_value;       /* the added fields, by their initializers */
    const UnitList *open; /* by side */
    UnitCrowd crowd;      /* the added fields; made on first use */
    Table tried;
    RivalList candidates;
} FieldSearch;

static void try_pair(FieldSearch *self, Unit *before, Unit *after)
{
    Comparison *comparison = self->comparison;
    if (!is_open_field(after) || before->kind != after->kind ||
        !classes_share_platform(before->owner, after->owner) ||
        table_first(&self->tried, fields_key(before, after)) || !budget_spend(&comparison->budget, 8))
        return;
    table_add(&self->tried, comparison->arena, fields_key(before, after), after);
    list_field_users(comparison, self->uses, before);
    list_field_users(comparison, self->uses, after);
    if (keeps_stem(comparison, before, after))
        table_add(&self->uses->rewordings, comparison->arena, rewording_key(before->name, after->name),
                  after);
    LIST_PUSH(comparison->arena, &self->candidates,
              (Rival){.of = {before, after}, .id = {before->id, after->id}});
}

static uint64_t value_key(Unit *field)
{
    const Node *value = unit_syntax(field)->body;
    return value ? value->hash : 0;
}

static void try_member(FieldSearch *self, Unit *before, const Class *class, Unit *after)
{
    if (class->partner == before->owner ||
        (is_open_field(after) && name_likeness(before->name, after->name) >= 50))
        try_pair(self, before, after);
}

static void try_nearby(FieldSearch *self, Unit *before, const Class *class)
{
    const bool stays = class->partner == before->owner;
    const uint32_t first = stays && before->position > NEARBY ? before->position - NEARBY : 0;
    for (uint32_t i = first; i < MIN(class->units.count, first + 2 * NEARBY); i++)
        try_member(self, before, class, class->units.items[i]);
    if (!first && class->units.count <= 2 * NEARBY)
        return;
    Comparison *comparison = self->comparison;
    if (!self->crowd.units.count)
        self->crowd = unit_crowd(comparison->arena, self->open[AFTER], self->open[BEFORE], LIKELIEST);
    const UnitList likely = unit_crowd_search(&self->crowd, comparison, comparison->arena,
                                              &comparison->budget, before, LIKELIEST);
    FOR_EACH (after, likely)
        if ((*after)->owner == class)
            try_member(self, before, class, *after);
}

/* The classes that a class gave methods to, and its supertypes. */
static ClassList heir_classes(Comparison *self, const Class *from)
{
    ClassList heirs = {0};
    const ClassList supertypes =
        from->partner ? class_supertypes(self->arena, self, from->partner) : (ClassList){0};
    FOR_EACH (supertype, supertypes)
        LIST_PUSH(self->arena, &heirs, *supertype);
    FOR_EACH (unit, from->changed) {
        Class *to = unit_partner(*unit) ? unit_partner(*unit)->owner : from->partner;
        for (uint32_t i = 0; i < heirs.count; i++)
            to = heirs.items[i] == to ? from->partner : to;
        if (to != from->partner && heirs.count < MOST_CLASSES)
            LIST_PUSH(self->arena, &heirs, to);
    }
    return heirs;
}

static void try_candidates(FieldSearch *self, Unit *before, ClassList heirs)
{
    FOR_EACH (heir, self->uses->of[BEFORE][before->id].heirs)
        try_pair(self, before, *heir);
    /* A field may be pushed down to any number of classes. Only many on both sides are too many. */
    PointerList named = table_all(&self->uses->open[AFTER], before->name.hash);
    if (table_all(&self->uses->open[BEFORE], before->name.hash).count > MOST_NAMESAKES)
        named = units_around(self->comparison, named, before, MOST_NAMESAKES);
    FOR_EACH (after, named)
        try_pair(self, before, *after);
    const PointerList equal =
        value_key(before) ? table_all(&self->by_value, value_key(before)) : (PointerList){0};
    for (uint32_t i = 0; i < equal.count && equal.count <= MOST_EQUAL_VALUES; i++)
        try_pair(self, before, equal.items[i]);
    if (before->owner->partner)
        try_nearby(self, before, before->owner->partner);
    FOR_EACH (class, heirs)
        try_nearby(self, before, *class);
}

static RivalList score_candidate(Scorer *self, const void *context, uint32_t index)
{
    const FieldSearch *search = context;
    Rival rival = search->candidates.items[index];
    Unit *before = rival.of[BEFORE];
    Unit *after = rival.of[AFTER];
    const int score = field_score(self, search->uses, before, after);
    rival.score = score + HOME_BONUS * (before->owner->partner == after->owner);
    RivalList found = {0};
    if (score >= CONVINCING)
        LIST_PUSH(self->arena, &found, rival);
    return found;
}

static RivalList find_rivals(Comparison *self, FieldUses *uses, const UnitList open[2])
{
    FieldSearch search = {.comparison = self, .uses = uses, .open = open};
    FOR_EACH (field, open[AFTER])
        table_add(&search.by_value, self->arena, value_key(*field), *field);
    const Class *class = NULL;
    ClassList heirs = {0};
    for (uint32_t i = 0; open[AFTER].count && i < open[BEFORE].count; i++) {
        Unit *field = open[BEFORE].items[i];
        heirs = field->owner == class ? heirs : heir_classes(self, field->owner);
        class = field->owner;
        try_candidates(&search, field, heirs);
    }
    RivalList rivals = round_rivals(self, search.candidates.count, score_candidate, &search);
    rivals_sort(&rivals);
    return rivals;
}

static UnitList open_fields(Comparison *self, Side side)
{
    UnitList fields = {0};
    FOR_EACH (class, self->classes[side])
        FOR_EACH (unit, (*class)->changed)
            if (is_open_field(*unit))
                LIST_PUSH(self->arena, &fields, *unit);
    return fields;
}

static Binding binding_of(Unit *field)
{
    return (Binding){unit_syntax(field)->field, field};
}

static int compare_bindings(const void *a, const void *b)
{
    return ORDER(((const Binding *)a)->unit->id, ((const Binding *)b)->unit->id);
}

static bool is_clear_rename(Comparison *self, const FieldUses *uses, Unit *before, Unit *after)
{
    list_field_users(self, uses, before);
    list_field_users(self, uses, after);
    return field_score(round_scorer(self), uses, before, after) >= CONVINCING + CLEAR_MARGIN;
}

static bool have_one_type(const Comparison *self, Unit *before, Unit *after)
{
    return types_agree(self, unit_syntax(before)->type, unit_syntax(after)->type);
}

/* A merge or a split: wherever several fields of a class were used, one field of another type is. */
static void group_fields(Comparison *self, const FieldUses *uses, Unit *one)
{
    VariableGroup group = {.side = one->side};
    FOR_EACH (each, uses->of[one->side][one->id].opposite) {
        Unit *part = *each;
        const uint32_t together = table_all(&uses->opposite[one->side], fields_key(one, part)).count;
        if (part->owner != one->owner->partner || part->kind != MEMBER_FIELD || part->relocated ||
            together < uses->of[part->side][part->id].statements || !unit_syntax(part)->field)
            continue;
        Unit *before = part->side == BEFORE ? part : one;
        Unit *after = part->side == BEFORE ? one : part;
        const bool one_for_one = table_first(&uses->opposite[part->side], fields_key(one, part)) != NULL;
        if (have_one_type(self, before, after) || (one_for_one && is_clear_rename(self, uses, before, after)))
            return;
        LIST_PUSH(self->arena, &group.many, binding_of(part));
    }
    if (group.many.count < 2 || !unit_syntax(one)->field)
        return;
    group.one = binding_of(one);
    LIST_SORT(&group.many, compare_bindings);
    LIST_PUSH(self->arena, &self->field_groups, group);
    one->relocated = true;
    FOR_EACH (part, group.many)
        part->unit->relocated = true;
}

/* All the uses of a removed field went to one that another class already had. */
static void find_replacement(Comparison *self, const FieldUses *uses, Unit *before)
{
    const FieldUse *use = &uses->of[BEFORE][before->id];
    Unit *heir = use->heirs.count == 1 ? use->heirs.items[0] : NULL;
    if (heir && heir->pairs.count && !heir->pairs.items[0]->moved &&
        class_inherits(self, before->owner->partner, heir->owner) && !name_equal(heir->name, before->name) &&
        2 * table_all(&uses->replaced, fields_key(before, heir)).count > use->links &&
        have_one_type(self, before, heir))
        LIST_PUSH(self->arena, &self->replaced_fields,
                  (VariablePair){.binding = {binding_of(before), binding_of(heir)}});
}

/* Whether most uses of a lone field are those that `substitutions` counts. */
static bool is_mostly(const FieldUses *uses, const Unit *lone, uint32_t substitutions)
{
    return 2 * substitutions > uses->of[lone->side][lone->id].links;
}

/* `first` took the name of a field, whose own uses went to a new one: `a` became `b`, and `b` became `c`. */
static void hand_name_on(Comparison *self, const FieldUses *uses, Unit *first)
{
    const UnitList heirs = uses->of[BEFORE][first->id].heirs;
    FOR_EACH (each, heirs) {
        Unit *heir = *each, *namesake = unit_partner(heir);
        if (!namesake || heir->owner != first->owner->partner || !name_equal(namesake->name, heir->name) ||
            heir->pairs.items[0]->relocations.count ||
            !is_mostly(uses, first, substitution_count(self, first->name, heir->name)) ||
            !have_one_type(self, first, heir))
            continue;
        const PointerList successors = table_all(&self->evidence.successors, heir->name.hash);
        FOR_EACH (name, successors) {
            const PointerList named = members_named(self, heir->owner, *(const uint64_t *)*name);
            Unit *last = named.count ? named.items[0] : NULL;
            if (!budget_spend(&self->budget, 1) || !last || !is_open_field(last) || last->relocated ||
                !is_mostly(uses, last, substitution_count(self, heir->name, last->name)) ||
                !have_one_type(self, namesake, last))
                continue;
            comparison_remove(self, heir->pairs.items[0]);
            comparison_add(self, first, heir, NULL);
            comparison_add(self, namesake, last, NULL);
            return;
        }
    }
}

static bool may_pair(const Comparison *self, const Rival *rival)
{
    const Unit *before = rival->of[BEFORE];
    const Unit *after = rival->of[AFTER];
    if (before->owner->partner == after->owner)
        return !before->pairs.count && !after->pairs.count && !before->relocated && !after->relocated;
    const Unit *first = unit_partner(before);
    const bool copy = first && before->pairs.items[0]->moved && !after->pairs.count &&
                      name_equal(first->name, before->name) && name_equal(after->name, before->name);
    return (copy && rival->score >= CONVINCING + COPY_MARGIN) || may_move(self, before, after);
}

void pair_fields(Comparison *self)
{
    const UnitList open[2] = {open_fields(self, BEFORE), open_fields(self, AFTER)};
    if (!open[BEFORE].count)
        return;
    FieldUses uses = field_uses(self);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (field, open[side])
            if ((*field)->kind == MEMBER_FIELD && !(*field)->relocated)
                group_fields(self, &uses, *field);

    FOR_EACH (field, open[BEFORE])
        if (!(*field)->relocated)
            hand_name_on(self, &uses, *field);

    const RivalList rivals = find_rivals(self, &uses, open);
    FOR_EACH (rival, rivals)
        if (may_pair(self, rival))
            comparison_add(self, rival->of[BEFORE], rival->of[AFTER], NULL);
    round_close(self);
    FOR_EACH (field, open[BEFORE])
        if (!(*field)->pairs.count)
            find_replacement(self, &uses, *field);
}
