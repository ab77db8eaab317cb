#include "match/pairs/unit_crowd.h"

#include "match/pairs/ngrams.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    FEW_SEEKERS = 4, /* for whom an index costs more than it saves */
    MOST_SUCCESSORS = 16,
};

void add_name_keys(HashList *keys, Arena *arena, Name name)
{
    LIST_PUSH(arena, keys, name.hash);
    for (uint32_t i = 0; i < word_count(name); i++)
        LIST_PUSH(arena, keys, word_hash(name, i));
}

void add_successor_keys(HashList *keys, Arena *arena, const Comparison *comparison, Name name)
{
    const PointerList successors = table_all(&comparison->evidence.successors, name.hash);
    for (uint32_t i = 0; i < MIN(successors.count, MOST_SUCCESSORS); i++)
        LIST_PUSH(arena, keys, *(const uint64_t *)successors.items[i]);
}

HashList unit_keys(Arena *arena, Unit *unit)
{
    const Declaration *syntax = unit_syntax(unit);
    HashList keys = node_labels(arena, syntax->node);
    add_name_keys(&keys, arena, unit->name);
    if (!syntax->body && !unit->host)
        FOR_EACH (ngram, unit_ngrams(unit)->comments)
            LIST_PUSH(arena, &keys, *ngram);
    /* A class's header names its supertypes, so kin share a key. */
    const Type *owner = unit->owner->type;
    const HashList header = node_labels(arena, member_syntax(&owner->header)->node);
    FOR_EACH (label, header)
        LIST_PUSH(arena, &keys, *label);
    add_name_keys(&keys, arena, owner->name);
    return keys;
}

UnitCrowd unit_crowd_begin(UnitList units, UnitList seekers, uint32_t few)
{
    UnitCrowd self = {.units = units, .crowded = units.count > few && seekers.count > FEW_SEEKERS};
    if (!self.crowded)
        return self;
    self.first_seeker = seekers.items[0]->id;
    self.last_seeker = seekers.items[seekers.count - 1]->id;
    return self;
}

UnitCrowd unit_crowd(Arena *arena, UnitList units, UnitList seekers, uint32_t few)
{
    UnitCrowd self = unit_crowd_begin(units, seekers, few);
    for (uint32_t i = 0; self.crowded && i < units.count; i++) {
        Arena scratch = {0};
        crowd_add(&self.index, arena, i, unit_keys(&scratch, units.items[i]));
        arena_release(&scratch);
    }
    return self;
}

UnitList unit_crowd_search(const UnitCrowd *self, const Comparison *comparison, Arena *arena, Budget *budget,
                           Unit *seeker, uint32_t most)
{
    if (!self->crowded)
        return self->units;
    Arena scratch = {0};
    HashList keys = unit_keys(&scratch, seeker);
    if (seeker->side == BEFORE)
        add_successor_keys(&keys, &scratch, comparison, seeker->name);
    const uint64_t offset = CLAMP(seeker->id, self->first_seeker, self->last_seeker) - self->first_seeker;
    const uint64_t place = offset * (self->units.count - 1) / MAX(1, self->last_seeker - self->first_seeker);
    const IndexList best = crowd_search(&self->index, &scratch, budget, keys, (uint32_t)place, most);
    UnitList found = {0};
    FOR_EACH (index, best)
        LIST_PUSH(arena, &found, self->units.items[*index]);
    arena_release(&scratch);
    return found;
}
