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

/* The one supertype that `own` has and `other` lacks; else NULL. */
static const Node *lone_supertype(const Node *own, const Node *other)
{
    const Node *lone = NULL;
    FOR_EACH_CHILD (supertype, own) {
        bool shared = supertype->role != ROLE_SUPERTYPE;
        FOR_EACH_CHILD (candidate, other)
            shared |=
                candidate->role == ROLE_SUPERTYPE && candidate->tokens[0].hash == supertype->tokens[0].hash;
        if (!shared && lone)
            return NULL;
        lone = shared ? lone : supertype;
    }
    return lone;
}

/* A class that changes one supertype for another is a use of one name that became a use of the other. */
static void record_supertype_substitutions(Comparison *self, const Type *before, const Type *after)
{
    if (before->header.hash == after->header.hash)
        return;
    const Node *headers[2] = {member_syntax(&before->header)->node, member_syntax(&after->header)->node};
    const Node *old = lone_supertype(headers[BEFORE], headers[AFTER]);
    const Node *new = old ? lone_supertype(headers[AFTER], headers[BEFORE]) : NULL;
    if (new)
        table_add(&self->substitutions, self->arena, rename_key(old->tokens[0].hash, new->tokens[0].hash),
                  old);
}

static void pair_classes(Comparison *self, Class *before, Class *after)
{
    before->partner = after;
    after->partner = before;
    record_supertype_substitutions(self, before->type, after->type);
    const Name old = before->type->name;
    const Name new = after->type->name;
    if (name_equal(old, new))
        return;
    table_add(&self->aligner.renames, self->arena, rename_key(old.hash, new.hash), before);
    table_add(&self->rewordings, self->arena, rewording_key(old, new), before);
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

static void add_rival(RivalList *rivals, Comparison *self, Class *before, Class *after, int score)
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

/* Where many classes share a name, only those with the same package or the same members are compared. */
static void add_clear_namesakes(RivalList *rivals, Comparison *self, const Table *alike, Class *before)
{
    PointerList others = table_all(&self->classes_by_name[AFTER], before->type->name.hash);
    if (others.count > COMMON_NAME)
        others = table_all(alike, before->type->qualified.hash);
    if (!others.count)
        others = table_all(alike, content_key(before));
    FOR_EACH (other, others) {
        Class *after = *other;
        if (is_open(after) && !after->outer && budget_spend(self->aligner.budget, 64))
            add_rival(rivals, self, before, after, clear_namesake_score(self, before, after));
    }
}

/* A class that keeps its name and nearly all its members has no rival under another name. */
static void pair_clear_namesakes(Comparison *self)
{
    Table alike = {0};
    FOR_EACH (class, self->classes[AFTER]) {
        if (is_open(*class) && !(*class)->outer) {
            table_add(&alike, self->arena, (*class)->type->qualified.hash, *class);
            table_add(&alike, self->arena, content_key(*class), *class);
        }
    }
    RivalList rivals = {0};
    FOR_EACH (class, self->classes[BEFORE])
        if (is_open(*class) && !(*class)->outer)
            add_clear_namesakes(&rivals, self, &alike, *class);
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
    int *shared;      /* by id: points for members of the same name; all zero between searches */
} Hints;

static void count_shared_members(const Hints *hints, Comparison *self, const Class *before)
{
    FOR_EACH (unit, before->units) {
        const PointerList named = table_all(&self->units_by_name[AFTER], (*unit)->name.hash);
        for (uint32_t i = 0; i < named.count && named.count <= COMMON_NAME; i++) {
            const Unit *other = named.items[i];
            if (hints->words[other->owner->id])
                hints->shared[other->owner->id] += other->member->hash == (*unit)->member->hash ? 100 : 50;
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

static void fill_shortlist(Rival best[SHORTLIST], const Hints *hints, Comparison *self, const Class *before)
{
    count_shared_members(hints, self, before);
    const Name old = before->type->name;
    const uint64_t words = words_of(old);
    const uint64_t place = words_of(name_of(before->type->file->path));
    FOR_EACH (each, hints->added) {
        Class *after = *each;
        const int name = words_likeness(words, hints->words[after->id]);
        const int hint = hints->shared[after->id] + 2 * whether(name_equal(old, after->type->name)) +
                         2 * whether(substitution_count(self, old, after->type->name) > 0) +
                         whether(name > 50 && in_same_place(before, after));
        hints->shared[after->id] = 0;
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
                         ARENA_ARRAY(self->arena, uint64_t, count), ARENA_ARRAY(self->arena, int, count)};
    FOR_EACH (class, added) {
        hints.words[(*class)->id] = words_of((*class)->type->name);
        hints.places[(*class)->id] = words_of(name_of((*class)->type->file->path));
    }
    return hints;
}

static void pair_open_classes(Comparison *self, Table *vocabularies, Depth depth)
{
    const ClassList removed = open_classes(self, BEFORE, depth);
    const ClassList added = open_classes(self, AFTER, depth);
    const bool few = (uint64_t)removed.count * added.count <= ALL_PAIRS_UP_TO;
    const Hints hints = few ? (Hints){0} : hints_for(self, added);
    RivalList rivals = {0};
    FOR_EACH (before, removed) {
        if (!budget_spend(self->aligner.budget, 2 * (uint64_t)added.count))
            break;
        Rival best[SHORTLIST] = {0};
        if (!few)
            fill_shortlist(best, &hints, self, *before);
        for (uint32_t i = 0; few ? i < added.count : i < SHORTLIST && best[i].score; i++) {
            Class *after = few ? added.items[i] : best[i].of[AFTER];
            add_rival(&rivals, self, *before, after,
                      class_score(self, vocabularies, *before, after, MAX(removed.count, added.count)));
        }
    }
    settle(self, &rivals);
}

/* Returns whether it paired any. */
static bool run_round(Comparison *self, Table *vocabularies, Depth depth)
{
    const ClassList waiting = open_classes(self, BEFORE, ANY_DEPTH);
    pair_open_classes(self, vocabularies, depth);
    bool paired = false;
    FOR_EACH (class, waiting) {
        if ((*class)->partner)
            pair_members_by_signature(self, *class);
        paired |= (*class)->partner != NULL;
    }
    return paired;
}

/* Outer classes go first, since their nested ones follow them. The members of one round's pairs give the
 * substitutions that the next round needs. */
void pair_classes_by_content(Comparison *self)
{
    Table vocabularies = {0};
    find_class_groups(self);
    run_round(self, &vocabularies, OUTERMOST);
    if (run_round(self, &vocabularies, ANY_DEPTH))
        run_round(self, &vocabularies, ANY_DEPTH);
}
