#include "lang/python/api/api.h"

#include "lang/python/wording/conventions.h"

#include <glib.h>
#include <string.h>

/* Nobody imports a project's scripts, examples and documentation, and a stub only repeats its module. */
static bool is_public_module(const SourceFile *file)
{
    static const char *const scripts[] = {"setup.py",  "noxfile.py", "docs/",      "doc/",
                                          "examples/", "scripts/",   "benchmarks/"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        if (g_str_has_prefix(file->path, scripts[i]))
            return false;
    for (const char *part = file->path; part; part = strchr(part, '/') ? strchr(part, '/') + 1 : NULL)
        if (*part == '_' && strcmp(part, "__init__.py") != 0)
            return false;
    return !g_str_has_suffix(file->path, ".pyi");
}

static unsigned modifiers_of(const Member *member)
{
    const Type *owner = member->owner;
    if (member->kind == MEMBER_TYPE_HEADER && !owner->outer && !is_public_module(owner->file))
        return MOD_PRIVATE;
    if (member == &owner->header && owner->kind == TYPE_MODULE)
        return owner->members.count ? MOD_PUBLIC : MOD_PRIVATE;
    if (member->kind == MEMBER_INITIALIZER || access_of_name(member->name.text) != MOD_PUBLIC ||
        (member->kind == MEMBER_FIELD && member->name.text[0] == '_'))
        return MOD_PRIVATE;
    const Declaration *syntax = member_syntax(member);
    return MOD_PUBLIC | syntax->modifiers | (has_decorator(syntax, "abstractmethod") ? MOD_ABSTRACT : 0);
}

/* Callers know a parameter by its name, so these are "total", "tax=" with a default, "*", "*rest" and
 * "**named". */
static TextList parameters_of(Arena *arena, const Declaration *syntax)
{
    TextList texts = {0};
    Passing previous = PASS_PLAIN;
    FOR_EACH (each, syntax->parameters) {
        const Variable *parameter = *each;
        if (parameter->passing == PASS_NAMED && previous == PASS_PLAIN)
            LIST_PUSH(arena, &texts, "*");
        previous = parameter->passing;
        const char *stars = previous == PASS_REST ? "*" : previous == PASS_NAMED_REST ? "**" : "";
        LIST_PUSH(
            arena, &texts,
            arena_format(arena, "%s%s%s", stars, parameter->name.text, parameter->initializer ? "=" : ""));
    }
    return texts;
}

/* Annotations bind no caller, so the types are left out. */
static ApiDeclaration describe(Arena *arena, Resolver *resolver, const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    const bool is_property = syntax->traits & TRAIT_PROPERTY;
    ApiDeclaration self = {
        .element = {.kind = is_property ? MEMBER_FIELD : member->kind,
                    .class_name = member->owner->qualified.text,
                    .name = member->kind == MEMBER_TYPE_HEADER ? NULL : member->name.text,
                    .parameters = is_property ? (TextList){0} : parameters_of(arena, syntax),
                    .modifiers = modifiers_of(member)},
        .member = member};
    for (uint32_t i = 0; i < self.element.parameters.count; i++)
        LIST_PUSH(arena, &self.parameter_types, resolve_type(resolver, (Scope){member, NULL}, ""));
    return self;
}

static ApiDeclarationList implied(Arena *arena, Resolver *resolver, const Type *type)
{
    ApiDeclarationList found = {0};
    const MemberList constructors = resolve_members(resolver, type, name_of("__init__"));
    if (type->kind == TYPE_MODULE || (constructors.count && constructors.items[0]->owner == type))
        return found;
    ApiDeclaration constructor = {
        .element = {MEMBER_CONSTRUCTOR, .name = "__init__", .modifiers = MOD_PUBLIC}};
    if (constructors.count)
        constructor = describe(arena, resolver, constructors.items[0]);
    constructor.element.class_name = type->qualified.text;
    constructor.member = &type->header;
    constructor.is_implied = true;
    LIST_PUSH(arena, &found, constructor);
    return found;
}

static const char *root_with(const ApiElement *method)
{
    static const char *const methods[] = {"__eq__", "__ne__", "__hash__", "__repr__", "__str__", NULL};
    return g_strv_contains(methods, method->name) ? "object" : NULL;
}

static bool is_deprecated(const Member *member)
{
    return has_decorator(member_syntax(member), "deprecated") ||
           g_strstr_len(member->owner->file->text + member->offset, member->end - member->offset,
                        ".. deprecated::");
}

/* The place of the parameter that has the same name, or collects the same kind of arguments; else the count.
 */
static uint32_t place_in(TextList parameters, const char *wanted)
{
    const size_t stars = strspn(wanted, "*"), length = strcspn(wanted, "=");
    uint32_t place = 0;
    for (const char *const *each = parameters.items; place < parameters.count; place++)
        if (stars ? strspn(each[place], "*") == stars && each[place][1]
                  : strcspn(each[place], "=") == length && strncmp(each[place], wanted, length) == 0)
            break;
    return place;
}

/* Each old parameter keeps its name, its place and its default, and each new one is optional. */
static bool accepts_calls_of(const ApiElement *now, const ApiElement *old)
{
    bool is_positional = true;
    for (uint32_t i = 0; i < old->parameters.count; i++) {
        const char *parameter = old->parameters.items[i];
        const uint32_t place = place_in(now->parameters, parameter);
        const bool is_marker = strcmp(parameter, "*") == 0;
        is_positional &= !is_marker && !g_str_has_prefix(parameter, "**");
        if (!is_marker && (place == now->parameters.count || (is_positional && place != i) ||
                           (strchr(parameter, '=') && !strchr(now->parameters.items[place], '='))))
            return false;
        is_positional &= *parameter != '*';
    }
    FOR_EACH (parameter, now->parameters)
        if (!strpbrk(*parameter, "*=") && place_in(old->parameters, *parameter) == old->parameters.count)
            return false;
    return true;
}

const ApiRules python_api = {
    .modifiers = modifiers_of,
    .describe = describe,
    .implied = implied,
    .root_with = root_with,
    .is_deprecated = is_deprecated,
    .accepts_calls_of = accepts_calls_of,
};
