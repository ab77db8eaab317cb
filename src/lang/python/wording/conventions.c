#include "lang/python/wording/conventions.h"

#include <glib.h>
#include <string.h>

typedef struct Custom {
    const char *name;
    unsigned traits, modifiers;
} Custom;

static const Custom decorators[] = {
    {"staticmethod", 0, MOD_STATIC}, {"classmethod", 0, MOD_STATIC},
    {"setter", TRAIT_PROPERTY, 0},   {"deleter", TRAIT_PROPERTY, 0},
    {"override", TRAIT_OVERRIDE, 0}, {"parametrize", TRAIT_PARAMETERIZED_TEST, 0},
    {"fixture", TRAIT_FIXTURE, 0},
};

static const char *const fixtures[] = {"setUp",         "tearDown",        "setUpClass",
                                       "tearDownClass", "setup",           "teardown",
                                       "setup_method",  "teardown_method", NULL};
static const char *const boilerplate[] = {"__eq__",  "__ne__",    "__hash__",   "__repr__",      "__str__",
                                          "__all__", "__slots__", "__author__", "__metaclass__", NULL};

bool has_decorator(const Declaration *declaration, const char *name)
{
    FOR_EACH (decorator, declaration->annotations) {
        if (strcmp(last_name((*decorator)->name.text), name) == 0)
            return true;
    }
    return false;
}

void apply_conventions(Declaration *declaration)
{
    const char *name = declaration->name.text;
    for (size_t i = 0; declaration->annotations.count && i < COUNT_OF(decorators); i++) {
        if (has_decorator(declaration, decorators[i].name)) {
            declaration->traits |= decorators[i].traits;
            declaration->modifiers |= decorators[i].modifiers;
        }
    }
    FOR_EACH (decorator, declaration->annotations)
        if (g_str_has_suffix((*decorator)->name.text, "property"))
            declaration->traits |= TRAIT_PROPERTY;
    if (declaration->kind == MEMBER_METHOD && g_str_has_prefix(name, "test") &&
        !(declaration->traits & TRAIT_PARAMETERIZED_TEST))
        declaration->traits |= TRAIT_TEST;
    declaration->traits |= (g_strv_contains(fixtures, name) ? TRAIT_FIXTURE : 0) |
                           (g_strv_contains(boilerplate, name) ? TRAIT_BOILERPLATE : 0) |
                           (name_is(declaration->type, "None") ? TRAIT_NO_RESULT : 0);
}

unsigned access_of_name(const char *name)
{
    if (g_str_has_prefix(name, "__"))
        return g_str_has_suffix(name, "__") ? MOD_PUBLIC : MOD_PRIVATE;
    return name[0] == '_' ? MOD_PROTECTED : MOD_PUBLIC;
}

bool names_class(const char *identifier)
{
    return g_ascii_isupper(identifier[strspn(identifier, "_")]);
}

const char *python_access_word(const Member *member, const Declaration *syntax)
{
    (void)member;
    const unsigned access = access_of_name(syntax->name.text);
    return access == MOD_PUBLIC ? "public" : access == MOD_PRIVATE ? "private" : "protected";
}

const char *python_modifier_keyword(unsigned modifier)
{
    return modifier == MOD_PUBLIC     ? "public"
           : modifier == MOD_STATIC   ? "static"
           : modifier == MOD_ABSTRACT ? "abstract"
                                      : NULL;
}

const char *python_literal_type(const Node *literal)
{
    if (literal->kind == NODE_NUMBER)
        return strchr(literal->name.text, '.') ? "float" : "int";
    return literal->kind == NODE_STRING ? "str" : literal->kind == NODE_BOOLEAN ? "bool" : NULL;
}

/* Nothing holds a value to its annotation. */
TypeFamily python_type_family(const char *type)
{
    (void)type;
    return FAMILY_ANY;
}

Name python_getter_name(Arena *arena, Name field)
{
    return name_of(field.text[0] == '_' ? field.text + strspn(field.text, "_")
                                        : arena_format(arena, "get_%s", field.text));
}
