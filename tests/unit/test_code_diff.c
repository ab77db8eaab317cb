#include "lang/languages.h"
#include "source/change.h"
#include "source/overlay.h"
#include "view/diff/model/code_diff.h"
#include "view/diff/model/subsequence.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static Snapshot *snapshot_with(Arena *arena, const char *text)
{
    OverlayFileList files = {0};
    LIST_PUSH(arena, &files, edit_of_bytes("A.java", (Bytes){text, strlen(text)}));
    return snapshot_overlay(arena, NULL, files, &(Error){0});
}

static void shows_only_the_selected_members(G_GNUC_UNUSED void **state)
{
    Arena arena = {0};
    Error error;
    Change change;
    assert_true(
        change_between(&change, &arena,
                       snapshot_with(&arena, "class A {\nint f() { return 1; }\nint g() { return 2; }\n}\n"),
                       snapshot_with(&arena, "class A {\nint f() { return 3; }\nint g() { return 4; }\n}\n"),
                       &every_source_file, &error));
    SourceReader *reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS});
    Comparison *comparison =
        comparison_new(reader, &change, &(CompareOptions){.work = DEFAULT_LIMITS.work}, &error);
    DiffOptions options = {.check.limits = DEFAULT_LIMITS, .context = USUAL_CONTEXT};
    for (Side side = BEFORE; side <= AFTER; side++)
        LIST_PUSH(&arena, &options.members[side], comparison->classes[side].items[0]->units.items[1]->member);
    const CodeDiff *diff = code_diff_of(&arena, detect_refactorings(comparison), &options, &error);
    comparison_free(comparison);
    reader_free(reader);

    const DiffRowList rows = diff->files.items[0].hunks.items[0].rows;
    assert_int_equal(rows.count, 1);
    assert_string_equal(rows.items[0].line[BEFORE]->text, "int g() { return 2; }");
    assert_string_equal(rows.items[0].line[AFTER]->text, "int g() { return 4; }");
    assert_int_equal(diff->files.items[0].unexplained, 1);
    arena_release(&arena);
}

static void keeps_a_longest_common_subsequence(G_GNUC_UNUSED void **state)
{
    enum {
        LONGEST = 24
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        Arena arena = {0};
        SnipList side[2] = {{0}, {0}};
        for (int i = 0; i < 2; i++)
            for (int left = g_rand_int_range(random, 0, LONGEST); left > 0; left--)
                LIST_PUSH(&arena, &side[i], (Snip){(uint64_t)g_rand_int_range(random, 1, 5), 0, 1});
        uint32_t best[LONGEST + 1][LONGEST + 1] = {{0}};
        for (uint32_t i = 0; i < side[0].count; i++)
            for (uint32_t j = 0; j < side[1].count; j++)
                best[i + 1][j + 1] = side[0].items[i].hash == side[1].items[j].hash
                                         ? best[i][j] + 1
                                         : MAX(best[i][j + 1], best[i + 1][j]);
        const TieList ties = common_snips(&arena, side[0], side[1]);
        assert_int_equal(ties.count, best[side[0].count][side[1].count]);
        FOR_EACH (tie, ties) {
            g_assert(side[0].items && side[1].items);
            assert_int_equal(side[0].items[tie->at[0]].hash, side[1].items[tie->at[1]].hash);
            assert_true(tie == ties.items || (tie[-1].at[0] < tie->at[0] && tie[-1].at[1] < tie->at[1]));
        }
        arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shows_only_the_selected_members),
        cmocka_unit_test(keeps_a_longest_common_subsequence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
