/* Pairs the members that two versions of a class share: by their bytes, then by their signatures. */
#include "match/methods/methods.h"

#include <glib.h>

typedef uint64_t UnitKey(Unit *unit);

static uint64_t bytes_key(Unit *unit)
{
    return hash_combine(unit->kind, unit->member->hash);
}

static uint64_t tokens_key(Unit *unit)
{
    return unit->kind == MEMBER_INITIALIZER ? unit_syntax(unit)->node->hash : 0;
}

/* A module's runs of statements all have one name, and others may have come before them. */
static uint64_t first_line_key(Unit *unit)
{
    const char *text = unit->member->owner->file->text + unit->member->offset;
    return unit->kind == MEMBER_INITIALIZER && unit->owner->type->kind == TYPE_MODULE
               ? hash_bytes(text, MIN(strcspn(text, "\n"), unit->member->end - unit->member->offset))
               : 0;
}

/* A class has at most one. */
static uint64_t primary_constructor_key(Unit *unit)
{
    return unit->kind == MEMBER_CONSTRUCTOR && (unit_syntax(unit)->traits & TRAIT_IN_HEADER);
}

/* Of the values under the key, the first that is free. The taken ones come first, as each call takes one. */
static void *first_free(const Table *waiting, uint64_t key, bool (*is_free)(const void *value))
{
    const PointerList equal = table_all(waiting, key);
    uint32_t low = 0;
    for (uint32_t high = equal.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (is_free(equal.items[middle]))
            high = middle;
        else
            low = middle + 1;
    }
    return low < equal.count ? equal.items[low] : NULL;
}

static bool is_unpaired(const void *unit)
{
    return !((const Unit *)unit)->pairs.count;
}

static bool holds_unit(const void *place)
{
    return *(Unit *const *)place;
}

static void pair_by_bytes(Comparison *self, Class *before)
{
    /* The members before the first change need no search. */
    const UnitList old = before->units, new = before->partner->units;
    uint32_t same = 0;
    for (; same < MIN(old.count, new.count) && is_unpaired(old.items[same]) && is_unpaired(new.items[same]) &&
           bytes_key(old.items[same]) == bytes_key(new.items[same]);
         same++)
        comparison_add(self, old.items[same], new.items[same], NULL);
    Arena scratch = {0};
    Table waiting = {0};
    table_reserve(&waiting, &scratch, new.count - same);
    for (uint32_t i = same; i < new.count; i++)
        if (is_unpaired(new.items[i]))
            table_add(&waiting, &scratch, bytes_key(new.items[i]), new.items[i]);
    before->changed = before->partner->changed = (UnitList){0};
    for (uint32_t i = same; i < old.count; i++) {
        Unit *unit = old.items[i];
        Unit *equal = is_unpaired(unit) ? first_free(&waiting, bytes_key(unit), is_unpaired) : NULL;
        if (equal)
            comparison_add(self, unit, equal, NULL);
        else
            LIST_PUSH(self->arena, &before->changed, unit);
    }
    for (uint32_t i = same; i < new.count; i++)
        if (is_unpaired(new.items[i]))
            LIST_PUSH(self->arena, &before->partner->changed, new.items[i]);
    arena_release(&scratch);
}

/* Only a member that shares its name with an unpaired one is worth parsing. */
static UnitList with_open_namesakes(Arena *arena, const Class *class)
{
    Table names = {0};
    FOR_EACH (unit, class->partner->changed)
        if (!(*unit)->pairs.count)
            table_add(&names, arena, unit_name_key(*unit), *unit);
    UnitList units = {0};
    FOR_EACH (unit, class->changed)
        if (!(*unit)->pairs.count && table_first(&names, unit_name_key(*unit)))
            LIST_PUSH(arena, &units, *unit);
    return units;
}

/* Each unit that it pairs becomes NULL in its list. */
static void match_by_key(RivalList *out, Arena *arena, const UnitList units[2], UnitKey *key_of)
{
    Table waiting = {0};
    FOR_EACH (unit, units[AFTER]) {
        const uint64_t key = *unit ? key_of(*unit) : 0;
        if (key)
            table_add(&waiting, arena, key, (const void *)unit);
    }
    FOR_EACH (unit, units[BEFORE]) {
        Unit **other = *unit && waiting.used ? first_free(&waiting, key_of(*unit), holds_unit) : NULL;
        if (!other)
            continue;
        LIST_PUSH(arena, out, (Rival){.of = {*unit, *other}});
        *unit = *other = NULL;
    }
}

static RivalList match_signatures(Scorer *self, const void *context, uint32_t index)
{
    const Class *before = ((const ClassList *)context)->items[index];
    Arena scratch = {0};
    const UnitList units[2] = {with_open_namesakes(&scratch, before),
                               with_open_namesakes(&scratch, before->partner)};
    RivalList matches = {0};
    match_by_key(&matches, self->arena, units, tokens_key);
    match_by_key(&matches, self->arena, units, first_line_key);
    match_by_key(&matches, self->arena, units, primary_constructor_key);
    match_by_key(&matches, self->arena, units, signature_hash);
    arena_release(&scratch);
    return matches;
}

void pair_members_by_signature(Comparison *self, ClassList classes)
{
    ClassList paired = {0};
    FOR_EACH (class, classes) {
        if (!(*class)->partner)
            continue;
        pair_by_bytes(self, *class);
        if ((*class)->changed.count && (*class)->partner->changed.count)
            LIST_PUSH(self->arena, &paired, *class);
    }
    const RivalList matches = round_rivals(self, paired.count, match_signatures, &paired);
    FOR_EACH (match, matches)
        comparison_add(self, match->of[BEFORE], match->of[AFTER], NULL);
    round_close(self);
}

static uint64_t callable_name_key(Unit *unit)
{
    return unit_is_callable(unit) && unit_is_open(unit) ? unit->name.hash : 0;
}

/* In a dynamic language, members of one name are the parts of a property. */
static UnitList without_overloads(Comparison *self, const Class *class)
{
    UnitList units = with_open_namesakes(self->arena, class);
    FOR_EACH (unit, units)
        if (!class->type->file->language->is_dynamic &&
            members_named(self, class, (*unit)->name.hash).count > 1)
            *unit = NULL;
    return units;
}

void pair_sole_namesakes(Comparison *self)
{
    RivalList matches = {0};
    FOR_EACH (each, self->classes[BEFORE]) {
        const Class *class = *each;
        if (class->partner && !class->type->file->language->relies_on_overloads)
            match_by_key(
                &matches, self->arena,
                (UnitList[]){without_overloads(self, class), without_overloads(self, class->partner)},
                callable_name_key);
    }
    FOR_EACH (match, matches)
        comparison_add(self, match->of[BEFORE], match->of[AFTER], NULL);
    round_close(self);
}
