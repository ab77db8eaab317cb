#include "mine/follow/steps.h"

uint64_t element_place(const Member *member)
{
    const ElementId id = element_id(member);
    return hash_combine(hash_combine(name_of(member->owner->file->path).hash, id.owner),
                        hash_combine(id.name, id.parameters));
}

/* With the imports of the names in it, since the same text under another import is another type. */
static uint64_t add_type(uint64_t hash, const Member *member, const Node *type)
{
    for (uint32_t i = 0; type && i < type->token_count; i++) {
        hash = hash_combine(hash, type->tokens[i].hash);
        FOR_EACH (import, member->owner->file->imports)
            if (import->last.hash == type->tokens[i].hash)
                hash = hash_combine(hash, import->path.hash);
    }
    return hash_combine(hash, 0);
}

static uint64_t declaration_hash(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    uint64_t hash =
        hash_combine(member->kind == MEMBER_CONSTRUCTOR ? 0 : member->name.hash, syntax->modifiers);
    const bool has_code = syntax->body || node_child(syntax->node, ROLE_VALUE);
    hash = hash_combine(hash, member->kind == MEMBER_METHOD        ? has_code
                              : member->kind == MEMBER_TYPE_HEADER ? member->owner->kind
                                                                   : 0);
    hash = hash_combine(hash, syntax->type_parameters.count);
    hash = add_type(add_type(hash, member, syntax->type_node), member, syntax->superclass);
    FOR_EACH (parameter, syntax->parameters)
        hash = add_type(hash_combine(hash, (*parameter)->type.hash), member, (*parameter)->type_node);
    FOR_EACH (type, syntax->thrown)
        hash = add_type(hash, member, *type);
    FOR_EACH (type, syntax->interfaces)
        hash = add_type(hash, member, *type);
    return hash;
}

static Footing footing_of(const Member *member)
{
    return (Footing){element_place(member), declaration_hash(member)};
}

/* Whether the class keeps its path, its name and the meaning of its imports. Then members with the same bytes
 * take no step, and need no parse. */
static bool stays_put(const Class *class)
{
    const SourceFile *before = class->type->file;
    const Type *after = class->partner ? class->partner->type : NULL;
    if (!after || !name_equal(class->type->qualified, after->qualified) ||
        !name_equal(name_of(before->path), name_of(after->file->path)))
        return false;
    FOR_EACH (old, before->imports)
        FOR_EACH (new, after->file->imports)
            if (old->last.text && name_equal(old->last, new->last) && !old->is_static &&
                !name_equal(old->path, new->path))
                return false;
    return true;
}

static bool is_carried(const Class *class, const Member *member, const Member *other)
{
    if (member->kind == MEMBER_TYPE_HEADER)
        return name_equal(member->owner->qualified, other->owner->qualified);
    return class->partner && class->partner->type == other->owner;
}

static void add_steps(ElementStepList *out, Arena *arena, const Comparison *comparison, const Class *class,
                      const Member *member)
{
    const CounterpartList counterparts =
        element_counterparts(comparison->arena, comparison, class->side, member);
    ElementStep step = {0};
    step.footing[class->side] = footing_of(member);
    bool is_lone = true;
    FOR_EACH (other, counterparts) {
        /* What took in an inlined method does more than it did, and no part stands for a split class. */
        if (other->kindred == KINDRED_RELOCATED ||
            (other->kindred == KINDRED_GROUPED && !other->pair && counterparts.count > 1))
            continue;
        is_lone = false;
        if (class->side == AFTER)
            break;
        step.footing[AFTER] = footing_of(other->member);
        const bool is_alike = step.footing[BEFORE].declaration == step.footing[AFTER].declaration;
        if (is_alike && step.footing[BEFORE].place == step.footing[AFTER].place)
            break;
        step.is_carried = is_alike && is_carried(class, member, other->member);
        LIST_PUSH(arena, out, step);
    }
    if (is_lone)
        LIST_PUSH(arena, out, step);
}

ElementStepList element_steps(Arena *arena, const Comparison *comparison)
{
    ElementStepList steps = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (each, comparison->classes[side]) {
            const Class *class = *each;
            const bool is_settled = side == AFTER || stays_put(class);
            add_steps(&steps, arena, comparison, class, &class->type->header);
            FOR_EACH (unit, class->units) {
                const UnitPair *only = (*unit)->pairs.count == 1 ? (*unit)->pairs.items[0] : NULL;
                if (!(is_settled && only && only->unchanged && !only->moved))
                    add_steps(&steps, arena, comparison, class, (*unit)->member);
            }
        }
    }
    return steps;
}
