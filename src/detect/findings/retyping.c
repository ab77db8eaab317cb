/* Keeps the declarations behind the Change ... Type findings, and tells a new spelling from a new type. */
#include "detect/findings/detector.h"

#include "model/language.h"

Name retyping_written(const Retyping *self, Side side)
{
    const Binding binding = self->binding[side];
    return binding.variable ? binding.variable->type : unit_syntax(binding.unit)->type;
}

const char *retyping_exact(Arena *arena, const Retyping *self, Side side)
{
    const Binding binding = self->binding[side];
    const Node *type = binding.variable ? binding.variable->type_node : unit_syntax(binding.unit)->type_node;
    return exact_type(arena, binding.unit->member, type, retyping_written(self, side)).text;
}

const ResolvedType *retyping_resolve(const Detector *detector, const Retyping *self, Side side)
{
    const Binding binding = self->binding[side];
    const Scope scope = {binding.unit->member,
                         binding.variable ? binding.variable->node : unit_syntax(binding.unit)->node};
    return resolve_type(detector->comparison->resolver[side], scope,
                        retyping_exact(detector->arena, self, side));
}

static bool has_type_variables(Unit *unit)
{
    for (const Type *type = unit->owner->type; type; type = type->outer)
        if (member_syntax(&type->header)->type_parameters.count)
            return true;
    return unit_syntax(unit)->type_parameters.count;
}

/* Without resolving a name. In Python, `Optional[A]` is `A|None`, and has no word of it. Nor has an alias. */
static bool may_be_respelled(const Retyping *self)
{
    return (member_language(self->binding[BEFORE].unit->member)->has_type_aliases &&
            member_language(self->binding[AFTER].unit->member)->has_type_aliases) ||
           types_spelled_alike(retyping_written(self, BEFORE).text, retyping_written(self, AFTER).text) ||
           (has_type_variables(self->binding[BEFORE].unit) && has_type_variables(self->binding[AFTER].unit));
}

void retyping_add(Detector *self, Finding *finding, Retyping retyping)
{
    finding->spelling_only =
        may_be_respelled(&retyping) && resolved_types_equal(retyping_resolve(self, &retyping, BEFORE),
                                                            retyping_resolve(self, &retyping, AFTER));
    /* A translation into another language respells nearly every type. */
    const Binding *binding = retyping.binding;
    if (!finding->spelling_only &&
        member_language(binding[BEFORE].unit->member) == member_language(binding[AFTER].unit->member))
        LIST_PUSH(self->arena, &self->retypings, retyping);
}
