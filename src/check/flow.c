/* Gives the many ways to write one flow of control one shape. A guard takes the rest of its block as a
 * branch, a last `return` goes into the branches before it, and a default value goes to the paths that need
 * it. */
#include "check/form.h"

enum {
    /* Bounds the depth that guards add to a tree. */
    MOST_GUARDS = 100
};

static void open_inner_blocks(Arena *arena, FormList *out, const Form *block)
{
    FOR_EACH (step, block->steps) {
        if ((*step)->kind == NODE_BLOCK)
            open_inner_blocks(arena, out, *step);
        else
            LIST_PUSH(arena, out, *step);
    }
}

/* The blocks of an `if` or a `try` after which the next statement runs: all but a `finally`. */
static FormList branches_of(Arena *arena, Form *form)
{
    FormList branches = {0};
    if (form->kind == NODE_IF)
        give_else(arena, form);
    FOR_EACH (step, form->steps)
        if ((*step)->kind != NODE_FINALLY)
            LIST_PUSH(arena, &branches, (*step)->kind == NODE_CATCH ? (*step)->steps.items[0] : *step);
    return branches;
}

/* Whether the statement is an `if` or a `try` that uses the local only in its branches. */
static bool only_branches_use(Rewriter *self, const Form *form, const Local *local)
{
    if (form->kind != NODE_IF && form->kind != NODE_TRY)
        return false;
    const Form *last = form_last_step(form);
    return !count_uses_among(self->budget, form->parts, local) &&
           (last->kind != NODE_FINALLY || !count_uses(self->budget, last, local));
}

static bool overwrites(Rewriter *self, const Form *statement, const Local *local)
{
    const Form *assignment = form_assignment(statement);
    return assignment && assignment->parts.items[0]->local == local &&
           !count_uses(self->budget, assignment->parts.items[1], local);
}

/* Whether no catch clause can lead to a use of what the body gave the local. */
static bool catches_see_default(Rewriter *self, const Form *attempt, const Local *local)
{
    const Form *body = attempt->steps.items[0];
    const uint32_t uses = count_uses(self->budget, body, local);
    if (!uses || (uses == 1 && !attempt->parts.count && overwrites(self, form_last_step(body), local)))
        return true;
    FOR_EACH (step, attempt->steps)
        if ((*step)->kind == NODE_CATCH && (count_uses(self->budget, *step, local) || !jumps_away(*step)))
            return false;
    return true;
}

/* Runs `local = value` as late as it can, from the step at `index` on, and not at all where it is overwritten
 * or never read. `read_later` is about what follows the block. It enters no loop, so every jump leaves the
 * local's scope. */
static void place_default(Rewriter *self, Form *block, uint32_t index, const Form *assigning, bool read_later)
{
    const Local *local = form_assignment(assigning)->parts.items[0]->local;
    for (; index < block->steps.count; index++) {
        Form *step = block->steps.items[index];
        if (!count_uses(self->budget, step, local))
            continue;
        if (overwrites(self, step, local))
            return;
        if (!only_branches_use(self, step, local) ||
            (step->kind == NODE_TRY && !catches_see_default(self, step, local)))
            break;
        read_later |= count_uses_among(self->budget, steps_from(block, index + 1), local) > 0;
        const FormList branches = branches_of(self->arena, step);
        FOR_EACH (branch, branches)
            place_default(self, *branch, 0, assigning, read_later);
        return;
    }
    if (index < block->steps.count || (read_later && !jumps_away(block)))
        forms_insert(self->arena, &block->steps, index, form_copy(self, assigning));
}

static void place_defaults(Rewriter *self, Form *block)
{
    for (uint32_t i = block->steps.count; i-- > 0 && !self->budget->exhausted;) {
        Form *declaration = block->steps.items[i];
        Form *value = declaration->kind == NODE_VARIABLE ? form_part(declaration, ROLE_INITIALIZER) : NULL;
        bool is_assigned = false;
        for (uint32_t j = i + 1; value && form_is_constant(value) && j < block->steps.count; j++)
            is_assigned = is_assigned || form_writes(self->budget, block->steps.items[j], declaration->local);
        if (!is_assigned || !form_is_inert(value))
            continue;
        declaration->parts.count--;
        place_default(self, block, i + 1, assign_to_local(self->arena, declaration->local, value), false);
    }
}

/* Only a value that cannot fail, not even by unboxing, may be returned from within a `try`. */
static void sink_return(Rewriter *self, Form *block)
{
    const Form *last = form_last_step(block);
    if (block->steps.count < 2 || last->kind != NODE_RETURN || !last->parts.count)
        return;
    const Form *value = last->parts.items[0];
    Form *branching = block->steps.items[block->steps.count - 2];
    if (!(value->local || (form_is_constant(value) && form_is_inert(value))) ||
        (branching->kind != NODE_IF && branching->kind != NODE_TRY))
        return;
    if (branching->kind == NODE_TRY && value->local &&
        (is_boxed(value->type) || !only_branches_use(self, branching, value->local)))
        return;
    const FormList branches = branches_of(self->arena, branching);
    FOR_EACH (branch, branches)
        if (!jumps_away(*branch))
            LIST_PUSH(self->arena, &(*branch)->steps, form_copy(self, last));
    block->steps.count--;
}

static void straighten(Rewriter *self, Form *form, IdleJump idle, uint32_t guards)
{
    if (form->kind == NODE_BLOCK && budget_spend(self->budget, form->steps.count)) {
        FormList steps = {0};
        open_inner_blocks(self->arena, &steps, form);
        form->steps = steps;
        place_defaults(self, form);
        for (uint32_t i = 0; i + 1 < form->steps.count && guards < MOST_GUARDS; i++)
            guards += absorb_rest(self->arena, form, i);
        sink_return(self, form);
        drop_idle_jump(form, idle);
    }
    if (form->kind == NODE_IF)
        give_else(self->arena, form);
    FOR_EACH (part, form->parts)
        straighten(self, *part, NODE_EMPTY, guards);
    for (uint32_t i = 0; i < form->steps.count; i++)
        straighten(self, form->steps.items[i], idle_jump_in(form, i, idle), guards);
}

void straighten_flow(Rewriter *self, Form *form)
{
    straighten(self, form, NODE_EMPTY, 0);
}
