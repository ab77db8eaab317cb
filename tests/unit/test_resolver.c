#include "lang/languages.h"
#include "model/resolver.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

typedef struct Workshop {
    Arena arena;
    SourceReader *reader;
    FileSet *set;
    LIST(const SourceFile *) files;
} Workshop;

static const char *const project[] = {
    "package shop; public interface Priced { int price(); }",
    "package shop; public class Item implements Priced { public int price() { return 1; } }",
    "package shop; public class Gift extends Item { }",
    "package shop; public class Base {"
    "  protected Item first; private int secret; public static class Part { }"
    "  public Item find(String name) { return null; } public void close() { } }",
    "package shop; public class Cart extends Base {"
    "  public Cart() { } public Cart(int size) { } public Cart(String name) { }"
    "  public void close() { } public Gift find(int index) { return null; }"
    "  public Cart add(Object any) { return this; } public Cart add(Priced priced) { return this; }"
    "  public Cart add(Gift gift) { return this; } public Cart add(long count) { return this; }"
    "  public Cart log(String... all) { return this; } public Cart log(String one) { return this; } }",
    ("package util; public class Carts { public static shop.Cart empty() { return null; }"
     "  public static shop.Cart assertThat(shop.Item item) { return null; } }"),
    /* A circle, and a name that leads back to the class whose supertype it is. */
    "package ring; class A extends C.Inner { static class Inner extends B { } }",
    "package ring; import static ring.B.*; class B extends Inner { } class C extends A { Inner held; }",
};

static const SourceFile *add_file(Workshop *self, const char *text)
{
    const SourceFile *file = NULL;
    Error error;
    const char *path = arena_format(&self->arena, "File%u.java", self->files.count);
    assert_int_equal(file_set_read_text(&file, self->set, path, (Bytes){text, strlen(text)}, &error),
                     READ_OK);
    LIST_PUSH(&self->arena, &self->files, file);
    return file;
}

static int set_up(void **state)
{
    static Workshop workshop;
    workshop = (Workshop){.reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS})};
    workshop.set = file_set_new(workshop.reader);
    for (size_t i = 0; i < COUNT_OF(project); i++)
        add_file(&workshop, project[i]);
    *state = &workshop;
    return 0;
}

static int tear_down(void **state)
{
    Workshop *self = *state;
    file_set_free(self->set);
    reader_free(self->reader);
    arena_release(&self->arena);
    return 0;
}

static Resolver *new_resolver(const Workshop *self)
{
    return resolver_new(self->set, NULL, self->files.items, self->files.count);
}

static void append_member(GString *text, Resolver *resolver, const Member *member)
{
    g_string_append_printf(text, "%s.%s", member->owner->name.text, member->name.text);
    const ValueTypeList parameters = resolve_signature(resolver, member);
    FOR_EACH (parameter, parameters)
        g_string_append_printf(text, "/%s", parameter->name);
    g_string_append_c(text, ' ');
}

/* "MEMBER... in HOLDER or ORIGIN... is TYPE", with `?` for what is unknown. The caller frees it. */
static char *describe(Resolver *resolver, Scope scope)
{
    const Resolved *resolved = resolve_node(resolver, scope);
    GString *text = g_string_new(NULL);
    FOR_EACH (member, resolved->members)
        append_member(text, resolver, *member);
    g_string_append_printf(text, "in %s",
                           resolved->holder.provenance ? resolved->holder.qualified.text : "?");
    FOR_EACH (origin, resolved->origins)
        g_string_append_printf(text, " or %s", origin->qualified.text);
    const Meaning *type = &resolved->value.element;
    g_string_append_printf(text, " is %s", type->provenance ? type->qualified.text : "?");
    FOR_EACH (origin, type->origins)
        g_string_append_printf(text, " %s", origin->qualified.text);
    return g_string_free(text, FALSE);
}

/* `head` is a file up to its class's brace. What is asked about is the value that `code` returns last. */
static void assert_means(Workshop *self, const char *head, const char *code, const char *expected)
{
    const SourceFile *file = add_file(
        self, arena_format(&self->arena, "package app; import shop.*; %s { Object run(Cart cart) { %s } }",
                           head, code));
    const Member *member = &file->types.items[0].members.items[0];
    const Node *value = NULL;
    FOR_EACH_CHILD (statement, member_syntax(member)->body)
        value = statement + 1;
    Resolver *resolver = new_resolver(self);
    /* The shorter answers must not spoil the whole one. */
    const Meaning holder = resolve_holder(resolver, (Scope){member, value});
    const Resolved *target = resolve_target(resolver, (Scope){member, value});
    g_autofree char *found = describe(resolver, (Scope){member, value});
    const Resolved *whole = resolve_node(resolver, (Scope){member, value});
    assert_true(name_equal(holder.qualified, whole->holder.qualified));
    assert_int_equal(target->members.count, whole->members.count);
    assert_true(name_equal(target->holder.qualified, whole->holder.qualified));
    resolver_free(resolver);
    assert_string_equal(found, expected);
}

static void test_overloads(void **state)
{
    static const char *const cases[][2] = {
        {"return cart.add(new Gift());", "Cart.add/Gift in shop.Cart is shop.Cart"},
        {"return cart.add(new Item());", "Cart.add/Priced in shop.Cart is shop.Cart"},
        {"return cart.add(\"text\");", "Cart.add/Object in shop.Cart is shop.Cart"},
        {"return cart.add(1 + 2);", "Cart.add/long in shop.Cart is shop.Cart"},
        {"return cart.add(2L);", "Cart.add/long in shop.Cart is shop.Cart"},
        {"return cart.log(\"a\");", "Cart.log/String in shop.Cart is shop.Cart"},
        {"return cart.log(\"a\", \"b\");", "Cart.log/String[] in shop.Cart is shop.Cart"},
        {"return cart.find(\"a\");", "Base.find/String in shop.Cart is shop.Item"},
        {"return cart.find(unknown());", "Cart.find/int Base.find/String in shop.Cart is ?"},
        {"return new Cart(3);", "Cart.Cart/int in shop.Cart is shop.Cart"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_means(*state, "class Use", cases[i][0], cases[i][1]);
}

static void test_chains_and_inherited_members(void **state)
{
    assert_means(*state, "class Use", "return cart.add(1L).find(0).price();",
                 "Item.price in shop.Gift is int");
    assert_means(*state, "class Use extends Cart", "return first;", "Base.first in shop.Base is shop.Item");
    assert_means(*state, "class Use extends Cart", "return secret;", "in ? is ?");
    assert_means(*state, "class Use extends Cart", "return (Part) null;", "in ? is shop.Base.Part");
    assert_means(*state, "class Use", "var found = cart.find(0); return found;", "in ? is shop.Gift");
    assert_means(*state, "class Use", "var self = self.find(0); return self;", "in ? is ?");
}

static void test_a_member_may_give_a_written_type_another_meaning(void **state)
{
    const SourceFile *file = add_file(*state, "package shop; class Use { void plain() { Item a; }"
                                              "  <Item> void generic() { Item a; }"
                                              "  void local() { class Item { } Item a; } }");
    static const char *const expected[] = {"shop.Item", "Item", "shop.Use.Item"};
    Resolver *resolver = new_resolver(*state);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const Member *member = &file->types.items[0].members.items[i];
        const Scope scope = {member, member_syntax(member)->variables.items[0]->node};
        assert_string_equal(resolve_type(resolver, scope, "Item")->raw.qualified.text, expected[i]);
        assert_string_equal(resolve_node(resolver, scope)->value.element.qualified.text, expected[i]);
    }
    resolver_free(resolver);
}

static void test_static_imports(void **state)
{
    static const char both[] =
        "import static util.Carts.assertThat; import static org.lib.Truth.assertThat; class Use";
    assert_means(*state, "import static util.Carts.*; class Use", "return empty();",
                 "Carts.empty in util.Carts is shop.Cart");
    assert_means(*state, "import static org.lib.Assert.*; class Use", "return fail();",
                 "in org.lib.Assert or org.lib.Assert is ?");
    assert_means(*state, "import static org.lib.Assert.*; class Use extends org.lib.Case", "return fail();",
                 "in ? or org.lib.Assert is ?");
    assert_means(*state, "import static a.A.*; import static b.B.*; class Use", "return fail();",
                 "in ? or a.A or b.B is ?");
    assert_means(*state, both, "return assertThat(new Gift());",
                 "Carts.assertThat/Item in util.Carts is shop.Cart");
    assert_means(*state, both, "return assertThat(\"text\");", "in org.lib.Truth or org.lib.Truth is ?");
    assert_means(*state, both, "return assertThat(unknown());",
                 "Carts.assertThat/Item in ? or org.lib.Truth is ?");
}

static void test_an_unknown_type_lists_its_origins(void **state)
{
    assert_means(*state, "import org.lib.*; class Use extends org.lib.Case", "return (Module) null;",
                 "in ? is ? shop.Module org.lib.Module java.lang.Module app.Module org.lib.Case.Module");
}

static void test_all_members_of_a_class(void **state)
{
    Workshop *self = *state;
    const SourceFile *file =
        add_file(self, "package shop; class Bag extends Base { int first; public void close() { } }");
    Resolver *resolver = new_resolver(self);
    g_autoptr(GString) text = g_string_new(NULL);
    const MemberList members = resolve_members(resolver, &file->types.items[0], (Name){0});
    FOR_EACH (member, members)
        append_member(text, resolver, *member);
    resolver_free(resolver);
    assert_string_equal(text->str, "Bag.first Bag.close Base.find/String ");
}

static void test_a_long_chain_of_inferred_variables(void **state)
{
    g_autoptr(GString) code = g_string_new("var v0 = cart;");
    for (int i = 1; i <= 8000; i++)
        g_string_append_printf(code, "var v%d = v%d;", i, i - 1);
    assert_means(*state, "class Use", g_string_append(code, "return v8000;")->str, "in ? is shop.Cart");
}

typedef struct Quiz {
    Resolver *resolver;
    LIST(Scope) questions;
    char **answers;
    uint32_t first;
} Quiz;

static gpointer answer_all(gpointer data)
{
    Quiz *quiz = data;
    quiz->answers = g_new0(char *, quiz->questions.count + 1);
    for (uint32_t i = 0; i < quiz->questions.count; i++) {
        const uint32_t at = (quiz->first + i) % quiz->questions.count;
        quiz->answers[at] = describe(quiz->resolver, quiz->questions.items[at]);
    }
    return NULL;
}

static void free_answers(const Quiz *quiz)
{
    for (uint32_t i = 0; i < quiz->questions.count; i++)
        g_free(quiz->answers[i]);
    g_free(quiz->answers);
}

static void test_answers_depend_on_no_order_and_no_thread(void **state)
{
    Workshop *self = *state;
    Quiz plain = {.resolver = new_resolver(self)};
    FOR_EACH (file, self->files)
        FOR_EACH (type, (*file)->types)
            for (uint32_t i = 0; i <= type->members.count; i++) {
                const Member *member = i ? &type->members.items[i - 1] : &type->header;
                FOR_EACH_NODE (node, member_syntax(member)->node)
                    if (node->kind == NODE_TYPE || node->kind == NODE_THIS)
                        LIST_PUSH(&self->arena, &plain.questions, (Scope){member, node});
            }
    answer_all(&plain);
    for (uint32_t first = 1; first < plain.questions.count; first++) {
        Quiz quiz[2] = {plain, plain};
        quiz[0].resolver = quiz[1].resolver = new_resolver(self);
        quiz[0].first = first;
        quiz[1].first = plain.questions.count - first;
        GThread *other = g_thread_new("quiz", answer_all, &quiz[1]);
        answer_all(&quiz[0]);
        g_thread_join(other);
        for (size_t i = 0; i < COUNT_OF(quiz); i++) {
            assert_true(
                g_strv_equal((const char *const *)plain.answers, (const char *const *)quiz[i].answers));
            free_answers(&quiz[i]);
        }
        resolver_free(quiz[0].resolver);
    }
    free_answers(&plain);
    resolver_free(plain.resolver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_overloads, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_chains_and_inherited_members, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_member_may_give_a_written_type_another_meaning, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(test_static_imports, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_an_unknown_type_lists_its_origins, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_all_members_of_a_class, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_long_chain_of_inferred_variables, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_answers_depend_on_no_order_and_no_thread, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
