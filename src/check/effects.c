/* What evaluating a form may do, and which locals it touches. */
#include "check/early_reads.h"
#include "check/form.h"

#include <glib.h>
#include <string.h>

const Form *form_written(const Form *self)
{
    const bool steps = (self->kind == NODE_PREFIX || self->kind == NODE_POSTFIX) &&
                       (form_has_operator(self, "++") || form_has_operator(self, "--"));
    return (self->kind == NODE_ASSIGN || steps) && self->parts.count ? self->parts.items[0] : NULL;
}

/* Other threads may act on seeing a volatile field change. */
Effects reads_target(const Form *form)
{
    const Member *field = form->referent ? form->referent->member : NULL;
    if (form->kind == NODE_INDEX)
        return READS_CONTENTS;
    return field && !(member_syntax(field)->modifiers & MOD_VOLATILE)
               ? reads_field(form->referent->rename ? form->referent->rename : field->name.hash)
               : EFFECT_READS;
}

bool form_is_object(const Form *form)
{
    const Member *member = form->kind == NODE_NAME && form->referent ? form->referent->member : NULL;
    return form->never_null || is_primitive(form->type) || form->kind == NODE_STRING ||
           form->kind == NODE_NEW || form->kind == NODE_CLASS_LITERAL ||
           (form->kind == NODE_BINARY && has_type(form, "String")) ||
           (member && member->kind == MEMBER_ENUM_CONSTANT && member->owner != form->member->owner);
}

bool form_is_immutable(const Form *form)
{
    enum {
        LARGEST_ENUM = 256 /* members */
    };
    const ValueType *type = form->type;
    const Type *own = type && !type->dimensions ? type->element.type : NULL;
    if (!own || own->kind != TYPE_ENUM || own->members.count > LARGEST_ENUM)
        return type && !own && (type->primitive || is_among_words(type->name, "Class String"));
    FOR_EACH (member, own->members)
        if (member_may_mention(member, name_of("toString")))
            return false;
    return !has_telling_annotation(&own->header);
}

static bool is_fraction(const Form *form)
{
    return has_type(form, "double") || has_type(form, "float");
}

Effects operand_effects(const Form *operation, uint32_t index)
{
    const Form *operand = operation->parts.items[index];
    const bool is_nonzero = operand->kind == NODE_NUMBER && *operand->node->name.text != '0';
    const Effects unboxing = may_be_box(operand) && operator_unboxes(operation, operand) ? EFFECT_THROWS : 0;
    if (form_has_operator(operation, "+") && !form_is_immutable(operand))
        return READS_OBJECTS | unboxing;
    if (index && !is_nonzero && !is_fraction(operand) && !is_fraction(operation->parts.items[0]) &&
        (form_has_operator(operation, "/") || form_has_operator(operation, "%")))
        return EFFECT_THROWS;
    return unboxing;
}

Form operation_of_update(const Form *update)
{
    Form operation = *update;
    operation.label = hash_bytes(update->node->name.text, strlen(update->node->name.text) - 1);
    return operation;
}

static Effects operator_effects(const Form *form)
{
    Effects effects = 0;
    for (uint32_t i = 0; i < form->parts.count; i++)
        effects |= operand_effects(form, i);
    return effects;
}

static Effects iteration_effects(const ValueType *type)
{
    if (!type)
        return EFFECT_ACTS;
    return type->dimensions ? READS_CONTENTS | EFFECT_THROWS : library_effects(&type->element, "size");
}

/* Nothing can change it, so one is as good as another, unless it is a lock. */
static bool is_empty_array(const Form *creation)
{
    const Form *size = form_part(creation, ROLE_ARGUMENT);
    return size && size->kind == NODE_NUMBER && form_has_operator(size, "0") &&
           !g_str_has_prefix(creation->node->name.text, "Object[") &&
           !g_str_has_prefix(creation->node->name.text, "byte[");
}

static Effects creation_effects(const Form *array)
{
    Effects effects = is_empty_array(array) ? 0 : EFFECT_FRESH;
    FOR_EACH (part, array->parts)
        if ((*part)->role == ROLE_ARGUMENT && (*part)->kind != NODE_NUMBER)
            effects |= EFFECT_THROWS;
    return effects;
}

/* Of a form that converts its last part. */
static Effects conversion_effects(const Form *form, const ValueType *wanted)
{
    return form->parts.count && form->parts.items[form->parts.count - 1]->kind < NODE_TYPE &&
                   may_unbox(wanted, form->parts.items[form->parts.count - 1])
               ? EFFECT_THROWS
               : 0;
}

/* Of a form that may want any of its parts as a primitive. */
static Effects unboxing_effects(const Form *form)
{
    FOR_EACH (part, form->parts)
        if ((*part)->role != ROLE_RECEIVER && may_be_box(*part))
            return EFFECT_THROWS;
    return 0;
}

static Effects write_effects(const Form *form, const Form *target)
{
    const Effects effects = target->local ? EFFECT_ASSIGNS : WRITING(reads_target(target));
    if (form_has_operator(form, "="))
        return effects | conversion_effects(form, target->type);
    const Form operation = operation_of_update(form);
    return effects | operator_effects(&operation);
}

Effects inner_effects(const Form *form)
{
    if (form_written(form))
        return write_effects(form, form_written(form));
    switch (form->kind) {
    case NODE_INDEX:
        return READS_CONTENTS | EFFECT_THROWS;
    case NODE_BINARY:
        return operator_effects(form);
    case NODE_CAST:
        return is_primitive(form->type) ? conversion_effects(form, form->type) : EFFECT_THROWS;
    case NODE_VARIABLE:
    case NODE_RETURN:
        return conversion_effects(form, form->local ? form->local->type : form->type);
    case NODE_IF:
    case NODE_CONDITIONAL:
    case NODE_PREFIX:
        return unboxing_effects(form);
    case NODE_NEW_ARRAY:
        return creation_effects(form);
    case NODE_LAMBDA:
    case NODE_METHOD_REFERENCE:
        return EFFECT_FRESH;
    case NODE_ARRAY_INITIALIZER:
        return EFFECT_FRESH | unboxing_effects(form);
    case NODE_NAME:
    case NODE_CALL:
    case NODE_NEW:
        return (form->effects & ~form->spared) | unboxing_effects(form);
    case NODE_THROW:
    case NODE_ASSERT:
        return EFFECT_THROWS | EFFECT_CHECKS;
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        return EFFECT_THROWS;
    case NODE_FOR_EACH:
        return iteration_effects(form_part(form, ROLE_VALUE)->type);
    case NODE_TRY:
        return form->parts.count ? EFFECT_ACTS : 0;
    case NODE_SWITCH:
        return EFFECT_THROWS;
    case NODE_SYNCHRONIZED:
    case NODE_PARENTHESES:
    case NODE_SWITCH_EXPRESSION:
    case NODE_OPAQUE:
        return EFFECT_ACTS;
    default:
        return 0;
    }
}

Effects own_effects(const Form *form)
{
    const Form *receiver = form_part(form, ROLE_RECEIVER);
    return inner_effects(form) |
           (receiver && receiver->kind != NODE_TYPE && !form_is_object(receiver) ? EFFECT_THROWS : 0);
}

bool defers_steps(const Form *form)
{
    return form->kind == NODE_LAMBDA || form->kind == NODE_NEW || form->kind == NODE_LOCAL_TYPE;
}

Effects effects_of(const Form *form)
{
    Effects effects = own_effects(form);
    FOR_EACH (part, form->parts)
        effects |= effects_of(*part);
    for (uint32_t i = 0; !defers_steps(form) && i < form->steps.count; i++)
        effects |= effects_of(form->steps.items[i]);
    return effects;
}

/* Whether it uses no variable, no object and none of the project's methods, and has only those effects. A
 * call of the JDK with such arguments either always fails or never does. */
static bool is_closed(const Form *self, Effects effects)
{
    const Referent *name = self->kind == NODE_NAME || self->kind == NODE_CALL ? self->referent : NULL;
    if (self->local || self->kind == NODE_THIS || self->steps.count ||
        (name &&
         (name->implicit || (name->member && (self->kind == NODE_CALL || !member_is_final(name->member))))))
        return false;
    FOR_EACH (part, self->parts)
        if (!is_closed(*part, effects))
            return false;
    return !(own_effects(self) & ~effects &
             ~(self->kind == NODE_CALL || self->kind == NODE_NEW ? EFFECT_THROWS : 0));
}

bool form_is_constant(const Form *self)
{
    return is_closed(self, 0);
}

bool form_stands_alone(const Form *self)
{
    return self->kind != NODE_ARRAY_INITIALIZER && is_closed(self, EFFECT_FRESH);
}

bool form_is_self_contained(Project *project, Side side, const Form *self)
{
    const Member *field = self->kind == NODE_NAME && self->referent ? self->referent->member : NULL;
    if ((field && !is_constant_variable((NameSite){project, side, field})) ||
        (self->kind == NODE_CALL && name_is(self->referent->name, "forName")))
        return false;
    FOR_EACH (part, self->parts)
        if (!form_is_self_contained(project, side, *part))
            return false;
    return true;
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
