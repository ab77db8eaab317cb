/* The member scan, the whole-file parse, and the forms that a file may come in. */
#include "lang/languages.h"
#include "model/reader.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

/* "a.A{m:run f:size}": each type with its members' kinds and names, and a "!" where it is damaged. */
static char *outline_of(const SourceFile *file)
{
    static const char kinds[] = {
        [MEMBER_METHOD] = 'm', [MEMBER_CONSTRUCTOR] = 'c',   [MEMBER_INITIALIZER] = 'i',
        [MEMBER_FIELD] = 'f',  [MEMBER_ENUM_CONSTANT] = 'e', [MEMBER_TYPE_HEADER] = 'h'};
    GString *text = g_string_new(file->damaged ? "!" : "");
    FOR_EACH (import, file->imports)
        g_string_append_printf(text, "%s%s%s;", import->is_static ? "static " : "", import->path.text,
                               import->last.text ? "" : ".*");
    FOR_EACH (type, file->types) {
        g_string_append_printf(text, "%s%s{", type->qualified.text, type->damaged ? "!" : "");
        FOR_EACH (member, type->members)
            g_string_append_printf(text, "%s%c:%s%s", member > type->members.items ? " " : "",
                                   kinds[member->kind], member->name.text,
                                   member_syntax(member)->has_error ? "?" : "");
        g_string_append_c(text, '}');
    }
    return g_string_free(text, FALSE);
}

static FileSet *open_files(const ReaderOptions *options)
{
    return file_set_new(reader_new(&all_languages, options));
}

static void close_files(FileSet *files)
{
    SourceReader *reader = file_set_reader(files);
    file_set_free(files);
    reader_free(reader);
}

static const SourceFile *read_text(FileSet *files, const char *text)
{
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, files, "src/Main.java", (Bytes){text, strlen(text)}, &error),
                     READ_OK);
    return file;
}

static void expect_scan(const char *text, const char *expected)
{
    FileSet *files = open_files(&(ReaderOptions){.limits = DEFAULT_LIMITS});
    g_autofree char *found = outline_of(read_text(files, text));
    assert_string_equal(found, expected);
    close_files(files);
}

static void expect_same_member(const Member *a, const Member *b)
{
    assert_int_equal(a->hash, b->hash);
    assert_int_equal(a->comment_offset, b->comment_offset);
    assert_int_equal(a->offset, b->offset);
    assert_int_equal(a->end, b->end);
}

/* Of both ways to outline a file, which must agree to the byte. */
static void expect_outline(const char *text, const char *expected)
{
    FileSet *scanner = open_files(&(ReaderOptions){.limits = DEFAULT_LIMITS});
    FileSet *parser = open_files(&(ReaderOptions){.limits = DEFAULT_LIMITS, .parse_whole = true});
    const SourceFile *scanned = read_text(scanner, text);
    const SourceFile *parsed = read_text(parser, text);
    g_autofree char *by_scan = outline_of(scanned);
    g_autofree char *by_parse = outline_of(parsed);
    assert_string_equal(by_scan, expected);
    assert_string_equal(by_parse, expected);
    assert_int_equal(reader_stats(file_set_reader(scanner)).whole_file_parses, 0);
    for (uint32_t i = 0; i < scanned->types.count; i++) {
        const Type *a = &scanned->types.items[i];
        const Type *b = &parsed->types.items[i];
        assert_int_equal(a->kind, b->kind);
        assert_int_equal(a->end, b->end);
        expect_same_member(&a->header, &b->header);
        for (uint32_t j = 0; j < a->members.count; j++)
            expect_same_member(&a->members.items[j], &b->members.items[j]);
    }
    close_files(scanner);
    close_files(parser);
}

static void finds_each_kind_of_member(G_GNUC_UNUSED void **state)
{
    expect_outline(
        "@P package a . b; import java.util.*; import static a.B.c; import module java.base;\n"
        "/** Doc. */ @T({1, 2}) public sealed class A<T extends B<T>> extends C permits D {\n"
        "  static { } { } ; A() throws E { } <U> A(U u) { } /** Doc. */ abstract <U> U[] f(int a)[];\n"
        "  non-sealed interface I { int X = 1; default void g() { } }\n"
        "  enum E { @T P(1) { void h() { } }, Q, ; E() { } }\n"
        "  record R<V>(@T(1) int x, Map<V, V>... ys) { R { } }\n"
        "  @ interface N { int[] v() default {1}; record S() { } } };",
        "java.util.*;static a.B.c;a.b.A{i:static i:instance c:A c:A m:f}a.b.A.I{f:X m:g}"
        "a.b.A.E{e:P e:Q c:E}a.b.A.R{f:x f:ys c:R}a.b.A.N{m:v}a.b.A.N.S{}");
}

static void tells_declarators_from_type_arguments(G_GNUC_UNUSED void **state)
{
    expect_outline(
        "class A { Map<K, V> a = new T<X, Y[], Z>(), b[], c = A.<X, Y>f(), d; boolean e = p < q, f = r > s;"
        " Runnable g = () -> { int x, y; }, h; }",
        "A{f:a f:b f:c f:d f:e f:f f:g f:h}");
}

static void ignores_brackets_in_comments_and_literals(G_GNUC_UNUSED void **state)
{
    expect_outline("class A { void f() { g(\"}\\\"}\", '}', '\\'', \"\\\\\", '\\u005c'', \"\"\"\n } \" "
                   "\\\"\"\" \"\"\"); // }\n"
                   " /*/ } */ } int x = 4 / 2; }",
                   "A{m:f f:x}");
}

static void reads_compact_files_and_modules(G_GNUC_UNUSED void **state)
{
    expect_outline("import a.B; record P() { } int n = 1; void main() { }", "a.B;Main{f:n m:main}Main.P{}");
    expect_scan("import a.B; @B open module a.b { requires transitive; }", "a.B;");
    expect_outline("// nothing", "");
}

static void takes_files_as_people_save_them(G_GNUC_UNUSED void **state)
{
    const char *const texts[] = {
        "class A {\n// c\n int f() { }\n}\n",     "\357\273\277class A {\n// c\n int f() { }\n}",
        "class A {\r\n// c\r\n int f() { }\r\n}", "class A {\r// c\r int f() { }\r}\r\x1a",
        "class A {\n// \xe9\n int f() { }\n}",
    };
    FileSet *files = open_files(&(ReaderOptions){.limits = DEFAULT_LIMITS});
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const SourceFile *file = read_text(files, texts[i]);
        g_autofree char *found = outline_of(file);
        assert_string_equal(found, "A{m:f}");
        const Position position = file_position(file, file->types.items[0].members.items[0].offset);
        assert_int_equal(position.line, 3);
        assert_int_equal(position.column, 2);
    }
    close_files(files);
}

static void counts_columns_in_utf16_units(G_GNUC_UNUSED void **state)
{
    FileSet *files = open_files(&(ReaderOptions){.limits = DEFAULT_LIMITS});
    const SourceFile *file = read_text(files, "/*\xc3\xa9\xf0\x9f\x98\x80\xff*/class A { }");
    assert_int_equal(file_position(file, file->types.items[0].header.offset).column, 9);
    close_files(files);
}

static void positions_are_right_in_lines_of_any_length(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int width = 0; width < 600; width += 1 + width / 4)
        g_string_append_printf(text, "%*s\n\n", width, "");
    for (int i = 0; i < 300; i++)
        g_string_append_c(text, '\n');
    FileSet *files = open_files(&(ReaderOptions){.limits = DEFAULT_LIMITS});
    const SourceFile *file = read_text(files, text->str);
    Position expected = {1, 1};
    for (uint32_t offset = 0; offset <= text->len; offset++) {
        const Position found = file_position(file, offset);
        assert_memory_equal(&found, &expected, sizeof found);
        expected = text->str[offset] == '\n' ? (Position){expected.line + 1, 1}
                                             : (Position){expected.line, expected.column + 1};
    }
    close_files(files);
}

static void skips_what_is_no_text_or_too_large(G_GNUC_UNUSED void **state)
{
    const Bytes utf16 = {"c\0l\0a\0s\0s\0 \0A\0{\0}\0", 18};
    ReaderOptions options[] = {{.limits = DEFAULT_LIMITS},
                               {.limits = {.file_size = 17}},
                               {.limits = DEFAULT_LIMITS, .encoding = "UTF-32"},
                               {.limits = DEFAULT_LIMITS, .encoding = "UTF-16LE"}};
    const char *const remedies[] = {"--encoding", "--max-file-size", "--encoding", NULL};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        FileSet *files = open_files(&options[i]);
        const SourceFile *file = NULL;
        Error error;
        assert_int_equal(file_set_read_text(&file, files, "A.java", utf16, &error),
                         remedies[i] ? READ_SKIPPED : READ_OK);
        if (remedies[i])
            assert_non_null(strstr(error.message, remedies[i]));
        else
            assert_string_equal(file->types.items[0].name.text, "A");
        close_files(files);
    }
}

static void an_error_costs_only_its_member(G_GNUC_UNUSED void **state)
{
    expect_scan("class A {\n  void f() { x = ; }\n  void g() { }\n}", "A{m:f? m:g}");
    expect_scan("class A {\n  void f(int) { }\n  void g() { }\n}", "A{m:f? m:g}");
    expect_scan("class A {\n  int a = 1\n  int g() { }\n  int b\n  public void h() { }\n}",
                "A{f:a? m:g f:b? m:h}");
    expect_scan("class A {\n  void f() {\n    if (a) {\n  }\n  void g() { }\n}", "A{m:f? m:g}");
    expect_scan("class A {\n  void f() {\n    a(); }\n  }\n  void g() { }\n}", "A{m:f? m:g}");
    expect_scan("class A {\n  void f() {\n    a(\"b);\n  }\n  void g() { }\n}", "A{m:f? m:g}");
    expect_scan("class A {\n  void f() { }\n  void g() { }\n", "!A!{m:f m:g}");
}

static void survives_conflict_markers(G_GNUC_UNUSED void **state)
{
    expect_scan("class A {\n<<<<<<< HEAD\n  void f() { }\n=======\n  void g() { }\n>>>>>>> it's\n}",
                "A!{m:f m:g}");
    expect_scan("class A {\n  void f() {\n<<<<<<< HEAD\n    if (a) {\n=======\n    if (b) {\n>>>>>>> other\n"
                "    }\n  }\n  void g() { }\n}",
                "A{m:f? m:g}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_kind_of_member),
        cmocka_unit_test(tells_declarators_from_type_arguments),
        cmocka_unit_test(ignores_brackets_in_comments_and_literals),
        cmocka_unit_test(reads_compact_files_and_modules),
        cmocka_unit_test(takes_files_as_people_save_them),
        cmocka_unit_test(counts_columns_in_utf16_units),
        cmocka_unit_test(positions_are_right_in_lines_of_any_length),
        cmocka_unit_test(skips_what_is_no_text_or_too_large),
        cmocka_unit_test(an_error_costs_only_its_member),
        cmocka_unit_test(survives_conflict_markers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
