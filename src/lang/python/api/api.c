#include "lang/python/api/api.h"

#include "base/table.h"
#include "lang/python/api/bindings.h"
#include "lang/python/api/calls.h"
#include "lang/python/api/dataclasses.h"
#include "lang/python/api/exports.h"
#include "lang/python/resolve/symbols.h"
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

static bool has_reexports(const SourceFile *file)
{
    FOR_EACH (import, file->imports)
        if (is_reexport(file, import))
            return true;
    return false;
}

static const char *module_path(Arena *arena, const SourceFile *file)
{
    const size_t ending = strlen(g_str_has_suffix(file->path, "/__init__.py") ? "/__init__.py" : ".py");
    const char *sources = g_strrstr(file->path, "/src/");
    const char *start = sources ? sources + strlen("/src/")
                                : file->path + (g_str_has_prefix(file->path, "src/") ? strlen("src/") : 0);
    return g_strdelimit(arena_text(arena, start, strlen(start) - MIN(ending, strlen(start))), "/", '.');
}

/* Reports leave out a path's first folder, which is often the package itself. */
static const char *imported_name(Arena *arena, const SourceFile *file, const char *qualified)
{
    const char *rest = qualified + strlen(file->package.text);
    return arena_format(arena, "%s%s", module_path(arena, file),
                        g_str_equal(rest, ".__module__") ? "" : rest);
}

static unsigned modifiers_of(const Member *member)
{
    const Type *owner = member->owner;
    if (member->kind == MEMBER_TYPE_HEADER && !owner->outer && !is_public_module(owner->file))
        return MOD_PRIVATE;
    if (member == &owner->header && owner->kind == TYPE_MODULE)
        return owner->members.count || has_reexports(owner->file) ? MOD_PUBLIC : MOD_PRIVATE;
    if (member->kind == MEMBER_INITIALIZER || access_of_name(member->name.text) != MOD_PUBLIC ||
        (member->kind == MEMBER_FIELD && (member->name.text[0] == '_' || assigned_alias_target(member))))
        return MOD_PRIVATE;
    const Declaration *syntax = member_syntax(member);
    return MOD_PUBLIC | syntax->modifiers | (has_decorator(syntax, "abstractmethod") ? MOD_ABSTRACT : 0);
}

/* How many parameters stand before a `/`. */
static uint32_t count_positional_only(const Declaration *syntax)
{
    for (uint32_t i = 0; i < syntax->parameters.count; i++) {
        const Node *node = syntax->parameters.items[i]->node;
        const Token *next = node->tokens + node->token_count;
        if (next[0].hash == name_of(",").hash && next[1].hash == name_of("/").hash)
            return i + 1;
    }
    return 0;
}

/* Callers know a parameter by its name, so these are "total", "tax=" with a default, "/", "*", "*rest" and
 * "**named". */
static TextList parameters_of(Arena *arena, const Declaration *syntax)
{
    TextList texts = {0};
    Passing previous = PASS_PLAIN;
    const uint32_t positional_only = count_positional_only(syntax);
    FOR_EACH (each, syntax->parameters) {
        const Variable *parameter = *each;
        if (parameter->passing == PASS_NAMED && previous == PASS_PLAIN)
            LIST_PUSH(arena, &texts, "*");
        previous = parameter->passing;
        const char *stars = previous == PASS_REST ? "*" : previous == PASS_NAMED_REST ? "**" : "";
        LIST_PUSH(
            arena, &texts,
            arena_format(arena, "%s%s%s", stars, parameter->name.text, parameter->initializer ? "=" : ""));
        if (texts.count == positional_only)
            LIST_PUSH(arena, &texts, "/");
    }
    return texts;
}

/* Annotations bind no caller, so the types are left unknown. */
static void add_parameter_types(ApiDeclaration *self, Arena *arena, Resolver *resolver)
{
    for (uint32_t i = 0; i < self->element.parameters.count; i++)
        LIST_PUSH(arena, &self->parameter_types, resolve_type(resolver, (Scope){self->member, NULL}, ""));
}

static bool is_read_only(Resolver *resolver, const Member *property)
{
    bool has_getter = false;
    const MemberList accessors = own_members(resolver_own(resolver), property->owner, property->name);
    FOR_EACH (accessor, accessors) {
        if (has_decorator(member_syntax(*accessor), "setter"))
            return false;
        has_getter |= has_decorator(member_syntax(*accessor), "property");
    }
    return has_getter;
}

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
    if (is_property && is_read_only(resolver, member))
        self.element.modifiers |= MOD_FINAL;
    add_parameter_types(&self, arena, resolver);
    return self;
}

static ApiDeclarationList aliased_members(Arena *arena, Resolver *resolver, const Type *owner,
                                          const char *name)
{
    ApiDeclarationList found = {0};
    const ApiAliasList aliases = python_aliases_in(arena, resolver, owner, name);
    FOR_EACH (alias, aliases) {
        if (alias->member->kind == MEMBER_TYPE_HEADER)
            continue;
        ApiDeclaration declaration = describe(arena, resolver, alias->member);
        declaration.element.class_name = owner->qualified.text;
        declaration.element.name = alias->name.text;
        declaration.element.modifiers = MOD_PUBLIC | (declaration.element.modifiers & MOD_STATIC);
        LIST_PUSH(arena, &found, declaration);
    }
    return found;
}

static ApiDeclaration describe_guarded(Arena *arena, Resolver *resolver, const GuardedName *guarded,
                                       const char *name)
{
    ApiDeclaration self = {
        .element = {guarded->function ? MEMBER_METHOD : MEMBER_FIELD,
                    guarded->initializer->owner->qualified.text, name,
                    guarded->function ? parameters_of(arena, guarded->function) : (TextList){0}, MOD_PUBLIC},
        .member = guarded->initializer,
        .is_implied = true};
    add_parameter_types(&self, arena, resolver);
    return self;
}

/* The module's own, and those that it passes on. */
static void add_guarded(ApiDeclarationList *out, Arena *arena, Resolver *resolver, const Type *module,
                        const char *name)
{
    const GuardedNameList own = guarded_names(arena, module, name);
    Table variables = {0};
    FOR_EACH (each, own) {
        /* A function that only stands in for `f = library.f` is no second element. */
        if (!each->function)
            table_add(&variables, arena, each->name.hash, each);
        if (name || !each->function || !table_first(&variables, each->name.hash))
            LIST_PUSH(arena, out, describe_guarded(arena, resolver, each, each->name.text));
    }
    FOR_EACH (import, module->file->imports) {
        const char *offered = import->last.text, *dot = strrchr(import->path.text, '.');
        if (!offered || !dot || *offered == '_' || (name && !g_str_equal(offered, name)) ||
            !is_reexport(module->file, import))
            continue;
        const char *path = arena_text(arena, import->path.text, (size_t)(dot - import->path.text));
        const Type *source = symbol_at_path(resolver, module->file, path).type;
        const GuardedNameList found = source && source->kind == TYPE_MODULE
                                          ? guarded_names(arena, source, dot + 1)
                                          : (GuardedNameList){0};
        if (found.count)
            LIST_PUSH(arena, out, describe_guarded(arena, resolver, found.items, offered));
    }
}

/* A name that the module binds in another way than it did. Any binding serves those who read a variable, and
 * an import or `f = module.f` serves those who call a function. */
static void add_rebound(ApiDeclarationList *out, Arena *arena, Resolver *resolver, const Type *module,
                        const char *name)
{
    const MemberList members = own_members(resolver, module, name_of(name));
    const Member *bound = python_binding(resolver, module->file, name).member;
    bool is_bound = members.count || bound;
    FOR_EACH (import, module->file->imports)
        is_bound |= name_is(import->last, name) && import_binds_globally(module->file, import);
    FOR_EACH (type, module->file->types)
        is_bound |= type != module && !type->outer && name_is(type->name, name);
    if (is_bound)
        LIST_PUSH(
            arena, out,
            (ApiDeclaration){.element = {MEMBER_FIELD, module->qualified.text, name, .modifiers = MOD_PUBLIC},
                             .member = members.count ? members.items[0] : &module->header,
                             .is_implied = true});
    if (bound && bound->kind == MEMBER_METHOD && bound->owner->kind == TYPE_MODULE) {
        ApiDeclaration declaration = describe(arena, resolver, bound);
        declaration.element.class_name = module->qualified.text;
        declaration.element.name = name;
        declaration.element.modifiers = MOD_PUBLIC | (declaration.element.modifiers & MOD_STATIC);
        LIST_PUSH(arena, out, declaration);
    }
}

/* The nearest of the class and its bases that has a constructor of its own; or NULL. */
static const Type *constructing_class(Resolver *resolver, const Type *type)
{
    const MeaningList bases = type_supertypes(resolver, type)->all;
    for (uint32_t i = 0; i <= bases.count; i++) {
        const Type *class = i ? bases.items[i - 1].type : type;
        if (class &&
            (own_members(resolver, class, name_of("__init__")).count || has_generated_constructor(class)))
            return class;
    }
    return NULL;
}

static ApiDeclarationList implied(Arena *arena, Resolver *resolver, const Type *type, const char *name)
{
    resolver = resolver_own(resolver);
    ApiDeclarationList found = aliased_members(arena, resolver, type, name);
    if (type->kind == TYPE_MODULE) {
        add_guarded(&found, arena, resolver, type, name);
        if (name)
            add_rebound(&found, arena, resolver, type, name);
        return found;
    }
    const Type *class = constructing_class(resolver, type);
    const MemberList written = class ? own_members(resolver, class, name_of("__init__")) : (MemberList){0};
    if (written.count && class == type)
        return found;
    ApiDeclaration constructor = {
        .element = {MEMBER_CONSTRUCTOR, .name = "__init__", .modifiers = MOD_PUBLIC}};
    if (written.count)
        constructor = describe(arena, resolver, written.items[0]);
    else if (class)
        constructor.element.parameters = generated_parameters(arena, resolver, class);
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

static bool is_async(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    return member->kind == MEMBER_METHOD && syntax->name_token - syntax->node->tokens >= 2 &&
           syntax->name_token[-2].hash == name_of("async").hash;
}

/* The first parameter before a `/` that could be named before; or NULL. */
static const Variable *newly_positional(const Declaration *old, const Declaration *new)
{
    const uint32_t had = count_positional_only(old);
    return had < MIN(count_positional_only(new), old->parameters.count) &&
                   old->parameters.items[had]->passing == PASS_PLAIN
               ? old->parameters.items[had]
               : NULL;
}

static ApiNoteList own_differences(Arena *arena, Resolver *resolver, const Member *old, const Member *new)
{
    (void)resolver;
    ApiNoteList notes = {0};
    if (is_async(old) != is_async(new))
        LIST_PUSH(arena, &notes, (ApiNote){is_async(new) ? "is now async" : "is no longer async", true});
    const Variable *positional = newly_positional(member_syntax(old), member_syntax(new));
    if (positional)
        LIST_PUSH(arena, &notes,
                  (ApiNote){arena_format(arena, "takes %s only by position", positional->name.text), true});
    /* The two signatures show it too, but may have dozens of parameters. */
    FOR_EACH (had, member_syntax(old)->parameters) {
        bool is_kept = false;
        FOR_EACH (has, member_syntax(new)->parameters)
            is_kept |= name_equal((*had)->name, (*has)->name);
        if (!is_kept)
            LIST_PUSH(arena, &notes,
                      (ApiNote){arena_format(arena, "has no parameter %s", (*had)->name.text), false});
    }
    return notes;
}

const ApiRules python_api = {
    .modifiers = modifiers_of,
    .describe = describe,
    .implied = implied,
    .root_with = root_with,
    .is_deprecated = is_deprecated,
    .own_differences = own_differences,
    .aliases = python_aliases,
    .binding = python_binding,
    .module_path = module_path,
    .imported_name = imported_name,
    .accepts_calls_of = python_accepts_calls_of,
};
