#include "match/classes/class_shortlist.h"

#include "match/classes/class_likeness.h"
#include "match/pairs/unit_crowd.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    SHORTLIST = 8,
    CROWDED = 256, /* added classes; beyond this, the shortlist is drawn from the likeliest */
    LIKELIEST = 48,
};

static Name path_of(const Class *class)
{
    return name_of(class->type->file->path);
}

static HashList keys_of(Arena *arena, const Class *class)
{
    HashList keys = {0};
    add_name_keys(&keys, arena, class->type->name);
    add_name_keys(&keys, arena, path_of(class));
    LIST_PUSH(arena, &keys, class->type->qualified.hash);
    const Class *outer = class->outer && class->side == BEFORE ? class->outer->partner : class->outer;
    if (outer)
        LIST_PUSH(arena, &keys, outer->type->qualified.hash);
    FOR_EACH (unit, class->units) {
        LIST_PUSH(arena, &keys, (*unit)->name.hash);
        LIST_PUSH(arena, &keys, (*unit)->member->hash);
    }
    return keys;
}

ClassHints class_hints(Comparison *self, ClassList removed, ClassList added)
{
    const uint32_t count = self->classes[AFTER].count;
    ClassHints hints = {.removed = removed,
                        .added = added,
                        .words = ARENA_ARRAY(self->arena, uint64_t, count),
                        .places = ARENA_ARRAY(self->arena, uint64_t, count)};
    Arena scratch = {0};
    for (uint32_t i = 0; i < added.count; i++) {
        const Class *class = added.items[i];
        hints.words[class->id] = words_of(class->type->name);
        hints.places[class->id] = words_of(path_of(class));
        FOR_EACH (unit, class->units)
            if (table_all(&self->units_by_name[AFTER], (*unit)->name.hash).count > COMMON_NAME)
                table_add(&hints.by_bytes, self->arena, (*unit)->member->hash, *unit);
        if (added.count > CROWDED)
            crowd_add(&hints.crowd, self->arena, i, keys_of(&scratch, class));
    }
    arena_release(&scratch);
    return hints;
}

static ClassList candidates_for(Scorer *self, const ClassHints *hints, uint32_t index)
{
    if (hints->added.count <= CROWDED)
        return hints->added;
    const Class *before = hints->removed.items[index];
    Arena scratch = {0};
    HashList keys = keys_of(&scratch, before);
    add_successor_keys(&keys, &scratch, self->comparison, before->type->name);
    const uint32_t place = (uint32_t)((uint64_t)index * hints->added.count / hints->removed.count);
    const IndexList best =
        crowd_search(&hints->crowd, &scratch, self->aligner.budget, keys, place, LIKELIEST);
    ClassList found = {0};
    FOR_EACH (each, best)
        LIST_PUSH(self->arena, &found, hints->added.items[*each]);
    arena_release(&scratch);
    return found;
}

/* `shared` gets, by id, each added class's points for members of the same name. A common name counts only
 * with the same bytes. Returns how many members have one. */
static uint32_t count_shared_members(int *shared, const ClassHints *hints, const Comparison *self,
                                     const Class *before)
{
    uint32_t common = 0;
    FOR_EACH (unit, before->units) {
        PointerList named = table_all(&self->units_by_name[AFTER], (*unit)->name.hash);
        if (named.count > COMMON_NAME) {
            common++;
            named = table_all(&hints->by_bytes, (*unit)->member->hash);
        }
        for (uint32_t i = 0; i < named.count && named.count <= COMMON_NAME; i++) {
            const Unit *other = named.items[i];
            if (hints->words[other->owner->id])
                shared[other->owner->id] += other->member->hash == (*unit)->member->hash ? 100 : 50;
        }
    }
    return common;
}

/* Keeps the best few, best first. */
static void shortlist_add(Rival best[SHORTLIST], Rival next)
{
    if (next.score <= best[SHORTLIST - 1].score)
        return;
    size_t place = SHORTLIST - 1;
    for (; place > 0 && best[place - 1].score < next.score; place--)
        best[place] = best[place - 1];
    best[place] = next;
}

ClassList class_shortlist(Scorer *self, const ClassHints *hints, uint32_t index)
{
    const Comparison *comparison = self->comparison;
    const Class *before = hints->removed.items[index];
    const ClassList candidates = candidates_for(self, hints, index);
    ClassList list = {0};
    if (!budget_spend(self->aligner.budget, 2 * (uint64_t)candidates.count))
        return list;
    int *shared = g_new0(int, comparison->classes[AFTER].count);
    /* Classes that were made from one pattern may differ only in their names and paths. */
    const bool patterned = 2 * count_shared_members(shared, hints, comparison, before) > before->units.count;
    const Name old = before->type->name;
    const Name path = path_of(before);
    const uint64_t words = words_of(old);
    const uint64_t place = words_of(path);
    Rival best[SHORTLIST] = {0};
    FOR_EACH (each, candidates) {
        Class *after = *each;
        const Name new = after->type->name;
        const int name = patterned ? name_likeness(old, new) : words_likeness(words, hints->words[after->id]);
        const int hint = shared[after->id] + 2 * whether(name_equal(old, new)) +
                         2 * whether(substitution_count(comparison, old, new) > 0) +
                         whether(name > 50 && place_key(before) == place_key(after));
        if (!hint && !(patterned && name))
            continue;
        const int near =
            patterned ? name_likeness(path, path_of(after)) : words_likeness(place, hints->places[after->id]);
        shortlist_add(best, (Rival){.of = {NULL, after}, .score = hint + name + near});
    }
    g_free(shared);
    for (uint32_t i = 0; i < SHORTLIST && best[i].score; i++)
        LIST_PUSH(self->arena, &list, (Class *)best[i].of[AFTER]);
    return list;
}
