#include "lang/languages.h"
#include "model/reader.h"
#include "similar/features.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

typedef struct Lexed {
    const Member *member;
    MethodTokens tokens;
    MethodDigest digest;
} Lexed;

static Lexed lex(Arena *arena, const Member *member, LexedMethod earlier)
{
    const uint32_t length = member->end - member->offset;
    Lexed out = {
        member, {ARENA_ARRAY(arena, uint32_t, length), ARENA_ARRAY(arena, uint32_t, length), 0, false}, {0}};
    out.digest = method_digest(NULL, &out.tokens, member, earlier);
    return out;
}

static const Member *method_with(FileSet *files, const char *const *pieces, size_t count)
{
    g_autoptr(GString) text = g_string_new("class A { void f(int a) {\n");
    for (size_t i = 0; i < count; i++)
        g_string_append(text, pieces[i]);
    g_string_append(text, "\n} }");
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, files, "A.java", (Bytes){text->str, text->len}, &error),
                     READ_OK);
    return file->types.count && file->types.items[0].members.count ? file->types.items[0].members.items
                                                                   : NULL;
}

/* The pieces join into longer tokens, and open comments and texts that take in what follows. */
static void an_earlier_version_changes_no_token(G_GNUC_UNUSED void **state)
{
    static const char *const choices[] = {
        "a",         "b = c;\n", "g(1, x);\n",         " ",  "\n", "+", "=", ">", "1.5", "// c",
        "/* c\n */", "\"s\"",    "\"\"\"\n t\n\"\"\"", "/*", "*/", "\""};
    g_autoptr(GRand) random = g_rand_new_with_seed(18);
    SourceReader *reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS});
    unsigned compared = 0;
    for (int round = 0; round < 1000; round++) {
        const char *pieces[40];
        const int harmless = COUNT_OF(choices) - 3;
        for (size_t i = 0; i < COUNT_OF(pieces); i++)
            pieces[i] = choices[g_rand_int_range(random, 0, round % 2 ? harmless : (int)COUNT_OF(choices))];
        FileSet *files = file_set_new(reader);
        const Member *before = method_with(files, pieces, COUNT_OF(pieces));
        for (int edits = round % 3; edits >= 0; edits--)
            pieces[g_rand_int_range(random, 0, COUNT_OF(pieces))] =
                choices[g_rand_int_range(random, 0, COUNT_OF(choices))];
        const Member *after = method_with(files, pieces, COUNT_OF(pieces));
        if (before && after) {
            Arena arena = {0};
            const Lexed old = lex(&arena, before, (LexedMethod){0}),
                        alone = lex(&arena, after, (LexedMethod){0});
            const Lexed helped = lex(&arena, after, (LexedMethod){before, &old.tokens});
            assert_int_equal(helped.tokens.count, alone.tokens.count);
            assert_memory_equal(helped.tokens.trigrams, alone.tokens.trigrams,
                                alone.tokens.count * sizeof(uint32_t));
            assert_memory_equal(helped.tokens.ends, alone.tokens.ends, alone.tokens.count * sizeof(uint32_t));
            assert_int_equal(helped.digest.parameters, alone.digest.parameters);
            arena_release(&arena);
            compared++;
        }
        file_set_free(files);
    }
    assert_in_range(compared, 500, 1000);
    reader_free(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_earlier_version_changes_no_token)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
