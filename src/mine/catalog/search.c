#include "mine/catalog/search.h"

#include "similar/vector.h"

#include <inttypes.h>
#include <string.h>

bool search_add_queries(SimilarSearch *self, const char *path, Error *error)
{
    Catalog *catalog = &self->catalog;
    const uint32_t min_tokens = catalog->options.min_tokens;

    catalog->options.min_tokens = 1; /* a query counts however short it is */
    if (!catalog_add_file(catalog, strcmp(path, "-") ? path : "/dev/stdin", error))
        return false;
    catalog->options.min_tokens = min_tokens;
    self->query_count = catalog->entries.count;
    return self->query_count > 0 || error_set(error, "%s holds no method to search for", path);
}

/* One pass over the sets costs less than building an index, or copying them to a GPU. */
static void match_query(SimilarSearch *self, uint32_t query)
{
    const FeatureSets *sets = &self->catalog.sets;
    const VectorLoops *loops = vector_loops(INSTRUCTIONS_BEST);
    const uint32_t threshold = self->options.threshold;
    const FeatureSet wanted = sets->items[query];
    Matches best = {.top = self->options.top};

    for (uint32_t i = self->query_count; i < sets->count; i++) {
        const FeatureSet set = sets->items[i];
        const uint32_t overlap =
            loops->overlap(wanted, set, overlap_needed(wanted.size, set.size, threshold));
        const Match match = {query, i, similarity_of(overlap, wanted.size, set.size)};
        if (match.similarity >= threshold)
            matches_add(&best, match);
    }
    matches_finish(&best, 1);
    for (size_t i = 0; i < best.count; i++)
        matches_add(&self->matches, best.items[i]);
    matches_release(&best);
}

static bool same_method(const CatalogEntry *a, const CatalogEntry *b)
{
    return a->source == b->source && a->name && strcmp(a->name, b->name) == 0 &&
           strcmp(last_name(a->class_name), last_name(b->class_name)) == 0;
}

static bool is_wanted(const SimilarSearch *self, const SimilarPair *pair)
{
    const SearchOptions *options = &self->options;
    const CatalogEntry *left = catalog_entry_of(&self->catalog, pair->left);
    const CatalogEntry *right = catalog_entry_of(&self->catalog, pair->right);

    return !(options->between && left->source == right->source) &&
           !(options->distinct && same_method(left, right));
}

static bool is_within_limit(const SimilarSearch *self)
{
    return self->matches.count <= self->options.max_pairs || self->matches.top <= self->options.max_pairs;
}

static bool take_pairs(void *context, const SimilarPair *pairs, size_t count)
{
    SimilarSearch *self = context;
    const FeatureSets *sets = &self->catalog.sets;

    for (const SimilarPair *pair = pairs; pair < pairs + count && is_within_limit(self); pair++)
        if (is_wanted(self, pair))
            matches_add(&self->matches, (Match){pair->left, pair->right,
                                                similarity_of(pair->overlap, sets->items[pair->left].size,
                                                              sets->items[pair->right].size)});
    return is_within_limit(self);
}

static void forget_pairs(void *context)
{
    matches_release(&((SimilarSearch *)context)->matches);
}

static void choose_groups(SimilarSearch *self)
{
    Arena *arena = &self->catalog.arena;
    const CloneGroupList all = clone_groups(arena, &self->catalog, &self->matches, self->options.between);

    FOR_EACH (group, all)
        if (self->groups.count < self->options.top && !(self->options.existing && group->state == GROUP_GONE))
            LIST_PUSH(arena, &self->groups, *group);
}

bool search_run(SimilarSearch *self, Error *error)
{
    const Catalog *catalog = &self->catalog;
    const bool by_method = catalog->options.by_method;

    self->matches.top = self->query_count || by_method ? UINT64_MAX : self->options.top;
    for (uint32_t query = 0; query < self->query_count; query++)
        match_query(self, query);
    if (self->query_count || catalog->sets.count == 0)
        return true;
    if (!joiner_run((PairSink){take_pairs, forget_pairs, self}, catalog->options.joiner, &catalog->sets,
                    error))
        return false;
    if (!is_within_limit(self))
        return error_set(error,
                         "over %" PRIu64
                         " pairs reach the threshold; raise --threshold, --min-tokens or --max-pairs%s",
                         self->options.max_pairs, by_method ? "" : ", or ask for --top or --groups");
    matches_finish(&self->matches, catalog->options.threads);
    if (by_method)
        choose_groups(self);
    return true;
}

void search_release(SimilarSearch *self)
{
    matches_release(&self->matches);
    catalog_release(&self->catalog);
}
