/* Pairs classes: by qualified name, then by simple name and members, then by content and by the uses of
 * one name that became uses of another. */
#include "match/classes/classes.h"
#include "match/classes/class_groups.h"
#include "match/classes/class_likeness.h"
#include "match/classes/class_shortlist.h"
#include "match/methods/methods.h"
#include "match/pairs/scope.h"
#include "match/rounds/rounds.h"

#include <glib.h>

enum {
    ALL_PAIRS_UP_TO = 400, /* beyond this, a removed class meets only a shortlist of the added */
};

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
    Table waiting = {0};
    const ClassList added = self->classes[AFTER];
    for (uint32_t i = after->id + 1; i < added.count && class_encloses(after, added.items[i]); i++)
        if (added.items[i]->outer == after)
            table_add(&waiting, self->arena, added.items[i]->type->name.hash, added.items[i]);
    const ClassList all = self->classes[BEFORE];
    for (uint32_t i = before->id + 1; i < all.count && class_encloses(before, all.items[i]); i++) {
        Class *inner = all.items[i];
        const PointerList named = table_all(&waiting, inner->type->name.hash);
        FOR_EACH (other, named)
            if (inner->outer == before && class_is_open(*other) && class_is_open(inner))
                pair_with_nested(self, inner, *other);
    }
}

/* A class whose methods became functions is gone, and they have moved. On the JVM a class may become a
 * module, unless it is a companion, which is only a part of a class. */
static bool leaves_module(const Class *before, const Class *after)
{
    return (before->type->kind == TYPE_MODULE) != (after->type->kind == TYPE_MODULE) &&
           (before->type->file->language->is_dynamic || class_is_companion(before) ||
            class_is_companion(after));
}

static void add_rival(RivalList *rivals, Scorer *self, Class *before, Class *after, int score)
{
    if (score >= CONVINCING && classes_share_platform(before, after) && !leaves_module(before, after))
        LIST_PUSH(self->arena, rivals,
                  (Rival){.of = {before, after}, .id = {before->id, after->id}, .score = score});
}

static void settle(Comparison *self, RivalList *rivals)
{
    const RivalList chosen = rivals_choose(self->arena, *rivals, CONVINCING);
    FOR_EACH (rival, chosen)
        if (class_is_open(rival->of[BEFORE]) && class_is_open(rival->of[AFTER]))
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

/* Where many classes share a name, only those with the same package or the same members are compared. Where
 * those are many too, the search by content tells them apart. */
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
    if (others.count > COMMON_NAME)
        return rivals;
    FOR_EACH (other, others) {
        Class *after = *other;
        if (class_is_open(after) && !after->outer && budget_spend(self->aligner.budget, 64))
            add_rival(&rivals, self, before, after, clear_namesake_score(self, before, after));
    }
    return rivals;
}

/* A class that keeps its name and nearly all its members has no rival under another name. */
static void pair_clear_namesakes(Comparison *self)
{
    NamesakeRound round = {0};
    FOR_EACH (class, self->classes[AFTER]) {
        if (class_is_open(*class) && !(*class)->outer) {
            table_add(&round.alike, self->arena, (*class)->type->qualified.hash, *class);
            table_add(&round.alike, self->arena, content_key(*class), *class);
        }
    }
    FOR_EACH (class, self->classes[BEFORE])
        if (class_is_open(*class) && !(*class)->outer)
            LIST_PUSH(self->arena, &round.removed, *class);
    RivalList rivals = round_rivals(self, round.removed.count, score_namesakes, &round);
    settle(self, &rivals);
}

static uint64_t address_key(const Class *class)
{
    return hash_combine(class->type->qualified.hash, name_of(class->type->file->path).hash);
}

static void unpair_with_nested(Comparison *self, const Class *before)
{
    const ClassList all = self->classes[BEFORE];
    for (uint32_t i = before->id; i < all.count && (i == before->id || class_encloses(before, all.items[i]));
         i++) {
        Class *class = all.items[i];
        if (class->partner)
            class->partner->partner = NULL;
        class->partner = NULL;
    }
}

static void pair_handed_classes(Comparison *self)
{
    const RivalList pairs = find_handed_classes(self);
    for (uint32_t i = 0; i < pairs.count; i += 2) {
        const Rival *heir = &pairs.items[i], *taker = heir + 1;
        if (!class_is_open(heir->of[AFTER]) || !class_is_open(taker->of[BEFORE]))
            continue;
        unpair_with_nested(self, heir->of[BEFORE]);
        pair_with_nested(self, heir->of[BEFORE], heir->of[AFTER]);
        pair_with_nested(self, taker->of[BEFORE], taker->of[AFTER]);
    }
}

void pair_classes_by_name(Comparison *self)
{
    Table added = {0};
    FOR_EACH (after, self->classes[AFTER])
        table_add(&added, self->arena, address_key(*after), *after);
    FOR_EACH (before, self->classes[BEFORE]) {
        const PointerList same = table_all(&added, address_key(*before));
        FOR_EACH (after, same)
            if (class_is_open(*before) && class_is_open(*after))
                pair_classes(self, *before, *after);
    }
    pair_clear_namesakes(self);
    pair_handed_classes(self);
    round_close(self);
    pair_members_by_signature(self, self->classes[BEFORE]);
}

/* Not nested in an open class. */
static bool is_outermost(const Class *class)
{
    return !class->outer || !class_is_open(class->outer);
}

typedef struct ContentRound {
    ClassList open[2];
    Table by_place[2];
    bool spares_nested; /* two classes that may yet follow their outer ones are not compared */
    bool few;
    ClassHints hints; /* unless they are few */
} ContentRound;

static RivalList score_by_content(Scorer *self, const void *context, uint32_t index)
{
    const ContentRound *round = context;
    Class *before = round->open[BEFORE].items[index];
    const ClassList others = round->few ? round->open[AFTER] : class_shortlist(self, &round->hints, index);
    const uint32_t removed = table_all(&round->by_place[BEFORE], place_key(before)).count;
    RivalList rivals = {0};
    if (!budget_spend(self->aligner.budget, 2 * (uint64_t)others.count))
        return rivals;
    FOR_EACH (after, others) {
        if (round->spares_nested && !is_outermost(before) && !is_outermost(*after))
            continue;
        const uint32_t added = table_all(&round->by_place[AFTER], place_key(*after)).count;
        add_rival(&rivals, self, before, *after, class_score(self, before, *after, MAX(removed, added)));
    }
    return rivals;
}

/* Returns whether it paired any. */
static bool pair_open_classes(Comparison *self, bool spares_nested)
{
    ContentRound round = {.spares_nested = spares_nested};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (class, self->classes[side]) {
            if (!class_is_open(*class))
                continue;
            LIST_PUSH(self->arena, &round.open[side], *class);
            table_add(&round.by_place[side], self->arena, place_key(*class), *class);
        }
    }
    const ClassList removed = round.open[BEFORE];
    round.few = (uint64_t)removed.count * round.open[AFTER].count <= ALL_PAIRS_UP_TO;
    if (!round.few)
        round.hints = class_hints(self, removed, round.open[AFTER]);
    RivalList rivals = round_rivals(self, removed.count, score_by_content, &round);
    if (!rivals.count)
        return false;
    settle(self, &rivals);
    round_close(self);
    pair_members_by_signature(self, removed);
    return true;
}

/* Outer classes go first, since their nested ones follow them. The members of one round's pairs give the
 * substitutions that the next round needs. */
void pair_classes_by_content(Comparison *self)
{
    find_class_groups(self);
    pair_open_classes(self, true);
    if (pair_open_classes(self, false))
        pair_open_classes(self, false);
}

static bool has_open_successor(const Comparison *self, const Class *before)
{
    const PointerList successors = table_all(&self->evidence.successors, before->type->name.hash);
    FOR_EACH (name, successors) {
        const PointerList named = table_all(&self->classes_by_name[AFTER], *(const uint64_t *)*name);
        for (uint32_t i = 0; i < MIN(named.count, COMMON_NAME); i++)
            if (class_is_open(named.items[i]))
                return true;
    }
    return false;
}

bool pair_substituted_classes(Comparison *self)
{
    FOR_EACH (class, self->classes[BEFORE])
        if (class_is_open(*class) && has_open_successor(self, *class))
            return pair_open_classes(self, false);
    return false;
}
