#include "lang/languages.h"
#include "match/statements/body.h"
#include "match/statements/sieve.h"
#include "match/trees/words.h"
#include "model/reader.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

typedef struct Bench {
    Arena arena;
    Budget budget;
    Aligner aligner;
    SourceReader *reader;
    FileSet *files;
} Bench;

static int set_up(void **state)
{
    static Bench bench;
    bench = (Bench){.budget.left = DEFAULT_LIMITS.work,
                    .reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS})};
    bench.files = file_set_new(bench.reader);
    aligner_init(&bench.aligner, &bench.arena, &bench.budget);
    *state = &bench;
    return 0;
}

static int tear_down(void **state)
{
    Bench *bench = *state;
    file_set_free(bench->files);
    reader_free(bench->reader);
    arena_release(&bench->arena);
    return 0;
}

static const Body *body(Bench *bench, const char *statements)
{
    const char *text = arena_format(&bench->arena, "class A { void run(int a, int b) { %s } }", statements);
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, bench->files, "A.java", (Bytes){text, strlen(text)}, &error),
                     READ_OK);
    return body_of(&bench->arena, member_syntax(&file->types.items[0].members.items[0]));
}

static Mapping *map(Bench *bench, const char *before, const char *after)
{
    Mapping *mapping = mapping_new(&bench->arena, body(bench, before), body(bench, after));
    mapping_fill(mapping, &bench->aligner);
    mapping_link(mapping, &bench->aligner);
    return mapping;
}

/* For each old statement, the index of its partner, or a dash. */
static const char *partners(Bench *bench, const char *before, const char *after)
{
    const Mapping *mapping = map(bench, before, after);
    const char *text = "";
    FOR_EACH (statement, mapping->body[BEFORE]->statements) {
        const StatementPair *pair = mapping->pair_of[BEFORE][statement->index];
        text = pair ? arena_format(&bench->arena, "%s%u", text, pair->statement[AFTER]->index)
                    : arena_format(&bench->arena, "%s-", text);
    }
    return text;
}

static int likeness(Bench *bench, const char *before, const char *after)
{
    return align_likeness(&bench->aligner, NULL, body(bench, before)->statements.items[0].terms,
                          body(bench, after)->statements.items[0].terms);
}

static void names_are_alike_by_their_words(void **state)
{
    (void)state;
    assert_int_equal(name_likeness(name_of("maxLineCount"), name_of("MAX_LINE_COUNT")), 100);
    assert_int_equal(name_likeness(name_of("item"), name_of("items")), 100);
    assert_int_equal(name_likeness(name_of("parseXMLFile"), name_of("parseFile")), 80);
    assert_int_equal(name_likeness(name_of("price"), name_of("quantity")), 0);
    assert_int_equal(name_likeness((Name){0}, name_of("price")), 0);
}

static void only_equal_code_is_wholly_alike(void **state)
{
    assert_int_equal(likeness(*state, "this.total = (a + b);", "total = a + b;"), 100);
    assert_in_range(likeness(*state, "log.add(a, b, first, second, 1);", "log.add(a, b, first, second, 2);"),
                    80, 99);
    assert_in_range(likeness(*state, "log.add(a);", "total = price * 2;"), 0, 30);
}

static void a_wrapped_expression_keeps_its_weight(void **state)
{
    assert_true(likeness(*state, "send(cart.total(a));", "send(round(cart.total(a)));") >
                likeness(*state, "send(cart.total(a));", "send(round(b));"));
}

static void an_inserted_argument_shifts_no_other(void **state)
{
    const Mapping *mapping = map(*state, "send(a, b);", "send(null, a, b);");
    assert_int_equal(mapping->pairs.items[0]->links.count, 3);
    FOR_EACH (link, mapping->pairs.items[0]->links)
        assert_int_equal(link->kind, LINK_KEPT);
}

static void repeated_statements_are_told_apart_by_their_surroundings(void **state)
{
    assert_string_equal(partners(*state, "if (a > limit) { flush(); } if (b > quota) { flush(); }",
                                 "if (b > quota) { flush(); }"),
                        "--01");
}

static void statements_pair_into_a_lambda(void **state)
{
    assert_string_equal(partners(*state, "cart.open(a); cart.close(b);",
                                 "pool.submit(() -> { cart.open(a); cart.close(b); });"),
                        "12");
}

static void a_new_variable_stands_for_its_initializer(void **state)
{
    assert_string_equal(
        partners(*state, "send(cart.total(a, b) * rate);", "int due = cart.total(a, b) * rate; send(due);"),
        "1");
}

static void a_known_rename_raises_a_likeness(void **state)
{
    Bench *bench = *state;
    const int plain = likeness(bench, "ship(crate);", "ship(box);");
    assert_true(likeness(bench, "ship(a);", "ship(box);") < plain);
    Habits habits = {0};
    habits_note_rename(&habits, &bench->arena, name_of("crate").hash, name_of("box").hash, 1);
    bench->aligner.habits = &habits;
    assert_true(likeness(bench, "ship(crate);", "ship(box);") > plain);
}

static void a_fitting_value_raises_a_likeness(void **state)
{
    const Mapping *fitting = map(*state, "log.add(a, price(b));", "int x = price(b); log.add(a, x);");
    const Mapping *other = map(*state, "log.add(a, price(b));", "int x = 7; log.add(a, x);");
    assert_true(fitting->pair_of[AFTER][1]->likeness > other->pair_of[AFTER][1]->likeness);
}

static const Term *python_statement(Bench *bench, const char *statement)
{
    const char *text = arena_format(&bench->arena, "def run():\n    %s\n", statement);
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, bench->files, "a.py", (Bytes){text, strlen(text)}, &error),
                     READ_OK);
    const Body *code = body_of(&bench->arena, member_syntax(&file->types.items[0].members.items[0]));
    return code->statements.items[0].terms;
}

static void equal_strings_keep_their_own_words(void **state)
{
    Bench *bench = *state;
    const Term *joined = python_statement(bench, "show('tea' 'pot')");
    const Term *whole = python_statement(bench, "show('teapot')");
    const Term *other = python_statement(bench, "show('tea pot')");
    assert_int_equal(joined->hash, whole->hash);
    const int of_joined = align_likeness(&bench->aligner, NULL, joined, other);
    assert_true(align_likeness(&bench->aligner, NULL, whole, other) < of_joined);
}

static void nothing_is_paired_once_the_budget_is_out(void **state)
{
    ((Bench *)*state)->budget.left = 0;
    assert_string_equal(partners(*state, "cart.open(a);", "cart.open(b);"), "-");
}

static const char *random_expression(Arena *arena, GRand *random, int depth)
{
    static const char *const leaves[] = {"a", "b", "x", "y", "crate", "boxCount", "7", "\"box\"", "size()"};
    static const char *const names[] = {"add", "addAll", "crate", "getBox", "new Box"};
    const int shape = depth ? g_rand_int_range(random, 0, 7) : 0;
    if (shape < 2)
        return leaves[g_rand_int_range(random, 0, COUNT_OF(leaves))];
    const char *name = names[g_rand_int_range(random, 0, COUNT_OF(names) - (shape == 2))];
    const char *first = random_expression(arena, random, depth - 1);
    const char *second = random_expression(arena, random, depth - 1);
    switch (shape) {
    case 2:
        return arena_format(arena, "(%s).%s(%s)", first, name, second);
    case 3:
        return arena_format(arena, "(%s + %s)", first, second);
    case 4:
        return arena_format(arena, "((Box) %s)", first);
    default:
        return arena_format(arena, "%s(%s, %s)", name, first, second);
    }
}

/* A statement whose variables `x` and `y` stand for values. */
static const Term *random_statement(Bench *bench, GRand *random, Table *values)
{
    const char *parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = random_expression(&bench->arena, random, 1 + i);
    const Body *code = body(
        bench, arena_format(&bench->arena, "T x = %s; T y = %s; return %s;", parts[0], parts[1], parts[2]));
    const Statement *statements = code->statements.items;
    for (int i = 0; i < 2; i++)
        if (g_rand_boolean(random))
            table_add(values, &bench->arena, pointer_key(statement_variable(&statements[i])),
                      statement_value(&statements[i]));
    return statements[2].terms;
}

static void ceilings_and_bars_lose_no_likeness(void **state)
{
    Bench *bench = *state;
    Habits habits = {0};
    habits_note_rename(&habits, &bench->arena, name_of("crate").hash, name_of("getBox").hash, 1);
    bench->aligner.habits = &habits;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int telling = 0;
    for (int round = 0; round < 500; round++) {
        Bindings bindings = {0};
        const Term *old = random_statement(bench, random, &bindings.of[BEFORE]);
        const Term *new = random_statement(bench, random, &bindings.of[AFTER]);
        const Alignee of[2] = {alignee_of(&bindings, BEFORE, old), alignee_of(&bindings, AFTER, new)};
        const int exact = align_likeness(&bench->aligner, &bindings, old, new);
        const int ceiling = alignees_ceiling(&bench->aligner, &of[BEFORE], &of[AFTER]);
        assert_in_range(ceiling, exact, 100);
        telling += ceiling < 80;
        for (int bar = 0; bar < 100; bar++) {
            const int found = alignees_likeness(&bench->aligner, &bindings, &of[BEFORE], &of[AFTER], bar);
            assert_int_equal(MAX(found, bar), MAX(exact, bar));
        }
    }
    assert_true(telling > 100);
}

static void a_sieve_loses_no_likeness_above_its_bar(void **state)
{
    Bench *bench = *state;
    const HashList own = body_labels(&bench->arena, body(bench, "cart.add(a, price, 7);"));
    const HashList other = body_labels(&bench->arena, body(bench, "cart.drop(a, 7);"));
    const int exact = labels_likeness(own, other);
    Sieve sieve;
    sieve_init(&sieve, own);
    assert_int_equal(exact, 66);
    assert_int_equal(sieve_likeness(&sieve, other, exact - 1), exact);
    assert_int_equal(sieve_likeness(&sieve, other, exact), 0);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(names_are_alike_by_their_words),
        TEST(only_equal_code_is_wholly_alike),
        TEST(a_wrapped_expression_keeps_its_weight),
        TEST(an_inserted_argument_shifts_no_other),
        TEST(repeated_statements_are_told_apart_by_their_surroundings),
        TEST(statements_pair_into_a_lambda),
        TEST(a_new_variable_stands_for_its_initializer),
        TEST(a_known_rename_raises_a_likeness),
        TEST(a_fitting_value_raises_a_likeness),
        TEST(equal_strings_keep_their_own_words),
        TEST(ceilings_and_bars_lose_no_likeness),
        TEST(a_sieve_loses_no_likeness_above_its_bar),
        TEST(nothing_is_paired_once_the_budget_is_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
