#include "base/machine.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* `files` has a path, then its text, and so on up to a NULL. */
static Quota quota_with(const char *groups, const char *const *files)
{
    g_autofree char *root = g_dir_make_tmp("refminer-test-XXXXXX", NULL);
    for (const char *const *file = files; *file; file += 2) {
        g_autofree char *path = g_build_filename(root, file[0], NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
        assert_true(g_file_set_contents(path, file[1], -1, NULL));
    }
    const Quota quota = quota_of_groups(groups, root);
    for (const char *const *file = files; *file; file += 2) {
        g_autofree char *path = g_build_filename(root, file[0], NULL);
        while (g_str_has_prefix(path, root) && g_remove(path) == 0)
            *strrchr(path, '/') = '\0';
    }
    return quota;
}

#define FILES(...) ((const char *[]){__VA_ARGS__, NULL})

static void a_fraction_of_a_processor_counts_as_one(void **state)
{
    (void)state;
    assert_int_equal(quota_with("0::/\n", FILES("cpu.max", "250000 100000\n")).processors, 3);
    assert_int_equal(quota_with("0::/\n", FILES("cpu.max", "200000 100000\n")).processors, 2);
    assert_int_equal(quota_with("0::/\n", FILES("cpu.max", "1000 100000\n")).processors, 1);
}

static void the_tightest_ancestor_decides(void **state)
{
    (void)state;
    assert_int_equal(quota_with("0::/a/b\n", FILES("a/b/cpu.max", "800000 100000\n", "a/cpu.max",
                                                   "400000 100000\n", "c/cpu.max", "100000 100000\n"))
                         .processors,
                     4);
}

static void version_1_is_read_at_the_top_of_a_container(void **state)
{
    (void)state;
    assert_int_equal(quota_with("4:memory:/docker/x\n3:cpu,cpuacct:/docker/x\n",
                                FILES("cpu,cpuacct/cpu.cfs_quota_us", "150000\n",
                                      "cpu,cpuacct/cpu.cfs_period_us", "100000\n"))
                         .processors,
                     2);
}

static void no_quota_is_no_limit(void **state)
{
    (void)state;
    assert_int_equal(quota_with("0::/\n", FILES("cpu.max", "max 100000\n")).processors, UINT64_MAX);
    assert_int_equal(quota_with("1:cpu:/\n", FILES("cpu/cpu.cfs_quota_us", "-1\n")).processors, UINT64_MAX);
    assert_int_equal(quota_with("", FILES("cpu.max", "100000 100000\n")).processors, UINT64_MAX);
}

static void memory_is_read_from_both_versions(void **state)
{
    (void)state;
    assert_int_equal(
        quota_with("0::/a/b\n", FILES("a/b/memory.max", "max\n", "a/memory.max", "4096\n")).bytes, 4096);
    assert_int_equal(quota_with("4:memory:/x\n", FILES("memory/memory.limit_in_bytes", "8192\n")).bytes,
                     8192);
    assert_int_equal(quota_with("0::/\n", FILES("memory.max", "max\n")).bytes, UINT64_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fraction_of_a_processor_counts_as_one),
        cmocka_unit_test(the_tightest_ancestor_decides),
        cmocka_unit_test(version_1_is_read_at_the_top_of_a_container),
        cmocka_unit_test(no_quota_is_no_limit),
        cmocka_unit_test(memory_is_read_from_both_versions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
