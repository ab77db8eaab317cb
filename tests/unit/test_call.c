/* Calls and methods are built by hand here, as Java has no named or default arguments. */
#include "model/call.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

/* `a` is plain, `a=` has a default, `*a` collects the rest, `a:` must be named, `**a` collects named ones. */
static Declaration method_taking(Arena *arena, const char *parameters)
{
    static const Node default_value = {.kind = NODE_NULL, .size = 1};
    Declaration method = {.kind = MEMBER_METHOD};
    g_auto(GStrv) words = g_strsplit(parameters, " ", -1);
    for (char **word = words; *word; word++) {
        static const Passing by_stars[] = {PASS_PLAIN, PASS_REST, PASS_NAMED_REST};
        const size_t stars = strspn(*word, "*");
        Variable *parameter = ARENA_NEW(arena, Variable);
        parameter->name = name_new(arena, *word + stars, strcspn(*word + stars, "=:"));
        parameter->passing = strchr(*word, ':') ? PASS_NAMED : by_stars[stars];
        parameter->initializer = strchr(*word, '=') ? &default_value : NULL;
        LIST_PUSH(arena, &method.parameters, parameter);
    }
    return method;
}

/* `1` goes by position, `a=` by name, `*` is spread, and `{}` is a trailing lambda. */
static const Node *call_giving(Arena *arena, const char *arguments)
{
    LIST(Node) nodes = {0};
    LIST_PUSH(arena, &nodes, (Node){.kind = NODE_CALL});
    LIST_PUSH(arena, &nodes, (Node){.kind = NODE_THIS, .role = ROLE_RECEIVER, .size = 1});
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
    for (char **word = words; *word; word++) {
        const bool is_plain = **word == '1';
        if (!is_plain)
            LIST_PUSH(
                arena, &nodes,
                (Node){.kind = **word == '*' ? NODE_SPREAD : NODE_NAMED_ARGUMENT,
                       .name = strchr(*word, '=') ? name_new(arena, *word, strlen(*word) - 1) : (Name){0},
                       .role = ROLE_ARGUMENT,
                       .size = 2});
        LIST_PUSH(arena, &nodes,
                  (Node){.kind = NODE_NUMBER, .role = is_plain ? ROLE_ARGUMENT : ROLE_VALUE, .size = 1});
    }
    nodes.items[0].size = nodes.count;
    return nodes.items;
}

/* `expected` has the parameter that takes each argument, or `-`; NULL means that the call does not fit. */
static void expect(const char *parameters, const char *arguments, const char *expected)
{
    Arena arena = {0};
    const Declaration method = method_taking(&arena, parameters);
    const Node *call = call_giving(&arena, arguments);
    const char *found = "";
    for (uint32_t i = 0; i < node_child_count(call, ROLE_ARGUMENT); i++) {
        const Variable *parameter = argument_parameter(node_child_at(call, ROLE_ARGUMENT, i), i, &method);
        found = arena_format(&arena, "%s%s%s", found, i ? " " : "", parameter ? parameter->name.text : "-");
    }
    if (g_strcmp0(call_fits(call, &method) ? found : NULL, expected) != 0)
        fail_msg("(%s) given (%s): %s, fits: %d", parameters, arguments, found, call_fits(call, &method));
    arena_release(&arena);
}

static void arguments_go_by_position(G_GNUC_UNUSED void **state)
{
    expect("", "", "");
    expect("a b", "1 1", "a b");
    expect("a b", "1", NULL);
    expect("a b", "1 1 1", NULL);
}

static void a_parameter_may_collect_the_rest(G_GNUC_UNUSED void **state)
{
    expect("a *rest", "1", "a");
    expect("a *rest", "1 1 1", "a rest -");
    expect("a *rest", "", NULL);
    expect("*rest last", "1 1", NULL);
    expect("*rest last", "1 1 last=", "rest - last");
}

static void a_default_may_be_left_out(G_GNUC_UNUSED void **state)
{
    expect("a b= c=", "1", "a");
    expect("a b= c=", "1 1", "a b");
    expect("a b= c=", "", NULL);
    expect("a= b", "1", NULL);
}

static void arguments_go_by_name(G_GNUC_UNUSED void **state)
{
    expect("a b", "b= a=", "b a");
    expect("a b= c=", "1 c=", "a c");
    expect("a b", "a= 1", "a b");
    expect("a b=", "b=", NULL);
    expect("a b=", "1 a=", NULL);
    expect("a b=", "1 other=", NULL);
    expect("a **options", "1 other=", "a -");
    expect("a **options", "1 1", NULL);
    expect("a b:", "1 b=", "a b");
    expect("a b:", "1 1", NULL);
}

static void a_trailing_lambda_goes_to_the_last_parameter(G_GNUC_UNUSED void **state)
{
    expect("a b= action", "1 {}", "a action");
    expect("action", "1 {}", NULL);
    expect("", "{}", NULL);
}

static void a_spread_may_fill_any_parameter(G_GNUC_UNUSED void **state)
{
    expect("a b c", "1 *", "a -");
    expect("a", "1 1 *", NULL);
}

static void a_property_is_not_called(G_GNUC_UNUSED void **state)
{
    Arena arena = {0};
    const Declaration getter = {.kind = MEMBER_METHOD, .traits = TRAIT_PROPERTY};
    assert_false(call_fits(call_giving(&arena, ""), &getter));
    assert_true(call_fits(&(Node){.kind = NODE_METHOD_REFERENCE, .size = 1}, &getter));
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_go_by_position),
        cmocka_unit_test(a_parameter_may_collect_the_rest),
        cmocka_unit_test(a_default_may_be_left_out),
        cmocka_unit_test(arguments_go_by_name),
        cmocka_unit_test(a_trailing_lambda_goes_to_the_last_parameter),
        cmocka_unit_test(a_spread_may_fill_any_parameter),
        cmocka_unit_test(a_property_is_not_called),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
