/* What a patch id depends on. */
#include "source/git/line_diff.h"
#include "source/git/patch_id.h"

#include <git2.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Each letter stands for a line, and its capital for the same line indented. */
static uint64_t key_of(const char *before, const char *after, uint64_t changed_lines)
{
    Arena arena = {0};
    Bytes texts[2];
    for (int side = 0; side < 2; side++) {
        const char *text = "";
        for (const char *at = side ? after : before; *at; at++)
            text = arena_format(&arena, g_ascii_isupper(*at) ? "%s %c;\n" : "%s%c;\n", text,
                                g_ascii_tolower(*at));
        texts[side] = (Bytes){text, strlen(text)};
    }
    PatchId id = {0};
    assert_int_equal(patch_id_add(&id, (const char *[]){"A.java", "A.java"}, texts), changed_lines);
    arena_release(&arena);
    return patch_id_key(id);
}

static void three_lines_of_context_count(void **state G_GNUC_UNUSED)
{
    const uint64_t key = key_of("abcdefghijklmnop", "abcdXefghijkYmnop", 3);
    assert_int_equal(key_of("_bcdefg_ijklmno_", "_bcdXefg_ijkYmno_", 3), key);
    assert_int_equal(key_of("bcdefgijklmno", "bcdXefgijkYmno", 3), key);
    assert_int_not_equal(key_of("a_cdefghijklmnop", "a_cdXefghijkYmnop", 3), key);
    assert_int_not_equal(key_of("abcdef_hijklmnop", "abcdXef_hijkYmnop", 3), key);
    assert_int_not_equal(key_of("abcdefgh_jklmnop", "abcdXefgh_jkYmnop", 3), key);
    assert_int_not_equal(key_of("abcdefghijklmn_p", "abcdXefghijkYmn_p", 3), key);
}

/* But for white space, both patches have the same text on each side. */
static void context_that_two_hunks_share_counts_once(void **state G_GNUC_UNUSED)
{
    assert_int_equal(key_of("abcd", "XbcY", 4), key_of("abcd", "XBCY", 8));
}

static int take_hunk(const git_diff_delta *delta G_GNUC_UNUSED, const git_diff_hunk *hunk, void *hunks)
{
    LineHunkList *left = hunks;
    assert_true(left->count > 0);
    assert_int_equal(left->items->first[0] + (hunk->old_lines > 0), hunk->old_start);
    assert_int_equal(left->items->first[1] + (hunk->new_lines > 0), hunk->new_start);
    assert_int_equal(left->items->count[0], hunk->old_lines);
    assert_int_equal(left->items->count[1], hunk->new_lines);
    left->items++;
    left->count--;
    return 0;
}

/* Half of the lines are one common line, and the edits are runs of lines that are mostly new. */
static void the_hunks_are_those_of_libgit2(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    git_libgit2_init();
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) old = g_string_new(NULL), new = g_string_new(NULL);
        for (int line = g_rand_int_range(random, 1, 25); line > 0; line--) {
            for (int edit = g_rand_int_range(random, 0, 3) ? 0 : g_rand_int_range(random, 1, 2 + round % 12);
                 edit > 0; edit--)
                g_string_append_printf(g_rand_int_range(random, 0, 3) ? old : new, "%d\n",
                                       g_rand_int_range(random, 0, 50) ? line * 100 + edit : 0);
            const int kept = g_rand_boolean(random) ? line : 0;
            g_string_append_printf(old, "%d\n", kept);
            g_string_append_printf(new, "%d\n", kept);
        }
        Arena arena = {0};
        LineHunkList hunks = diff_lines(&arena, (Bytes[]){{old->str, old->len}, {new->str, new->len}}).hunks;
        const git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION};
        assert_int_equal(git_diff_buffers(old->str, old->len, NULL, new->str, new->len, NULL, &options, NULL,
                                          NULL, take_hunk, NULL, &hunks),
                         0);
        assert_int_equal(hunks.count, 0);
        arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_lines_of_context_count),
        cmocka_unit_test(context_that_two_hunks_share_counts_once),
        cmocka_unit_test(the_hunks_are_those_of_libgit2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
