/* Holds every path of the join to a brute-force one. The GPU is the emulator, or with REFMINER_TEST_GPU set,
 * the real one. */
#include "base/list.h"
#include "gpu_emulator.h"
#include "similar/cpu_join.h"
#include "similar/gpu_join.h"
#include "similar/join.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static bool real_gpu;
static Gpu gpu;

static const uint32_t thresholds[] = {7000, 5000, 3000, 10000, 9000, 3333, 6667, 1000, 150, 1, 9999};

/* It runs on one thread. */
__attribute__((no_sanitize("thread"))) static SimilarPairs brute_force(const FeatureSets *sets,
                                                                       uint32_t threshold)
{
    SimilarPairs pairs = {0};

    for (uint32_t left = 0; left < sets->count; left++) {
        for (uint32_t right = left + 1; right < sets->count; right++) {
            FeatureSet a = sets->items[left], b = sets->items[right];
            uint64_t shared = 0;
            for (uint32_t i = 0, j = 0; i < a.size; i++) {
                while (j < b.size && b.features[j] < a.features[i])
                    j++;
                shared += j < b.size && b.features[j] == a.features[i];
            }
            if (shared && shared * 10000 >= (a.size + b.size - shared) * threshold)
                *similar_pairs_extend(&pairs, 1) = (SimilarPair){left, right, (uint32_t)shared};
        }
    }
    return pairs;
}

static uint32_t below(GRand *random, uint32_t end)
{
    return (uint32_t)g_rand_int_range(random, 0, (int32_t)end);
}

/* The sets of the numbers from `first` to `end`, spread out as hashes are. */
static void add_range(FeatureSets *sets, uint32_t first, uint32_t end)
{
    uint32_t *values = g_new(uint32_t, end - first);

    for (uint32_t i = first; i < end; i++)
        values[i - first] = i * 2654435761U;
    feature_sets_add(sets, feature_set_from(&sets->arena, values, end - first));
    g_free(values);
}

/* Families of edited copies over a skewed vocabulary, with some empty and some equal sets. With `spread` 1
 * the features are small numbers, which all fall in one bucket and one bit. */
static FeatureSets random_sets(uint32_t seed, uint32_t count, uint32_t largest, uint32_t spread)
{
    GRand *random = g_rand_new_with_seed(seed);
    FeatureSets sets = {0};
    uint32_t *values = g_new(uint32_t, largest);

    while (sets.count < count) {
        uint32_t size = 0, wanted = below(random, below(random, largest) + 2);
        if (sets.count && below(random, 3)) {
            FeatureSet parent = sets.items[below(random, sets.count)];
            uint32_t change = below(random, 5) * 12;
            for (uint32_t i = 0; i < parent.size; i++)
                if (below(random, 100) >= change)
                    values[size++] = parent.features[i];
            wanted = size + below(random, parent.size * change / 100 + 1);
        }
        while (size < MIN(wanted, largest))
            values[size++] = below(random, 4U << below(random, 18)) * spread;
        feature_sets_add(&sets, feature_set_from(&sets.arena, values, size));
    }
    g_free(values);
    g_rand_free(random);
    return sets;
}

static void expect_pairs(SimilarPairs *found, SimilarPairs *expected)
{
    assert_int_equal(found->count, expected->count);
    assert_true(similar_pairs_equal(found, expected));
    similar_pairs_release(found);
}

static void check_cpu(const FeatureSets *sets, uint32_t threshold, SimilarPairs *expected)
{
    for (unsigned instructions = INSTRUCTIONS_PORTABLE; instructions < INSTRUCTIONS_END; instructions++) {
        const VectorLoops *loops = vector_loops(instructions);
        SimilarPairs found = {0};
        if (!loops)
            continue;
        cpu_join(sink_into(&found), sets, threshold, 1 + (instructions + threshold) % 4, loops);
        expect_pairs(&found, expected);
    }
}

static void check_gpu(const Gpu *device, const FeatureSets *sets, uint32_t threshold, SimilarPairs *expected)
{
    SimilarPairs found = {0};
    Error error;

    if (!gpu_join(sink_into(&found), device, sets, threshold, 2, &error))
        fail_msg("%s", error.message);
    expect_pairs(&found, expected);
    assert_int_equal(emulator.allocations, 0);
}

/* Checks the CPU and both filter kernels, releases the sets, and returns the number of pairs. */
static size_t check_all(FeatureSets *sets, uint32_t threshold)
{
    SimilarPairs expected = brute_force(sets, threshold);
    size_t count = expected.count;
    Gpu older = gpu;

    older.tensor_cores = false;
    check_cpu(sets, threshold, &expected);
    check_gpu(&gpu, sets, threshold, &expected);
    check_gpu(&older, sets, threshold, &expected);
    similar_pairs_release(&expected);
    feature_sets_release(sets);
    return count;
}

static void empty_sets_are_like_nothing(void **state G_GNUC_UNUSED)
{
    FeatureSets sets = {0};

    assert_int_equal(check_all(&sets, 5000), 0);
    for (unsigned with_other = 0; with_other < 2; with_other++) {
        add_range(&sets, 0, 0);
        add_range(&sets, 0, with_other);
        add_range(&sets, 0, 0);
        assert_int_equal(check_all(&sets, 1), 0);
    }
}

static void equal_sets_all_pair(void **state G_GNUC_UNUSED)
{
    FeatureSets sets = {0};

    for (uint32_t i = 0; i < 20; i++)
        add_range(&sets, 0, i % 2 ? 1 : 40);
    assert_int_equal(check_all(&sets, SIMILARITY_ONE), 2 * 45);
}

static void a_pair_exactly_at_the_threshold_counts(void **state G_GNUC_UNUSED)
{
    for (uint32_t tenths = 3; tenths <= 7; tenths += 2) {
        for (uint32_t above = 0; above < 2; above++) {
            FeatureSets sets = {0};
            for (uint32_t unit = 1, first = 0; unit < 40; unit++, first += 1000) {
                uint32_t shared = tenths * unit, all = 10 * unit, own = (all - shared) * (unit % 3) / 4;
                add_range(&sets, first, first + own + shared);
                add_range(&sets, first + own, first + all);
            }
            assert_int_equal(check_all(&sets, tenths * 1000 + above), above ? 0 : 39);
        }
    }
}

static void huge_sets_pass_every_clamp(void **state G_GNUC_UNUSED)
{
    FeatureSets sets = {0};

    add_range(&sets, 0, 140000);
    add_range(&sets, 0, 70000);
    add_range(&sets, 70001, 140000);
    add_range(&sets, 10000, 150000);
    assert_int_equal(check_all(&sets, 5000), 2);
}

static void the_cpu_equals_brute_force(void **state G_GNUC_UNUSED)
{
    static const uint32_t largest[] = {4, 30, 120, 700};
    /* A race shows in any round, and the thread sanitizer makes each twenty times as slow. */
    const uint32_t rounds = g_strcmp0(g_getenv("REFMINER_SANITIZER"), "tsan") == 0 ? 1 : 4;
    size_t pairs = 0;

    for (uint32_t seed = 0; seed < rounds * COUNT_OF(thresholds); seed++) {
        FeatureSets sets = random_sets(seed, 150 + seed * 7, largest[seed % 4], seed % 5 ? 2654435761U : 1);
        uint32_t threshold = thresholds[seed % COUNT_OF(thresholds)];
        SimilarPairs expected = brute_force(&sets, threshold);
        check_cpu(&sets, threshold, &expected);
        pairs += expected.count;
        similar_pairs_release(&expected);
        feature_sets_release(&sets);
    }
    assert_true(pairs > 2500 * rounds);
}

static void the_gpu_equals_brute_force(void **state G_GNUC_UNUSED)
{
    for (uint32_t seed = 0; seed < (real_gpu ? 4 * COUNT_OF(thresholds) : 4); seed++) {
        FeatureSets sets = random_sets(seed, real_gpu ? 127 + seed * 43 : 127 + seed * 60, 400, 2654435761U);
        assert_true(check_all(&sets, thresholds[seed % COUNT_OF(thresholds)]) > 0);
    }
}

static void input_larger_than_the_gpu_runs_in_slabs(void **state G_GNUC_UNUSED)
{
    FeatureSets sets = random_sets(7, 600, 300, 2654435761U);
    SimilarPairs expected = brute_force(&sets, 5000);
    Gpu small = gpu;

    small.staging_size = 1000;
    /* Slabs of one tile, then of several. */
    for (small.memory = 40 << 10; small.memory <= 200 << 10; small.memory += 160 << 10) {
        assert_true(sets.total * sizeof(uint32_t) > small.memory / 4);
        check_gpu(&small, &sets, 5000, &expected);
    }
    similar_pairs_release(&expected);
    feature_sets_release(&sets);
}

static void a_full_buffer_is_retried(void **state G_GNUC_UNUSED)
{
    FeatureSets sets = {0};
    Gpu small = gpu;

    while (sets.count < 183)
        add_range(&sets, 0, 3);
    SimilarPairs expected = brute_force(&sets, 7000);
    assert_true(expected.count > TILE_SETS * TILE_SETS);
    small.memory = 1 << 20;
    emulator.overflows = 0;
    check_gpu(&small, &sets, 7000, &expected);
    assert_true(real_gpu || emulator.overflows > 0);
    similar_pairs_release(&expected);
    feature_sets_release(&sets);
}

static void every_failed_call_is_reported(void **state G_GNUC_UNUSED)
{
    FeatureSets sets = random_sets(3, 12, 20, 2654435761U);
    Gpu broken;
    Error error;
    bool ok = false;

    emulator_open(&broken, &error);
    broken.tensor_cores = false;
    for (unsigned failing = 1; !ok; failing++) {
        SimilarPairs found = {0};
        g_autofree char *message = g_strdup_printf("call %u failed", failing);
        emulator = (Emulator){.failing_call = failing};
        ok = gpu_join(sink_into(&found), &broken, &sets, 5000, 1, &error);
        assert_int_equal(ok, emulator.calls < failing);
        assert_true(ok || strcmp(error.message, message) == 0);
        assert_int_equal(emulator.allocations, 0);
        similar_pairs_release(&found);
    }
    emulator = (Emulator){0};
    broken.calls->close(&broken, &error);
    feature_sets_release(&sets);
}

static bool no_gpu(Gpu *out G_GNUC_UNUSED, Error *error)
{
    return error_set(error, "none here");
}

/* Returns the error, the warning or else the device; a run that succeeds must give the right pairs. */
static char *outcome(Device device, bool (*open_gpu)(Gpu *, Error *), Emulator faults)
{
    /* So low a threshold makes `auto` want a GPU even for these few. */
    Joiner *joiner = joiner_new(&(JoinOptions){1, device, 1, open_gpu});
    FeatureSets sets = {0};
    SimilarPairs found = {0};
    Error error;

    for (uint32_t i = 0; i < 12; i++)
        add_range(&sets, i * 300, i * 300 + 600);
    SimilarPairs expected = brute_force(&sets, 1);
    emulator = faults;
    bool ok = joiner_run(sink_into(&found), joiner, &sets, &error);
    if (ok)
        expect_pairs(&found, &expected);
    const char *warning = joiner_warning(joiner);
    char *text = g_strdup(!ok ? error.message : warning ? warning : joiner_device(joiner));
    joiner_free(joiner);
    emulator = (Emulator){0};
    similar_pairs_release(&expected);
    feature_sets_release(&sets);
    return text;
}

static void auto_falls_back_and_cuda_fails(void **state G_GNUC_UNUSED)
{
    static const struct {
        Device device;
        bool (*open_gpu)(Gpu *, Error *);
        Emulator faults;
        const char *outcome;
    } cases[] = {
        {DEVICE_AUTO, emulator_open, {0}, "the emulator"},
        {DEVICE_CPU, emulator_open, {0}, "the CPU"},
        {DEVICE_AUTO, no_gpu, {0}, "the CPU"},
        {DEVICE_CUDA, no_gpu, {0}, "cannot use --device cuda: none here; use --device cpu"},
        {DEVICE_AUTO, emulator_open, {.failing_call = 45}, "call 45 failed; the CPU was used instead"},
        {DEVICE_CUDA, emulator_open, {.failing_call = 3}, "call 3 failed; use --device cpu"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        g_autofree char *text = outcome(cases[i].device, cases[i].open_gpu, cases[i].faults);
        assert_string_equal(text, cases[i].outcome);
    }
}

static void a_gpu_that_loses_pairs_is_not_trusted(void **state G_GNUC_UNUSED)
{
    Joiner *joiner = joiner_new(&(JoinOptions){7000, DEVICE_CUDA, 1, emulator_open});
    FeatureSets sets = {0};
    SimilarPairs found = {0};
    Error error;

    add_range(&sets, 0, 50);
    emulator = (Emulator){.loses_pairs = true};
    assert_false(joiner_run(sink_into(&found), joiner, &sets, &error));
    assert_non_null(strstr(error.message, "disagree"));
    emulator = (Emulator){0};
    joiner_free(joiner);
    feature_sets_release(&sets);
}

static void auto_counts_the_start_up(void **state G_GNUC_UNUSED)
{
    assert_false(gpu_pays(0, 0, 7000, 1));
    assert_false(gpu_pays(100000, 20000000, 7000, 16));
    assert_true(gpu_pays(1000000, 200000000, 3000, 16));
    assert_false(gpu_pays(100000000, 20000000000, 7000, 16)); /* the GPU's filter is quadratic */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_sets_are_like_nothing),
        cmocka_unit_test(equal_sets_all_pair),
        cmocka_unit_test(a_pair_exactly_at_the_threshold_counts),
        cmocka_unit_test(huge_sets_pass_every_clamp),
        cmocka_unit_test(the_cpu_equals_brute_force),
        cmocka_unit_test(the_gpu_equals_brute_force),
        cmocka_unit_test(input_larger_than_the_gpu_runs_in_slabs),
        cmocka_unit_test(a_full_buffer_is_retried),
        cmocka_unit_test(every_failed_call_is_reported),
        cmocka_unit_test(auto_falls_back_and_cuda_fails),
        cmocka_unit_test(a_gpu_that_loses_pairs_is_not_trusted),
        cmocka_unit_test(auto_counts_the_start_up),
    };
    Error error;

    real_gpu = g_getenv("REFMINER_TEST_GPU") != NULL;
    if (!(real_gpu ? gpu_open : emulator_open)(&gpu, &error)) {
        g_printerr("%s\n", error.message);
        return 1;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return !gpu.calls->close(&gpu, &error) || failures;
}
