/* A second language, made up for the test: Java's syntax, in files whose methods are top-level functions. */
#include "detect/detection.h"
#include "lang/languages.h"
#include "source/change.h"
#include "source/overlay.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static const Language *java;
static Language script;
static const Language *table[2];
static const LanguageList both = {table, COUNT_OF(table)};

static void outline_script(Outline *outline, void *parser, const Limits *limits, bool parse_whole)
{
    java->outline(outline, parser, limits, parse_whole);
    FOR_EACH (type, outline->types)
        if (type->header.offset == type->header.end)
            type->kind = TYPE_MODULE;
}

static const char *script_keyword(unsigned modifier)
{
    return modifier == MOD_FINAL ? "fixed" : NULL;
}

static int set_up(G_GNUC_UNUSED void **state)
{
    static const char *const extensions[] = {".script", NULL};
    table[0] = java = language_of_path(&all_languages, "A.java");
    table[1] = &script;
    script = *java;
    script.extensions = extensions;
    script.outline = outline_script;
    script.modifier_keyword = script_keyword;
    return 0;
}

static FileRole role_in(const LanguageList *languages, const char *path)
{
    return language_of_path(languages, path) ? FILE_SOURCE : FILE_OTHER;
}

/* Paths and texts take turns, up to a NULL. */
static Snapshot *snapshot_of(Arena *arena, const char *const *files)
{
    OverlayFileList edits = {0};
    for (; *files; files += 2)
        LIST_PUSH(arena, &edits, edit_of_bytes(files[0], (Bytes){files[1], strlen(files[1])}));
    Error error;
    return snapshot_overlay(arena, NULL, edits, &error);
}

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void expect_findings(const char *const *before, const char *const *after, const char *expected)
{
    Arena arena = {0};
    Change change;
    Error error;
    assert_true(change_between(&change, &arena, snapshot_of(&arena, before), snapshot_of(&arena, after),
                               &(PathFilter){.languages = &both, .role_in = role_in}, &error));
    SourceReader *reader = reader_new(&both, &(ReaderOptions){.limits = DEFAULT_LIMITS});
    Comparison *comparison =
        comparison_new(reader, &change, &(CompareOptions){.work = DEFAULT_LIMITS.work}, &error);
    assert_non_null(comparison);
    const Detection *detection = detect_refactorings(comparison);
    const char *found = "";
    FOR_EACH (finding, detection->findings)
        found = arena_format(&arena, "%s%s\n", found, (*finding)->description);
    assert_string_equal(found, expected);
    comparison_free(comparison);
    reader_free(reader);
    arena_release(&arena);
}

static void equal_bytes_are_read_by_each_files_own_language(G_GNUC_UNUSED void **state)
{
    static const char text[] = "void run() { }";
    Arena arena = {0};
    Snapshot *snapshot =
        snapshot_of(&arena, FILES("a/Tool.java", text, "a/Tool.script", text, "a/Tool.txt", text));
    SourceReader *reader = reader_new(&both, &(ReaderOptions){.limits = DEFAULT_LIMITS});
    FileSet *files = file_set_new(reader);
    const EntryList entries = indexed_sources(&arena, file_set_folders(files, snapshot), name_of("Tool"));
    assert_int_equal(entries.count, 2);
    for (uint32_t i = 0; i < entries.count; i++) {
        const SourceFile *file = NULL;
        Error error;
        assert_int_equal(file_set_read(&file, files, snapshot, &entries.items[i], &error), READ_OK);
        assert_ptr_equal(file->language, table[i]);
        assert_int_equal(file->types.items[0].kind, file->language == java ? TYPE_CLASS : TYPE_MODULE);
        member_syntax(file->types.items[0].members.items);
    }
    assert_int_equal(reader_stats(reader).members_parsed, 2);
    file_set_free(files);
    reader_free(reader);
    arena_release(&arena);
}

static void a_finding_is_worded_in_its_files_language(G_GNUC_UNUSED void **state)
{
    expect_findings(FILES("tools.script", "void run(int a) { }"),
                    FILES("tools.script", "void run(final int a) { }"),
                    "Add Parameter Modifier fixed in parameter a : int in method package run(a int) : void "
                    "from class tools\n");
}

static void a_function_of_a_module_is_called_without_a_receiver(G_GNUC_UNUSED void **state)
{
    static const char old[] = "class Cart { void pay(int sum) { open(); log.info(\"paid\" + sum); } }";
    static const char new[] = "class Cart { void pay(int sum) { open(); note(sum); } }";
    /* So unlike the old code that only the call can tie it there. */
    static const char helper[] = "void note(int sum) { audit.info(\"paid\", sum); }";
    expect_findings(
        FILES("Cart.java", old), FILES("Cart.java", new, "tools.script", helper),
        "Extract And Move Method package note(sum int) : void extracted from package pay(sum int) : "
        "void in class Cart & moved to class tools\n");
    /* As a method of an unrelated class, the same code is not what the call means. */
    expect_findings(FILES("Cart.java", old), FILES("Cart.java", new, "tools.java", helper), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_bytes_are_read_by_each_files_own_language),
        cmocka_unit_test(a_finding_is_worded_in_its_files_language),
        cmocka_unit_test(a_function_of_a_module_is_called_without_a_receiver),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
