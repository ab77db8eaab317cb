/* Methods that are no Members: those of anonymous and local classes and of enum constants, and the accessors
 * that a record or Lombok writes. */
#include "check/form.h"

#include <glib.h>

bool has_code_made_of_fields(const Type *type)
{
    const Language *language = type->file->language;
    return type->kind == TYPE_RECORD ||
           (language->generates_from_fields && language->generates_from_fields(type));
}

TextList generated_accessors(Arena *arena, const Member *member, bool sets)
{
    const Language *language = member_language(member);
    return language->generated_accessors ? language->generated_accessors(arena, member, sets) : (TextList){0};
}

/* NULL stands for any name. */
static bool may_get_accessor(const Member *member, bool sets, const char *name)
{
    Arena scratch = {0};
    const TextList names = generated_accessors(&scratch, member, sets);
    bool found = false;
    FOR_EACH (each, names)
        found |= !name || g_ascii_strcasecmp(name, *each) == 0;
    arena_release(&scratch);
    return found;
}

bool has_implied_setter(const Member *field)
{
    return may_get_accessor(field, true, NULL);
}

bool has_lombok_accessors(const Member *member)
{
    return may_get_accessor(member, false, NULL) || has_implied_setter(member);
}

bool is_accessor_of(const Member *method, const Member *field)
{
    if (field->owner->kind == TYPE_RECORD)
        return name_equal(method->name, field->name) && !member_syntax(method)->parameters.count &&
               !member_is_static(field);
    const uint32_t parameters = member_syntax(method)->parameters.count;
    return parameters <= 1 && may_get_accessor(field, parameters == 1, method->name.text);
}

const Member *field_of_getter(const Type *type, Name getter)
{
    FOR_EACH (field, type->members)
        if (may_get_accessor(field, false, getter.text))
            return member_may_mention(field, name_of("lazy")) ||
                           member_syntax(field)->modifiers & MOD_VOLATILE
                       ? NULL
                       : field;
    return NULL;
}

const Member *field_behind(NameSite method)
{
    const PointerList fields =
        project_look_up(method.project, method.side, INDEX_ACCESSED, method.member->name);
    FOR_EACH (field, fields)
        if (((const Member *)*field)->owner == method.member->owner && method.member->kind == MEMBER_METHOD &&
            is_accessor_of(method.member, *field))
            return *field;
    return NULL;
}

static void add_methods(MemberList *out, NameSite site, const Type *type, const Declaration *like)
{
    const MemberList members =
        type ? resolve_members(site_resolver(site), type, like->name) : (MemberList){0};
    FOR_EACH (member, members)
        if ((*member)->kind == MEMBER_METHOD &&
            !(member_syntax(*member)->modifiers & (MOD_PRIVATE | MOD_STATIC)) &&
            member_syntax(*member)->parameters.count == like->parameters.count)
            LIST_PUSH(site.project->arena, out, *member);
}

bool is_out_of_reach(const Member *member, const Member *from)
{
    const unsigned access = member_syntax(member)->modifiers & MOD_ACCESS;
    const SourceFile *file = member->owner->file;
    if (!has_known_semantics(file) || access & MOD_PRIVATE)
        return access & MOD_PRIVATE && file != from->owner->file;
    return !access && member->owner->kind != TYPE_INTERFACE && member->owner->kind != TYPE_ANNOTATION &&
           !name_equal(file->package, from->owner->file->package);
}

MemberList overridden_methods(NameSite site)
{
    const Member *member = site.member;
    const MemberList namesakes =
        member->kind == MEMBER_METHOD ? resolve_overridden(site_resolver(site), member) : (MemberList){0};
    MemberList methods = {0};
    FOR_EACH (method, namesakes)
        if (!is_out_of_reach(*method, member))
            LIST_PUSH(site.project->arena, &methods, *method);
    if (!is_component(member) && !has_lombok_accessors(member))
        return methods;
    const MeaningList supertypes = site_supertypes(site, member->owner)->all;
    FOR_EACH (supertype, supertypes)
        if (supertype->type)
            FOR_EACH (method, supertype->type->members)
                if (method->kind == MEMBER_METHOD && is_accessor_of(method, member) &&
                    !(member_syntax(method)->modifiers & (MOD_PRIVATE | MOD_STATIC)))
                    LIST_PUSH(site.project->arena, &methods, method);
    return methods;
}

/* A local class has no tree for its header, so each name there is taken for a supertype. */
static void add_methods_of_header(MemberList *out, NameSite site, const Node *class, const Declaration *like)
{
    const char *text = site.member->owner->file->text + site.member->offset;
    const Token *end = node_child(class, ROLE_BODY)->tokens;
    for (const Token *token = class->tokens, *first = NULL; token < end; token++) {
        first = first ? first : token->kind == TOKEN_IDENTIFIER ? token : NULL;
        if (!first || text[token->start] == '.' || text[token[1].start] == '.')
            continue;
        g_autofree char *name = g_strndup(text + first->start, token->start + token->length - first->start);
        add_methods(out, site, resolve_name(site_resolver(site), (Scope){site.member, class}, name).type,
                    like);
        first = NULL;
    }
}

bool has_same_parameters(const Declaration *one, const Declaration *other)
{
    if (one->parameters.count != other->parameters.count)
        return false;
    for (uint32_t i = 0; i < one->parameters.count; i++)
        if (!name_equal(one->parameters.items[i]->type, other->parameters.items[i]->type))
            return false;
    return true;
}

const Member *method_like(NameSite site, const Member *like)
{
    const MemberList members = resolve_members(site_resolver(site), site.member->owner, like->name);
    const Member *found = NULL;
    FOR_EACH (each, members)
        if ((*each)->kind == MEMBER_METHOD &&
            has_same_parameters(member_syntax(*each), member_syntax(like)) &&
            (!found || (found->owner->kind == TYPE_INTERFACE && (*each)->owner->kind != TYPE_INTERFACE)))
            found = *each;
    return found;
}

MemberList overridden_by_nested(NameSite site, const Declaration *method)
{
    const Node *class = method->node->parent->parent;
    const Meaning *made = class->kind == NODE_NEW ? &site_resolve(site, class)->holder : NULL;
    MemberList methods = {0};
    if (made && made->type) {
        add_methods(&methods, site, made->type, method);
    } else if (!made || made->place) {
        /* One local class may extend another. */
        FOR_EACH_NODE (node, member_syntax(site.member)->node)
            if (node->kind == NODE_LOCAL_TYPE && node <= class)
                add_methods_of_header(&methods, site, node, method);
    }
    FOR_EACH (each, methods)
        if (has_same_parameters(method, member_syntax(*each)))
            return (MemberList){each, 1, 0};
    return methods;
}
