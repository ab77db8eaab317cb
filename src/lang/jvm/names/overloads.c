/* Which of the members of one name a use means (JLS 15.12.2). An overload is dropped only where the types in
 * sight show that Java would not choose it. */
#include "lang/jvm/names/names.h"

#include "lang/jvm/inheritance.h"
#include "model/call.h"

#include <string.h>

bool jvm_names_method(const Node *use)
{
    return use->kind == NODE_CALL || use->kind == NODE_METHOD_REFERENCE;
}

bool jvm_calls_constructor(const Node *use)
{
    return use->kind == NODE_NEW ||
           (use->kind == NODE_CALL && (name_is(use->name, "this") || name_is(use->name, "super")));
}

static bool is_variadic(const Member *member)
{
    return declaration_is_variadic(member_syntax(member));
}

bool jvm_may_mean(const Node *use, const Member *member)
{
    if (jvm_calls_constructor(use))
        return member->kind == MEMBER_CONSTRUCTOR && call_fits(use, member_syntax(member));
    if (!name_equal(member->name, use->name) || member->kind == MEMBER_CONSTRUCTOR ||
        member->kind == MEMBER_INITIALIZER)
        return false;
    if (member->kind == MEMBER_METHOD)
        return jvm_names_method(use) && call_fits(use, member_syntax(member));
    return !jvm_names_method(use) || (member->owner->kind == TYPE_RECORD && !node_child(use, ROLE_ARGUMENT));
}

/* A record's component answers a call only where no accessor is written, and then overrides what is
 * inherited. */
static bool is_behind_accessor(const Member *member, const Node *use, MemberList named)
{
    FOR_EACH (each, named)
        if ((member->kind == MEMBER_METHOD) != ((*each)->kind == MEMBER_METHOD) && jvm_may_mean(use, *each) &&
            (member->kind == MEMBER_METHOD) != ((*each)->owner == member->owner))
            return true;
    return false;
}

static MemberList own_candidates(Resolver *self, const Type *type, const Node *use)
{
    MemberList found = {0};
    FOR_EACH (member, type->members)
        if (jvm_may_mean(use, member))
            LIST_PUSH(&self->arena, &found, member);
    return found;
}

/* A type's own field hides those of its supertypes, whose files then need not be read. */
static MemberList fields_meant(Resolver *self, const Type *type, const Node *use)
{
    const uint64_t key = hash_combine(pointer_key(type), use->name.hash);
    const MemberList *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    MemberList found = own_candidates(self, type, use);
    const MemberList named = found.count ? (MemberList){0} : resolve_members(self, type, use->name);
    FOR_EACH (member, named)
        if (jvm_may_mean(use, *member))
            LIST_PUSH(&self->arena, &found, *member);
    resolver_remember(self, __func__, key, &found, sizeof found);
    return found;
}

MemberList jvm_candidates(Resolver *self, const Type *type, const Node *use)
{
    MemberList found = {0};
    if (!type)
        return found;
    if (jvm_calls_constructor(use))
        return own_candidates(self, type, use);
    if (!jvm_names_method(use))
        return fields_meant(self, type, use);
    const MemberList named = resolve_members(self, type, use->name);
    FOR_EACH (member, named)
        if (jvm_may_mean(use, *member) && !is_behind_accessor(*member, use, named))
            LIST_PUSH(&self->arena, &found, *member);
    return found;
}

static Fit class_fit(Resolver *self, const Meaning *given, const Meaning *wanted)
{
    if (name_is(wanted->qualified, "java.lang.Object"))
        return FIT_SURELY;
    bool sees_all = meaning_is_in_sight(given) && wanted->provenance;
    const MeaningList supertypes = jvm_supertypes(self, *given)->all;
    FOR_EACH (supertype, supertypes) {
        if (supertype->provenance && name_equal(supertype->qualified, wanted->qualified))
            return FIT_SURELY;
        sees_all = sees_all && meaning_is_in_sight(supertype);
    }
    return sees_all || name_is(wanted->qualified, "java.lang.String") ? FIT_NEVER : FIT_PERHAPS;
}

static Fit type_fit(Resolver *self, const ValueType *given, const ValueType *wanted)
{
    if (!given->name || !wanted->name || given->assumed)
        return FIT_PERHAPS;
    if (g_str_equal(given->name, wanted->name) &&
        (!given->element.provenance || !wanted->element.provenance ||
         name_equal(given->element.qualified, wanted->element.qualified)))
        return FIT_EXACT;
    if (value_is_primitive(wanted)) {
        if (!given->primitive || !jvm_widens(given->primitive, wanted->primitive))
            return FIT_NEVER;
        return value_is_primitive(given) ? FIT_SURELY : FIT_LATER;
    }
    if (given->dimensions || wanted->dimensions)
        return given->dimensions < wanted->dimensions ? FIT_NEVER : FIT_PERHAPS;
    if (!value_is_primitive(given))
        return class_fit(self, &given->element, &wanted->element);
    const Meaning boxed = jvm_boxed(given->primitive);
    const bool fits = name_equal(boxed.qualified, wanted->element.qualified) ||
                      class_fit(self, &boxed, &wanted->element) != FIT_NEVER;
    return fits ? FIT_LATER : FIT_NEVER;
}

/* `given` are the types of a call's arguments, or of another overload's parameters. */
static Fit call_fit(Resolver *self, ValueTypeList given, const Member *callee)
{
    const ValueTypeList wanted = resolve_signature(self, callee);
    Fit fit = given.count == wanted.count ? FIT_EXACT : FIT_LATER;
    for (uint32_t i = 0; i < given.count && i < wanted.count; i++) {
        const Fit own = type_fit(self, &given.items[i], &wanted.items[i]);
        const bool may_spread = i + 1 == wanted.count && is_variadic(callee);
        fit = MIN(fit, may_spread ? MAX(own, FIT_LATER) : own);
    }
    return fit;
}

static bool is_more_specific(Resolver *self, const Member *member, const Member *other)
{
    return call_fit(self, resolve_signature(self, member), other) == FIT_SURELY;
}

static bool is_out_of_reach(Scope use, const Member *member)
{
    return member_is_private(member) && strcmp(member->owner->file->path, use.member->owner->file->path) != 0;
}

static ValueTypeList argument_types(Resolver *self, Scope call)
{
    const uint32_t count = node_child_count(call.node, ROLE_ARGUMENT);
    ValueTypeList types = {arena_reserve(&self->arena, count * sizeof(ValueType)), .capacity = count};
    FOR_EACH_CHILD (argument, call.node) {
        if (argument->role != ROLE_ARGUMENT)
            continue;
        const Scope scope = {call.member, argument};
        const ValueType *type = &resolve_node(self, scope)->value;
        const bool may_infer = !type->name && member_language(call.member)->has_known_semantics;
        LIST_PUSH(&self->arena, &types, may_infer ? jvm_inferred_type(self, scope) : *type);
    }
    return types;
}

Fit jvm_best_fit(Resolver *self, Scope use, MemberList candidates)
{
    if (use.node->kind != NODE_CALL)
        return FIT_EXACT;
    const ValueTypeList given = argument_types(self, use);
    Fit best = FIT_NEVER;
    FOR_EACH (candidate, candidates) {
        const Fit fit = call_fit(self, given, *candidate);
        best = MAX(best, fit);
    }
    return best;
}

MemberList jvm_best_overloads(Resolver *self, Scope call, MemberList candidates)
{
    if (candidates.count < 2 || (call.node->kind != NODE_CALL && call.node->kind != NODE_NEW))
        return candidates;
    const ValueTypeList given = argument_types(self, call);
    Fit *fits = ARENA_ARRAY(&self->arena, Fit, candidates.count);
    Fit best_fit = FIT_NEVER;
    const Member *leader = NULL;
    for (uint32_t i = 0; i < candidates.count; i++) {
        fits[i] = is_out_of_reach(call, candidates.items[i]) ? FIT_NEVER
                                                             : call_fit(self, given, candidates.items[i]);
        best_fit = MAX(best_fit, fits[i]);
        if (fits[i] == FIT_SURELY && (!leader || is_more_specific(self, candidates.items[i], leader)))
            leader = candidates.items[i];
    }
    /* What perhaps fits beats nothing, as it may not fit. What surely fits beats all that is less specific.
     */
    const Fit least = best_fit == FIT_EXACT ? FIT_EXACT : leader ? FIT_PERHAPS : MIN(best_fit, FIT_LATER);
    MemberList best = {0};
    for (uint32_t i = 0; i < candidates.count; i++)
        if (fits[i] >= least &&
            !(best_fit == FIT_SURELY && is_more_specific(self, leader, candidates.items[i])))
            LIST_PUSH(&self->arena, &best, candidates.items[i]);
    return best;
}
