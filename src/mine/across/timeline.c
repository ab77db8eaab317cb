#include "mine/across/timeline.h"

#include "base/parallel.h"
#include "similar/features.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

enum {
    CODES_PER_BATCH = 8192,
    PAIR_BYTES = 2 * (sizeof(SimilarPair) + sizeof(AlikeCode)),
    MOST_HOLDERS = 256 /* of one code, as origins: generated code may repeat a method without end */
};

typedef struct Moment {
    IndexList parents; /* those in the ledger */
    Event *events;
    uint32_t event_count;
} Moment;

typedef struct Timeline {
    Arena *arena;
    Moment *moments; /* one for each commit */
    uint32_t moment_count;
    LIST(Code *) codes;
    Table codes_by_hash, places, born;
    bool *related; /* by commit: it is an ancestor or a descendant of the one in hand */
} Timeline;

static Code *code_of(Timeline *self, const MethodVersion *version)
{
    if (!version || !version->text)
        return NULL;

    Code *code = table_first(&self->codes_by_hash, version->code);
    if (!code) {
        code = ARENA_NEW(self->arena, Code);
        *code =
            (Code){.text = version->text, .language = version_language(version), .number = self->codes.count};
        table_add(&self->codes_by_hash, self->arena, version->code, code);
        LIST_PUSH(self->arena, &self->codes, code);
    }
    return code;
}

static void add_event(Timeline *self, Event *event, const MethodChange *change, uint32_t commit)
{
    *event = (Event){.change = change, .commit = commit};
    event->before = code_of(self, change->before);
    event->after = code_of(self, change->after);
    event->place = table_first(&self->places, event_version(event)->place);
    if (!event->place) {
        event->place = ARENA_NEW(self->arena, EventList);
        table_add(&self->places, self->arena, event_version(event)->place, event->place);
    }
    LIST_PUSH(self->arena, event->place, event);
}

static void index_ledger(Timeline *self, const Ledger *ledger)
{
    Table by_id = {0};

    self->moment_count = ledger->commits.count;
    self->moments = ARENA_ARRAY(self->arena, Moment, self->moment_count);
    self->related = ARENA_ARRAY(self->arena, bool, self->moment_count);
    for (uint32_t i = 0; i < self->moment_count; i++) {
        const LedgerCommit *commit = &ledger->commits.items[i];
        Moment *moment = &self->moments[i];
        FOR_EACH (id, commit->parents) {
            const Moment *parent = table_first(&by_id, id_key(*id));
            if (parent)
                LIST_PUSH(self->arena, &moment->parents, (uint32_t)(parent - self->moments));
        }
        table_add(&by_id, self->arena, id_key(commit->id), moment);
        moment->event_count = commit->methods.count;
        moment->events = ARENA_ARRAY(self->arena, Event, moment->event_count);
        for (uint32_t j = 0; j < moment->event_count; j++)
            add_event(self, &moment->events[j], &commit->methods.items[j], i);
    }
}

typedef struct Batch {
    Code *const *codes;
    FeatureSet *sets;
    Arena *arenas; /* one for each thread */
} Batch;

static void make_features(void *context, uint32_t task, unsigned worker)
{
    const Batch *batch = context;
    const Code *code = batch->codes[task];
    uint32_t token_count;

    batch->sets[task] = features_of(&batch->arenas[worker], code->language, code->text, &token_count);
}

static bool make_sets(FeatureSets *sets, const Timeline *self, Joiner *joiner, unsigned threads, Error *error)
{
    Batch batch = {.sets = g_new(FeatureSet, CODES_PER_BATCH), .arenas = g_new0(Arena, threads)};
    bool ok = true;

    while (ok && sets->count < self->codes.count) {
        uint32_t count = MIN(self->codes.count - sets->count, CODES_PER_BATCH);
        batch.codes = self->codes.items + sets->count;
        parallel_for(threads, count, make_features, &batch);
        for (uint32_t i = 0; i < count; i++)
            feature_sets_add(sets, batch.sets[i]);
        for (unsigned i = 0; i < threads; i++)
            arena_adopt(&sets->arena, &batch.arenas[i]);
        ok = joiner_expect(joiner, sets->count, sets->total, error);
    }
    g_free(batch.sets);
    g_free(batch.arenas);
    return ok;
}

static int by_number(const void *one, const void *other)
{
    return ORDER(((const AlikeCode *)one)->code->number, ((const AlikeCode *)other)->code->number);
}

/* The pairs grow with the square of the methods that are alike, so they are held to the limit on memory. */
typedef struct BoundedPairs {
    SimilarPairs list;
    uint64_t most;
} BoundedPairs;

static bool take_pairs(void *context, const SimilarPair *pairs, size_t count)
{
    BoundedPairs *self = context;

    if (self->list.count <= self->most)
        memcpy(similar_pairs_extend(&self->list, count), pairs, count * sizeof *pairs);
    return self->list.count <= self->most;
}

static void forget_pairs(void *context)
{
    similar_pairs_release(&((BoundedPairs *)context)->list);
}

static void list_alike(Timeline *self, SimilarPairs pairs, const FeatureSets *sets)
{
    FOR_EACH (pair, pairs) {
        self->codes.items[pair->left]->alike.capacity++;
        self->codes.items[pair->right]->alike.capacity++;
    }
    FOR_EACH (each, self->codes) {
        Code *code = *each;
        code->alike.items = ARENA_ARRAY(self->arena, AlikeCode, ++code->alike.capacity);
        LIST_PUSH(self->arena, &code->alike, (AlikeCode){code, SIMILARITY_ONE});
    }
    FOR_EACH (pair, pairs) {
        Code *left = self->codes.items[pair->left], *right = self->codes.items[pair->right];
        uint32_t similarity =
            similarity_of(pair->overlap, sets->items[pair->left].size, sets->items[pair->right].size);
        LIST_PUSH(self->arena, &left->alike, (AlikeCode){right, similarity});
        LIST_PUSH(self->arena, &right->alike, (AlikeCode){left, similarity});
    }
    FOR_EACH (code, self->codes)
        LIST_SORT(&(*code)->alike, by_number);
}

static bool join_codes(Timeline *self, const Ledger *ledger, const AcrossMeans *means, Error *error)
{
    FeatureSets sets = {0};
    BoundedPairs pairs = {.most = (means->memory - ledger_bytes(ledger)) / PAIR_BYTES};

    if (self->codes.count == 0)
        return true;
    bool ok =
        make_sets(&sets, self, means->joiner, means->threads, error) &&
        joiner_run((PairSink){take_pairs, forget_pairs, &pairs}, means->joiner, &sets, error) &&
        (pairs.list.count <= pairs.most ||
         error_set(error,
                   "--across: over %" PRIu64 " pairs of methods are alike, which passes the limit on memory; "
                   "leave out generated code with --exclude, or raise --max-memory",
                   pairs.most));
    if (ok)
        list_alike(self, pairs.list, &sets);
    similar_pairs_release(&pairs.list);
    feature_sets_release(&sets);
    return ok;
}

/* Zero below the join's threshold. */
static uint32_t similarity_between(const Code *a, const Code *b)
{
    AlikeCode key = {b, 0};
    const AlikeCode *found =
        a && b ? bsearch(&key, a->alike.items, a->alike.count, sizeof key, by_number) : NULL;

    return found ? found->similarity : 0;
}

static bool same_class_name(const MethodVersion *a, const MethodVersion *b)
{
    return strcmp(last_name(a->owner->name), last_name(b->owner->name)) == 0;
}

/* From 0 to 3. The ledger holds one copy of each name. */
static uint32_t name_agreement(const MethodVersion *a, const MethodVersion *b)
{
    return 2 * same_class_name(a, b) + (a->name == b->name);
}

static uint64_t names_key(const MethodVersion *version)
{
    return hash_combine(name_of(last_name(version->owner->name)).hash, name_of(version->name).hash);
}

static uint32_t continuity(const Event *removal, const Event *addition)
{
    uint32_t names = name_agreement(removal->change->before, addition->change->after);

    return (names == 3) * 4 * SIMILARITY_ONE + similarity_between(removal->before, addition->after) * 4 +
           names;
}

static void offer_successor(PointerList events, Event *addition)
{
    for (uint32_t i = 0; i < MIN(events.count, MOST_HOLDERS); i++) {
        Event *event = events.items[i];
        /* An edit gives its code away only if it keeps none like it. */
        addition->has_predecessor |= !similarity_between(event->after, addition->after);
        if (!event->change->after &&
            (!event->successor || continuity(event, addition) > continuity(event, event->successor)))
            event->successor = addition;
    }
}

static bool is_death(const Event *event)
{
    return !event->change->after && !event->successor && !event->change->doubtful &&
           !event->change->counterpart;
}

/* The commit's own comparison has the last word. Likeness links what it leaves, such as several copies of one
 * removed method. */
static void link_within_commit(Timeline *self, const Moment *moment)
{
    Arena scratch = {0};
    Table by_code = {0}, by_names = {0}, additions = {0};
    Event *end = moment->events + moment->event_count;

    for (Event *event = moment->events; event < end; event++) {
        if (event->before)
            table_add(&by_code, &scratch, event->before->number, event);
        if (!event->change->after)
            table_add(&by_names, &scratch, names_key(event->change->before), event);
        if (!event->change->before)
            table_add(&additions, &scratch, event->change->after->place, event);
    }
    for (Event *event = moment->events; event < end; event++) {
        if (event->change->before)
            continue;
        offer_successor(table_all(&by_names, names_key(event->change->after)), event);
        FOR_EACH (likeness, event->after->alike)
            offer_successor(table_all(&by_code, likeness->code->number), event);
    }
    for (Event *event = moment->events; event < end; event++) {
        if (event->change->counterpart && event->change->after)
            event->has_predecessor = true;
        else if (event->change->counterpart)
            event->successor = table_first(&additions, event->change->counterpart);
        if (event->after)
            LIST_PUSH(self->arena, &event->after->events, event);
        else if (is_death(event))
            LIST_PUSH(self->arena, &event->before->events, event);
    }
    arena_release(&scratch);
}

static void mark_related(Timeline *self, uint32_t commit)
{
    memset(self->related, 0, self->moment_count * sizeof(bool));
    self->related[commit] = true;
    for (uint32_t i = commit + 1; i < self->moment_count; i++)
        FOR_EACH (parent, self->moments[i].parents)
            self->related[i] |= self->related[*parent];
    for (uint32_t i = commit + 1; i-- > 0;)
        FOR_EACH (parent, self->moments[i].parents)
            self->related[*parent] |= self->related[i];
}

/* The last event in that place among the commit's ancestors, or NULL. */
static const Event *last_before(const Timeline *self, const EventList *place, uint32_t commit)
{
    for (uint32_t i = place->count; i-- > 0;)
        if (place->items[i]->commit < commit && self->related[place->items[i]->commit])
            return place->items[i];
    return NULL;
}

/* Follows a method from the commit in hand, through moves and renames, to its removal. NULL if it lives. */
static const Event *death_from(const Timeline *self, const EventList *place, uint32_t commit)
{
    for (uint32_t i = 0; i < place->count; i++) {
        const Event *event = place->items[i];
        if (event->commit < commit || !self->related[event->commit] || event->change->after)
            continue;
        if (!event->successor)
            return is_death(event) ? event : NULL;
        place = event->successor->place;
        commit = event->commit + 1;
        i = UINT32_MAX; /* starts again, in the new place */
    }
    return NULL;
}

static bool same_class(const MethodVersion *old, const MethodVersion *new)
{
    /* A class that outlived the method may have changed its package since. */
    return (old->owner->name == new->owner->name && old->owner->path == new->owner->path) ||
           (same_class_name(old, new) && !old->owner->whole && !new->owner->whole);
}

static Forerunner origin_of(const Timeline *self, const Event *seen, const Event *birth, uint32_t similarity)
{
    bool in_same_class = same_class(event_version(seen), birth->change->after);

    if (!seen->change->after)
        return (Forerunner){seen, seen, similarity, in_same_class};

    /* It has moved only if it goes while it is still like the copy, and the copy outlives it. */
    const Event *death = in_same_class ? NULL : death_from(self, seen->place, birth->commit);
    if (death) {
        const Event *copy_death = death_from(self, birth->place, birth->commit);
        if (death->commit == birth->commit || (copy_death && copy_death->commit <= death->commit) ||
            !similarity_between(death->before, birth->after))
            death = NULL;
    }
    return (Forerunner){seen, death, similarity, false};
}

/* Among equals a method that stays is preferred, since a copy claims less than a move. */
static uint64_t merit(const Forerunner *origin, const Event *birth)
{
    uint64_t names = name_agreement(event_version(origin->seen), birth->change->after);

    return (uint64_t)(origin->is_revival && names == 3) << 52 | (uint64_t)origin->similarity << 35 |
           names << 33 | (uint64_t)!origin->death << 32 | origin->seen->commit;
}

static void offer_origin(Birth *birth, Forerunner origin)
{
    uint32_t place = birth->origin_count;

    for (; place > 0 && merit(&origin, birth->event) > merit(&birth->origins[place - 1], birth->event);
         place--)
        if (place < MOST_ORIGINS)
            birth->origins[place] = birth->origins[place - 1];
    if (place < MOST_ORIGINS)
        birth->origins[place] = origin;
    birth->origin_count = MIN(birth->origin_count + 1, MOST_ORIGINS);
}

/* How many of the events are from before the commit. */
static uint32_t count_before(EventList events, uint32_t commit)
{
    uint32_t low = 0, high = events.count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (events.items[middle]->commit < commit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Birth find_origins(Timeline *self, const Event *event)
{
    Birth birth = {.event = event};
    const Event *own = last_before(self, event->place, event->commit);
    /* The same addition on two branches counts once. */
    uint64_t key = hash_combine(hash_combine(event->change->after->place, event->after->number),
                                own ? own->commit + 1 : 0);

    /* If it is already there, it was removed out of sight, by a merge. */
    if ((own && (own->change->after || own->change->doubtful)) || table_first(&self->born, key))
        return birth;
    table_add(&self->born, self->arena, key, event);
    const MethodVersion *namesake = NULL;
    FOR_EACH (likeness, event->after->alike) {
        EventList events = likeness->code->events;
        uint32_t end = count_before(events, event->commit);
        for (uint32_t i = end - MIN(end, MOST_HOLDERS); i < end; i++) {
            const Event *seen = events.items[i];
            if (!self->related[seen->commit] || last_before(self, seen->place, event->commit) != seen)
                continue;
            offer_origin(&birth, origin_of(self, seen, event, likeness->similarity));
            const MethodVersion *version = event_version(seen);
            if (version->name == event->change->after->name) {
                birth.is_common |= namesake && !same_class_name(namesake, version);
                namesake = version;
            }
        }
    }
    return birth;
}

bool timeline_births(BirthList *out, Arena *arena, const Ledger *ledger, const AcrossMeans *means,
                     Error *error)
{
    Timeline self = {.arena = arena};

    if (!ledger_check(ledger, means->memory, error))
        return false;
    index_ledger(&self, ledger);
    if (!join_codes(&self, ledger, means, error))
        return false;
    for (uint32_t commit = 0; commit < self.moment_count; commit++)
        link_within_commit(&self, &self.moments[commit]);
    for (uint32_t commit = 0; commit < self.moment_count; commit++) {
        const Moment *moment = &self.moments[commit];
        bool marked = false;
        for (const Event *event = moment->events; event < moment->events + moment->event_count; event++) {
            if (event->change->before || event->has_predecessor || event->change->doubtful)
                continue;
            if (!marked)
                mark_related(&self, commit);
            marked = true;
            Birth birth = find_origins(&self, event);
            if (birth.origin_count)
                LIST_PUSH(arena, out, birth);
        }
    }
    return true;
}
