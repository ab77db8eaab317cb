/* Undoes the move of a field's initializer into the constructors: each loses its assignment, and the field
 * gets the value back. */
#include "check/early_reads.h"
#include "check/form.h"

/* Whether code that runs while an object is made may see the field, before `end` if that is given. */
static bool may_observe(const Rewriter *self, const Member *member, const Node *end, const Member *field)
{
    const Node *body = member_syntax(member)->body;
    for (const Node *node = body; body && node < (end ? end : body + body->size); node++)
        if (node->kind == NODE_RETURN || node->kind == NODE_OPAQUE || node->kind == NODE_SUPER ||
            ((node->kind == NODE_FIELD_ACCESS || (node->kind == NODE_NAME && !node->variable)) &&
             name_equal(node->name, field->name)))
            return true;
    return calls_own_code(self, member, end);
}

/* The index of the step that first sets the field, to a value that is the same at any time; else the count.
 */
static uint32_t setting_step(const Rewriter *self, const Form *body, const Member *field)
{
    FOR_EACH (step, body->steps) {
        const Form *assignment = form_assignment(*step);
        const Form *target = assignment ? assignment->parts.items[0] : NULL;
        if (target && target->referent && target->referent->member == field && !target->parts.count &&
            form_stands_alone(assignment->parts.items[1]) &&
            !may_observe(self, body->member, assignment->node, field))
            return (uint32_t)(step - body->steps.items);
    }
    return body->steps.count;
}

static bool calls_sibling(const Form *body)
{
    const Form *first = body->steps.count ? body->steps.items[0] : NULL;
    return first && first->kind == NODE_EXPRESSION_STATEMENT && first->parts.items[0]->kind == NODE_CALL &&
           name_is(first->parts.items[0]->node->name, "this");
}

/* What every constructor gives a field that has an initializer only on the other side; or NULL. */
static Form *constructors_value(Rewriter *self, const Member *field)
{
    const Unit *unit = field->kind == MEMBER_FIELD ? project_unit(self->project, field) : NULL;
    if (!unit || unit->pairs.count != 1 || unit->pairs.items[0]->moved || member_is_static(field) ||
        has_code_made_of_fields(field->owner) || member_syntax(field)->body ||
        !member_syntax(unit_partner(unit)->member)->body || is_used_early(rewriter_site(self, field)))
        return NULL;
    Form *value = NULL;
    FOR_EACH (member, field->owner->members) {
        if (member->kind == MEMBER_METHOD || member_is_static(member))
            continue;
        if (member->kind != MEMBER_CONSTRUCTOR) {
            if (may_observe(self, member, NULL, field))
                return NULL;
            continue;
        }
        const Form *body = form_last_step(form_of_member(self, member));
        if (body && calls_sibling(body))
            continue;
        const uint32_t index = body ? setting_step(self, body, field) : 0;
        if (!body || index == body->steps.count)
            return NULL;
        Form *own = form_assignment(body->steps.items[index])->parts.items[1];
        if (value && !forms_are_equal(value, own))
            return NULL;
        value = own;
    }
    return value;
}

void restore_initializers(Rewriter *self, Form *declaration)
{
    const Member *member = declaration->member;
    Form *value = constructors_value(self, member);
    if (value) {
        value->role = ROLE_INITIALIZER;
        LIST_PUSH(self->arena, &declaration->parts, value);
    }
    Form *body = member->kind == MEMBER_CONSTRUCTOR ? form_last_step(declaration) : NULL;
    if (!body || calls_sibling(body))
        return;
    FOR_EACH (field, member->owner->members)
        if (constructors_value(self, field))
            forms_remove(&body->steps, setting_step(self, body, field));
}

void drop_default_initializer(Rewriter *self, Form *declaration)
{
    const Member *field = declaration->member;
    const NameSite site = rewriter_site(self, field);
    const Unit *unit = field->kind == MEMBER_FIELD ? project_unit(self->project, field) : NULL;
    const Form *value = unit && unit->pairs.count ? form_part(declaration, ROLE_INITIALIZER) : NULL;
    if (!value || !member_syntax(field)->body == !member_syntax(unit_partner(unit)->member)->body ||
        member_is_final(field) || has_telling_annotation(field))
        return;
    const bool is_zero = is_primitive(declaration->type) && value->kind >= NODE_NUMBER &&
                         value->kind <= NODE_BOOLEAN &&
                         is_among_words(value->node->name.text, "0 0.0 0L 0f false");
    if ((is_zero || value->kind == NODE_NULL) && !is_used_early(site) &&
        (member_is_static(field) || superclasses_keep_object(site)))
        declaration->parts.count--;
}
