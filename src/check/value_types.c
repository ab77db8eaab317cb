/* Enough of Java's typing to choose among overloads, and to see a conversion that a declaration makes. */
#include "check/referent.h"

#include <glib.h>
#include <string.h>

/* Numeric promotion takes the later of two, and at least int. */
static const struct {
    const char *name, *wrapper;
} primitives[] = {
    {"boolean", "Boolean"}, {"byte", "Byte"}, {"short", "Short"}, {"char", "Character"},
    {"int", "Integer"},     {"long", "Long"}, {"float", "Float"}, {"double", "Double"},
};

enum {
    RANK_BOOLEAN = 0,
    RANK_INT = 4,
    RANK_DOUBLE = 7
};

static int rank_of(const char *name)
{
    for (int i = 0; name && i < (int)COUNT_OF(primitives); i++)
        if (g_str_equal(name, primitives[i].name) || g_str_equal(name, primitives[i].wrapper))
            return i;
    return -1;
}

const char *type_unboxed(const char *name)
{
    const int rank = rank_of(name);
    return rank < 0 ? name : primitives[rank].name;
}

bool type_is_primitive(const char *name)
{
    return rank_of(name) >= 0 && g_ascii_islower(*name);
}

static bool among(Name name, const char *const *words)
{
    return name.text && g_strv_contains(words, name.text);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

ValueType library_result_type(Name receiver, Name method)
{
    if (among(receiver, WORDS("Math", "StrictMath")) &&
        among(method, WORDS("sqrt", "cbrt", "pow", "exp", "log", "log10", "sin", "cos", "tan", "atan2",
                            "hypot", "floor", "ceil", "random")))
        return (ValueType){.name = "double"};
    if (among(method, WORDS("doubleValue", "parseDouble", "nextDouble")))
        return (ValueType){.name = "double"};
    if (among(method, WORDS("nanoTime", "currentTimeMillis", "longValue", "parseLong", "nextLong")))
        return (ValueType){.name = "long"};
    if (among(method, WORDS("charAt")))
        return (ValueType){.name = "char"};
    return (ValueType){.name = among(method, WORDS("toString", "substring")) ? "String" : NULL};
}

static const char *number_type(const char *text)
{
    const bool hexadecimal = strpbrk(text, "xX");
    const char last = g_ascii_tolower(text[strlen(text) - 1]);
    if (last == 'l')
        return "long";
    if (!strpbrk(text, hexadecimal ? "pP" : ".eEfFdD"))
        return "int";
    return last == 'f' ? "float" : "double";
}

static ValueType promoted_type(NameSite site, const Node *node, uint32_t operands)
{
    int rank = -1;
    bool unknown = false;
    FOR_EACH_CHILD (operand, node) {
        const char *name = resolve_node(site, operand)->value.name;
        if (name_is(node->name, "+") && g_strcmp0(name, "String") == 0)
            return (ValueType){.name = "String"};
        unknown = unknown || rank_of(name) < 0;
        rank = MAX(rank, rank_of(name));
        if (--operands == 0)
            break;
    }
    if (rank < 0 || (unknown && (rank != RANK_DOUBLE || name_is(node->name, "+"))))
        return (ValueType){0};
    return (ValueType){.name = primitives[rank == RANK_BOOLEAN ? rank : MAX(rank, RANK_INT)].name};
}

static ValueType child_type(NameSite site, const Node *node, NodeRole role)
{
    const Node *child = node_child(node, role);
    if (!child)
        return (ValueType){0};
    return child->kind == NODE_TYPE ? written_type(site, child, child->name.text)
                                    : resolve_node(site, child)->value;
}

static ValueType operator_type(NameSite site, const Node *node)
{
    if (among(node->name, WORDS("!", "&&", "||", "==", "!=", "<", "<=", ">", ">=")))
        return (ValueType){.name = "boolean"};
    if (among(node->name, WORDS("++", "--")))
        return child_type(site, node, ROLE_OPERAND);
    return promoted_type(site, node, among(node->name, WORDS("<<", ">>", ">>>")) ? 1 : UINT32_MAX);
}

static ValueType element_type(Arena *arena, ValueType array)
{
    if (!array.name || !g_str_has_suffix(array.name, "[]"))
        return (ValueType){0};
    return (ValueType){arena_text(arena, array.name, strlen(array.name) - 2), array.type};
}

static ValueType choice_type(ValueType a, ValueType b)
{
    if (g_strcmp0(a.name, b.name) == 0)
        return a;
    const int low = MIN(rank_of(a.name), rank_of(b.name));
    const int high = MAX(rank_of(a.name), rank_of(b.name));
    return (ValueType){.name = low >= RANK_INT ? primitives[high].name : NULL};
}

ValueType operation_type(NameSite site, const Node *node)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return (ValueType){.name = number_type(node->name.text)};
    case NODE_CHARACTER:
        return (ValueType){.name = "char"};
    case NODE_STRING:
        return (ValueType){.name = "String"};
    case NODE_BOOLEAN:
    case NODE_INSTANCE_OF:
        return (ValueType){.name = "boolean"};
    case NODE_NEW:
    case NODE_CAST:
        return child_type(site, node, ROLE_TYPE);
    case NODE_NEW_ARRAY:
    case NODE_TYPE:
        return written_type(site, node, node->name.text);
    case NODE_INDEX:
        return element_type(site.project->arena, child_type(site, node, ROLE_RECEIVER));
    case NODE_ASSIGN:
        return child_type(site, node, ROLE_LEFT);
    case NODE_PARENTHESES:
        return child_type(site, node, ROLE_OPERAND);
    case NODE_BINARY:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return operator_type(site, node);
    case NODE_CONDITIONAL:
        return choice_type(child_type(site, node, ROLE_THEN), child_type(site, node, ROLE_ELSE));
    default:
        return (ValueType){0};
    }
}
