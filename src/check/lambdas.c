/* For a proof, puts a lambda's code in the place of each call that runs it, as when a helper is handed the
 * part in which its copies differed. */
#include "check/program.h"

typedef struct Application {
    Rewriter *rewriter;
    Table lambdas; /* by Local: the one that it always holds */
} Application;

static bool uses_own_object(const Form *form)
{
    bool uses =
        form->kind == NODE_THIS || form->kind == NODE_SUPER ||
        ((form->kind == NODE_NAME || form->kind == NODE_CALL) && form->referent &&
         (form->label || (!form->referent->member &&
                          (form->referent->implicit || (form->referent->target && !form->referent->type)))));
    FOR_EACH (part, form->parts)
        uses = uses || uses_own_object(*part);
    FOR_EACH (step, form->steps)
        uses = uses || uses_own_object(*step);
    return uses;
}

const Form *as_lambda(Arena *arena, const Form *function)
{
    if (function->kind == NODE_LAMBDA)
        return function;
    const Form *body = function->kind == NODE_NEW && function->spared ? form_last_step(function) : NULL;
    const Form *method = body && body->steps.count == 1 ? body->steps.items[0] : NULL;
    if (!method || !method->steps.count || method->modifiers & MOD_SYNCHRONIZED || uses_own_object(method))
        return NULL;
    Form *lambda = form_new(arena, NODE_LAMBDA, function->role, method);
    lambda->steps = method->steps;
    FOR_EACH (part, method->parts)
        if ((*part)->role == ROLE_PARAMETER)
            LIST_PUSH(arena, &lambda->parts, *part);
    return lambda;
}

static bool is_functional_method(const Rewriter *self, const Form *call)
{
    const Member *method = call->referent->member;
    if (method)
        return !member_syntax(method)->body && !name_is(method->name, "equals");
    return holder_of_call(self, call)->provenance == FROM_PLATFORM &&
           is_among_words(call->referent->name.text, "accept apply call get getAsBoolean run test");
}

static bool is_object(const Form *value)
{
    return value->type && !value->type->primitive && !value->type->dimensions;
}

static bool returns_objects(const Form *form)
{
    bool objects = form->kind != NODE_RETURN || !form->parts.count || is_object(form->parts.items[0]);
    for (uint32_t i = 0; form->kind < NODE_LOCAL_TYPE && i < form->steps.count; i++)
        objects = objects && returns_objects(form->steps.items[i]);
    return objects;
}

/* The interface may box what goes in and out, so numbers may only come out where that cannot show. */
static bool can_apply(const Rewriter *self, const Form *lambda, const Form *call, const Form *parent)
{
    for (uint32_t i = 1; i < call->parts.count; i++)
        if (call->parts.items[i]->role != ROLE_ARGUMENT || !is_object(call->parts.items[i]))
            return false;
    /* Called as a supertype's method, it may reach a default method instead. */
    const ValueType *own = call->parts.items[0]->type;
    if (is_subinterface(own) && !name_equal(holder_of_call(self, call)->qualified, own->element.qualified))
        return false;
    const bool is_stored = parent->kind == NODE_EXPRESSION_STATEMENT || parent->kind == NODE_RETURN ||
                           (parent->kind == NODE_VARIABLE && !(parent->local && parent->local->variable &&
                                                               parent->local->variable->is_inferred));
    /* In a class of its own, an inherited name would mean another object's member. */
    if (node_class_body(call->node) && node_class_body(call->node) != node_class_body(lambda->node))
        return false;
    /* An anonymous class may override a default method, and convert what it returns. */
    const Declaration *method = lambda->node->kind == NODE_DECLARATION ? lambda->node->declaration : NULL;
    if (method && (!name_equal(method->name, call->referent->name) ||
                   !(name_is(method->type, "void") || name_is(method->type, "boolean") ||
                     returns_objects(lambda->steps.items[0]))))
        return false;
    return lambda->parts.count + 1 == call->parts.count && is_functional_method(self, call) &&
           (is_stored || name_is(call->referent->name, "test") ||
            name_is(call->referent->name, "getAsBoolean") || returns_objects(lambda->steps.items[0]));
}

static const ValueType *result_type(const Form *call)
{
    static const ValueType object = {.name = "Object"};
    if (call->referent->member)
        return has_result(call->referent->member) ? (call->type ? call->type : &object) : NULL;
    if (is_among_words(call->referent->name.text, "accept run"))
        return NULL;
    return is_among_words(call->referent->name.text, "getAsBoolean test") ? primitive_named("boolean")
                                                                          : &object;
}

/* All arguments come first, since one of them may run the same lambda. */
static void apply(Rewriter *self, const Form *lambda, Form *call)
{
    Form *block = form_copy(self, lambda->steps.items[0]);
    for (uint32_t i = 0; i < lambda->parts.count; i++) {
        Local *argument = ARENA_NEW(self->arena, Local);
        forms_insert(self->arena, &block->steps, i,
                     declare_temporary(self, argument, call->parts.items[i + 1], lambda->member));
        forms_insert(self->arena, &block->steps, 2 * i + 1,
                     declare_temporary(self, lambda->parts.items[i]->local,
                                       use_of_local(self->arena, argument, ROLE_VALUE, call),
                                       lambda->member));
    }
    const Member *method = call->referent->member;
    const Class *class = method ? project_class(self->project, method->owner) : NULL;
    if (class && !class->partner)
        LIST_PUSH(self->arena, &self->substituted, &class->type->header);
    enclose_code(self->arena, call, block, result_type(call));
}

static void apply_in(Application *self, Form *form, const Form *parent)
{
    Rewriter *rewriter = self->rewriter;
    FOR_EACH (part, form->parts)
        apply_in(self, *part, form);
    for (uint32_t i = 0; i < form->steps.count; i++) {
        const Form *step = form->steps.items[i];
        const Form *value =
            step->kind == NODE_VARIABLE && step->local ? form_part(step, ROLE_INITIALIZER) : NULL;
        value = value ? as_lambda(rewriter->arena, value) : NULL;
        if (value && !form_writes(rewriter->budget, form, step->local))
            table_add(&self->lambdas, rewriter->arena, pointer_key(step->local), value);
        apply_in(self, form->steps.items[i], form);
    }
    for (uint32_t i = form->steps.count; i-- > 0;) {
        const Local *local = form->steps.items[i]->local;
        if (local && table_first(&self->lambdas, pointer_key(local)) &&
            (local->temporary || local->variable->uses.count) && !count_uses(rewriter->budget, form, local))
            forms_remove(&form->steps, i);
    }
    unroll_pipeline(rewriter, form);
    const Form *lambda = form->kind == NODE_CALL ? form_part(form, ROLE_RECEIVER) : NULL;
    if (lambda)
        lambda = lambda->local ? table_first(&self->lambdas, pointer_key(lambda->local))
                               : as_lambda(rewriter->arena, lambda);
    if (lambda && !rewriter->budget->exhausted && can_apply(rewriter, lambda, form, parent))
        apply(rewriter, lambda, form);
}

void apply_lambdas(Rewriter *self, Form *declaration)
{
    if (self->undoing.proves)
        apply_in(&(Application){.rewriter = self}, declaration, declaration);
}
