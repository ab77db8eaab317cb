#include "detect/api/surface.h"

#include "base/table.h"
#include "source/code_scope.h"

#include <glib.h>
#include <string.h>

enum {
    EXPOSED = MOD_PUBLIC | MOD_PROTECTED
};

static const ApiRules *rules_of(const Type *type)
{
    return type->file->language->api;
}

bool member_is_exposed(const Member *member)
{
    return rules_of(member->owner) && (rules_of(member->owner)->modifiers(member) & EXPOSED);
}

bool path_may_have_api(const char *path)
{
    static const char *const uncompiled = "/src/main/resources/";
    return !path_is_test(path) && !g_str_has_prefix(path, ".mvn/") && !g_str_has_prefix(path, "buildSrc/") &&
           !g_str_has_prefix(path, "build-logic/") && !g_str_has_prefix(path, uncompiled + 1) &&
           !strstr(path, uncompiled);
}

bool type_is_exposed(const Type *type)
{
    bool is_exposed = path_may_have_api(type->file->path);
    for (const Type *each = type; each && is_exposed; each = each->outer)
        is_exposed = member_is_exposed(&each->header);
    return is_exposed;
}

ApiDeclaration api_describe(Arena *arena, Resolver *resolver, const Member *member)
{
    return rules_of(member->owner)->describe(arena, resolver, member);
}

const Type *type_named_like(Arena *arena, Resolver *resolver, const Type *other)
{
    /* Asked from its own file, the resolver would find `other` itself. */
    SourceFile *from = arena_copy(arena, other->file, sizeof *from);
    from->types.count = 0;
    return resolve_qualified(resolver, from, other->qualified.text).type;
}

uint64_t api_import_key(Arena *arena, const SourceFile *file, const char *class_name)
{
    const ApiRules *rules = file->language->api;
    if (rules && rules->linked_class)
        return name_of(rules->linked_class(arena, file, class_name)).hash;
    if (!rules || !rules->module_path)
        return name_of(class_name).hash;
    return hash_combine(name_of(rules->module_path(arena, file)).hash,
                        name_of(class_name + strlen(file->package.text)).hash);
}

size_t api_class_length(const char *parameter)
{
    const size_t length = strlen(parameter) - (g_str_has_suffix(parameter, "...") ? strlen("...") : 0);
    return MIN(length, strcspn(parameter, "["));
}

bool api_may_be_one_type(const char *a, const char *b)
{
    const char *longer = strlen(a) > strlen(b) ? a : b, *shorter = longer == a ? b : a;
    const size_t package = strlen(longer) - strlen(shorter);
    return g_str_has_suffix(longer, shorter) &&
           (!package || (longer[package - 1] == '.' && g_ascii_isupper(*shorter)));
}

/* Varargs are an array. */
static uint64_t parameter_key(const char *parameter)
{
    const size_t length = api_class_length(parameter);
    return hash_combine(hash_bytes(parameter, length), strlen(parameter + length) / strlen("[]"));
}

uint64_t api_member_key(const ApiElement *member)
{
    uint64_t key =
        hash_combine(member->kind, member->kind == MEMBER_CONSTRUCTOR ? 0 : name_of(member->name).hash);
    FOR_EACH (parameter, member->parameters)
        key = hash_combine(key, parameter_key(*parameter));
    return key;
}

ApiElement api_element_copy(Arena *arena, const ApiElement *element)
{
    ApiElement copy = {element->kind, text_copy(arena, element->class_name),
                       element->name ? text_copy(arena, element->name) : NULL,
                       .modifiers = element->modifiers};
    FOR_EACH (parameter, element->parameters)
        LIST_PUSH(arena, &copy.parameters, text_copy(arena, *parameter));
    return copy;
}

const char *api_element_text(Arena *arena, const ApiElement *element)
{
    g_autoptr(GString) text = g_string_new(element->kind == MEMBER_CONSTRUCTOR ? "new " : "");
    g_string_append(text, element->class_name);
    if (element->kind == MEMBER_METHOD || element->kind == MEMBER_FIELD)
        g_string_append_printf(text, ".%s", element->name);
    if (element->kind == MEMBER_METHOD || element->kind == MEMBER_CONSTRUCTOR) {
        g_string_append_c(text, '(');
        FOR_EACH (parameter, element->parameters)
            g_string_append_printf(text, "%s%s", parameter > element->parameters.items ? ", " : "",
                                   *parameter);
        g_string_append_c(text, ')');
    }
    return arena_text(arena, text->str, text->len);
}

/* An interface keeps its static methods to itself. */
static bool is_offered_by(const Member *member, const Type *heir)
{
    return member_is_exposed(member) &&
           (member->owner == heir || member->kind != MEMBER_METHOD || member->owner->kind != TYPE_INTERFACE ||
            !(member_syntax(member)->modifiers & MOD_STATIC));
}

/* Whether an exposed class between the two offers the hidden one's members already. */
static bool comes_through_exposed(Resolver *resolver, const Type *type, const Type *hidden)
{
    FOR_EACH (between, type_supertypes(resolver, type)->all)
        if (between->type && type_is_exposed(between->type) &&
            is_subtype_named(resolver, type->file, *between, hidden->qualified))
            return true;
    return false;
}

static bool has_hidden_supertype(Resolver *resolver, const Type *type)
{
    FOR_EACH (supertype, type_supertypes(resolver, type)->all)
        if (supertype->type && !type_is_exposed(supertype->type))
            return true;
    return false;
}

ApiDeclarationList api_members(Arena *arena, Resolver *resolver, const Type *type)
{
    ApiDeclarationList all = {0};
    FOR_EACH (member, type->members)
        if (member_is_exposed(member))
            LIST_PUSH(arena, &all, api_describe(arena, resolver, member));
    const ApiDeclarationList implied = rules_of(type)->implied(arena, resolver, type, NULL);
    FOR_EACH (declaration, implied)
        LIST_PUSH(arena, &all, *declaration);
    const MemberList inherited =
        has_hidden_supertype(resolver, type) ? resolve_members(resolver, type, (Name){0}) : (MemberList){0};
    FOR_EACH (member, inherited)
        if (is_offered_by(*member, type) && !type_is_exposed((*member)->owner) &&
            !comes_through_exposed(resolver, type, (*member)->owner))
            LIST_PUSH(arena, &all, api_describe(arena, resolver, *member));

    ApiDeclarationList members = {0};
    Table seen = {0};
    FOR_EACH (declaration, all) {
        const uint64_t key =
            hash_combine(api_member_key(&declaration->element),
                         declaration->linked_name ? name_of(declaration->linked_name).hash : 0);
        if (table_first(&seen, key))
            continue;
        table_add(&seen, arena, key, type);
        declaration->element.class_name = type->qualified.text;
        LIST_PUSH(arena, &members, *declaration);
    }
    return members;
}

/* A supertype's type variable stands for whatever the heir binds it to. */
static bool answers_to(const ApiDeclaration *candidate, const ApiElement *wanted, bool is_inherited)
{
    const ApiElement *offered = &candidate->element;
    const ApiRules *rules = rules_of(candidate->member->owner);
    if (rules->accepts_calls_of)
        return offered->kind == wanted->kind && rules->accepts_calls_of(offered, wanted);
    if (offered->kind != wanted->kind || offered->parameters.count != wanted->parameters.count)
        return false;
    for (uint32_t i = 0; i < wanted->parameters.count; i++)
        if (parameter_key(offered->parameters.items[i]) != parameter_key(wanted->parameters.items[i]) &&
            !api_may_be_one_type(offered->parameters.items[i], wanted->parameters.items[i]) &&
            !(is_inherited && candidate->parameter_types.items[i]->raw.provenance == FROM_TYPE_VARIABLE))
            return false;
    return true;
}

static bool find_implied(ApiDeclaration *out, Arena *arena, const ApiElement *wanted, Resolver *resolver,
                         const Type *type)
{
    const ApiDeclarationList implied = rules_of(type)->implied(arena, resolver, type, wanted->name);
    FOR_EACH (declaration, implied) {
        *out = *declaration;
        if (api_member_key(&declaration->element) == api_member_key(wanted) ||
            (rules_of(type)->accepts_calls_of && g_str_equal(wanted->name, out->element.name) &&
             answers_to(out, wanted, false)))
            return true;
    }
    return false;
}

static bool find_declared(ApiDeclaration *out, Arena *arena, const ApiElement *wanted, Resolver *resolver,
                          const Type *type)
{
    MemberList candidates = {0};
    if (wanted->kind != MEMBER_CONSTRUCTOR)
        candidates = resolve_members(resolver, type, name_of(wanted->name));
    FOR_EACH (member, type->members)
        if (wanted->kind == MEMBER_CONSTRUCTOR && member->kind == MEMBER_CONSTRUCTOR)
            LIST_PUSH(arena, &candidates, member);
    FOR_EACH (member, candidates) {
        if (!is_offered_by(*member, type))
            continue;
        *out = api_describe(arena, resolver, *member);
        if (answers_to(out, wanted, (*member)->owner != type))
            return true;
    }
    if (find_implied(out, arena, wanted, resolver, type))
        return true;
    FOR_EACH (supertype, type_supertypes(resolver, type)->all)
        if (wanted->kind == MEMBER_METHOD && supertype->type && rules_of(supertype->type) &&
            find_implied(out, arena, wanted, resolver, supertype->type))
            return true;
    return false;
}

/* Whether the method, or one that it overrides, says that it overrides what the project does not declare. */
static bool overrides_unseen(Resolver *resolver, const Member *method)
{
    const MemberList overridden = resolve_overridden(resolver, method);
    const Member *top = overridden.count ? overridden.items[overridden.count - 1] : method;
    return (member_syntax(top)->traits & TRAIT_OVERRIDE) && !resolve_overridden(resolver, top).count;
}

/* The nearest of the old class's supertypes from outside the project, if the new class has them all. */
static const char *kept_unseen_supertype(ApiUse old, Resolver *resolver, const Type *now)
{
    const char *nearest = NULL;
    FOR_EACH (supertype, type_supertypes(old.resolver, old.type)->all) {
        if (supertype->type)
            continue;
        if (!is_subtype_named(resolver, now->file, meaning_of_type(now), supertype->qualified))
            return NULL;
        nearest = nearest ? nearest : supertype->qualified.text;
    }
    return nearest;
}

bool api_find(ApiDeclaration *out, Arena *arena, ApiUse old, const ApiElement *wanted, Resolver *resolver,
              const Type *now)
{
    if (find_declared(out, arena, wanted, resolver, now))
        return true;
    if (wanted->kind != MEMBER_METHOD || old.declaration->is_implied)
        return false;
    *out = (ApiDeclaration){.element = *wanted};
    out->element.class_name = rules_of(now)->root_with(wanted);
    if (!out->element.class_name && overrides_unseen(old.resolver, old.declaration->member))
        out->element.class_name = kept_unseen_supertype(old, resolver, now);
    return out->element.class_name;
}

bool api_may_succeed(const Member *old, const Member *new)
{
    const Declaration *before = member_syntax(old);
    const Declaration *after = member_syntax(new);
    if (name_equal(old->name, new->name) || !before->type.text || !after->type.text ||
        (before->traits & TRAIT_NO_RESULT))
        return true;
    const TypeFamily had = member_language(old)->type_family(before->type.text);
    const TypeFamily has = member_language(new)->type_family(after->type.text);
    return had == has || (had != FAMILY_BOOLEAN && has != FAMILY_BOOLEAN);
}
