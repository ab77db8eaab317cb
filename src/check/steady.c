/* Which fields keep their values while a member runs: those that are only assigned while their object or a
 * test is set up. */
#include "check/form.h"

#include <string.h>

enum {
    DEEPEST_SETUP = 2 /* calls */
};

static bool is_deferred(const Node *node)
{
    while (node->parent && node->kind != NODE_LAMBDA && node->kind != NODE_CLASS_BODY &&
           node->kind != NODE_METHOD_REFERENCE)
        node = node->parent;
    return node->parent;
}

/* Whether the name is used at once, and on the member's own object or class. */
static bool is_direct(const Node *use)
{
    const Node *receiver = node_child(use, ROLE_RECEIVER);
    return (!receiver || receiver->kind == NODE_THIS) && !is_deferred(use);
}

static bool is_unreadable(const Member *member)
{
    return member_syntax(member)->has_error || member_syntax(member)->limit;
}

static bool only_sets_up(const Member *member, const Member *field, int depth);

static bool calls_after_setup(const Member *caller, const Member *method, const Member *field, int depth)
{
    if (!member_may_mention(caller, method->name))
        return false;
    FOR_EACH_NODE (node, member_syntax(caller)->node)
        if ((node->kind == NODE_CALL || node->kind == NODE_METHOD_REFERENCE) &&
            name_equal(node->name, method->name) &&
            !(is_direct(node) && only_sets_up(caller, field, depth + 1)))
            return true;
    return is_unreadable(caller);
}

/* Whether the member runs only before any other can use the field. */
static bool only_sets_up(const Member *member, const Member *field, int depth)
{
    /* In a nested class, a bare name may belong to an outer object. */
    if ((member->owner != field->owner && member->owner->outer) || depth > DEEPEST_SETUP)
        return false;
    if (member->kind != MEMBER_METHOD)
        return member_is_static(member) == member_is_static(field);
    const Declaration *syntax = member_syntax(member);
    if (!(syntax->traits & TRAIT_FIXTURE) &&
        (!(syntax->modifiers & MOD_PRIVATE) || syntax->annotations.count))
        return false;
    FOR_EACH (type, member->owner->file->types)
        FOR_EACH (caller, type->members)
            if (caller != member && calls_after_setup(caller, member, field, depth))
                return false;
    return true;
}

/* `resolver` may be NULL, and then any name that is spelled so counts. */
static bool may_mean(Resolver *resolver, Scope use, const Member *field)
{
    if (!name_equal(use.node->name, field->name) || (use.node->kind == NODE_NAME && use.node->variable))
        return false;
    const MemberList meant = resolver ? resolve_node(resolver, use)->members : (MemberList){0};
    return meant.count != 1 || name_equal(meant.items[0]->owner->qualified, field->owner->qualified);
}

static bool assigns_after_setup(Resolver *resolver, const Member *member, const Member *field)
{
    if (!member_may_mention(member, field->name))
        return false;
    FOR_EACH_NODE (node, member_syntax(member)->node) {
        if (node->kind != NODE_ASSIGN && !name_is(node->name, "++") && !name_is(node->name, "--"))
            continue;
        const Node *target = node_unwrap(node + 1);
        if (may_mean(resolver, (Scope){member, target}, field) &&
            !(is_direct(target) && only_sets_up(member, field, 0)))
            return true;
    }
    return is_unreadable(member);
}

/* One that nothing in sight ever sets must be set by code that is not. */
static bool is_set_up(const Member *field)
{
    const Declaration *syntax = member_syntax(field);
    bool is_set = syntax->annotations.count ||
                  (syntax->body && (syntax->body->kind == NODE_NEW || syntax->body->kind == NODE_CALL));
    FOR_EACH (member, field->owner->members)
        is_set =
            is_set || (member != field && member_may_mention(member, field->name) &&
                       (member->kind == MEMBER_CONSTRUCTOR || member_syntax(member)->traits & TRAIT_FIXTURE));
    return is_set;
}

/* Lombok may write a setter, and a parser of command lines fills its options when it is called. */
static bool has_unseen_writer(const Member *field)
{
    return has_implied_setter(field) || has_annotation(field, "Argument Arguments Option Parameters") ||
           (has_annotation(field, "Parameter") && strstr(field->owner->file->text, "jcommander"));
}

/* A public field is there for others to assign, unless a test runner wants it public. */
bool may_prove_steady(const Member *field, const Member *reader)
{
    const unsigned modifiers = member_syntax(field)->modifiers;
    return field->kind == MEMBER_FIELD && !(modifiers & (MOD_PRIVATE | MOD_VOLATILE)) &&
           (!(modifiers & MOD_PUBLIC) || has_annotation(field, "ClassRule Container Parameter Rule")) &&
           is_set_up(field) && !has_unseen_writer(field) && !only_sets_up(reader, field, 0);
}

bool is_assigned_after_setup(Project *self, Side side, const Member *field)
{
    const PointerList users = project_look_up(self, side, INDEX_MENTIONS, field->name);
    FOR_EACH (member, users)
        if (assigns_after_setup(self->comparison->resolver[side], *member, field))
            return true;
    return false;
}

bool field_is_steady(Project *self, const Member *field, const Member *reader)
{
    if (member_is_final(field))
        return true;
    if ((member_syntax(field)->modifiers & (MOD_PRIVATE | MOD_VOLATILE)) != MOD_PRIVATE)
        return false;
    bool *assigned = table_first(&self->assigned, pointer_key(field));
    if (!assigned) {
        assigned = arena_copy(self->arena, &(bool){has_unseen_writer(field)}, sizeof(bool));
        table_add(&self->assigned, self->arena, pointer_key(field), assigned);
        FOR_EACH (type, field->owner->file->types)
            FOR_EACH (member, type->members)
                *assigned = *assigned || assigns_after_setup(NULL, member, field);
    }
    const uint64_t key = hash_combine(pointer_key(reader), pointer_key(field));
    bool *sets_up = table_first(&self->assigned, key);
    if (!sets_up && !*assigned) {
        sets_up = arena_copy(self->arena, &(bool){only_sets_up(reader, field, 0)}, sizeof(bool));
        table_add(&self->assigned, self->arena, key, sets_up);
    }
    return !*assigned && !*sets_up;
}
