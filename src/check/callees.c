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
    /* One without a result stays an event, since the paths of a proof only meet again at those. */
    if (self->undoing.hopes)
        return member->kind == MEMBER_METHOD && !has_result(member) ? READS_WORLD : 0;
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

static bool calls_other_constructor_first(const Member *constructor)
{
    const Node *body = constructor ? member_syntax(constructor)->body : NULL;
    return body && body->size > 2 && body[2].kind == NODE_CALL &&
           is_among_words(body[2].name.text, "super this");
}

/* `constructor` is NULL for the one without parameters. */
static Effects creation_effects(Rewriter *self, const Type *type, const Member *constructor)
{
    Effects effects = type->damaged || self->callee_depth >= DEEPEST_CALLEE ? EFFECT_ACTS : EFFECT_FRESH;
    bool has_constructors = false;
    FOR_EACH (member, type->members) {
        has_constructors |= member->kind == MEMBER_CONSTRUCTOR;
        if (member->kind == MEMBER_CONSTRUCTOR)
            constructor = constructor || member_syntax(member)->parameters.count ? constructor : member;
        else if ((member->kind != MEMBER_METHOD || name_is(member->name, "fillInStackTrace")) &&
                 !member_is_static(member) && member_syntax(member)->body)
            effects |= effects_of_member(self, member);
    }
    effects |= constructor ? effects_of_member(self, constructor) : has_constructors ? EFFECT_ACTS : 0;
    if (!member_syntax(&type->header)->superclass || calls_other_constructor_first(constructor) ||
        (effects & EFFECT_ACTS) == EFFECT_ACTS)
        return effects;
    const Meaning *parent = &site_supertypes(rewriter_site(self, &type->header), type)->superclass;
    self->callee_depth++;
    effects |= parent->type ? creation_effects(self, parent->type, NULL) : library_effects(parent, "new");
    self->callee_depth--;
    return effects;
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
    if (call->kind == NODE_NEW && self->undoing.hopes)
        return EFFECT_FRESH;
    if (call->kind == NODE_NEW || is_among_words(call->node->name.text, "super this"))
        return callee || !form_part(call, ROLE_ARGUMENT) ? creation_effects(self, holder, callee)
                                                         : EFFECT_ACTS;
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
    const Meaning *asserter = source_of_assertion(site, call->node);
    const Meaning *holder = asserter ? asserter : &site_resolve(site, call->node)->holder;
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

/* Whether making the object runs no code. */
static bool is_bare_anonymous(const Meaning *supertype, const Form *creation)
{
    FOR_EACH (member, creation->steps.items[0]->steps)
        if ((*member)->kind != NODE_DECLARATION || (*member)->node->declaration->kind != MEMBER_METHOD)
            return false;
    if (supertype->type)
        return supertype->type->kind == TYPE_INTERFACE;
    return supertype->qualified.text && !supertype->place && !form_part(creation, ROLE_ARGUMENT) &&
           is_among_words(
               meaning_simple_name(supertype),
               "BiConsumer BiFunction Callable Comparator Consumer Function Predicate Runnable Supplier");
}

static void give_call_effects(Rewriter *self, Form *call)
{
    const Meaning *holder = holder_of_call(self, call);
    call->effects = EFFECT_ACTS;
    if (call->steps.count) {
        call->effects |= EFFECT_FRESH;
        call->spared = is_bare_anonymous(holder, call) ? EFFECT_ACTS : 0;
    } else if (call->kind == NODE_CALL && name_is(call->node->name, "getClass") &&
               !form_part(call, ROLE_ARGUMENT)) {
        call->effects = 0;
    } else if (call->kind == NODE_CALL && !self->callee_depth &&
               is_among_words(call->node->name.text, "super this")) {
        return;
    } else if (!holder->type) {
        give_library_effects(call, holder);
    } else if (self->undoing.distrusted) {
        /* While an object is being made, even its final fields change. */
        call->effects = project_effects(self, call, holder->type) |
                        (self->member->kind != MEMBER_METHOD ? READS_OBJECTS : 0);
    }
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
    if (self->undoing.hopes)
        return !member_is_private(field);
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

void give_effects(Rewriter *self, Form *form)
{
    if (form->kind == NODE_NAME)
        form->effects = name_effects(self, form);
    else
        give_call_effects(self, form);
}
