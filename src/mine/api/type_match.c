#include "mine/api/type_match.h"

#include "model/type_wording.h"

static uint32_t class_variables(const Member *member)
{
    return member_syntax(&member->owner->header)->type_parameters.count;
}

TypeMatch type_match_of(const ReleasePair *releases, const Member *old, const Member *new,
                        bool follows_renames)
{
    const bool stays = name_is(new->owner->qualified, name_now(releases, old->owner->qualified.text));
    return (TypeMatch){
        releases, {old, new}, follows_renames, stays && class_variables(old) == class_variables(new)};
}

static bool names_match(const TypeMatch *self, const ResolvedType *old, const ResolvedType *new)
{
    if (is_type_variable(old) || is_type_variable(new))
        return is_type_variable(old) && is_type_variable(new) &&
               (old->raw.place == new->raw.place || name_equal(old->raw.qualified, new->raw.qualified));
    if (self->follows_renames &&
        name_is(new->raw.qualified, name_now(self->releases, old->raw.qualified.text)))
        return true;
    /* A hidden class is not followed, but goes along with the class around it. */
    if (self->follows_renames && old->raw.type && new->raw.type && !type_is_exposed(old->raw.type))
        return name_equal(old->raw.type->name, new->raw.type->name);
    return resolved_types_equal(&(ResolvedType){.raw = old->raw}, &(ResolvedType){.raw = new->raw});
}

bool raw_types_match(const TypeMatch *self, const ResolvedType *old, const ResolvedType *new)
{
    return is_type_variable(old) || is_type_variable(new) || names_match(self, old, new);
}

/* `?`, or `? extends Object`. */
static bool is_unbounded(const ResolvedType *type)
{
    return type->shape == SHAPE_WILDCARD &&
           (!type->parts.count || (!type->is_lower_bound && !type->parts.items[0]->dimensions &&
                                   name_is(type->raw.qualified, "java.lang.Object")));
}

bool types_match(const TypeMatch *self, const ResolvedType *old, const ResolvedType *new)
{
    if (is_unbounded(old) && is_unbounded(new))
        return true;
    if (!names_match(self, old, new) || old->dimensions != new->dimensions || old->shape != new->shape ||
        old->parts.count != new->parts.count || old->is_lower_bound != new->is_lower_bound ||
        old->is_nullable != new->is_nullable)
        return false;
    for (uint32_t i = 0; i < old->parts.count; i++)
        if (!types_match(self, old->parts.items[i], new->parts.items[i]))
            return false;
    return true;
}

/* A type variable that may come to stand for whatever the other side has, as a method's own does. */
static bool is_free(const TypeMatch *self, Side side, const ResolvedType *type)
{
    const Member *member = self->member[side];
    if (!is_type_variable(type) || type->shape == SHAPE_WILDCARD)
        return false;
    FOR_EACH (own, member_syntax(member)->type_parameters)
        if (name_equal(*own, type->raw.qualified) && member->kind != MEMBER_TYPE_HEADER)
            return true;
    return !self->keeps_variables;
}

static const ResolvedType *without_wildcard(const ResolvedType *type)
{
    return type->shape == SHAPE_WILDCARD && type->parts.count ? type->parts.items[0] : type;
}

static bool fits(const TypeMatch *self, Side giver, const ResolvedType *before, const ResolvedType *after)
{
    const ResolvedType *given = giver == BEFORE ? before : after, *taken = giver == BEFORE ? after : before;
    if (is_unbounded(taken))
        return true;
    /* Only a call can capture a wildcard. */
    if (given->shape == SHAPE_WILDCARD &&
        (taken->shape != SHAPE_WILDCARD || given->is_lower_bound != taken->is_lower_bound))
        return giver == BEFORE && is_free(self, AFTER, taken);
    before = without_wildcard(before);
    after = without_wildcard(after);
    if (before->dimensions != after->dimensions || given->is_nullable > taken->is_nullable)
        return false;
    if (!names_match(self, before, after))
        return is_free(self, BEFORE, before) || is_free(self, AFTER, after);
    /* A raw type takes and gives any arguments. */
    for (uint32_t i = 0; before->parts.count == after->parts.count && i < before->parts.count; i++)
        if (!fits(self, giver, before->parts.items[i], after->parts.items[i]))
            return false;
    return true;
}

bool is_compatible(const TypeMatch *self, Side giver, const ResolvedType *old, const ResolvedType *new)
{
    const bool is_given_to_its_bound =
        is_type_variable(giver == BEFORE ? old : new) && !is_type_variable(giver == BEFORE ? new : old);
    return is_given_to_its_bound || fits(self, giver, old, new);
}
