/* Pairs classes: by qualified name, then by simple name and members, then by content and by the uses of
 * one name that became uses of another. */
#include "match/classes/classes.h"
#include "match/classes/class_groups.h"
#include "match/classes/class_likeness.h"
#include "match/methods/methods.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>
#include <string.h>

enum {
    ALL_PAIRS_UP_TO = 400, /* beyond this, a removed class meets only a shortlist of the added */
    SHORTLIST = 8,
};

static bool is_open(const Class *class)
{
    return !class->partner && !class->grouped;
}

static void pair_classes(Comparison *self, Class *before, Class *after)
{
    before->partner = after;
    after->partner = before;
    self->evidence.outdated = true;
}

/* Nested classes follow their outer class. */
static void pair_with_nested(Comparison *self, Class *before, Class *after)
{
    pair_classes(self, before, after);
    const ClassList all = self->classes[BEFORE];
    for (uint32_t i = before->id + 1; i < all.count && all.items[i]->type->file == before->type->file; i++) {
        Class *inner = all.items[i];
        if (inner->outer != before)
            continue;
        const PointerList named = table_all(&self->classes_by_name[AFTER], inner->type->name.hash);
        FOR_EACH (each, named) {
            Class *other = *each;
            if (other->outer == after && is_open(other) && is_open(inner))
                pair_with_nested(self, inner, other);
        }
    }
}

static void add_rival(RivalList *rivals, Scorer *self, Class *before, Class *after, int score)
{
    if (score >= CONVINCING)
        LIST_PUSH(self->arena, rivals,
                  (Rival){.of = {before, after}, .id = {before->id, after->id}, .score = score});
}

static void settle(Comparison *self, RivalList *rivals)
{
    rivals_sort(rivals);
    FOR_EACH (rival, *rivals)
        if (is_open(rival->of[BEFORE]) && is_open(rival->of[AFTER]))
            pair_with_nested(self, rival->of[BEFORE], rival->of[AFTER]);
}

static uint64_t content_key(const Class *class)
{
    uint64_t key = class->type->name.hash;
    FOR_EACH (unit, class->units)
        key = hash_combine(key, (*unit)->member->hash);
    return key;
}

typedef struct NamesakeRound {
    ClassList removed;
    Table alike; /* the added classes, by qualified name and by content_key */
} NamesakeRound;

/* Where many classes share a name, only those with the same package or the same members are compared. */
static RivalList score_namesakes(Scorer *self, const void *context, uint32_t index)
{
    const NamesakeRound *round = context;
    Class *before = round->removed.items[index];
    PointerList others = table_all(&self->comparison->classes_by_name[AFTER], before->type->name.hash);
    if (others.count > COMMON_NAME)
        others = table_all(&round->alike, before->type->qualified.hash);
    if (!others.count)
        others = table_all(&round->alike, content_key(before));
    RivalList rivals = {0};
    FOR_EACH (other, others) {
        Class *after = *other;
        if (is_open(after) && !after->outer && budget_spend(self->aligner.budget, 64))
            add_rival(&rivals, self, before, after, clear_namesake_score(self, before, after));
    }
    return rivals;
}

/* A class that keeps its name and nearly all its members has no rival under another name. */
static void pair_clear_namesakes(Comparison *self)
{
    NamesakeRound round = {0};
    FOR_EACH (class, self->classes[AFTER]) {
        if (is_open(*class) && !(*class)->outer) {
            table_add(&round.alike, self->arena, (*class)->type->qualified.hash, *class);
            table_add(&round.alike, self->arena, content_key(*class), *class);
        }
    }
    FOR_EACH (class, self->classes[BEFORE])
        if (is_open(*class) && !(*class)->outer)
            LIST_PUSH(self->arena, &round.removed, *class);
    RivalList rivals = round_rivals(self, round.removed.count, score_namesakes, &round);
    settle(self, &rivals);
}

void pair_classes_by_name(Comparison *self)
{
    FOR_EACH (each, self->classes[BEFORE]) {
        Class *before = *each;
        const PointerList named = table_all(&self->classes_by_name[AFTER], before->type->name.hash);
        FOR_EACH (other, named) {
            Class *after = *other;
            if (is_open(before) && is_open(after) &&
                name_equal(before->type->qualified, after->type->qualified) &&
                strcmp(before->type->file->path, after->type->file->path) == 0)
                pair_classes(self, before, after);
        }
    }
    pair_clear_namesakes(self);
    round_close(self);
    pair_members_by_signature(self, self->classes[BEFORE]);
}

typedef enum Depth {
    OUTERMOST, /* not nested in an open class */
    ANY_DEPTH
} Depth;

static ClassList open_classes(Comparison *self, Side side, Depth depth)
{
    ClassList open = {0};
    FOR_EACH (class, self->classes[side])
        if (is_open(*class) && (depth == ANY_DEPTH || !(*class)->outer || !is_open((*class)->outer)))
            LIST_PUSH(self->arena, &open, *class);
    return open;
}

/* What points from one removed class to each added one, before any of them is parsed. */
typedef struct Hints {
    ClassList added;
    uint64_t *words;  /* of their names, by id; zero for other classes */
    uint64_t *places; /* of their paths, likewise */
} Hints;

/* `shared` gets, by id, each added class's points for members of the same name. */
static void count_shared_members(int *shared, const Hints *hints, const Comparison *self, const Class *before)
{
    FOR_EACH (unit, before->units) {
        const PointerList named = table_all(&self->units_by_name[AFTER], (*unit)->name.hash);
        for (uint32_t i = 0; i < named.count && named.count <= COMMON_NAME; i++) {
            const Unit *other = named.items[i];
            if (hints->words[other->owner->id])
                shared[other->owner->id] += other->member->hash == (*unit)->member->hash ? 100 : 50;
        }
    }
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

static void fill_shortlist(Rival best[SHORTLIST], const Hints *hints, const Comparison *self,
                           const Class *before)
{
    g_autofree int *shared = g_new0(int, self->classes[AFTER].count);
    count_shared_members(shared, hints, self, before);
    const Name old = before->type->name;
    const uint64_t words = words_of(old);
    const uint64_t place = words_of(name_of(before->type->file->path));
    FOR_EACH (each, hints->added) {
        Class *after = *each;
        const int name = words_likeness(words, hints->words[after->id]);
        const int hint = shared[after->id] + 2 * whether(name_equal(old, after->type->name)) +
                         2 * whether(substitution_count(self, old, after->type->name) > 0) +
                         whether(name > 50 && in_same_place(before, after));
        if (hint)
            shortlist_add(best,
                          (Rival){.of = {NULL, after},
                                  .score = hint + name + words_likeness(place, hints->places[after->id])});
    }
}

static Hints hints_for(Comparison *self, ClassList added)
{
    const uint32_t count = self->classes[AFTER].count;
    const Hints hints = {added, ARENA_ARRAY(self->arena, uint64_t, count),
                         ARENA_ARRAY(self->arena, uint64_t, count)};
    FOR_EACH (class, added) {
        hints.words[(*class)->id] = words_of((*class)->type->name);
        hints.places[(*class)->id] = words_of(name_of((*class)->type->file->path));
    }
    return hints;
}

typedef struct ContentRound {
    ClassList removed, added;
    bool few;
    Hints hints; /* unless they are few */
} ContentRound;

static RivalList score_by_content(Scorer *self, const void *context, uint32_t index)
{
    const ContentRound *round = context;
    Class *before = round->removed.items[index];
    const ClassList added = round->added;
    RivalList rivals = {0};
    if (!budget_spend(self->aligner.budget, 2 * (uint64_t)added.count))
        return rivals;
    Rival best[SHORTLIST] = {0};
    if (!round->few)
        fill_shortlist(best, &round->hints, self->comparison, before);
    for (uint32_t i = 0; round->few ? i < added.count : i < SHORTLIST && best[i].score; i++) {
        Class *after = round->few ? added.items[i] : best[i].of[AFTER];
        add_rival(&rivals, self, before, after,
                  class_score(self, before, after, MAX(round->removed.count, added.count)));
    }
    return rivals;
}

/* Returns whether it paired any. */
static bool pair_open_classes(Comparison *self, Depth depth)
{
    ContentRound round = {.removed = open_classes(self, BEFORE, depth),
                          .added = open_classes(self, AFTER, depth)};
    round.few = (uint64_t)round.removed.count * round.added.count <= ALL_PAIRS_UP_TO;
    if (!round.few)
        round.hints = hints_for(self, round.added);
    RivalList rivals = round_rivals(self, round.removed.count, score_by_content, &round);
    if (!rivals.count)
        return false;
    const ClassList waiting = open_classes(self, BEFORE, ANY_DEPTH);
    settle(self, &rivals);
    round_close(self);
    pair_members_by_signature(self, waiting);
    return true;
}

/* Outer classes go first, since their nested ones follow them. The members of one round's pairs give the
 * substitutions that the next round needs. */
void pair_classes_by_content(Comparison *self)
{
    find_class_groups(self);
    pair_open_classes(self, OUTERMOST);
    if (pair_open_classes(self, ANY_DEPTH))
        pair_open_classes(self, ANY_DEPTH);
}
