/* What a patch id depends on. Each letter of a text here stands for a line, and its capital for the same,
 * indented. */
#include "source/git/patch_id.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_lines_of_context_count),
        cmocka_unit_test(context_that_two_hunks_share_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
