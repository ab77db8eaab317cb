/* A member's tree, its variables and its printed form. */
#include "lang/java/grammar/grammar.h"
#include "lang/languages.h"
#include "model/language.h"
#include "model/reader.h"

#include <glib.h>
#include <setjmp.h>

#include <cmocka.h>

typedef struct Fixture {
    SourceReader *reader;
    FileSet *files;
    Arena arena;
} Fixture;

static int set_up(void **state)
{
    Fixture *self = *state = g_new0(Fixture, 1);
    self->reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS});
    self->files = file_set_new(self->reader);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *self = *state;
    file_set_free(self->files);
    reader_free(self->reader);
    arena_release(&self->arena);
    g_free(self);
    return 0;
}

static const Type *type_of(Fixture *self, const char *text)
{
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, self->files, "A.java", (Bytes){text, strlen(text)}, &error),
                     READ_OK);
    return file->types.items;
}

static const Member *member_of(Fixture *self, const char *text)
{
    return type_of(self, arena_format(&self->arena, "class A { %s }", text))->members.items;
}

static const Member *constructor_of(Fixture *self, const char *statements)
{
    return member_of(self, arena_format(&self->arena, "A() { %s }", statements));
}

static const char *const corner_cases[] = {
    "Object o = (Function<String, String>) (String @A ... x) -> x;",
    "if (o instanceof Outer.Rec(int x, Inner(var y, _))) { f(); }",
    "switch (o) { case final T t when t.ok() -> { f(); } case A _, B _ -> g(); case null, default -> { } }",
    "switch (o) { case Outer.Rec() -> f(); default -> throw new E(); }",
    "int a = 1; super(a);",
    "f(a < b, c > d, new P<Q, R<S, T>>(g(h(1), 2)), (x, y) -> { return k(x); }, P::<Q, R>m, a > b);",
    "@A(b = 1) @c.D(e = {1, 2}) int n = switch (o) { case P(Q(R())) when (f(a)) -> { yield (1); } };",
    "class L { L(@A(b = 1) final P<Q, R> p, int... n) { } abstract void f(int a[], P<Q> p); }",
    "class L { void f(L this, int a) { } }",
    "if (a) { f(); } else if (b) g(); else if (c) return; else { h(); } k();",
    "if (a) if (b) f(); else g(); if (a) l: if (b) f(); else g();",
    "if (a) { } else for (;;) if (b) ; else g();",
    "if (a) x = y -> { f(); }; else ; if (a) f(); else if (b) if (c) g(); else h(); else k();",
    "this(1);",
    "outer.super();",
    "long n = 1__0 + 0_7 + 0b1L; double d = 01f + 0x1p-3 + 1e+5 + .5 + 0xE+1;",
    "String s = \"\\uuu00e9\" + \"\"\"\n a \"\"\"; int \\u0061b, \xe2\x82\xac, caf\xe9;",
    "(x) = 1;",
    "record: for (;;) { break record; }",
    "Enumeration enum = e; enum.next(); int record, yield, when, var, sealed, permits, module, open;",
    "for (W when : all) when.f();",
    "record r; module.Foo x; try (open) { f(); } a.assert(b); Thread.yield();",
    "record P(int x) { P { f(); } } enum E { X(1) { void f() { g(); } }, Y { } } interface I { }",
    "int v = switch (a) { case 1, 2: yield -1; default: { yield (2); } };",
    "do { f(); } while (a); while (b) { g(); } do f(); while (c); ;",
    "if (a) f(); else if (b) { g(); } else h(); if (c) for (;;) if (d) { } else { i(); }",
    "try { f(); } catch (A | B e) { g(); } finally { h(); } synchronized (this) { i(); } { j(); } k();",
    "new B<C, D[]>(1) { int x; { x = 1; } <T> void f() throws E, a.F { g(); } }.f();",
    "int[][] a = { { 1 }, new int[] { 2 } }; f(() -> { return; }, x -> y -> { });",
    "x = (A & B) y; z = a < b || c > d; w = a >>> 2 >> b; v >>>= 1; List<List<A>> l = A.<List<B>>f();",
    "x = a ? y -> y + 1 : b ? c = d && e : f(); assert a = b : c.d().e || f.<G>h() && !i().j();",
    "int a = b < c, d = (e) - f(), g = (int) -h.i(), j[] = {1, k(), }; z = (a * b) + (c) + (d[e + 1]);",
    "List<List<?> > l = (List<List<?> >) m;",
    "boolean b = o instanceof P<?, ?>==true;",
    "do if (a) f(); else g(); while (b); l: do f(); while (c); for (; a && b; i++, j = k + 1) l: { } f();",
    "switch (a) { case 1: case B: { } l: f(); g(); default: } switch (a) { default -> throw e(); }",
    "f(a && new B() { boolean g() { return c; } boolean d = e() && h(); }.g(), (P... p) -> p, (@A T) t);",
};

static void parses_every_corner_of_the_grammar(void **state)
{
    for (size_t i = 0; i < COUNT_OF(corner_cases); i++) {
        const Declaration *syntax = member_syntax(constructor_of(*state, corner_cases[i]));
        FOR_EACH_NODE (node, syntax->node)
            if (node->kind == NODE_OPAQUE || syntax->has_error)
                fail_msg("%s", corner_cases[i]);
    }
}

/* Fails unless the cache then gives the tree of a whole parse, both when it is new and from memory. */
static bool is_assembled(Arena *arena, Parser *parser, const char *statements)
{
    const char *text = arena_format(arena, "A() { %s }", statements);
    const Tokens tokens = java_tokens(arena, text, (uint32_t)strlen(text));
    const ParseRequest request = {.tokens = &tokens, .prefix = "class x{", .suffix = "}"};
    bool has_error = true;
    const SyntaxNode *pieces = java_parse_cached(arena, parser, &request);
    const SyntaxNode *again = java_parse_cached(arena, parser, &request);
    const SyntaxNode *whole = parser_run(parser, &request, &has_error);
    assert_false(has_error);
    if (pieces) {
        assert_memory_equal(pieces, whole, whole->size * sizeof(SyntaxNode));
        assert_memory_equal(again, whole, whole->size * sizeof(SyntaxNode));
    }
    return pieces;
}

static void the_parse_cache_gives_the_tree_of_a_whole_parse(void **state)
{
    Parser *parser = parser_new(&java_grammar);
    size_t assembled = 0;
    for (size_t i = 0; i < COUNT_OF(corner_cases); i++)
        assembled += is_assembled(&((Fixture *)*state)->arena, parser, corner_cases[i]);
    /* All but `outer.super()`, the receiver, the record pattern after `instanceof`, the enum constant with
     * arguments and a body, `>==`, and two with an `else` whose statement is not the last. */
    assert_int_equal(assembled, COUNT_OF(corner_cases) - 7);
    parser_free(parser);
}

static void code_of_any_depth_or_length_is_parsed_in_pieces(void **state)
{
    static const char *const shapes[][3] = {{"if (a) f(); else ", "g();", ""},
                                            {"a = ", "b", ""},
                                            {"f(1 + ", "a", ")"},
                                            {"a.f() && ", "b", ""},
                                            {"{ f(); ", "", "}"}};
    Arena *arena = &((Fixture *)*state)->arena;
    Parser *parser = parser_new(&java_grammar);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const char *code = shapes[i][1];
        for (int level = 0; level < 200; level++)
            code = arena_format(arena, "%s%s%s", shapes[i][0], code, shapes[i][2]);
        assert_true(is_assembled(arena, parser, arena_format(arena, "%s;", code)));
    }
    parser_free(parser);
}

static void sound_pieces_do_not_hide_an_error_between_them(void **state)
{
    static const char *const broken[] = {
        "f(a,, b);",
        "f(a, );",
        "f(, a);",
        "f(a];",
        "f(int a);",
        "class L { void f(int a, ) { } }",
        "if (a) { } else",
        "if (a) f(); else else g();",
        "if (a) { } else { } else { }",
        "x = a + b, c + d;",
        "x = a[b + 1, c];",
        "x = (a + 1, b);",
        "x = a && ;",
        "x = a > > b;",
        "x = a ? b + 1;",
        "f() = g();",
        "int[] a = {1,, 2};",
        "switch (a) { case 1 -> f(); case 2: g(); }",
    };
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        if (!member_syntax(constructor_of(*state, broken[i]))->has_error)
            fail_msg("%s", broken[i]);
}

static void prints_in_one_spelling(void **state)
{
    static const char *const cases[][3] = {
        {"x = a!=null?f(a , b):-c [0] ;", "x=a != null ? f(a,b) : -c[0];", "EXPRESSION_STATEMENT"},
        {"final Map< K,? extends V > a[] = new int [2] [] , b;",
         "final Map<K,? extends V> a[]=new int[2][], b;", "VARIABLE_DECLARATION_STATEMENT"},
        {"return ( long ) a . b :: c;", "return (long)a.b::c;", "RETURN_STATEMENT"},
        {"if ( a instanceof B b && c>>1 > 0 ) f();", "if(a instanceof B b && c >> 1 > 0)", "IF_STATEMENT"},
        {"for (T item : items) { }", "for(item: items)", "ENHANCED_FOR_STATEMENT"},
        {"for (int i = 0; i < n; i++) { }", "for(int i=0; i < n; i++)", "FOR_STATEMENT"},
        {"try (R r = new R<>(1)) { }", "try(R r=new R<>(1))", "TRY_STATEMENT"},
        {"do { } while (a);", "do(a)", "DO_STATEMENT"},
        {"super(new X[] {1, 2});", "super(new X[]{1,2});", "SUPER_CONSTRUCTOR_INVOCATION"},
        {"f((a, b) -> { if (a) { return; } });", "f((a,b) -> {\n  if (a) {\n    return;\n  }\n}\n);",
         "EXPRESSION_STATEMENT"},
    };
    Fixture *self = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Member *member = constructor_of(self, cases[i][0]);
        const Node *statement = member_syntax(member)->body + 1;
        assert_string_equal(node_text(&self->arena, member, statement), cases[i][1]);
        assert_string_equal(node_element_type(member, statement), cases[i][2]);
    }
    const Member *member = member_of(
        self, "@Test(expected=X.class,v=@B(a = 1)) @Target({A, B}) Object o = f(1,() -> { g(); });");
    const Declaration *field = member_syntax(member);
    assert_string_equal(node_text(&self->arena, member, field->annotations.items[0]),
                        "@Test(expected = X.class, v = @B(a=1))");
    assert_string_equal(node_text(&self->arena, member, field->annotations.items[1]), "@Target({A,B})");
    assert_string_equal(node_summary(&self->arena, member, field->body, NULL), "f(1, () -> {...})");
}

static void reads_signatures(void **state)
{
    const Declaration *method =
        member_syntax(member_of(*state, "public @A static <T extends B<C, D>, U> List<@N T> f(A this, final "
                                        "int[] a[], T @N ... b)[] throws E, F;"));
    assert_int_equal(method->modifiers, MOD_PUBLIC | MOD_STATIC);
    assert_string_equal(method->type.text, "List<T>[]");
    assert_int_equal(method->type_parameters.count, 2);
    assert_string_equal(method->type_parameters.items[1].text, "U");
    assert_int_equal(method->parameters.count, 2);
    assert_string_equal(method->parameters.items[0]->type.text, "int[][]");
    assert_int_equal(method->parameters.items[0]->modifiers, MOD_FINAL);
    assert_string_equal(method->parameters.items[1]->type.text, "T...");
    assert_int_equal(method->thrown.count, 2);
    assert_null(method->body);

    const Declaration *class =
        member_syntax(&type_of(*state, "non-sealed class A<T> extends B<T> implements C, D { }")->header);
    assert_int_equal(class->modifiers, MOD_NON_SEALED);
    assert_string_equal(class->superclass->name.text, "B<T>");
    assert_int_equal(class->interfaces.count, 2);
    const Declaration *interface = member_syntax(&type_of(*state, "interface A extends B { }")->header);
    assert_null(interface->superclass);
    assert_int_equal(interface->interfaces.count, 1);
}

/* For each use of `x`, which of the variables it means, counted from 1; or 0 for none. */
static void expect_bindings(Fixture *self, const char *statements, const char *expected)
{
    const Declaration *syntax = member_syntax(constructor_of(self, statements));
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH_NODE (node, syntax->body) {
        uint32_t number = syntax->variables.count;
        while (number && node->kind == NODE_NAME && syntax->variables.items[number - 1] != node->variable)
            number--;
        if (node->kind == NODE_NAME && name_is(node->name, "x"))
            g_string_append_printf(found, "%u", number);
    }
    assert_string_equal(found->str, expected);
}

static void binds_names_by_scope(void **state)
{
    expect_bindings(*state, "x++; { int x; x++; } x++; int x = x; f(x);", "01022");
    expect_bindings(*state, "for (int x : x) x++; for (int x;; x++) ; x++;", "0120");
    expect_bindings(*state, "try (R x = f()) { x.f(); } catch (E e) { x.f(); } finally { x.f(); }", "100");
    expect_bindings(*state, "f(x -> x, x);", "10");
    expect_bindings(*state, "if (o instanceof T x && x.f()) x.f(); x.f();", "110");
    expect_bindings(*state, "if (!(o instanceof T x)) return; x.f();", "1");
    expect_bindings(*state, "switch (o) { case A x -> x.f(); case B x when x.f() -> x.f(); } x.f();", "1220");
    expect_bindings(*state, "int x; new T(x) { void f() { x++; } int x; }; x++;", "121");
    expect_bindings(*state, "int x; @A(x = x) int y;", "01");
}

static void hashes_code_and_not_layout(void **state)
{
    const uint64_t hash = member_syntax(member_of(*state, "List<List<A>> a = b+c;"))->node->hash;
    assert_int_equal(member_syntax(member_of(*state, "List<List<A> > /* c */ a\n= b + c ;"))->node->hash,
                     hash);
    assert_int_not_equal(member_syntax(member_of(*state, "List<List<A>> a = c+b;"))->node->hash, hash);
}

static const char *repeated(Arena *arena, const char *text, int count)
{
    char *all = arena_alloc(arena, strlen(text) * (size_t)count + 1);
    for (char *end = all; count > 0; count--)
        end = g_stpcpy(end, text);
    return all;
}

static void holds_monsters_to_the_limits(void **state)
{
    Fixture *self = *state;
    Arena *arena = &self->arena;
    const Declaration *sum =
        member_syntax(member_of(self, arena_format(arena, "int a = b%s;", repeated(arena, "+b", 19999))));
    assert_null(sum->limit);
    assert_int_equal(node_child_count(sum->body, ROLE_OPERAND), 20000);

    const char *const nests[][2] = {{"(", ")"}, {"f(() -> { return ", "; })"}, {"", "+b-b"}};
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        const Declaration *deep = member_syntax(
            member_of(self, arena_format(arena, "int a = %sb%s;", repeated(arena, nests[i][0], 20000),
                                         repeated(arena, nests[i][1], 20000))));
        assert_string_equal(deep->limit, "--max-depth");
        assert_false(deep->has_error);
        uint64_t depth = 0;
        const Node *opaque = deep->node;
        while (opaque->kind != NODE_OPAQUE)
            opaque++;
        for (; opaque; opaque = opaque->parent)
            depth++;
        assert_in_range(depth, DEFAULT_LIMITS.depth - 10, DEFAULT_LIMITS.depth);
    }

    const Declaration *large = member_syntax(
        member_of(self, arena_format(arena, "int f(long n) { %s }", repeated(arena, "g(n); ", 100000))));
    assert_string_equal(large->limit, "--max-member-size");
    assert_string_equal(large->parameters.items[0]->type.text, "long");
    assert_int_equal(large->body[1].kind, NODE_OPAQUE);

    const Type *nested = type_of(
        self, arena_format(arena, "%s%s", repeated(arena, "class A{", 2000), repeated(arena, "}", 2000)));
    assert_string_equal(nested->file->limit, "--max-depth");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(parses_every_corner_of_the_grammar),
        TEST(code_of_any_depth_or_length_is_parsed_in_pieces),
        TEST(sound_pieces_do_not_hide_an_error_between_them),
        TEST(the_parse_cache_gives_the_tree_of_a_whole_parse),
        TEST(prints_in_one_spelling),
        TEST(reads_signatures),
        TEST(binds_names_by_scope),
        TEST(hashes_code_and_not_layout),
        TEST(holds_monsters_to_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
