/* What evaluating a form may do, and which locals it touches. */
#include "check/form.h"

#include <glib.h>

const Form *form_written(const Form *self)
{
    const bool steps = (self->kind == NODE_PREFIX || self->kind == NODE_POSTFIX) &&
                       (form_has_operator(self, "++") || form_has_operator(self, "--"));
    return (self->kind == NODE_ASSIGN || steps) && self->parts.count ? self->parts.items[0] : NULL;
}

static bool is_fixed_name(const Form *form)
{
    const Referent *referent = form->referent;
    if (form->local || referent->type || form->role == ROLE_TYPE_ARGUMENT)
        return true;
    if (referent->member)
        return referent->steady;
    if (form->parts.count)
        return name_is(referent->name, "length") || name_is(referent->name, "this");
    /* Libraries' static fields are constants, as System.out and Integer.MAX_VALUE are. */
    return !referent->target && !referent->implicit;
}

/* Another thread may change a volatile field between any two reads. */
static unsigned name_effects(const Form *form)
{
    if (is_fixed_name(form))
        return 0;
    const Member *field = form->referent->member;
    return EFFECT_READS | (field && member_syntax(field)->modifiers & MOD_VOLATILE ? EFFECT_FRESH : 0);
}

static unsigned operator_effects(const Form *form)
{
    unsigned effects = 0;
    FOR_EACH (each, form->parts) {
        const Form *operand = *each;
        const ValueType *type = operand->type;
        const bool plain = type && (type->primitive || g_str_equal(type->name, "String"));
        if (form_has_operator(form, "+") && !plain)
            effects |= EFFECT_READS;
        const bool nonzero = operand->kind == NODE_NUMBER && *operand->node->name.text != '0';
        if ((form_has_operator(form, "/") || form_has_operator(form, "%")) && each > form->parts.items &&
            !nonzero)
            effects |= EFFECT_THROWS;
    }
    return effects;
}

unsigned own_effects(const Form *form)
{
    const Form *written = form_written(form);
    if (written)
        return written->local ? EFFECT_ASSIGNS : EFFECT_ACTS;
    switch (form->kind) {
    case NODE_NAME:
        return name_effects(form) | (form->parts.count ? EFFECT_THROWS : 0);
    case NODE_INDEX:
        return EFFECT_READS | EFFECT_THROWS;
    case NODE_BINARY:
        return operator_effects(form);
    case NODE_CAST:
        return form->type && value_is_primitive(form->type) ? 0 : EFFECT_THROWS;
    case NODE_LAMBDA:
    case NODE_METHOD_REFERENCE:
    case NODE_NEW_ARRAY:
    case NODE_ARRAY_INITIALIZER:
        return EFFECT_FRESH;
    case NODE_CALL:
    case NODE_NEW:
        return form->effects | (form_part(form, ROLE_RECEIVER) ? EFFECT_THROWS : 0);
    case NODE_THROW:
    case NODE_ASSERT:
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        return EFFECT_THROWS;
    case NODE_FOR_EACH:
    case NODE_SYNCHRONIZED:
    case NODE_TRY:
    case NODE_SWITCH_EXPRESSION:
    case NODE_OPAQUE:
        return EFFECT_ACTS;
    default:
        return 0;
    }
}

bool defers_steps(const Form *form)
{
    return form->kind == NODE_LAMBDA || form->kind == NODE_NEW || form->kind == NODE_LOCAL_TYPE;
}

unsigned effects_of(const Form *form)
{
    unsigned effects = own_effects(form);
    FOR_EACH (part, form->parts)
        effects |= effects_of(*part);
    for (uint32_t i = 0; !defers_steps(form) && i < form->steps.count; i++)
        effects |= effects_of(form->steps.items[i]);
    return effects;
}

/* Whether it uses no variable, no object and none of the project's methods, and has only those effects. A
 * call of the JDK with such arguments either always fails or never does. */
static bool is_closed(const Form *self, unsigned effects)
{
    const Referent *name = self->kind == NODE_NAME || self->kind == NODE_CALL ? self->referent : NULL;
    if (self->local || self->kind == NODE_THIS || self->steps.count ||
        (name &&
         (name->implicit || (name->member && (self->kind == NODE_CALL || !member_is_final(name->member))))))
        return false;
    FOR_EACH (part, self->parts)
        if (!is_closed(*part, effects))
            return false;
    return !(own_effects(self) & ~effects & ~(self->kind == NODE_CALL ? EFFECT_THROWS : 0U));
}

bool form_is_constant(const Form *self)
{
    return is_closed(self, 0);
}

bool form_stands_alone(const Form *self)
{
    return self->kind != NODE_ARRAY_INITIALIZER && is_closed(self, EFFECT_FRESH);
}

bool form_is_inert(const Form *self)
{
    return effects_of(self) == 0;
}

uint32_t count_uses(Budget *budget, const Form *form, const Local *local)
{
    budget_spend(budget, 1);
    uint32_t count = form->kind == NODE_NAME && form->local == local;
    return count + count_uses_among(budget, form->parts, local) +
           count_uses_among(budget, form->steps, local);
}

uint32_t count_uses_among(Budget *budget, FormList forms, const Local *local)
{
    uint32_t count = 0;
    FOR_EACH (form, forms)
        count += count_uses(budget, *form, local);
    return count;
}

bool form_writes(Budget *budget, const Form *self, const Local *local)
{
    const Form *written = form_written(self);
    bool found = written && written->local == local;
    budget_spend(budget, 1);
    FOR_EACH (part, self->parts)
        found = found || form_writes(budget, *part, local);
    FOR_EACH (step, self->steps)
        found = found || form_writes(budget, *step, local);
    return found;
}
