#include "mine/catalog/lineage.h"

#include "similar/vector.h"

#include <glib.h>

enum {
    AKIN = SIMILARITY_ONE / 2,
    MOST_CANDIDATES = 64 /* for one arrival, so that a generated class costs no more than its size */
};

/* What an arrival in a new place must share with a method that the same commit removes, to be that method.
 * The surest rule comes first. */
static const struct Kinship {
    bool class_name, name, code;
    uint32_t similarity;
} kinships[] = {
    {.class_name = true, .code = true},       /* its class moved */
    {.class_name = true, .name = true},       /* and it was edited, or it has other parameters */
    {.code = true},                           /* it moved, or its class was renamed */
    {.name = true, .similarity = AKIN},       /* and it was edited */
    {.class_name = true, .similarity = AKIN}, /* it was renamed */
    {.similarity = SIMILARITY_ONE * 7 / 10},  /* it moved too */
};

typedef struct MethodPlace {
    const Arrival *latest;
} MethodPlace;

/* A method that has lost its place in this commit, or whose place now holds quite other code. That is how it
 * looks when a body moves into a new overload or helper. */
typedef struct Orphan {
    const Arrival *latest;
    uint64_t code;
    Arrival *replacement; /* in its place, or NULL */
    bool is_taken;
} Orphan;

typedef LIST(Orphan) OrphanList;

static uint64_t kinship_key(const struct Kinship *kinship, const MethodVersion *version, uint64_t code)
{
    const uint64_t class_name = kinship->class_name ? name_of(last_name(version->owner->name)).hash : 0;
    return hash_combine(hash_combine(class_name, kinship->name ? name_of(version->name).hash : 0),
                        kinship->code ? code : 0);
}

/* `orphans` is a queue, from whose front the taken ones leave. */
static Orphan *take_closest(PointerList *orphans, const Arrival *arrival, uint32_t least_similarity)
{
    Orphan *best = NULL;
    uint32_t best_similarity = 0;

    for (; orphans->count && ((Orphan *)orphans->items[0])->is_taken; orphans->count--)
        orphans->items++;
    for (uint32_t i = 0; i < MIN(orphans->count, MOST_CANDIDATES) && best_similarity < SIMILARITY_ONE; i++) {
        Orphan *orphan = orphans->items[i];
        if (orphan->is_taken)
            continue;
        const uint32_t similarity = sets_similarity(arrival->features, orphan->latest->features);
        if (similarity >= MAX(least_similarity, orphan->replacement ? AKIN : 0) &&
            (!best || similarity > best_similarity)) {
            best = orphan;
            best_similarity = similarity;
        }
    }
    if (best)
        best->is_taken = true;
    return best;
}

/* Returns the arrivals that are still unexplained. */
static ArrivalList adopt(Arena *arena, const struct Kinship *kinship, ArrivalList arrivals,
                         OrphanList orphans)
{
    Table by_key = {0}, queues = {0};
    ArrivalList rest = {0};

    FOR_EACH (orphan, orphans)
        if (!orphan->is_taken)
            table_add(&by_key, arena, kinship_key(kinship, &orphan->latest->version, orphan->code), orphan);
    FOR_EACH (each, arrivals) {
        Arrival *arrival = *each;
        const uint64_t key = kinship_key(kinship, &arrival->version, arrival->version.code);
        if (!table_first(&queues, key)) {
            const PointerList all = table_all(&by_key, key);
            table_add(&queues, arena, key, arena_copy(arena, &all, sizeof all));
        }
        const Orphan *orphan = take_closest(table_first(&queues, key), arrival, kinship->similarity);
        if (orphan)
            arrival->method = orphan->latest->method;
        else
            LIST_PUSH(arena, &rest, arrival);
    }
    return rest;
}

void lineage_follow(Lineage *self, ArrivalList arrivals, DepartureList departures)
{
    Arena scratch = {0};
    Table filled = {0};
    ArrivalList unexplained = {0};
    OrphanList orphans = {0};

    FOR_EACH (each, arrivals) {
        const MethodPlace *place = table_first(&self->places, (*each)->version.place);
        table_add(&filled, &scratch, (*each)->version.place, *each);
        if (place)
            (*each)->method = place->latest->method;
        else
            LIST_PUSH(&scratch, &unexplained, *each);
    }
    FOR_EACH (departure, departures) {
        const MethodPlace *place = table_first(&self->places, departure->place);
        Arrival *replacement = table_first(&filled, departure->place);
        if (unexplained.count && place &&
            (!replacement || sets_similarity(place->latest->features, replacement->features) < AKIN))
            LIST_PUSH(&scratch, &orphans, (Orphan){place->latest, departure->code, replacement, false});
    }
    for (size_t i = 0; i < COUNT_OF(kinships) && orphans.count; i++)
        unexplained = adopt(&scratch, &kinships[i], unexplained, orphans);
    FOR_EACH (orphan, orphans)
        if (orphan->is_taken && orphan->replacement)
            LIST_PUSH(&scratch, &unexplained, orphan->replacement);
    FOR_EACH (each, unexplained)
        (*each)->method = self->method_count++;
    FOR_EACH (each, arrivals) {
        if (!table_first(&self->places, (*each)->version.place))
            table_add(&self->places, &self->arena, (*each)->version.place,
                      ARENA_NEW(&self->arena, MethodPlace));
        ((MethodPlace *)table_first(&self->places, (*each)->version.place))->latest = *each;
    }
    arena_release(&scratch);
}

bool lineage_settle(Lineage *self, Arrival *arrival)
{
    const MethodPlace *place = table_first(&self->places, arrival->version.place);

    if (table_first(&self->settled_places, arrival->version.place))
        return false;
    /* A method that moved on one branch and stayed on another has become two. */
    const bool is_known = place && !table_first(&self->settled_methods, place->latest->method);
    arrival->method = is_known ? place->latest->method : self->method_count++;
    table_add(&self->settled_places, &self->arena, arrival->version.place, arrival);
    table_add(&self->settled_methods, &self->arena, arrival->method, arrival);
    return true;
}

void lineage_release(Lineage *self)
{
    arena_release(&self->arena);
}
