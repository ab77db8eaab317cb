#include "cli/options/options.h"
#include "report/read/read.h"
#include "source/selection.h"
#include "view/similar/similar_writer.h"

#include <inttypes.h>
#include <math.h>

enum {
    DEFAULT_MIN_TOKENS = 30,
    DEFAULT_QUERY_TOP = 10,
    DEFAULT_MAX_PAIRS = 100 << 20,
    MOST_WARNINGS = 5
};

static const Option threshold_option = {
    .name = "threshold",
    .kind = OPTION_FRACTION,
    .value = "SHARE",
    .help = "The least similarity, above 0 and at most 1. The default is 0.7, or any with --query."};
static const Option best_option = {
    .name = "top",
    .kind = OPTION_NUMBER,
    .value = "N",
    .least = 1,
    .help = "List only the first N pairs or groups. The default is all, or 10 for each method of --query."};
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
static const Option groups_option = {
    .name = "groups",
    .help = "List clone groups instead of pairs, with each method's versions folded into one."};
static const Option existing_option = {
    .name = "existing", .help = "With --groups, list only those of which at least two methods still exist."};
static const Option max_pairs_option = {
    .name = "max-pairs",
    .kind = OPTION_NUMBER,
    .value = "N",
    .least = 1,
    .help = "Stop with an error rather than hold more pairs than this. The default is 100M."};
static const Option work_tree_option = {.name = "work-tree",
                                        .help = "Read a repository's files as they are, not its history."};
static const Option revision_option = {
    .name = "revision",
    .kind = OPTION_TEXT,
    .value = "REVISION",
    .repeats = true,
    .help = "Read these commits of each history, named as git log names them. The default is HEAD."};
static const Option format_option = FORMAT_OPTION("text|json|jsonl|csv|markdown");

/* Each source once, however it is named, or its methods would be copies of themselves. */
static TextList distinct_sources(TextList *real_paths, const Arguments *arguments)
{
    TextList sources = {0};
    Table seen = {0};
    FOR_EACH (source, arguments->operands) {
        g_autofree char *real = realpath(*source, NULL);
        const Name path = name_of(text_copy(arguments->arena, real ? real : *source));
        if (table_first(&seen, path.hash))
            continue;
        table_add(&seen, arguments->arena, path.hash, source);
        LIST_PUSH(arguments->arena, real_paths, path.text);
        LIST_PUSH(arguments->arena, &sources, *source);
    }
    return sources;
}

static bool read_sources(SimilarSearch *search, const Arguments *arguments, Error *error)
{
    const char *query = option_text(arguments, &query_option);
    bool as_history = !option_given(arguments, &work_tree_option);
    Catalog *catalog = &search->catalog;
    const TextList sources = distinct_sources(&catalog->options.real_sources, arguments);

    if (search->options.between && !query && sources.count < 2)
        return error_set(error, "--between needs two sources or more");
    if (query && !search_add_queries(search, query, error))
        return false;
    FOR_EACH (source, sources)
        if (!catalog_add_source(catalog, *source, as_history, error))
            return false;
    if (option_given(arguments, &revision_option) && !catalog->history_count)
        return error_set(error, "--revision needs the top of a repository as a source; choose a folder of it "
                                "with --include");
    const bool found =
        catalog->entries.count > search->query_count || catalog->too_short || catalog->skipped.count;
    return found || !path_filter_selects(&catalog->options.filter) ||
           refuse_selection("with a method", error);
}

static void summarise(const SimilarSearch *search, const Arguments *arguments)
{
    const Catalog *catalog = &search->catalog;
    const char *warning = joiner_warning(catalog->options.joiner);
    const bool has_groups = catalog->options.by_method;

    for (uint32_t i = 0; i < MIN(catalog->skipped.count, MOST_WARNINGS); i++)
        tell_user("warning: left out %s", catalog->skipped.items[i]);
    if (catalog->skipped.count > MOST_WARNINGS)
        tell_user("warning: left out %u more files", catalog->skipped.count - MOST_WARNINGS);
    if (warning)
        tell_user("warning: %s", warning);
    if (!option_given(arguments, &quiet_option))
        tell_user("%s: %zu; %s compared on %s: %u; left out with under %u tokens: %" PRIu64,
                  has_groups ? "groups" : "pairs", has_groups ? search->groups.count : search->matches.count,
                  has_groups ? "distinct versions" : "methods", joiner_device(catalog->options.joiner),
                  catalog->sets.count - search->query_count, catalog->options.min_tokens, catalog->too_short);
}

static bool check_options(const Arguments *arguments, Error *error)
{
    if (option_given(arguments, &work_tree_option) && option_given(arguments, &revision_option))
        return error_set(error, "--work-tree reads no history; leave out --revision");
    if (!option_given(arguments, &groups_option))
        return !option_given(arguments, &existing_option) || error_set(error, "--existing needs --groups");
    if (option_given(arguments, &query_option))
        return error_set(error, "--groups cannot be used with --query, which lists pairs");
    return !option_given(arguments, &distinct_option) ||
           error_set(error, "--groups already folds the versions of a method; leave out --distinct");
}

static SimilarSearch search_of(const Arguments *arguments)
{
    bool has_query = option_given(arguments, &query_option);
    double share = option_fraction(arguments, &threshold_option, has_query ? 0 : 0.7);
    /* Up to the next ten-thousandth, but not for the error in a binary fraction. */
    JoinOptions join = {.threshold = (uint32_t)MAX(ceil(share * SIMILARITY_ONE - 1e-6), 1),
                        .device = choose_device(arguments),
                        .threads = choose_jobs(arguments)};

    if (has_query && join.device == DEVICE_AUTO)
        join.device = DEVICE_CPU;
    return (SimilarSearch){
        .options = {.threshold = join.threshold,
                    .top = option_number(arguments, &best_option, has_query ? DEFAULT_QUERY_TOP : UINT64_MAX),
                    .max_pairs = option_number(arguments, &max_pairs_option, DEFAULT_MAX_PAIRS),
                    .between = option_given(arguments, &between_option),
                    .distinct = option_given(arguments, &distinct_option),
                    .existing = option_given(arguments, &existing_option)},
        .catalog.options = {
            .reader = {.limits = DEFAULT_LIMITS, .encoding = option_text(arguments, &encoding_option)},
            .filter = choose_filter(arguments),
            .range.revisions = option_texts(arguments, &revision_option),
            .min_tokens =
                (uint32_t)MIN(option_number(arguments, &min_tokens_option, DEFAULT_MIN_TOKENS), UINT32_MAX),
            .threads = join.threads,
            .by_method = option_given(arguments, &groups_option),
            .joiner = joiner_new(&join)}};
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Format format;
    Output output = {0};

    if (!check_options(arguments, error) || !choose_format(&format, arguments, &format_option, error) ||
        !output_open(&output, option_text(arguments, &output_option), error))
        return STATUS_UNUSABLE;

    SimilarSearch search = search_of(arguments);
    bool ok = read_sources(&search, arguments, error);
    /* A missing GPU also stops the reading, but is no fault of the row in hand. */
    ok = joiner_check(search.catalog.options.joiner, error) && ok && search_run(&search, error);
    ok = ok && similar_write(&output, format, &search, error) && output_finish(&output, error);
    if (ok)
        summarise(&search, arguments);
    output_abandon(&output);
    joiner_free(search.catalog.options.joiner);
    search_release(&search);
    return ok ? STATUS_DONE : STATUS_UNUSABLE;
}

const Command similar_command = {
    .name = "similar",
    .operands = "SOURCE...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Find similar methods within and across histories, folders and corpora",
    .description =
        "A SOURCE is a git repository (every version of every method), a folder, a source file, or a "
        "JSON Lines corpus whose rows have _id, title and text; - reads a corpus from standard "
        "input.\n\n"
        "The similarity of two methods is the share of their token trigrams that both have. Every "
        "pair that reaches the threshold is listed, the most similar first. With --groups, a method and its "
        "copies form one group, and those that share the most uncommon code come first.",
    .examples = EXAMPLES(
        {"refminer similar src --top 20", "The closest copies in a folder"},
        {"refminer similar . --groups --existing", "Copies that still exist, and whether they have diverged"},
        {"refminer similar shop billing --between -o shared.jsonl",
         "Code that two projects have ever shared"},
        {"refminer similar corpus.jsonl --query method.java", "The rows most like one method"}),
    .groups = OPTION_GROUPS(
        &(const OptionGroup){"Search", OPTIONS(&threshold_option, &best_option, &min_tokens_option,
                                               &query_option, &between_option, &distinct_option,
                                               &groups_option, &existing_option, &max_pairs_option)},
        &(const OptionGroup){"Sources", OPTIONS(&revision_option, &work_tree_option, &language_option,
                                                &include_option, &exclude_option, &encoding_option)},
        &(const OptionGroup){
            "Running", OPTIONS(&output_option, &format_option, &device_option, &jobs_option, &quiet_option)}),
    .run = run,
};
