/* Times the similarity join on the distinct methods of the given sources, and on ten copies of them with
 * renamed identifiers. Both devices start from ready feature sets, and must find the same pairs. */
#include "base/table.h"
#include "lang/java/scan/lexer.h"
#include "lang/languages.h"
#include "report/read/read.h"
#include "similar/cpu_join.h"
#include "similar/features.h"
#include "similar/gpu_join.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef struct Timing {
    double wall, processor; /* seconds, of the run with the least wall time */
} Timing;

static int runs = 3, copies = 10, methods = INT_MAX, threads;

static void add_copy(FeatureSets *sets, const char *text, int copy)
{
    g_autoptr(GString) renamed = g_string_new(NULL);
    g_autofree char *suffix = g_strdup_printf("$%d ", copy);
    Arena arena = {0};
    uint32_t token_count;
    Tokens tokens = java_tokens(&arena, text, (uint32_t)strlen(text));

    for (uint32_t i = 0; i < tokens.count; i++) {
        g_string_append_len(renamed, text + tokens.items[i].start, tokens.items[i].length);
        g_string_append(renamed, token_is_identifier(&tokens, i) ? suffix : "\n");
    }
    feature_sets_add(
        sets, features_of(&sets->arena, language_to_read(&all_languages, ""), renamed->str, &token_count));
    arena_release(&arena);
}

/* On the CPU if `gpu` is NULL. */
static bool time_join(Timing *best, SimilarPairs *pairs, const Gpu *gpu, const FeatureSets *sets,
                      uint32_t threshold, Error *error)
{
    for (int run = 0; run < runs; run++) {
        similar_pairs_release(pairs);
        int64_t start = g_get_monotonic_time();
        clock_t processor_start = clock();
        if (!gpu)
            cpu_join(sink_into(pairs), sets, threshold, (unsigned)threads, vector_loops(INSTRUCTIONS_BEST));
        else if (!gpu_join(sink_into(pairs), gpu, sets, threshold, (unsigned)threads, error))
            return false;
        Timing timing = {(double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
                         (double)(clock() - processor_start) / CLOCKS_PER_SEC};
        if (run == 0 || timing.wall < best->wall)
            *best = timing;
    }
    return true;
}

static bool print_row(const Gpu *gpu, const FeatureSets *sets, uint32_t threshold, Error *error)
{
    SimilarPairs on_cpu = {0}, on_gpu = {0};
    Timing cpu_time = {0}, gpu_time = {0};
    bool ok = time_join(&cpu_time, &on_cpu, NULL, sets, threshold, error) &&
              (!gpu || time_join(&gpu_time, &on_gpu, gpu, sets, threshold, error)) &&
              (!gpu || similar_pairs_equal(&on_cpu, &on_gpu) ||
               error_set(error, "the CPU's %zu pairs are not the GPU's %zu", on_cpu.count, on_gpu.count));

    printf("%9u %9.1f %10zu %8.3f %11.3f", sets->count, (double)threshold / SIMILARITY_ONE, on_cpu.count,
           cpu_time.wall, cpu_time.processor);
    if (gpu && ok)
        printf(" %8.3f %7.1f", gpu_time.wall, cpu_time.wall / gpu_time.wall);
    printf("\n");
    fflush(stdout);
    similar_pairs_release(&on_cpu);
    similar_pairs_release(&on_gpu);
    return ok;
}

static bool print_rows(const Gpu *gpu, const FeatureSets *sets, Error *error)
{
    return print_row(gpu, sets, 7000, error) && print_row(gpu, sets, 5000, error) &&
           print_row(gpu, sets, 3000, error);
}

static bool measure(Catalog *catalog, Error *error)
{
    Gpu device;
    int64_t start = g_get_monotonic_time();
    const Gpu *gpu = gpu_open(&device, error) ? &device : NULL;

    printf("CPU: %d threads, %s\n", threads, vector_loops(INSTRUCTIONS_BEST)->name);
    if (gpu)
        printf("GPU: %s, %s, started in %.2f s\n", gpu->name, gpu->tensor_cores ? "tensor cores" : "__popc",
               (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    else
        printf("GPU: none (%s)\n", error->message);
    printf("%.0f features a method; seconds are the best of %d runs\n\n",
           (double)catalog->sets.total / MAX(catalog->sets.count, 1), runs);
    printf("  Methods Threshold      Pairs      CPU (processor)%s\n", gpu ? "      GPU   Ratio" : "");

    bool ok = print_rows(gpu, &catalog->sets, error);
    for (int copy = 1; ok && copy < copies; copy++)
        FOR_EACH (entry, catalog->entries)
            add_copy(&catalog->sets, entry->text, copy);
    ok = ok && (copies == 1 || print_rows(gpu, &catalog->sets, error));
    return ok && (!gpu || gpu->calls->close(&device, error));
}

/* A copy of a method would only repeat its original's work. */
static void keep_distinct(Catalog *catalog)
{
    FeatureSets distinct = {0};
    Table seen = {0};

    for (uint32_t i = 0; i < catalog->sets.count && distinct.count < (uint32_t)methods; i++) {
        FeatureSet set = catalog->sets.items[i];
        uint64_t hash = hash_bytes(set.features, set.size * sizeof *set.features);
        if (table_first(&seen, hash))
            continue;
        table_add(&seen, &catalog->arena, hash, catalog);
        catalog->entries.items[feature_sets_add(&distinct, set)] = catalog->entries.items[i];
    }
    arena_adopt(&distinct.arena, &catalog->sets.arena);
    catalog->sets = distinct;
    catalog->entries.count = distinct.count;
}

int main(int count, char **words)
{
    const GOptionEntry options[] = {
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "Runs of each join (3)", "N"},
        {"copies", 0, 0, G_OPTION_ARG_INT, &copies, "Copies in the larger input (10)", "N"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &threads, "Threads (all processors)", "N"},
        {"methods", 0, 0, G_OPTION_ARG_INT, &methods, "Take only the first N methods", "N"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("SOURCE...");
    Error error;

    threads = (int)g_get_num_processors();
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &count, &words, NULL) || count < 2 ||
        MIN(MIN(runs, copies), threads) < 1) {
        g_printerr("%s", g_option_context_get_help(context, TRUE, NULL));
        return 2;
    }

    Catalog catalog = {.options = {.reader.limits = DEFAULT_LIMITS,
                                   .min_tokens = 30,
                                   .threads = (unsigned)threads,
                                   .keep_texts = true}};
    catalog.options.filter = every_source_file;
    bool ok = true;
    for (int i = 1; ok && i < count; i++)
        ok = catalog_add_source(&catalog, words[i], true, &error);
    keep_distinct(&catalog);
    ok = ok && measure(&catalog, &error);
    if (!ok)
        g_printerr("%s\n", error.message);
    catalog_release(&catalog);
    return !ok;
}
