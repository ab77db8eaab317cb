/* The oldest method gathers all that were ever like it, then the oldest of the rest, and so on. Joining every
 * pair instead would chain half of a project's tests into one group. */
#include "mine/catalog/groups.h"

#include "similar/vector.h"

#include <glib.h>

enum {
    WHOLE_TRIGRAM = 1 << 16 /* the weight of one that only two methods have */
};

typedef struct FoldedMethod FoldedMethod;
typedef struct SetNode SetNode;

typedef struct SetLink {
    SetNode *other;
    uint32_t similarity;
} SetLink;

/* A feature set, which may be a version of several methods. */
struct SetNode {
    FeatureSet features;
    LIST(FoldedMethod *) holders; /* the oldest first */
    LIST(SetLink) links;
    bool is_gathered;           /* all of its holders have a group */
    const FoldedMethod *marker; /* the last group's first member that has this version */
};

struct FoldedMethod {
    const CatalogEntry *oldest, *latest;
    LIST(SetNode *) versions;
    FoldedMethod *leader; /* who gathered its group; NULL until it has one */
    LIST(FoldedMethod *) gathered;
    SetNode *own, *copied; /* the two versions that brought it into its group */
};

typedef struct Grouping {
    Arena *arena;
    const Catalog *catalog;
    bool between;
    FoldedMethod *methods;
    SetNode *nodes;
    GHashTable *holder_counts; /* by feature: the methods whose last version has it */
} Grouping;

static void fold_versions(Grouping *self)
{
    Table seen = {0};

    for (uint32_t i = 0; i < self->catalog->sets.count; i++)
        self->nodes[i].features = self->catalog->sets.items[i];
    FOR_EACH (entry, self->catalog->entries) {
        FoldedMethod *method = &self->methods[entry->method];
        const uint64_t key = (uint64_t)entry->method << 32 | entry->set;
        method->oldest = method->oldest ? method->oldest : entry;
        method->latest = entry;
        if (entry->set == NO_SET || table_first(&seen, key))
            continue;
        table_add(&seen, self->arena, key, method);
        LIST_PUSH(self->arena, &method->versions, &self->nodes[entry->set]);
        LIST_PUSH(self->arena, &self->nodes[entry->set].holders, method);
    }
}

static void add_to_group(Grouping *self, FoldedMethod *leader, FoldedMethod *method, SetNode *own,
                         SetNode *copied)
{
    method->leader = leader;
    method->own = own;
    method->copied = copied;
    LIST_PUSH(self->arena, &leader->gathered, method);
}

static void gather_holders(Grouping *self, FoldedMethod *leader, SetNode *node, SetNode *copied)
{
    if (node->is_gathered)
        return;
    node->is_gathered = true;
    FOR_EACH (holder, node->holders)
        if (!(*holder)->leader && *holder != leader)
            add_to_group(self, leader, *holder, node, copied);
}

/* Its copies are all in other groups, so it joins that of the closest. */
static void join_closest(Grouping *self, FoldedMethod *method)
{
    SetLink best = {0};
    SetNode *own = NULL;
    FoldedMethod *leader = NULL;

    FOR_EACH (version, method->versions) {
        for (uint32_t i = self->between; i <= (*version)->links.count; i++) {
            const SetLink link = i ? (*version)->links.items[i - 1] : (SetLink){*version, SIMILARITY_ONE};
            const FoldedMethod *other = link.other->holders.items[0];
            if (other == method && link.other->holders.count > 1)
                other = link.other->holders.items[1];
            if (other->leader && link.similarity > best.similarity) {
                best = link;
                own = *version;
                leader = other->leader;
            }
        }
    }
    if (leader)
        add_to_group(self, leader, method, own, best.other);
}

static void gather(Grouping *self, FoldedMethod *method)
{
    FOR_EACH (version, method->versions)
        if (!self->between)
            gather_holders(self, method, *version, *version);
    FOR_EACH (version, method->versions)
        FOR_EACH (link, (*version)->links)
            gather_holders(self, method, link->other, *version);
    if (method->gathered.count)
        method->leader = method;
    else
        join_closest(self, method);
}

static void count_holders(Grouping *self, const FoldedMethod *method)
{
    const FeatureSet set = method->versions.items[method->versions.count - 1]->features;

    for (uint32_t i = 0; i < set.size; i++) {
        void *key = GUINT_TO_POINTER(set.features[i]);
        const uint32_t count = GPOINTER_TO_UINT(g_hash_table_lookup(self->holder_counts, key));
        g_hash_table_insert(self->holder_counts, key, GUINT_TO_POINTER(count + 1));
    }
}

static uint32_t uncommon_overlap(const Grouping *self, FeatureSet a, FeatureSet b)
{
    uint64_t weight = 0;

    for (uint32_t i = 0, j = 0; i < a.size && j < b.size;) {
        const int order = ORDER(a.features[i], b.features[j]);
        if (order == 0) {
            const uint32_t count =
                GPOINTER_TO_UINT(g_hash_table_lookup(self->holder_counts, GUINT_TO_POINTER(a.features[i])));
            weight += 2 * WHOLE_TRIGRAM / MAX(count, 2);
        }
        i += order <= 0;
        j += order >= 0;
    }
    return (uint32_t)((weight + WHOLE_TRIGRAM / 2) / WHOLE_TRIGRAM);
}

/* One that has become too short to compare follows the others that exist. */
static int standing(const CatalogEntry *latest)
{
    return !latest->is_current ? 2 : latest->set == NO_SET;
}

static int existing_first(const void *one, const void *other)
{
    const FoldedMethod *a = *(FoldedMethod *const *)one, *b = *(FoldedMethod *const *)other;
    const int order = ORDER(standing(a->latest), standing(b->latest));
    return order ? order : ORDER(a->oldest, b->oldest);
}

static FeatureSet latest_features(const Grouping *self, const FoldedMethod *method)
{
    return method->latest->set == NO_SET ? (FeatureSet){0} : self->nodes[method->latest->set].features;
}

/* The versions of `first` are marked. */
static GroupMember member_of(const Grouping *self, const FoldedMethod *method, const FoldedMethod *first)
{
    GroupMember member = {
        .oldest = method->oldest, .latest = method->latest, .version_count = method->versions.count};

    member.closest = member.similarity =
        sets_similarity(latest_features(self, method), latest_features(self, first));
    FOR_EACH (version, method->versions) {
        if ((*version)->marker == first)
            member.closest = SIMILARITY_ONE;
        for (uint32_t i = 0;
             i < (*version)->links.count && (*version)->links.items[i].similarity > member.closest; i++)
            if ((*version)->links.items[i].other->marker == first)
                member.closest = (*version)->links.items[i].similarity;
    }
    return member;
}

static GroupState state_of(const GroupMember *member)
{
    if (member->similarity < member->closest || member->latest->set == NO_SET)
        return GROUP_DIVERGED;
    return member->similarity < SIMILARITY_ONE ? GROUP_SIMILAR : GROUP_IDENTICAL;
}

static CloneGroup group_of(Grouping *self, FoldedMethod *leader)
{
    CloneGroup group = {0};

    FOR_EACH (each, leader->gathered) {
        const uint32_t uncommon = uncommon_overlap(self, (*each)->own->features, (*each)->copied->features);
        group.uncommon = MAX(group.uncommon, uncommon);
    }
    LIST_PUSH(self->arena, &leader->gathered, leader);
    LIST_SORT(&leader->gathered, existing_first);
    const FoldedMethod *first = leader->gathered.items[0];
    FOR_EACH (version, first->versions)
        (*version)->marker = first;
    FOR_EACH (each, leader->gathered) {
        const GroupMember member = member_of(self, *each, first);
        LIST_PUSH(self->arena, &group.members, member);
        group.existing += member.latest->is_current;
        if (member.latest->is_current)
            group.state = MAX(group.state, state_of(&member));
    }
    if (group.existing < 2)
        group.state = GROUP_GONE;
    return group;
}

static int most_uncommon_first(const void *one, const void *other)
{
    const CloneGroup *a = one, *b = other;
    return a->uncommon != b->uncommon ? ORDER(b->uncommon, a->uncommon)
                                      : ORDER(a->members.items[0].oldest, b->members.items[0].oldest);
}

CloneGroupList clone_groups(Arena *arena, const Catalog *catalog, const Matches *matches, bool between)
{
    g_autoptr(GHashTable) holder_counts = g_hash_table_new(NULL, NULL);
    Grouping self = {.arena = arena,
                     .catalog = catalog,
                     .between = between,
                     .methods = ARENA_ARRAY(arena, FoldedMethod, catalog->method_count),
                     .nodes = ARENA_ARRAY(arena, SetNode, catalog->sets.count),
                     .holder_counts = holder_counts};
    const FoldedMethod *end = self.methods + catalog->method_count;
    CloneGroupList groups = {0};

    fold_versions(&self);
    for (size_t i = 0; i < matches->count; i++) {
        const Match match = matches->items[i];
        LIST_PUSH(arena, &self.nodes[match.left].links,
                  (SetLink){&self.nodes[match.right], match.similarity});
        LIST_PUSH(arena, &self.nodes[match.right].links,
                  (SetLink){&self.nodes[match.left], match.similarity});
    }
    for (FoldedMethod *method = self.methods; method < end; method++) {
        if (method->versions.count)
            count_holders(&self, method);
        if (!method->leader)
            gather(&self, method);
    }
    for (FoldedMethod *method = self.methods; method < end; method++)
        if (method->leader == method)
            LIST_PUSH(arena, &groups, group_of(&self, method));
    LIST_SORT(&groups, most_uncommon_first);
    return groups;
}
