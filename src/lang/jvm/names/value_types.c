/* Enough of Java's typing to choose among overloads, and to see a conversion that a declaration makes. */
#include "lang/jvm/names/names.h"

#include "lang/jvm/jdk.h"
#include "lang/jvm/packages.h"

#include <string.h>

/* Numeric promotion takes the later of two, and at least int. */
static const struct {
    const char *name, *wrapper;
} primitives[] = {
    {"boolean", "java.lang.Boolean"}, {"byte", "java.lang.Byte"},     {"short", "java.lang.Short"},
    {"char", "java.lang.Character"},  {"int", "java.lang.Integer"},   {"long", "java.lang.Long"},
    {"float", "java.lang.Float"},     {"double", "java.lang.Double"},
};

enum {
    RANK_BOOLEAN = 0,
    RANK_CHAR = 3,
    RANK_INT,
    RANK_LONG,
    RANK_FLOAT,
    RANK_DOUBLE
};

static int rank_of(const char *name)
{
    const bool may_wrap = name && strncmp(name, "java.lang.", strlen("java.lang.")) == 0;
    for (int i = 0; name && i < (int)COUNT_OF(primitives); i++)
        if (name_is((Name){.text = name}, may_wrap ? primitives[i].wrapper : primitives[i].name))
            return i;
    return -1;
}

bool jvm_widens(const char *from, const char *to)
{
    const int low = rank_of(from);
    const int high = rank_of(to);
    return low == high || (low != RANK_BOOLEAN && low < high && high != RANK_CHAR);
}

Meaning jvm_boxed(const char *primitive)
{
    return jvm_jdk_type(primitives[rank_of(primitive)].wrapper);
}

ValueType jvm_value_type(Resolver *self, Meaning element, uint32_t dimensions)
{
    ValueType type = {.element = element, .dimensions = dimensions};
    if (!element.qualified.text || element.place)
        return type;
    type.name = meaning_simple_name(&element);
    if (dimensions) {
        char *name = arena_alloc(&self->arena, strlen(type.name) + 2 * (size_t)dimensions + 1);
        char *end = g_stpcpy(name, type.name);
        for (uint32_t i = 0; i < dimensions; i++)
            end = g_stpcpy(end, "[]");
        type.name = name;
    }
    const int rank = dimensions ? -1 : rank_of(element.qualified.text);
    type.primitive = rank < 0 ? NULL : primitives[rank].name;
    return type;
}

static ValueType read_declared_type(Resolver *self, Scope scope, Name text)
{
    if (strpbrk(text.text, "|&@(") || name_is(text, "var") || name_is(text, "val") ||
        name_is(text, "Inferred"))
        return (ValueType){0};
    const ResolvedType *type = jvm_erased_type(self, scope, text.text);
    return jvm_value_type(self, type->raw, type->dimensions);
}

/* The members of a class write few types, and each of them often. */
ValueType jvm_declared_type(Resolver *self, Scope scope, Name text)
{
    if (!text.text || !*text.text)
        return (ValueType){0};
    scope = jvm_type_scope(scope);
    if (scope.node)
        return read_declared_type(self, scope, text);
    const uint64_t key = hash_combine(pointer_key(scope.member) + self->searches, text.hash);
    const ValueType *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    const ValueType found = read_declared_type(self, scope, text);
    resolver_remember(self, __func__, key, &found, sizeof found);
    return found;
}

static ValueType primitive_type(int rank, bool assumed)
{
    const char *name = primitives[rank].name;
    return (ValueType){.name = name,
                       .primitive = name,
                       .element = {.provenance = FROM_LANGUAGE, .qualified = name_of(name)},
                       .assumed = assumed};
}

static ValueType string_type(bool assumed)
{
    return (ValueType){.name = "String", .element = jvm_jdk_type("java.lang.String"), .assumed = assumed};
}

static bool among(Name name, const char *const *words)
{
    while (*words && !name_is(name, *words))
        words++;
    return *words;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

ValueType jvm_library_result(Resolver *self, Scope scope, const Meaning *holder, Name method)
{
    const bool assumed = holder->provenance != FROM_PLATFORM;
    const char *known = assumed ? NULL : jdk_result(holder->qualified.text, method.text);
    if (known)
        return jvm_declared_type(self, scope, name_of(known));
    if (among(holder->qualified, WORDS("java.lang.Math", "java.lang.StrictMath")) &&
        among(method, WORDS("sqrt", "cbrt", "pow", "exp", "log", "log10", "sin", "cos", "tan", "atan2",
                            "hypot", "floor", "ceil", "random")))
        return primitive_type(RANK_DOUBLE, false);
    if (among(method, WORDS("doubleValue", "parseDouble", "nextDouble")))
        return primitive_type(RANK_DOUBLE, assumed);
    if (among(method, WORDS("nanoTime", "currentTimeMillis", "longValue", "parseLong", "nextLong")))
        return primitive_type(RANK_LONG, assumed);
    if (name_is(method, "charAt"))
        return primitive_type(RANK_CHAR, assumed);
    if (among(method, WORDS("toString", "substring")))
        return string_type(assumed && !name_is(method, "toString"));
    return (ValueType){0};
}

static int number_rank(const char *text)
{
    const bool hexadecimal = strpbrk(text, "xX");
    const char last = g_ascii_tolower(text[strlen(text) - 1]);
    if (last == 'l')
        return RANK_LONG;
    if (!strpbrk(text, hexadecimal ? "pP" : ".eEfFdD"))
        return RANK_INT;
    return last == 'f' ? RANK_FLOAT : RANK_DOUBLE;
}

static ValueType promoted_type(Resolver *self, Scope scope, uint32_t operands)
{
    const bool adds = name_is(scope.node->name, "+");
    int rank = -1;
    bool unknown = false;
    bool assumed = false;
    FOR_EACH_CHILD (operand, scope.node) {
        const ValueType *type = &resolve_node(self, (Scope){scope.member, operand})->value;
        if (adds && g_strcmp0(type->name, "String") == 0)
            return *type;
        unknown = unknown || !type->primitive;
        assumed = assumed || type->assumed;
        rank = MAX(rank, rank_of(type->primitive));
        if (--operands == 0)
            break;
    }
    if (rank < 0 || (unknown && (rank != RANK_DOUBLE || adds)))
        return (ValueType){0};
    return primitive_type(rank == RANK_BOOLEAN ? rank : MAX(rank, RANK_INT), assumed);
}

static ValueType child_type(Resolver *self, Scope scope, NodeRole role)
{
    const Node *child = node_child(scope.node, role);
    return child ? resolve_node(self, (Scope){scope.member, child})->value : (ValueType){0};
}

static ValueType operator_type(Resolver *self, Scope scope)
{
    const Name operator= scope.node->name;
    if (among(operator, WORDS("!", "&&", "||", "==", "!=", "<", "<=", ">", ">=")))
        return primitive_type(RANK_BOOLEAN, false);
    if (among(operator, WORDS("++", "--")))
        return child_type(self, scope, ROLE_OPERAND);
    return promoted_type(self, scope, among(operator, WORDS("<<", ">>", ">>>")) ? 1 : UINT32_MAX);
}

static ValueType element_type(Resolver *self, ValueType array)
{
    return array.dimensions ? jvm_value_type(self, array.element, array.dimensions - 1) : (ValueType){0};
}

static ValueType choice_type(ValueType a, ValueType b)
{
    a.assumed = a.assumed || b.assumed;
    if (name_equal(a.element.qualified, b.element.qualified) && a.dimensions == b.dimensions)
        return a;
    const int low = MIN(rank_of(a.primitive), rank_of(b.primitive));
    const int high = MAX(rank_of(a.primitive), rank_of(b.primitive));
    return low >= RANK_INT ? primitive_type(high, a.assumed) : (ValueType){0};
}

ValueType jvm_operation_type(Resolver *self, Scope scope)
{
    switch (scope.node->kind) {
    case NODE_NUMBER:
        return primitive_type(number_rank(scope.node->name.text), false);
    case NODE_CHARACTER:
        return primitive_type(RANK_CHAR, false);
    case NODE_STRING:
        return string_type(false);
    case NODE_BOOLEAN:
    case NODE_INSTANCE_OF:
        return primitive_type(RANK_BOOLEAN, false);
    case NODE_CLASS_LITERAL:
        return jvm_value_type(self, jvm_jdk_type("java.lang.Class"), 0);
    case NODE_NEW:
    case NODE_CAST:
        return child_type(self, scope, ROLE_TYPE);
    case NODE_NEW_ARRAY:
    case NODE_TYPE:
        return jvm_declared_type(self, scope, scope.node->name);
    case NODE_INDEX:
        return element_type(self, child_type(self, scope, ROLE_RECEIVER));
    case NODE_ASSIGN:
        return child_type(self, scope, ROLE_LEFT);
    case NODE_PARENTHESES:
        return child_type(self, scope, ROLE_OPERAND);
    case NODE_BINARY:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return operator_type(self, scope);
    case NODE_CONDITIONAL:
        return choice_type(child_type(self, scope, ROLE_THEN), child_type(self, scope, ROLE_ELSE));
    default:
        return (ValueType){0};
    }
}
