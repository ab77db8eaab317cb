#include "match/rounds/rounds.h"

#include "match/rounds/evidence.h"

Mapping *map_units(Scorer *self, Unit *before, Unit *after)
{
    Mapping *mapping = mapping_new(self->arena, unit_body(before), unit_body(after));
    budget_enter(self->aligner.budget, after->owner->type->file->path);
    mapping_fill(mapping, &self->aligner);
    return mapping;
}

static bool needs_mapping(const UnitPair *pair)
{
    return !pair->unchanged && !pair->code.unit[BEFORE]->host;
}

/* Nearly all have only one. */
static void add_to_unit(Arena *arena, Unit *unit, UnitPair *pair)
{
    if (!unit->pairs.capacity)
        unit->pairs = (UnitPairList){arena_reserve(arena, sizeof(UnitPair *)), 0, 1};
    LIST_PUSH(arena, &unit->pairs, pair);
}

UnitPair *comparison_add(Comparison *self, Unit *before, Unit *after, Mapping *mapping)
{
    UnitPair *pair = ARENA_NEW(self->arena, UnitPair);
    pair->unchanged = !before->host && before->member->hash == after->member->hash;
    pair->moved = before->owner->partner != after->owner;
    pair->code.unit[BEFORE] = before;
    pair->code.unit[AFTER] = after;
    pair->code.mapping = needs_mapping(pair) ? mapping : NULL;
    self->evidence.outdated |= needs_mapping(pair);
    add_to_unit(self->arena, before, pair);
    add_to_unit(self->arena, after, pair);
    LIST_PUSH(self->arena, &self->pairs, pair);
    if (pair->moved || !pair->unchanged)
        LIST_PUSH(self->arena, &self->changed_pairs, pair);
    return pair;
}

static void remove_from(UnitPairList *list, const UnitPair *pair)
{
    uint32_t kept = 0;
    FOR_EACH (each, *list)
        if (*each != pair)
            list->items[kept++] = *each;
    list->count = kept;
}

void comparison_remove(Comparison *self, const UnitPair *pair)
{
    remove_from(&self->pairs, pair);
    remove_from(&self->changed_pairs, pair);
    self->evidence.outdated = true;
    for (Side side = BEFORE; side <= AFTER; side++) {
        Unit *unit = pair->code.unit[side];
        remove_from(&unit->pairs, pair);
        if (pair->unchanged)
            unit->owner->changed = unit->owner->units;
    }
}

UnitPairList mapped_pairs(Comparison *self)
{
    UnitPairList mapped = {0};
    FOR_EACH (pair, self->changed_pairs)
        if ((*pair)->code.mapping)
            LIST_PUSH(self->arena, &mapped, *pair);
    return mapped;
}

typedef struct MappingRound {
    UnitPairList pairs;
    Mapping **mappings;
    struct NameChanges **name_changes;
} MappingRound;

static void map_pair(Scorer *scorer, void *context, uint32_t index)
{
    const MappingRound *round = context;
    const CodePair *code = &round->pairs.items[index]->code;
    budget_enter(scorer->aligner.budget, code->unit[AFTER]->owner->type->file->path);
    Mapping *mapping = code->mapping ? mapping_copy(scorer->arena, code->mapping)
                                     : map_units(scorer, code->unit[BEFORE], code->unit[AFTER]);
    mapping_link(mapping, &scorer->aligner);
    round->mappings[index] = mapping;
    round->name_changes[index] = find_name_changes(scorer->arena, code, mapping, true);
}

void round_close(Comparison *self)
{
    if (!self->evidence.outdated)
        return;
    MappingRound round = {0};
    bool renames = false;
    FOR_EACH (each, self->changed_pairs) {
        const CodePair *code = &(*each)->code;
        if (!needs_mapping(*each) || (code->mapping && code->mapping->linked))
            continue;
        LIST_PUSH(self->arena, &round.pairs, *each);
        renames |= !name_equal(code->unit[BEFORE]->name, code->unit[AFTER]->name);
    }
    /* A renamed method's calls of itself, and of those renamed with it, are the same calls. */
    if (renames)
        evidence_gather(self);
    round.mappings = ARENA_ARRAY(self->arena, Mapping *, round.pairs.count);
    round.name_changes = ARENA_ARRAY(self->arena, struct NameChanges *, round.pairs.count);
    round_run(self, round.pairs.count, map_pair, &round);
    for (uint32_t i = 0; i < round.pairs.count; i++) {
        round.pairs.items[i]->code.mapping = round.mappings[i];
        round.pairs.items[i]->code.name_changes = round.name_changes[i];
    }
    evidence_gather(self);
}

static int compare_rivals(const void *left, const void *right)
{
    const Rival *a = left;
    const Rival *b = right;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    return a->id[BEFORE] != b->id[BEFORE] ? ORDER(a->id[BEFORE], b->id[BEFORE])
                                          : ORDER(a->id[AFTER], b->id[AFTER]);
}

void rivals_sort(RivalList *self)
{
    LIST_SORT(self, compare_rivals);
}

void rivals_insert(RivalList *self, Arena *arena, Rival rival)
{
    LIST_PUSH(arena, self, rival);
    Rival *place = &self->items[self->count - 1];
    for (; place > self->items && compare_rivals(&rival, place - 1) < 0; place--)
        *place = place[-1];
    *place = rival;
}
