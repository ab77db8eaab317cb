/* Copying from an earlier outline must change nothing but the time. */
#include "lang/languages.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static const char sample[] = "package a.b;\n"
                             "import java.util.*;\nimport static a.B.c;\nimport a.D;\n"
                             "/** Doc. */ public class A {\n"
                             "    int a, b = 2;\n    int[] c = {1};\n    String s = \"x;\";\n"
                             "    static { a = 1; }\n    A() { }\n"
                             "    /** Doc. */ void f() { g(\"}\"); }\n"
                             "    void f(int x) {\n        if (x > 0) { f(); }\n    }\n"
                             "    enum E { P, Q; int n; void h() { } }\n"
                             "    @interface N { int[] v() default {1}; }\n"
                             "    abstract int g(String t);\n"
                             "}\n";

static void mutate(GString *text, GRand *random)
{
    static const char *const pieces[] = {
        "{",  "}",  ";",      "\"",           "\n",           "/*",          "//",
        "*/", ",",  "(",      " static ",     " import x;",   " package y;", "@",
        " ",  "zz", "int q;", "void f() { }", " class Z { } "};
    const int at = g_rand_int_range(random, 0, (int)text->len);
    const int length = g_rand_int_range(random, 1, g_rand_boolean(random) ? 3 : 40);
    if (g_rand_boolean(random))
        g_string_insert(text, at, pieces[g_rand_int_range(random, 0, COUNT_OF(pieces))]);
    else
        g_string_erase(text, at, MIN(length, (int)text->len - at));
}

static void describe_member(GString *out, const OutlineMember *member)
{
    g_string_append_printf(out, " %d %s %" G_GUINT64_FORMAT " %u %u-%u %u %u %d %d\n", member->kind,
                           member->name.text, member->bytes_hash ^ member->name.hash, member->comment_offset,
                           member->offset, member->end, member->ordinal, member->container, member->is_closed,
                           member->is_adjacent);
}

static const char *describe(const Outline *outline)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "%s %d %d\n", outline->package.text, outline->damaged,
                    outline->has_plain_directives);
    FOR_EACH (import, outline->imports)
        g_string_append_printf(out, "%s %s %u-%u %d\n", import->path.text,
                               import->last.text ? import->last.text : "*", import->offset, import->end,
                               import->is_static);
    FOR_EACH (type, outline->types) {
        g_string_append_printf(out, "%s %d %u %d\n", type->qualified.text, type->outer, type->end,
                               type->damaged);
        FOR_EACH (member, type->members)
            describe_member(out, member);
    }
    return arena_text(outline->arena, out->str, out->len);
}

static Outline outline_of(Arena *arena, void *parser, const GString *text, const Outline *earlier)
{
    Outline outline = {.arena = arena,
                       .text = arena_text(arena, text->str, text->len),
                       .length = (uint32_t)text->len,
                       .implied_name = "A",
                       .earlier = earlier};
    Limits limits = DEFAULT_LIMITS;
    limits.member_size = 1; /* no whole-file parse, which copies nothing */
    language_of_path(&all_languages, "A.java")->outline(&outline, parser, &limits, false);
    return outline;
}

static void an_outline_is_the_same_after_any_earlier_one(G_GNUC_UNUSED void **state)
{
    const Language *java = language_of_path(&all_languages, "A.java");
    void *parser = java->parser_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 4000; round++) {
        g_autoptr(GString) one = g_string_new(sample);
        for (int i = 0; i < round % 3; i++)
            mutate(one, random);
        g_autoptr(GString) other = g_string_new(one->str);
        mutate(other, random);
        Arena arena = {0};
        const Outline first = outline_of(&arena, parser, one, NULL),
                      second = outline_of(&arena, parser, other, NULL);
        const Outline forwards = outline_of(&arena, parser, other, &first);
        const Outline backwards = outline_of(&arena, parser, one, &second);
        assert_string_equal(describe(&forwards), describe(&second));
        assert_string_equal(describe(&backwards), describe(&first));
        arena_release(&arena);
    }
    java->parser_free(parser);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_is_the_same_after_any_earlier_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
