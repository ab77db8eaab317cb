#include "lang/languages.h"
#include "model/reader.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static SourceReader *reader_with_cache(size_t bytes)
{
    return reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS, .cache_bytes = bytes});
}

static const Member *members_of(FileSet *files, const char *text)
{
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, files, "A.java", (Bytes){text, strlen(text)}, &error),
                     READ_OK);
    return file->types.items[0].members.items;
}

static void parses_a_member_once_and_only_when_asked(G_GNUC_UNUSED void **state)
{
    SourceReader *reader = reader_with_cache(1 << 20);
    FileSet *files = file_set_new(reader);
    const Member *first = members_of(files, "class A { int f() { return total; } }");
    assert_true(member_may_mention(first, name_of("total")));
    assert_false(member_may_mention(first, name_of("absent")));
    assert_int_equal(reader_stats(reader).members_parsed, 0);
    const Declaration *syntax = member_syntax(first);
    file_set_free(files);

    files = file_set_new(reader);
    assert_ptr_equal(member_syntax(members_of(files, "class B { int x; int f() { return total; } }") + 1),
                     syntax);
    assert_int_equal(reader_stats(reader).members_parsed, 1);
    file_set_free(files);
    reader_free(reader);
}

static void read_many_files(SourceReader *reader)
{
    for (int i = 0; i < 500; i++) {
        g_autofree char *text = g_strdup_printf("class A { int f() { return %d; } }", i);
        FileSet *files = file_set_new(reader);
        member_syntax(members_of(files, text));
        file_set_free(files);
    }
}

static void keeps_its_cache_within_the_budget(G_GNUC_UNUSED void **state)
{
    SourceReader *reader = reader_with_cache(20000);
    read_many_files(reader);
    assert_in_range(reader_stats(reader).peak_cache_bytes, 15000, 20000);
    reader_free(reader);
}

static void a_set_keeps_its_files_while_others_come_and_go(G_GNUC_UNUSED void **state)
{
    static const char text[] = "class A { int kept() { return 1; } }";
    SourceReader *reader = reader_with_cache(0);
    FileSet *older = file_set_new(reader);
    FileSet *newer = file_set_new(reader);
    const Declaration *syntax = member_syntax(members_of(older, text));
    const Member *member = members_of(newer, text);
    assert_ptr_equal(member_syntax(member), syntax);
    file_set_free(older);
    read_many_files(reader);
    assert_string_equal(syntax->name.text, "kept");
    assert_string_equal(member->owner->file->text, text);
    file_set_free(newer);
    reader_free(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_a_member_once_and_only_when_asked),
        cmocka_unit_test(keeps_its_cache_within_the_budget),
        cmocka_unit_test(a_set_keeps_its_files_while_others_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
