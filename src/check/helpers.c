/* Undoes Extract Method and Extract Attribute. A call becomes a declaration for each argument, then the
 * helper's statements; values.c removes those declarations where that is safe. What cannot be substituted
 * exactly stays as it is, and so differs from the other side. */
#include "check/form.h"

#include <glib.h>

enum {
    DEEPEST_HELPER = 8
};

static void expand_steps(Rewriter *self, Form *owner, bool tail);
static void expand_parts(Rewriter *self, Form *form);

static bool is_active(const Rewriter *self, const Unit *unit)
{
    FOR_EACH (each, self->active)
        if (*each == unit)
            return true;
    return false;
}

static bool has_telling_annotation(const Declaration *syntax)
{
    static const char *const idle[] = {"SuppressWarnings", "Nullable",          "NotNull", "Nonnull",
                                       "Deprecated",       "VisibleForTesting", NULL};
    FOR_EACH (annotation, syntax->annotations)
        if (!g_strv_contains(idle, (*annotation)->name.text))
            return true;
    FOR_EACH (parameter, syntax->parameters)
        FOR_EACH (annotation, (*parameter)->annotations)
            if (!g_strv_contains(idle, (*annotation)->name.text))
                return true;
    return false;
}

/* The member that the form means, if only this side has it and it is no more than its code. */
static Unit *lone_member(const Rewriter *self, const Form *form, MemberKind kind)
{
    Unit *unit = form->referent && form->referent->member ? form->referent->lone : NULL;
    if (!unit || unit->kind != kind || self->budget->exhausted || self->active.count >= DEEPEST_HELPER ||
        is_active(self, unit))
        return NULL;
    const Declaration *syntax = unit_syntax(unit);
    const bool plain = syntax->body && !syntax->has_error && !syntax->limit &&
                       !(syntax->modifiers & (MOD_SYNCHRONIZED | MOD_STRICTFP)) &&
                       !has_telling_annotation(syntax);
    return plain ? unit : NULL;
}

static Form *form_of_helper(Rewriter *self, const Unit *helper)
{
    budget_spend(self->budget, (uint64_t)COPY_COST * helper->syntax->node->size);
    return form_of_member(self, helper->member);
}

static void expand_constant(Rewriter *self, Form *use, const Form *parent)
{
    Unit *unit = use->kind == NODE_NAME && !use->parts.count ? lone_member(self, use, MEMBER_FIELD) : NULL;
    if (!unit || !member_is_final(unit->member))
        return;
    const uint32_t dissolved = self->dissolved.count;
    Form *field = form_of_helper(self, unit);
    LIST_PUSH(self->arena, &self->active, unit);
    expand_parts(self, field);
    self->active.count--;
    const Form *value = form_part(field, ROLE_INITIALIZER);
    if (form_is_constant(value) && value_fits(use->type, value, parent)) {
        form_replace(use, value);
        LIST_PUSH(self->arena, &self->dissolved, unit);
    } else {
        self->dissolved.count = dissolved;
    }
}

/* Whether `this` and `super` would mean another object where the call is than they do in the helper. */
static bool changes_object(const Rewriter *self, const Form *call, const Unit *helper)
{
    const bool redirected = form_part(call, ROLE_RECEIVER);
    if (member_is_static(helper->member) ||
        (!redirected && call->member->owner == helper->member->owner && !node_class_body(call->node)))
        return false;
    FOR_EACH_NODE (node, helper->syntax->body) {
        const Resolved *resolved = site_resolve((NameSite){self->project, self->side, helper->member}, node);
        const bool unsettled = (node->kind == NODE_THIS && node->role != ROLE_RECEIVER) ||
                               (node->kind == NODE_THIS && node->parent->kind == NODE_METHOD_REFERENCE) ||
                               (resolved->implicit && !resolved->members.count);
        if (node->kind == NODE_SUPER || (unsettled && !redirected))
            return true;
    }
    return false;
}

static Unit *helper_of(const Rewriter *self, const Form *call)
{
    Unit *unit = call->kind == NODE_CALL || call->kind == NODE_METHOD_REFERENCE
                     ? lone_member(self, call, MEMBER_METHOD)
                     : NULL;
    if (!unit || self->helpers == INLINE_NONE || (self->helpers == INLINE_LIKELY && !unit->relocated))
        return NULL;
    FOR_EACH (parameter, unit->syntax->parameters)
        if (!(*parameter)->type.text || g_str_has_suffix((*parameter)->type.text, "..."))
            return NULL;
    const Form *receiver = form_part(call, ROLE_RECEIVER);
    const bool own = receiver && receiver->kind == NODE_THIS;
    return (receiver && member_is_static(unit->member)) || (!own && changes_object(self, call, unit)) ? NULL
                                                                                                      : unit;
}

static Form *use_of(Arena *arena, Local *local, NodeRole role, const Form *origin)
{
    Form *use = form_new(arena, NODE_NAME, role, origin);
    use->local = local;
    use->type = local->type;
    return use;
}

static Form *declare_temporary(Rewriter *self, Local *local, const Form *value)
{
    Form *declaration = form_new(self->arena, NODE_VARIABLE, ROLE_STATEMENT, value);
    Form *initializer = form_copy(self, value);
    initializer->role = ROLE_INITIALIZER;
    local->temporary = true;
    declaration->local = local;
    LIST_PUSH(self->arena, &declaration->parts, initializer);
    return declaration;
}

/* Makes `this`, written or not, mean the local. */
static void redirect_this(Arena *arena, Form *form, Local *receiver)
{
    FOR_EACH (part, form->parts)
        redirect_this(arena, *part, receiver);
    FOR_EACH (step, form->steps)
        redirect_this(arena, *step, receiver);
    if (form->kind == NODE_THIS) {
        form_replace(form, use_of(arena, receiver, form->role, form));
    } else if (form->referent && form->referent->implicit && !form_part(form, ROLE_RECEIVER)) {
        FormList parts = {0};
        LIST_PUSH(arena, &parts, use_of(arena, receiver, ROLE_RECEIVER, form));
        FOR_EACH (part, form->parts)
            LIST_PUSH(arena, &parts, *part);
        form->parts = parts;
    }
}

/* The helper's code as a block that starts by declaring the call's receiver and arguments. */
static Form *instantiate(Rewriter *self, Unit *helper, const Form *call, bool tail)
{
    const Form *declaration = form_of_helper(self, helper);
    Form *body = declaration->steps.items[0];
    LIST_PUSH(self->arena, &self->active, helper);
    expand_steps(self, body, tail);
    self->active.count--;

    Form *block = form_new(self->arena, NODE_BLOCK, ROLE_BODY, body);
    Form *const *parameter = declaration->parts.items;
    FOR_EACH (each, call->parts) {
        const Form *part = *each;
        if (part->role == ROLE_RECEIVER) {
            Local *receiver = ARENA_NEW(self->arena, Local);
            redirect_this(self->arena, body, receiver);
            LIST_PUSH(self->arena, &block->steps, declare_temporary(self, receiver, part));
        } else if (part->role == ROLE_ARGUMENT) {
            while ((*parameter)->role != ROLE_PARAMETER)
                parameter++;
            LIST_PUSH(self->arena, &block->steps, declare_temporary(self, (*parameter++)->local, part));
        }
    }
    FOR_EACH (step, body->steps)
        LIST_PUSH(self->arena, &block->steps, *step);
    substitute_locals(self, block);
    return block;
}

/* Lambdas and classes, which are not statements, have returns of their own. */
static uint32_t count_returns(const Form *form)
{
    uint32_t count = form->kind == NODE_RETURN;
    for (uint32_t i = 0; form->kind < NODE_LOCAL_TYPE && i < form->steps.count; i++)
        count += count_returns(form->steps.items[i]);
    return count;
}

static Form *final_return(const Form *block)
{
    Form *last = block->steps.count ? block->steps.items[block->steps.count - 1] : NULL;
    return last && last->kind == NODE_RETURN ? last : NULL;
}

static bool results_fit(const Form *form, const ValueType *declared, const Form *parent)
{
    if (form->kind == NODE_RETURN && form->parts.count)
        return value_fits(declared, form->parts.items[0], parent);
    for (uint32_t i = 0; form->kind < NODE_LOCAL_TYPE && i < form->steps.count; i++)
        if (!results_fit(form->steps.items[i], declared, parent))
            return false;
    return true;
}

/* A helper that comes down to one expression can stand anywhere. */
static void expand_expression(Rewriter *self, Form *call, const Form *parent)
{
    Unit *helper = call->kind == NODE_CALL ? helper_of(self, call) : NULL;
    if (!helper || name_is(helper->syntax->type, "void"))
        return;
    const uint32_t dissolved = self->dissolved.count;
    const Form *block = instantiate(self, helper, call, false);
    const Form *result = block->steps.count == 1 ? final_return(block) : NULL;
    if (result && result->parts.count && results_fit(result, call->type, parent)) {
        form_replace(call, result->parts.items[0]);
        LIST_PUSH(self->arena, &self->dissolved, helper);
    } else {
        self->dissolved.count = dissolved;
    }
}

/* `this::helper` is a lambda with the helper's parameters and body. */
static void expand_reference(Rewriter *self, Form *reference)
{
    Unit *helper = reference->kind == NODE_METHOD_REFERENCE ? helper_of(self, reference) : NULL;
    const Form *receiver = form_part(reference, ROLE_RECEIVER);
    if (!helper || (receiver && receiver->kind != NODE_THIS))
        return;
    const Form *declaration = form_of_helper(self, helper);
    Form *lambda = form_new(self->arena, NODE_LAMBDA, reference->role, reference);
    lambda->steps = declaration->steps;
    FOR_EACH (part, declaration->parts) {
        if ((*part)->role != ROLE_PARAMETER)
            continue;
        Form *parameter = form_new(self->arena, NODE_VARIABLE, ROLE_PARAMETER, *part);
        parameter->local = (*part)->local;
        LIST_PUSH(self->arena, &lambda->parts, parameter);
    }
    LIST_PUSH(self->arena, &self->active, helper);
    expand_steps(self, lambda, true);
    self->active.count--;
    *reference = *lambda;
    LIST_PUSH(self->arena, &self->dissolved, helper);
}

static void expand_parts(Rewriter *self, Form *form)
{
    FOR_EACH (each, form->parts) {
        Form *part = *each;
        expand_parts(self, part);
        expand_steps(self, part, part->kind == NODE_LAMBDA);
        expand_constant(self, part, form);
        expand_expression(self, part, form);
        expand_reference(self, part);
    }
}

static Form *first_helper_call(const Rewriter *self, const Form *form, const Form **parent)
{
    FOR_EACH (part, form->parts) {
        Form *call = first_helper_call(self, *part, parent);
        if (call)
            return call;
        if ((*part)->kind == NODE_CALL && helper_of(self, *part)) {
            *parent = form;
            return *part;
        }
    }
    return NULL;
}

static void relabel(Form *form, const Local *from, Local *to)
{
    if (form->local == from)
        form->local = to;
    FOR_EACH (part, form->parts)
        relabel(*part, from, to);
    FOR_EACH (step, form->steps)
        relabel(*step, from, to);
}

static bool mentions(const Form *form, const Local *local)
{
    bool found = form->local == local;
    FOR_EACH (part, form->parts)
        found = found || mentions(*part, local);
    FOR_EACH (step, form->steps)
        found = found || mentions(*step, local);
    return found;
}

static bool within_try(const Node *node)
{
    while (node && node->kind != NODE_TRY)
        node = node->parent;
    return node;
}

/* In `T v = helper()` and `v = helper(v)`, the variable that the helper returns is `v` itself. `block` has
 * lost its final return, of `result`. */
static bool merge_result(Form *block, const Form *result, const Form *statement, const Form *parent)
{
    const bool declares = parent == statement && statement->kind == NODE_VARIABLE;
    const bool assigns = statement->kind == NODE_EXPRESSION_STATEMENT &&
                         parent == statement->parts.items[0] && parent->kind == NODE_ASSIGN &&
                         parent->label == name_of("=").hash && !within_try(statement->node);
    Local *target = declares ? statement->local : assigns ? parent->parts.items[0]->local : NULL;
    uint32_t at = 0;
    while (at < block->steps.count && block->steps.items[at]->local != result->local)
        at++;
    if (!target || !result->local || at == block->steps.count ||
        !same_type(target->type, result->local->type))
        return false;
    Form *declaration = block->steps.items[at];
    const Form *value = form_part(declaration, ROLE_INITIALIZER);
    if (declares && result->local->temporary)
        return false;
    if (assigns) {
        for (uint32_t i = at + 1; i < block->steps.count; i++)
            if (mentions(block->steps.items[i], target))
                return false;
        if (value && value->local != target)
            return false;
        for (block->steps.count--; at < block->steps.count; at++)
            block->steps.items[at] = block->steps.items[at + 1];
    }
    relabel(block, result->local, target);
    return true;
}

typedef enum Substitution {
    OUTCOME_REFUSED,
    OUTCOME_REPLACES, /* the block takes the statement's place */
    OUTCOME_PRECEDES, /* the statement follows the block, and uses its result */
} Substitution;

static Substitution join_block(Rewriter *self, Form *block, Form *statement, Form *call, const Form *parent,
                               bool tail)
{
    const bool is_void = name_is(call->referent->lone->syntax->type, "void");
    const bool discards = parent == statement && (statement->kind == NODE_EXPRESSION_STATEMENT || is_void);
    if (parent == statement && statement->kind == NODE_RETURN && !is_void)
        return results_fit(block, call->type, statement) ? OUTCOME_REPLACES : OUTCOME_REFUSED;
    Form *last = final_return(block);
    if (count_returns(block) > (last != NULL))
        return discards && is_void && tail ? OUTCOME_REPLACES : OUTCOME_REFUSED;
    Form *result = last && last->parts.count ? last->parts.items[0] : NULL;
    if (discards) {
        if (result && !result->local)
            last->kind = NODE_EXPRESSION_STATEMENT;
        else
            block->steps.count -= last != NULL;
        return OUTCOME_REPLACES;
    }
    if (!result || !evaluated_first(self, statement, call))
        return OUTCOME_REFUSED;
    block->steps.count--;
    if (same_type(result->type, call->type) && merge_result(block, result, statement, parent))
        return OUTCOME_REPLACES;
    Local *local = ARENA_NEW(self->arena, Local);
    local->type = call->type;
    LIST_PUSH(self->arena, &block->steps, declare_temporary(self, local, result));
    form_replace(call, use_of(self->arena, local, call->role, call));
    return OUTCOME_PRECEDES;
}

/* `tail` says that the method or lambda ends after the statement. */
static void expand_statement(Rewriter *self, FormList *out, Form *statement, bool tail)
{
    const bool is_code = statement->role == ROLE_STATEMENT;
    expand_parts(self, statement);
    expand_steps(self, statement,
                 statement->kind == NODE_DECLARATION ||
                     (tail && (statement->kind == NODE_BLOCK || statement->kind == NODE_IF)));
    const Form *parent = NULL;
    for (Form *call; is_code && (call = first_helper_call(self, statement, &parent));) {
        Unit *helper = call->referent->lone;
        const uint32_t dissolved = self->dissolved.count;
        Form *block = instantiate(self, helper, call, tail && parent == statement);
        const Substitution outcome = join_block(self, block, statement, call, parent, tail);
        if (outcome == OUTCOME_REFUSED) {
            self->dissolved.count = dissolved;
            break;
        }
        LIST_PUSH(self->arena, &self->dissolved, helper);
        FOR_EACH (step, block->steps)
            LIST_PUSH(self->arena, out, *step);
        if (outcome == OUTCOME_REPLACES)
            return;
    }
    LIST_PUSH(self->arena, out, statement);
}

static void expand_steps(Rewriter *self, Form *owner, bool tail)
{
    FormList steps = {0};
    for (uint32_t i = 0; i < owner->steps.count; i++)
        expand_statement(self, &steps, owner->steps.items[i],
                         tail && (owner->kind == NODE_IF || i + 1 == owner->steps.count));
    owner->steps = steps;
}

void substitute_helpers(Rewriter *self, Form *declaration)
{
    expand_parts(self, declaration);
    expand_steps(self, declaration, true);
}
