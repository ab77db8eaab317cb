#include "lang/jvm/conventions.h"

#include <glib.h>
#include <string.h>

typedef struct NamedTrait {
    const char *name;
    MemberTrait trait;
} NamedTrait;

static const NamedTrait annotations[] = {
    {"Override", TRAIT_OVERRIDE},
    {"Test", TRAIT_TEST},
    {"ParameterizedTest", TRAIT_PARAMETERIZED_TEST},
    {"Before", TRAIT_FIXTURE},
    {"BeforeEach", TRAIT_FIXTURE},
    {"BeforeAll", TRAIT_FIXTURE},
    {"BeforeClass", TRAIT_FIXTURE},
    {"BeforeMethod", TRAIT_FIXTURE},
    {"BeforeTest", TRAIT_FIXTURE},
    {"After", TRAIT_FIXTURE},
    {"AfterEach", TRAIT_FIXTURE},
    {"AfterAll", TRAIT_FIXTURE},
    {"AfterClass", TRAIT_FIXTURE},
    {"AfterMethod", TRAIT_FIXTURE},
    {"AfterTest", TRAIT_FIXTURE},
    {NULL, 0},
};

static const NamedTrait methods[] = {
    {"equals", TRAIT_BOILERPLATE},    {"hashCode", TRAIT_BOILERPLATE},
    {"toString", TRAIT_BOILERPLATE},  {"clone", TRAIT_BOILERPLATE},
    {"compareTo", TRAIT_BOILERPLATE}, {"setUp", TRAIT_FIXTURE},
    {"tearDown", TRAIT_FIXTURE},      {NULL, 0},
};

static const NamedTrait fields[] = {{"serialVersionUID", TRAIT_BOILERPLATE}, {NULL, 0}};

static unsigned trait_named(const NamedTrait *table, Name name)
{
    for (; name.text && table->name; table++)
        if (name.text[0] == table->name[0] && name_is(name, table->name))
            return table->trait;
    return 0;
}

unsigned jvm_traits(const Declaration *declaration)
{
    unsigned traits = trait_named(declaration->field ? fields : methods, declaration->name);
    FOR_EACH (annotation, declaration->annotations)
        traits |= trait_named(annotations, (*annotation)->name);
    return traits | (name_is(declaration->type, "void") ? TRAIT_NO_RESULT : 0);
}

TypeFamily jvm_type_family(const char *type)
{
    static const char *const numbers[] = {"int",   "long",      "short",   "byte",   "char",
                                          "float", "double",    "Integer", "Long",   "Short",
                                          "Byte",  "Character", "Float",   "Double", NULL};
    static const char *const open[] = {"Object",       "Number",       "Comparable",
                                       "Serializable", "CharSequence", NULL};
    if (g_ascii_strcasecmp(type, "boolean") == 0)
        return FAMILY_BOOLEAN;
    if (g_strv_contains(numbers, type))
        return FAMILY_NUMBER;
    if (strcmp(type, "String") == 0)
        return FAMILY_TEXT;
    /* A short name is taken for a type variable. */
    const bool unknown = strlen(type) <= 2 || strchr(type, '.') || g_strv_contains(open, type) ||
                         g_str_has_prefix(type, "Comparable<");
    return unknown ? FAMILY_ANY : FAMILY_OBJECT;
}

const char *jvm_source_of_method(Arena *arena, const char *method, TypeKind owner)
{
    return arena_format(arena, "%s Holder {\n%s\n}", owner == TYPE_INTERFACE ? "interface" : "class", method);
}

Name jvm_getter_name(Arena *arena, Name field)
{
    char *getter = arena_format(arena, "get%s", field.text);
    getter[3] = g_ascii_toupper(getter[3]);
    return name_of(getter);
}
