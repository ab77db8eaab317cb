/* Joins a helper's statements to the statement that called it: what becomes of its returns, and of its
 * result. */
#include "check/form.h"

Form *use_of_local(Arena *arena, Local *local, NodeRole role, const Form *origin)
{
    Form *use = form_new(arena, NODE_NAME, role, origin);
    use->local = local;
    use->type = local->type;
    return use;
}

Form *statement_of(Arena *arena, NodeKind kind, Form *value)
{
    Form *statement = form_new(arena, kind, ROLE_STATEMENT, value);
    value->role = ROLE_VALUE;
    LIST_PUSH(arena, &statement->parts, value);
    return statement;
}

void enclose_code(Arena *arena, Form *call, Form *block, const ValueType *result)
{
    Form *code = form_new(arena, NODE_PARENTHESES, call->role, call);
    code->type = result;
    code->label = result ? name_of(result->name).hash : 0;
    LIST_PUSH(arena, &code->steps, block);
    form_replace(call, code);
}

static Form *assign_to_local(Arena *arena, Local *target, Form *value)
{
    Form *assignment = form_new(arena, NODE_ASSIGN, ROLE_VALUE, value);
    assignment->label = name_of("=").hash;
    value->role = ROLE_RIGHT;
    LIST_PUSH(arena, &assignment->parts, use_of_local(arena, target, ROLE_LEFT, value));
    LIST_PUSH(arena, &assignment->parts, value);
    return statement_of(arena, NODE_EXPRESSION_STATEMENT, assignment);
}

Form *declare_temporary(Rewriter *self, Local *local, const Form *value, const Member *helper)
{
    Form *declaration = form_new(self->arena, NODE_VARIABLE, ROLE_STATEMENT, value);
    Form *initializer = form_copy(self, value);
    initializer->role = ROLE_INITIALIZER;
    local->temporary = true;
    local->helper = helper;
    declaration->local = local;
    LIST_PUSH(self->arena, &declaration->parts, initializer);
    return declaration;
}

bool has_result(const Member *helper)
{
    return helper->kind == MEMBER_METHOD && !name_is(member_syntax(helper)->type, "void");
}

const ValueType *type_of_result(const Rewriter *self, const Member *method)
{
    const Node *written = member_syntax(method)->type_node;
    const ValueType *type = written ? &site_resolve(rewriter_site(self, method), written)->value : NULL;
    return type && type->name ? type : NULL;
}

uint32_t count_returns(const Form *form)
{
    uint32_t count = form->kind == NODE_RETURN;
    for (uint32_t i = 0; form->kind < NODE_LOCAL_TYPE && i < form->steps.count; i++)
        count += count_returns(form->steps.items[i]);
    return count;
}

static Form *final_return(const Form *block)
{
    Form *last = form_last_step(block);
    return last && last->kind == NODE_RETURN ? last : NULL;
}

static bool results_fit(const Rewriter *self, const Form *form, const Form *call, const Form *parent)
{
    if (form->kind == NODE_RETURN && form->parts.count)
        return value_fits(self, form->parts.items[0], call, parent) &&
               !loses_unboxing(self, form->parts.items[0], call, parent);
    for (uint32_t i = 0; form->kind < NODE_LOCAL_TYPE && i < form->steps.count; i++)
        if (!results_fit(self, form->steps.items[i], call, parent))
            return false;
    return true;
}

static void return_as(Form *form, const ValueType *type)
{
    if (form->kind == NODE_RETURN)
        form->type = type;
    for (uint32_t i = 0; form->kind < NODE_LOCAL_TYPE && i < form->steps.count; i++)
        return_as(form->steps.items[i], type);
}

const Form *block_value(Rewriter *self, Form *block, const Form *call, const Form *parent)
{
    if (!results_fit(self, block, call, parent))
        return NULL;
    const Form *result = block->steps.count == 1 ? final_return(block) : NULL;
    return result && result->parts.count ? result->parts.items[0] : NULL;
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

/* The `v` of `T v = helper();` or `v = helper();`; else NULL. */
static Local *receiving_local(HelperUse site)
{
    const Form *parent = site.parent;
    if (parent == site.statement)
        return parent->kind == NODE_VARIABLE ? parent->local : NULL;
    return parent == form_assignment(site.statement) ? parent->parts.items[0]->local : NULL;
}

/* In `T v = helper()` and `v = helper(v)`, the variable that the helper returns is `v` itself. `block` has
 * lost its final return, of `result`. */
static bool merge_result(Form *block, const Form *result, HelperUse site)
{
    const bool declares = site.statement->kind == NODE_VARIABLE;
    Local *target = declares || !enclosing_try(site.statement) ? receiving_local(site) : NULL;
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
    if (!declares) {
        for (uint32_t i = at + 1; i < block->steps.count; i++)
            if (form_mentions(block->steps.items[i], target))
                return false;
        if (value && value->local != target)
            return false;
        forms_remove(&block->steps, at);
    }
    relabel(block, result->local, target);
    return true;
}

/* `if (a) {} else { b }` is `if (!a) { b }`. */
static void drop_empty_branch(Arena *arena, Form *branching)
{
    Form **branch = branching->steps.items;
    if (branching->steps.count == 2 && !branch[0]->steps.count) {
        negate_condition(arena, branching->parts.items[0], false);
        branch[0]->steps = branch[1]->steps;
        branching->steps.count = 1;
    } else if (branching->steps.count == 2 && !branch[1]->steps.count) {
        branching->steps.count = 1;
    }
}

/* Whether code that may fail can run after the result has been assigned. */
static bool assigns_early(const Form *form)
{
    bool found = (form->kind >= NODE_WHILE && form->kind <= NODE_FOR_EACH) || form->kind == NODE_FINALLY ||
                 (form->kind == NODE_TRY && form->parts.count);
    FOR_EACH (step, form->steps)
        found = found || assigns_early(*step);
    return found;
}

/* Takes out each return after which the block would end anyway. Its value, if any, goes to `target`. */
static void remove_last_returns(Arena *arena, Form *block, Local *target)
{
    for (uint32_t i = 0; i + 1 < block->steps.count; i++)
        if (count_returns(block->steps.items[i]))
            absorb_rest(arena, block, i);
    Form *last = form_last_step(block);
    if (!last || !count_returns(last))
        return;
    if (last->kind == NODE_RETURN && target) {
        *last = *assign_to_local(arena, target, last->parts.items[0]);
    } else if (last->kind == NODE_RETURN) {
        block->steps.count--;
    } else if (last->kind == NODE_IF) {
        FOR_EACH (branch, last->steps)
            remove_last_returns(arena, *branch, target);
        drop_empty_branch(arena, last);
    } else if (last->kind == NODE_TRY || last->kind == NODE_SYNCHRONIZED) {
        FOR_EACH (step, last->steps)
            if ((*step)->kind != NODE_FINALLY)
                remove_last_returns(arena, (*step)->kind == NODE_CATCH ? (*step)->steps.items[0] : *step,
                                    target);
    }
}

/* Whether the local can be assigned in the helper's code with no one to see that it is early. */
static bool can_hold_result(const Local *local, const Form *block, HelperUse site)
{
    return local && same_type(local->type, site.call->type) && !form_mentions(block, local) &&
           (site.statement->kind == NODE_VARIABLE || !enclosing_try(site.statement) || !assigns_early(block));
}

/* A helper with several returns. Its result goes to the local that receives it. */
static Substitution join_branches(Rewriter *self, Form *block, HelperUse site, bool is_void)
{
    Local *target = is_void ? NULL : receiving_local(site);
    if (!is_void && !can_hold_result(target, block, site))
        return OUTCOME_REFUSED;
    remove_last_returns(self->arena, block, target);
    if (count_returns(block))
        return OUTCOME_REFUSED;
    if (site.statement->kind == NODE_VARIABLE) {
        site.statement->parts.count--;
        forms_insert(self->arena, &block->steps, 0, site.statement);
    }
    return OUTCOME_REPLACES;
}

Substitution join_block(Rewriter *self, Form *block, HelperUse site)
{
    Form *statement = site.statement;
    Form *call = site.call;
    const Member *helper = call->referent->member;
    const bool is_void = !has_result(helper);
    const bool discards =
        site.parent == statement && (statement->kind == NODE_EXPRESSION_STATEMENT || is_void);
    if (site.parent == statement && statement->kind == NODE_RETURN && !is_void) {
        return_as(block, statement->type);
        return results_fit(self, block, call, statement) ? OUTCOME_REPLACES : OUTCOME_REFUSED;
    }
    Form *last = final_return(block);
    if (count_returns(block) > (last != NULL)) {
        if (is_void && !discards)
            return OUTCOME_REFUSED;
        return is_void && site.tail ? OUTCOME_REPLACES : join_branches(self, block, site, is_void);
    }
    Form *result = last && last->parts.count ? last->parts.items[0] : NULL;
    if (discards) {
        if (result && may_unbox(call->type, result))
            return OUTCOME_REFUSED;
        if (result && !result->local)
            last->kind = NODE_EXPRESSION_STATEMENT;
        else
            block->steps.count -= last != NULL;
        return OUTCOME_REPLACES;
    }
    Doubt *doubt = NULL;
    if (!result || !can_come_first(&doubt, self, statement, call))
        return OUTCOME_REFUSED;
    if (doubt)
        block->steps.items[0]->doubt = doubt;
    block->steps.count--;
    if (same_type(result->type, call->type) && merge_result(block, result, site))
        return OUTCOME_REPLACES;
    Local *local = ARENA_NEW(self->arena, Local);
    local->type = call->type;
    LIST_PUSH(self->arena, &block->steps, declare_temporary(self, local, result, helper));
    form_replace(call, use_of_local(self->arena, local, call->role, call));
    return OUTCOME_PRECEDES;
}
