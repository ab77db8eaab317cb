#include "cli/options/options.h"
#include "lang/languages.h"
#include "report/files/files.h"
#include "report/read/read.h"
#include "similar/vector.h"
#include "source/selection.h"
#include "view/similar/similar_writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_MIN_TOKENS = 30,
    DEFAULT_QUERY_TOP = 10,
    MOST_WARNINGS = 5
};

static const Option threshold_option = {
    .name = "threshold",
    .kind = OPTION_FRACTION,
    .value = "SHARE",
    .help = "The least similarity, above 0 and at most 1. The default is 0.7, or any with --query."};
static const Option most_pairs_option = {
    .name = "top",
    .kind = OPTION_NUMBER,
    .value = "N",
    .least = 1,
    .help = "List only the N most similar pairs. The default is all, or 10 for each method of --query."};
static const Option min_tokens_option = {.name = "min-tokens",
                                         .kind = OPTION_NUMBER,
                                         .value = "N",
                                         .help = "Leave out methods with fewer tokens. The default is 30."};
static const Option query_option = {.name = "query",
                                    .kind = OPTION_PATH,
                                    .value = "FILE",
                                    .help = "List the methods most like the one, or each one, in this file."};
static const Option between_option = {.name = "between",
                                      .help = "List only pairs whose methods are from different sources."};
static const Option distinct_option = {
    .name = "distinct",
    .help =
        "Leave out versions and overloads of one method: pairs with the same source, class name and name."};
static const Option work_tree_option = {.name = "work-tree",
                                        .help = "Read a repository's files as they are, not its history."};
static const Option revision_option = {
    .name = "revision",
    .kind = OPTION_TEXT,
    .value = "REVISION",
    .repeats = true,
    .help = "Read these commits of each history, named as git log names them. The default is HEAD."};
static const Option format_option = FORMAT_OPTION("text|json|jsonl|csv|markdown");

typedef struct SimilarSearch {
    const Arguments *arguments;
    Catalog catalog;
    uint32_t query_count; /* the catalog's first entries */
    uint32_t threshold;
    GArray *matches;
} SimilarSearch;

static int most_similar_first(const void *one, const void *other)
{
    const Match *a = one, *b = other;

    if (a->similarity != b->similarity)
        return ORDER(b->similarity, a->similarity);
    return a->left != b->left ? ORDER(a->left, b->left) : ORDER(a->right, b->right);
}

static void keep_top(GArray *matches, uint64_t top)
{
    g_array_sort(matches, most_similar_first);
    g_array_set_size(matches, (guint)MIN(matches->len, top));
}

static bool same_method(const CatalogEntry *a, const CatalogEntry *b)
{
    return a->source == b->source && a->name && strcmp(a->name, b->name) == 0 &&
           strcmp(simple_class_name(a->class_name), simple_class_name(b->class_name)) == 0;
}

static bool match_all(SimilarSearch *self, Error *error)
{
    const Catalog *catalog = &self->catalog;
    bool between = option_given(self->arguments, &between_option);
    bool distinct = option_given(self->arguments, &distinct_option);
    SimilarPairs pairs = {0};

    if (catalog->sets.count == 0)
        return true;
    if (!joiner_run(&pairs, catalog->options.joiner, &catalog->sets, error))
        return false;
    FOR_EACH (pair, pairs) {
        const CatalogEntry *left = &catalog->entries.items[pair->left];
        const CatalogEntry *right = &catalog->entries.items[pair->right];
        if ((between && left->source == right->source) || (distinct && same_method(left, right)))
            continue;
        Match match = {pair->left, pair->right,
                       similarity_of(pair->overlap, feature_sets_at(&catalog->sets, pair->left).size,
                                     feature_sets_at(&catalog->sets, pair->right).size)};
        g_array_append_val(self->matches, match);
    }
    similar_pairs_release(&pairs);
    keep_top(self->matches, option_number(self->arguments, &most_pairs_option, UINT64_MAX));
    return true;
}

/* One pass over the sets costs less than building an index, or copying them to a GPU. */
static void match_query(SimilarSearch *self, uint32_t query)
{
    const FeatureSets *sets = &self->catalog.sets;
    const VectorLoops *loops = vector_loops(INSTRUCTIONS_BEST);
    FeatureSet wanted = feature_sets_at(sets, query);
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));

    for (uint32_t i = self->query_count; i < sets->count; i++) {
        FeatureSet set = feature_sets_at(sets, i);
        uint32_t overlap =
            loops->overlap(wanted, set, overlap_needed(wanted.size, set.size, self->threshold));
        Match match = {query, i, similarity_of(overlap, wanted.size, set.size)};
        if (match.similarity >= self->threshold)
            g_array_append_val(matches, match);
    }
    keep_top(matches, option_number(self->arguments, &most_pairs_option, DEFAULT_QUERY_TOP));
    g_array_append_vals(self->matches, matches->data, matches->len);
}

static bool read_sources(SimilarSearch *self, Error *error)
{
    const char *query = option_text(self->arguments, &query_option);
    bool as_history = !option_given(self->arguments, &work_tree_option);
    Catalog *catalog = &self->catalog;

    catalog->options.min_tokens = 1; /* a query counts however short it is */
    if (query && !catalog_add_file(catalog, strcmp(query, "-") ? query : "/dev/stdin", error))
        return false;
    self->query_count = catalog->entries.count;
    if (query && self->query_count == 0)
        return error_set(error, "%s holds no method to search for", query);
    catalog->options.min_tokens =
        (uint32_t)MIN(option_number(self->arguments, &min_tokens_option, DEFAULT_MIN_TOKENS), UINT32_MAX);
    FOR_EACH (source, self->arguments->operands)
        if (!catalog_add_source(catalog, *source, as_history, error))
            return false;
    const bool found =
        catalog->entries.count > self->query_count || catalog->too_short || catalog->skipped.count;
    return found || !path_filter_selects(&catalog->options.filter) ||
           refuse_selection("with a method", error);
}

static void summarise(const SimilarSearch *self)
{
    const Catalog *catalog = &self->catalog;
    const char *warning = joiner_warning(catalog->options.joiner);

    for (uint32_t i = 0; i < MIN(catalog->skipped.count, MOST_WARNINGS); i++)
        tell_user("warning: left out %s", catalog->skipped.items[i]);
    if (catalog->skipped.count > MOST_WARNINGS)
        tell_user("warning: left out %u more files", catalog->skipped.count - MOST_WARNINGS);
    if (warning)
        tell_user("warning: %s", warning);
    if (!option_given(self->arguments, &quiet_option))
        tell_user("pairs: %u; methods compared on %s: %u; left out with under %u tokens: %" PRIu64,
                  self->matches->len, joiner_device(catalog->options.joiner),
                  catalog->entries.count - self->query_count, catalog->options.min_tokens,
                  catalog->too_short);
}

static bool search(SimilarSearch *self, Format format, Output *output, Error *error)
{
    bool has_query = option_given(self->arguments, &query_option);
    bool read = read_sources(self, error);

    /* A missing GPU also stops the reading, but is no fault of the row in hand. */
    if (!joiner_check(self->catalog.options.joiner, error) || !read ||
        (!has_query && !match_all(self, error)))
        return false;
    for (uint32_t query = 0; query < self->query_count; query++)
        match_query(self, query);
    similar_write(output->stream, format, &self->catalog, (const Match *)self->matches->data,
                  self->matches->len);
    if (!output_finish(output, error))
        return false;
    summarise(self);
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    bool has_query = option_given(arguments, &query_option);
    double share = option_fraction(arguments, &threshold_option, has_query ? 0 : 0.7);
    /* Up to the next ten-thousandth, but not for the error in a binary fraction. */
    JoinOptions join = {.threshold = (uint32_t)MAX(ceil(share * SIMILARITY_ONE - 1e-6), 1),
                        .device = choose_device(arguments),
                        .threads = choose_jobs(arguments)};
    Format format;
    Output output = {0};

    if (has_query && join.device == DEVICE_AUTO)
        join.device = DEVICE_CPU;
    if (!choose_format(&format, arguments, &format_option, error) ||
        !output_open(&output, option_text(arguments, &output_option), error))
        return STATUS_UNUSABLE;

    SimilarSearch self = {
        .arguments = arguments,
        .threshold = join.threshold,
        .matches = g_array_new(FALSE, FALSE, sizeof(Match)),
        .catalog.options = {
            .reader = {.limits = DEFAULT_LIMITS, .encoding = option_text(arguments, &encoding_option)},
            .filter = path_filter_new(arguments->arena, file_role, option_texts(arguments, &include_option),
                                      option_texts(arguments, &exclude_option)),
            .range.revisions = option_texts(arguments, &revision_option),
            .threads = join.threads,
            .joiner = joiner_new(&join)}};
    bool ok = search(&self, format, &output, error);

    output_abandon(&output);
    joiner_free(self.catalog.options.joiner);
    catalog_release(&self.catalog);
    g_array_unref(self.matches);
    return ok ? STATUS_DONE : STATUS_UNUSABLE;
}

const Command similar_command = {
    .name = "similar",
    .operands = "SOURCE...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Find similar methods within and across histories, folders and corpora",
    .description =
        "A SOURCE is a git repository (every version of every method), a folder, a Java file, or a "
        "JSON Lines corpus whose rows have _id, title and text; - reads a corpus from standard "
        "input.\n\n"
        "The similarity of two methods is the share of their token trigrams that both have. Every "
        "pair that reaches the threshold is listed, the most similar first.",
    .examples =
        EXAMPLES({"refminer similar src --top 20", "The closest copies in a folder"},
                 {"refminer similar shop billing --between -o shared.jsonl",
                  "Code that two projects have ever shared"},
                 {"refminer similar corpus.jsonl --query method.java", "The rows most like one method"}),
    .groups = OPTION_GROUPS(
        &(const OptionGroup){"Search", OPTIONS(&threshold_option, &most_pairs_option, &min_tokens_option,
                                               &query_option, &between_option, &distinct_option)},
        &(const OptionGroup){"Sources", OPTIONS(&revision_option, &work_tree_option, &include_option,
                                                &exclude_option, &encoding_option)},
        &(const OptionGroup){
            "Running", OPTIONS(&output_option, &format_option, &device_option, &jobs_option, &quiet_option)}),
    .run = run,
};
