/* The class of an expression, as far as declared types tell. Nothing is inferred. */
#include "model/resolver.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_CHAIN = 8
};

typedef struct ReceiverScope {
    Resolver *resolver;
    const Member *member;
} ReceiverScope;

static Meaning class_of(const ReceiverScope *site, const Node *node, int depth);

static Meaning written_class(Resolver *resolver, Scope scope, Name type)
{
    if (!type.text || g_str_has_suffix(type.text, "]") || g_str_has_suffix(type.text, "...") ||
        strchr(type.text, '|'))
        return (Meaning){0};
    const char *raw = arena_text(resolver_arena(resolver), type.text, strcspn(type.text, "<"));
    const Meaning meaning = resolve_name(resolver, scope, raw);
    return meaning.provenance < FROM_PROJECT || meaning.guessed ? (Meaning){0} : meaning;
}

static const Member *own_member(const Type *type, const Node *use)
{
    if (type)
        FOR_EACH (member, type->members)
            if (name_equal(member->name, use->name) &&
                (member->kind == MEMBER_METHOD) == (use->kind == NODE_CALL))
                return member;
    return NULL;
}

/* The method or field of that name that a class declares or inherits from another in the project. */
static const Member *member_of(Resolver *resolver, Meaning class, const Node *use)
{
    const Member *member = own_member(class.type, use);
    if (member || !class.type)
        return member;
    const MeaningList ancestors = resolve_ancestors(resolver, class);
    FOR_EACH (ancestor, ancestors)
        if ((member = own_member(ancestor->type, use)))
            break;
    return member;
}

static const Member *member_in_scope(const ReceiverScope *site, const Node *use)
{
    const Member *member = NULL;
    for (const Type *type = site->member->owner; type && !member; type = type->outer)
        member = member_of(site->resolver, meaning_of_type(type), use);
    return member;
}

static Meaning declared_class(Resolver *resolver, const Member *member)
{
    if (!member)
        return (Meaning){0};
    if (member->kind == MEMBER_ENUM_CONSTANT)
        return meaning_of_type(member->owner);
    const Declaration *syntax = member_syntax(member);
    /* Overloads may differ in their results. */
    FOR_EACH (other, member->owner->members)
        if (other->kind == member->kind && name_equal(other->name, member->name) &&
            !name_equal(member_syntax(other)->type, syntax->type))
            return (Meaning){0};
    return written_class(resolver, (Scope){member, syntax->node}, syntax->type);
}

/* By convention a class starts with a capital and, unlike a constant, has a small letter. */
static bool looks_like_class(const char *name)
{
    return g_ascii_isupper(*name) && strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

/* NULL unless the node is names with dots between. */
static const char *dotted_name(Arena *arena, const Node *node, int depth)
{
    if (node->kind == NODE_NAME)
        return node->variable ? NULL : node->name.text;
    const char *prefix = node->kind == NODE_FIELD_ACCESS && depth < LONGEST_CHAIN
                             ? dotted_name(arena, node + 1, depth + 1)
                             : NULL;
    return prefix ? arena_format(arena, "%s.%s", prefix, node->name.text) : NULL;
}

static Meaning class_named_by(const ReceiverScope *site, const Node *node)
{
    const char *name = dotted_name(resolver_arena(site->resolver), node, 0);
    if (!name || !g_ascii_isupper(*node->name.text))
        return (Meaning){0};
    const Meaning class = written_class(site->resolver, (Scope){site->member, node}, name_of(name));
    return class.type || class.jdk || looks_like_class(node->name.text) ? class : (Meaning)
    {
        0
    };
}

static bool in_class_body(const Node *node)
{
    while (node && node->kind != NODE_CLASS_BODY)
        node = node->parent;
    return node;
}

static Meaning own_class(const ReceiverScope *site, const Node *node, bool superclass)
{
    const Type *owner = site->member->owner;
    if (in_class_body(node))
        return (Meaning){0};
    if (!superclass)
        return meaning_of_type(owner);
    const Node *written = member_syntax(&owner->header)->superclass;
    return written ? written_class(site->resolver, (Scope){&owner->header, NULL}, written->name)
                   : (Meaning){0};
}

static Meaning class_of_use(const ReceiverScope *site, const Node *node, int depth)
{
    const Node *receiver = node_child(node, ROLE_RECEIVER);
    const Member *member = receiver ? member_of(site->resolver, class_of(site, receiver, depth + 1), node)
                                    : member_in_scope(site, node);
    return member || node->kind == NODE_CALL ? declared_class(site->resolver, member)
                                             : class_named_by(site, node);
}

static Meaning class_of(const ReceiverScope *site, const Node *node, int depth)
{
    node = node_unwrap(node);
    const Scope scope = {site->member, node};
    switch (depth < LONGEST_CHAIN ? node->kind : NODE_OPAQUE) {
    case NODE_NAME:
        return node->variable ? written_class(site->resolver, scope, node->variable->type)
                              : class_of_use(site, node, depth);
    case NODE_FIELD_ACCESS:
    case NODE_CALL:
        return class_of_use(site, node, depth);
    case NODE_THIS:
    case NODE_SUPER:
        return own_class(site, node, node->kind == NODE_SUPER);
    case NODE_NEW:
        return written_class(site->resolver, scope, node->name);
    case NODE_CAST:
        return written_class(site->resolver, scope, node[1].name);
    case NODE_STRING:
        return resolve_qualified(site->resolver, site->member->owner->file, "java.lang.String");
    default:
        return (Meaning){0};
    }
}

Meaning resolve_receiver(Resolver *self, const Member *member, const Node *call)
{
    const ReceiverScope site = {self, member};
    const Node *receiver = node_child(call, ROLE_RECEIVER);
    if (call->kind == NODE_NEW)
        return *call->name.text ? class_of(&site, call, 0) : meaning_of_type(member->owner);
    if (name_is(call->name, "this") || name_is(call->name, "super"))
        return own_class(&site, call, name_is(call->name, "super"));
    if (receiver)
        return class_of(&site, receiver, 0);
    const Member *callee = member_in_scope(&site, call);
    if (callee)
        return meaning_of_type(callee->owner);
    const SourceFile *file = member->owner->file;
    FOR_EACH (import, file->imports) {
        const char *dot = strrchr(import->path.text, '.');
        if (dot && import->is_static && import->last.text && name_equal(import->last, call->name))
            return resolve_qualified(
                self, file,
                arena_text(resolver_arena(self), import->path.text, (size_t)(dot - import->path.text)));
    }
    return (Meaning){0};
}
