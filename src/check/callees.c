/* What a name, a call or a `new` may do, beside evaluating its receiver and arguments. */
#include "check/form.h"

enum {
    DEEPEST_CALLEE = 4,
    LARGEST_CALLEE = 200, /* nodes */
};

/* A constructor may fill the fields of its new object. */
static Effects effects_of_constructor(const Form *body)
{
    Effects effects = 0;
    FOR_EACH (step, body->steps) {
        const Form *assignment = form_assignment(*step);
        const Form *target = assignment ? assignment->parts.items[0] : NULL;
        const Member *field =
            target && target->referent && !target->parts.count ? target->referent->member : NULL;
        const bool fills = field && field->owner == body->member->owner && !member_is_static(field);
        effects |= effects_of(fills ? assignment->parts.items[1] : *step);
    }
    return effects;
}

static Effects effects_of_member(Rewriter *self, const Member *member)
{
    const Effects *known = table_first(&self->callee_effects, pointer_key(member));
    const Declaration *syntax = member_syntax(member);
    if (known)
        return *known;
    if (self->callee_depth >= DEEPEST_CALLEE || !syntax->body || syntax->has_error || syntax->limit ||
        syntax->node->size > LARGEST_CALLEE || reason_to_keep(member) ||
        table_first(self->undoing.distrusted, pointer_key(member)))
        return EFFECT_ACTS;
    self->callee_depth++;
    const Form *form = form_of_member(self, member);
    self->callee_depth--;
    Effects *effects = ARENA_NEW(self->arena, Effects);
    *effects =
        member->kind == MEMBER_CONSTRUCTOR ? effects_of_constructor(form->steps.items[0]) : effects_of(form);
    *effects &= ~EFFECT_ASSIGNS;
    table_add(&self->callee_effects, self->arena, pointer_key(member), effects);
    if (member->kind == MEMBER_METHOD && (*effects & EFFECT_ACTS) != EFFECT_ACTS)
        LIST_PUSH(self->arena, &self->trusted, member);
    return *effects;
}

static Effects creation_effects(Rewriter *self, const Form *creation, const Type *type)
{
    const Member *constructor = creation->referent->member;
    if (member_syntax(&type->header)->superclass || type->damaged)
        return EFFECT_ACTS;
    Effects effects = EFFECT_FRESH;
    FOR_EACH (member, type->members) {
        if (member->kind == MEMBER_CONSTRUCTOR)
            effects |= !constructor            ? EFFECT_ACTS
                       : member == constructor ? effects_of_member(self, member)
                                               : 0;
        else if (member->kind != MEMBER_METHOD && !member_is_static(member) && member_syntax(member)->body)
            effects |= effects_of_member(self, member);
    }
    return constructor || !form_part(creation, ROLE_ARGUMENT) ? effects : EFFECT_ACTS;
}

static Effects getter_effects(Rewriter *self, const Type *holder, Name getter)
{
    const Member *field = field_of_getter(holder, getter);
    if (!field || table_first(self->undoing.distrusted, pointer_key(&holder->header)))
        return EFFECT_ACTS;
    LIST_PUSH(self->arena, &self->trusted, &holder->header);
    return member_is_final(field)
               ? 0
               : reads_target(
                     &(Form){.referent = &(Referent){
                                 .member = field, .rename = rename_of(project_unit(self->project, field))}});
}

static Effects project_effects(Rewriter *self, const Form *call, const Type *holder)
{
    const Member *callee = call->referent->member;
    if (call->kind == NODE_NEW)
        return creation_effects(self, call, holder);
    if (!call->referent->target && holder->kind == TYPE_ENUM &&
        is_among_words(call->node->name.text, "name ordinal"))
        return 0;
    if (!call->referent->target && !form_part(call, ROLE_ARGUMENT))
        return getter_effects(self, holder, call->node->name);
    if (!callee || callee->kind == MEMBER_CONSTRUCTOR)
        return EFFECT_ACTS;
    if (callee->owner->kind == TYPE_ANNOTATION)
        return call->type && !call->type->dimensions ? 0 : EFFECT_FRESH;
    return callee->kind == MEMBER_FIELD ? 0 : effects_of_member(self, callee);
}

const Meaning *holder_of_call(const Rewriter *self, const Form *call)
{
    const NameSite site = rewriter_site(self, call->member);
    const Meaning *holder = &site_resolve(site, call->node)->holder;
    const Node *receiver = node_child(call->node, ROLE_RECEIVER);
    if (holder->provenance || !receiver ||
        (receiver->kind != NODE_NAME && receiver->kind != NODE_FIELD_ACCESS))
        return holder;
    /* The types of TimeUnit.SECONDS and System.out are not known, but where they are declared is. */
    const Meaning *owner = &site_resolve(site, receiver)->holder;
    return owner->provenance &&
                   is_among_words(owner->qualified.text, "java.lang.System java.util.concurrent.TimeUnit")
               ? owner
               : holder;
}

/* A function that is pure of values is not so of what can change. */
static Effects argument_effects(const Form *call)
{
    Effects effects = 0;
    FOR_EACH (part, call->parts) {
        const ValueType *type = (*part)->role == ROLE_ARGUMENT ? (*part)->type : NULL;
        if (type && type->dimensions)
            effects |= READS_CONTENTS;
        else if (type && is_among_words(type->name, "Random SecureRandom ThreadLocalRandom"))
            effects |= EFFECT_ACTS;
    }
    return effects;
}

static Effects call_effects(Rewriter *self, const Form *call)
{
    const Meaning *holder = holder_of_call(self, call);
    const Form *argument = form_part(call, ROLE_ARGUMENT);
    if (call->steps.count)
        return EFFECT_ACTS;
    if (call->kind == NODE_CALL && name_is(call->node->name, "getClass") && !argument)
        return 0;
    /* While an object is being made, even its final fields change. */
    if (holder->type)
        return self->undoing.distrusted ? project_effects(self, call, holder->type) |
                                              (self->member->kind != MEMBER_METHOD ? READS_OBJECTS : 0)
                                        : EFFECT_ACTS;
    const char *creation = argument && argument->kind != NODE_NUMBER ? "copy" : "new";
    return library_effects(holder, call->kind == NODE_NEW ? creation : call->node->name.text) |
           argument_effects(call);
}

static bool is_steady(Rewriter *self, const Form *name)
{
    const Member *field = name->referent->member;
    /* A final one that has no initializer changes while its object or class is set up. */
    if (self->member->kind != MEMBER_METHOD && self->member->owner == field->owner &&
        !member_syntax(field)->body && member_is_static(self->member) == member_is_static(field))
        return false;
    if (name->referent->steady)
        return field_is_steady(self->project, field, self->member);
    if (!self->undoing.distrusted || table_first(self->undoing.distrusted, pointer_key(field)) ||
        !may_prove_steady(field, name->member) || !may_prove_steady(field, self->member))
        return false;
    if (!table_first(&self->callee_effects, pointer_key(field))) {
        table_add(&self->callee_effects, self->arena, pointer_key(field), ARENA_NEW(self->arena, Effects));
        LIST_PUSH(self->arena, &self->trusted, field);
    }
    return true;
}

static bool is_fixed_name(Rewriter *self, const Form *form)
{
    const Referent *referent = form->referent;
    if (referent->type)
        return true;
    if (referent->member)
        return is_steady(self, form);
    const ValueType *holder = form->parts.count ? form->parts.items[0]->type : NULL;
    if (form->parts.count)
        return (name_is(referent->name, "length") && (!holder || holder->dimensions)) ||
               name_is(referent->name, "this");
    /* Libraries' static fields are constants, as System.out and Integer.MAX_VALUE are. */
    return !referent->target && !referent->implicit;
}

/* Reading a volatile field lets in whatever other threads have written. */
static Effects name_effects(Rewriter *self, const Form *form)
{
    if (form->local || is_fixed_name(self, form))
        return 0;
    const Member *field = form->referent->member;
    return field && member_syntax(field)->modifiers & MOD_VOLATILE ? EFFECT_ACTS
                                                                   : reads_target(form) & READS_OBJECTS;
}

Effects reference_effects(Rewriter *self, const Form *form)
{
    return form->kind == NODE_NAME ? name_effects(self, form) : call_effects(self, form);
}
