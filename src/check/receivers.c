/* Undoes two changes of the object that code runs on: a static method that takes its object as a parameter,
 * where the other side has it as `this`; and a class that was extracted, whose members are now reached
 * through a field. */
#include "check/early_reads.h"
#include "check/form.h"

/* Whether every run of its method that does not fail evaluates the node. */
static bool is_always_reached(const Node *use)
{
    const Node *body = use;
    for (; body->parent->parent; body = body->parent) {
        const Node *outer = body->parent;
        const bool short_circuits = name_is(outer->name, "&&") || name_is(outer->name, "||");
        if (body->role == ROLE_THEN || body->role == ROLE_ELSE || body->role == ROLE_UPDATE ||
            (body->role == ROLE_BODY && outer->kind != NODE_SYNCHRONIZED && outer->kind != NODE_TRY) ||
            (body != outer + 1 &&
             (short_circuits || outer->kind == NODE_SWITCH || outer->kind == NODE_SWITCH_EXPRESSION)))
            return false;
    }
    for (const Node *node = body; node < use; node++)
        if (node->kind == NODE_RETURN && !node_contains(node, use))
            return false;
    return true;
}

/* Whether the call fails on a null object where the helper's code, which uses the object, may not. */
static bool adds_null_check(const Rewriter *self, const Member *helper, const Form *object)
{
    const Member *field = object->kind == NODE_NAME && object->referent ? object->referent->member : NULL;
    if ((field && has_telling_annotation(field)) || object->kind == NODE_THIS || object->kind == NODE_NEW ||
        (object->referent && object->referent->steady))
        return false;
    bool is_used = false;
    FOR_EACH_NODE (node, member_syntax(helper)->body) {
        const bool uses =
            node->kind == NODE_THIS || site_resolve(rewriter_site(self, helper), node)->implicit;
        if (uses && (node->kind != NODE_THIS || node->role == ROLE_RECEIVER) && is_always_reached(node))
            return false;
        is_used |= uses;
    }
    return is_used;
}

void check_object(Rewriter *self, Form *block, Local *object, const Form *call)
{
    if (!adds_null_check(self, object->helper, form_part(call, ROLE_RECEIVER)))
        return;
    Form *check = form_new(self->arena, NODE_FIELD_ACCESS, ROLE_STATEMENT, call);
    LIST_PUSH(self->arena, &check->parts, use_of_local(self->arena, object, ROLE_RECEIVER, call));
    self->could_doubt = true;
    if (self->undoing.lenient)
        rewriter_doubt(self, call, helper_type(self->detection, self->side, object->helper),
                       "the call fails on a null object, which its code does not always use");
    else
        LIST_PUSH(self->arena, &block->steps, check);
}

/* `this` is never null and never assigned, so the parameter must be used as if that held of it too. */
static bool is_used_as_object(const Variable *parameter)
{
    bool fails_on_null = false;
    FOR_EACH (use, parameter->uses) {
        fails_on_null = fails_on_null || ((*use)->role == ROLE_RECEIVER && is_always_reached(*use));
        const Node *parent = (*use)->parent;
        if ((*use)->role == ROLE_LEFT || node_class_body(*use))
            return false;
        FOR_EACH_CHILD (operand, parent)
            if (parent->kind == NODE_BINARY && operand->kind == NODE_NULL)
                return false;
    }
    return fails_on_null && parameter->uses.items[0]->role == ROLE_RECEIVER;
}

static const Member *sole_partner(const Project *project, const Member *member)
{
    const Unit *unit = member ? project_unit(project, member) : NULL;
    return unit && unit->pairs.count == 1 ? unit_partner(unit)->member : NULL;
}

uint32_t receiver_parameter(const Project *project, const Member *method)
{
    const Member *other = sole_partner(project, method);
    if (!other || method->kind != MEMBER_METHOD || method->hash == other->hash || !member_is_static(method) ||
        member_is_static(other))
        return NO_RECEIVER;
    const VariableList own = member_syntax(method)->parameters;
    const VariableList rest = member_syntax(other)->parameters;
    if (own.count != rest.count + 1)
        return NO_RECEIVER;
    const ValueTypeList types =
        resolve_signature(project->comparison->resolver[project_unit(project, method)->side], method);
    for (uint32_t i = 0; i < types.count; i++) {
        const Type *type = types.items[i].dimensions ? NULL : types.items[i].element.type;
        if (type && type_identity(project, type) == type_identity(project, other->owner) &&
            (i == rest.count || !name_equal(own.items[i]->name, rest.items[i]->name)) &&
            is_used_as_object(own.items[i]))
            return i;
    }
    return NO_RECEIVER;
}

/* The index among the parts of the `nth` in that role; the count if there is none. */
static uint32_t part_index(const Form *form, NodeRole role, uint32_t nth)
{
    uint32_t index = 0;
    while (index < form->parts.count && (form->parts.items[index]->role != role || nth-- > 0))
        index++;
    return index;
}

static void pass_object_as_receiver(Rewriter *self, Form *call)
{
    const uint32_t nth = receiver_parameter(self->project, call->referent->member);
    const uint32_t index = nth == NO_RECEIVER ? UINT32_MAX : part_index(call, ROLE_ARGUMENT, nth);
    if (index >= call->parts.count || form_part(call, ROLE_RECEIVER))
        return;
    Form *object = call->parts.items[index];
    for (uint32_t i = 0; i < index && !form_is_inert(object); i++)
        if (!form_is_inert(call->parts.items[i]))
            return;
    forms_remove(&call->parts, index);
    object->role = ROLE_RECEIVER;
    forms_insert(self->arena, &call->parts, 0, object);
}

static const Resolved *resolved_at(const Rewriter *self, const Member *member, const Node *node)
{
    return site_resolve(rewriter_site(self, member), node);
}

/* An inner class's constructor has the outer object. */
static bool reaches_own_code(const Resolved *resolved, const Node *node)
{
    const Type *made = node->kind == NODE_NEW ? resolved->holder.type : NULL;
    if (node->kind == NODE_THIS)
        return node->role != ROLE_RECEIVER || node->parent->kind == NODE_METHOD_REFERENCE;
    if (node->kind == NODE_SUPER)
        return node->parent->kind != NODE_FIELD_ACCESS;
    if (node->kind == NODE_METHOD_REFERENCE)
        return name_is(node->name, "new") &&
               !(resolved->holder.type && needs_no_outer_object(resolved->holder.type)) &&
               resolved->holder.provenance <= FROM_PROJECT;
    return made ? !needs_no_outer_object(made)
                : node->kind == NODE_CALL && resolved->implicit && !resolved->constructs;
}

bool calls_own_code(const Rewriter *self, const Member *member, const Node *end)
{
    const Node *body = member_syntax(member)->body;
    for (const Node *node = body; body && node < (end ? end : body + body->size); node++)
        if (reaches_own_code(resolved_at(self, member, node), node))
            return true;
    return false;
}

/* The class of a field that only this side has, if that class is new too and no other field holds one. No
 * code that could use the field may run before it is set. */
static const Type *delegate_class(const Rewriter *self, const Referent *name)
{
    const Member *field = name && name->lone ? name->member : NULL;
    const Declaration *syntax = field ? member_syntax(field) : NULL;
    if (!syntax || field->kind != MEMBER_FIELD || !syntax->field || member_is_static(field) ||
        !name->steady || has_telling_annotation(field) || syntax->modifiers & MOD_TRANSIENT)
        return NULL;
    const ValueType *type = &resolved_at(self, field, syntax->field->node)->value;
    const Class *class = type->element.type ? project_class(self->project, type->element.type) : NULL;
    if (!class || class->partner || type->dimensions || is_used_early(rewriter_site(self, field)))
        return NULL;
    FOR_EACH (other, field->owner->members) {
        /* A clone would share the object, where it had fields of its own. */
        if (member_may_mention(other, name_of("clone")))
            return NULL;
        if (other == field || other->kind == MEMBER_METHOD || other->kind == MEMBER_CONSTRUCTOR)
            continue;
        if (name_equal(member_syntax(other)->type, syntax->type) ||
            (!member_is_static(other) && (other < field || !syntax->body) &&
             calls_own_code(self, other, NULL)))
            return NULL;
    }
    const Node *value = syntax->body;
    const bool is_fresh = value && value->kind == NODE_NEW && value->size == 2 &&
                          resolved_at(self, field, value)->value.element.type == class->type;
    return is_fresh || (!value && member_is_final(field)) ? class->type : NULL;
}

const Form *delegate_creation(Rewriter *self, const Form *statement)
{
    const Form *assignment = form_assignment(statement);
    if (!assignment || statement->member->kind != MEMBER_CONSTRUCTOR)
        return NULL;
    const Form *name = assignment->parts.items[0];
    const Form *creation = assignment->parts.items[1];
    const Type *class = creation->kind == NODE_NEW ? delegate_class(self, name->referent) : NULL;
    return class && !member_syntax(name->referent->member)->body && !creation->steps.count &&
                   creation->type && creation->type->element.type == class &&
                   !calls_own_code(self, statement->member, statement->node)
               ? creation
               : NULL;
}

static bool leads_to_moved_member(Rewriter *self, const Form *receiver, const Member *member)
{
    const Member *old = sole_partner(self->project, member);
    if (!old || receiver->kind != NODE_NAME || delegate_class(self, receiver->referent) != member->owner)
        return false;
    return type_identity(self->project, old->owner) ==
           type_identity(self->project, receiver->referent->member->owner);
}

static bool gives_object(const Rewriter *self, const Member *member, const Node *value)
{
    if (value->kind != NODE_CALL)
        return value->kind == NODE_NEW;
    const Meaning *holder = &resolved_at(self, member, value)->holder;
    return holder->provenance && is_among_words(value->name.text, "checkNotNull requireNonNull") &&
           is_among_words(holder->qualified.text, "com.google.common.base.Preconditions java.util.Objects");
}

static bool is_given_object(const Rewriter *self, const Member *field)
{
    bool is_given = false;
    FOR_EACH (member, field->owner->members) {
        if (member->kind == MEMBER_METHOD || !member_may_mention(member, field->name))
            continue;
        FOR_EACH_NODE (node, member_syntax(member)->node) {
            if (node->kind != NODE_ASSIGN || !name_equal(node_unwrap(node + 1)->name, field->name))
                continue;
            if (!gives_object(self, member, node_child(node, ROLE_RIGHT)) ||
                calls_own_code(self, member, node + node->size))
                return false;
            is_given = true;
        }
    }
    return is_given && !member_is_static(field) && !has_code_made_of_fields(field->owner);
}

bool is_never_null(const Rewriter *self, const Form *name)
{
    const Member *field = name->kind == NODE_NAME && name->referent ? name->referent->member : NULL;
    if (!field || field->kind != MEMBER_FIELD || !member_is_final(field) || name->parts.count ||
        !has_known_semantics(field->owner->file))
        return false;
    const Node *value = member_syntax(field)->body;
    return (value ? gives_object(self, field, value) : is_given_object(self, field)) &&
           !is_used_early(rewriter_site(self, field));
}

static void drop_idle_receiver(Rewriter *self, Form *form)
{
    Form *receiver = form_part(form, ROLE_RECEIVER);
    const Member *member = form->referent->member;
    const Member *other = sole_partner(self->project, member);
    if (receiver && member && leads_to_moved_member(self, receiver, member)) {
        LIST_PUSH(self->arena, &self->substituted, receiver->referent->member);
        if (receiver->parts.count)
            form_replace(receiver, receiver->parts.items[0]);
        else
            forms_remove(&form->parts, 0);
    } else if (receiver && (receiver->kind == NODE_THIS ||
                            (other && form->kind == NODE_CALL && is_never_null(self, receiver) &&
                             member_is_static(other) && !member_is_static(member) &&
                             receiver_parameter(self->project, other) == NO_RECEIVER))) {
        Referent *referent = arena_copy(self->arena, form->referent, sizeof *referent);
        referent->implicit |= receiver->kind == NODE_THIS;
        form->referent = referent;
        forms_remove(&form->parts, 0);
    }
}

/* `object` is the parameter that stands for `this`, or NULL. */
static void align_in(Rewriter *self, Form *form, const Local *object)
{
    FOR_EACH (part, form->parts)
        align_in(self, *part, object);
    FOR_EACH (step, form->steps)
        align_in(self, *step, object);
    if (object && form->local == object)
        form_replace(form, form_new(self->arena, NODE_THIS, form->role, form));
    if (form->kind == NODE_CALL && form->referent->member)
        pass_object_as_receiver(self, form);
    if (form->referent && (form->kind == NODE_CALL || form->kind == NODE_NAME))
        drop_idle_receiver(self, form);
}

void align_receivers(Rewriter *self, Form *declaration)
{
    const uint32_t nth = receiver_parameter(self->project, declaration->member);
    const Local *object = NULL;
    if (nth != NO_RECEIVER) {
        const uint32_t index = part_index(declaration, ROLE_PARAMETER, nth);
        object = declaration->parts.items[index]->local;
        forms_remove(&declaration->parts, index);
    }
    align_in(self, declaration, object);
}
