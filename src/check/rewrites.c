/* Undoes the rewrites of conditions and catch clauses that were detected, so that all they carry over is
 * compared as any other code is. */
#include "check/form.h"

#include <string.h>

/* The jump that changes nothing at the end of a block: NODE_RETURN or NODE_CONTINUE; else NODE_EMPTY. */
typedef NodeKind IdleJump;

static const Finding *finding_at(const Rewriter *self, const Form *form, RefactoringType type)
{
    const PointerList anchors = anchors_at(self->detection, form->member, form->node);
    FOR_EACH (each, anchors) {
        const Anchor *anchor = *each;
        const bool is_about_it = node_is_statement(form->node) || anchor->node == form->node ||
                                 node_contains(node_child(form->node, ROLE_CONDITION), anchor->node);
        if (anchor->side == self->side && anchor->finding->type == type && is_about_it)
            return anchor->finding;
    }
    return NULL;
}

static void add_doubt(Rewriter *self, Form *form, const Finding *finding, const char *reason)
{
    if (form->doubt && form->doubt->type == finding->type)
        return;
    form->doubt = rewriter_doubt(self, form, finding->type, reason);
    form->doubt->cause = pointer_key(finding);
}

/* Leaves `!` only in front of what has no opposite. */
static void push_negations(Arena *arena, Form *form)
{
    if (form->kind == NODE_PREFIX && form_has_operator(form, "!")) {
        form_replace(form, form->parts.items[0]);
        push_negations(arena, form);
        negate_condition(arena, form, true);
    } else if (form->kind == NODE_BINARY) {
        FOR_EACH (part, form->parts)
            push_negations(arena, *part);
    }
}

static void exchange(Form *then, Form *otherwise)
{
    const Form old = *then;
    form_replace(then, otherwise);
    form_replace(otherwise, &old);
}

static void undo_inversion(Rewriter *self, Form *form, const Finding *finding)
{
    push_negations(self->arena, form->parts.items[0]);
    if (self->side == BEFORE)
        return;
    negate_condition(self->arena, form->parts.items[0], true);
    Form *const *branch = form->kind == NODE_IF ? form->steps.items : form->parts.items + 1;
    exchange(branch[0], branch[1]);
    add_doubt(self, form, finding, "the condition is inverted, and its branches are exchanged");
}

/* Both sides get two branches, so that a guard compares with an `if` around the rest. */
static void give_two_branches(Arena *arena, Form *block, uint32_t index, IdleJump idle)
{
    Form *branching = block->steps.items[index];
    absorb_rest(arena, block, index);
    if (branching->steps.count == 1)
        LIST_PUSH(arena, &branching->steps, form_new(arena, NODE_BLOCK, ROLE_ELSE, branching));
    FOR_EACH (branch, branching->steps) {
        const Form *last = form_last_step(*branch);
        if (index + 1 == block->steps.count && last && last->kind == idle && !last->parts.count &&
            !last->label)
            (*branch)->steps.count--;
    }
}

static void join_conditions(Arena *arena, Form *into, const Form *other, const char *text)
{
    Form *joined = form_new(arena, NODE_BINARY, ROLE_CONDITION, into);
    joined->label = name_of(text).hash;
    LIST_PUSH(arena, &joined->parts, into->parts.items[0]);
    LIST_PUSH(arena, &joined->parts, other->parts.items[0]);
    FOR_EACH (part, joined->parts)
        (*part)->role = ROLE_OPERAND;
    into->parts.items[0] = joined;
}

/* The `if` that is all of the branch; or NULL. */
static Form *sole_if(const Form *branching, uint32_t branch)
{
    const Form *block = branch < branching->steps.count ? branching->steps.items[branch] : NULL;
    return block && block->steps.count == 1 && block->steps.items[0]->kind == NODE_IF ? block->steps.items[0]
                                                                                      : NULL;
}

static bool have_equal_branch(const Form *a, const Form *b, uint32_t branch)
{
    if (branch >= a->steps.count || branch >= b->steps.count)
        return a->steps.count == b->steps.count;
    return forms_are_equal(a->steps.items[branch], b->steps.items[branch]);
}

/* Takes one more condition into the step at `index`, if there is one to take. */
static bool merge_next_condition(Arena *arena, Form *block, uint32_t index)
{
    Form *first = block->steps.items[index];
    const Form *inner = sole_if(first, 0);
    const Form *other = sole_if(first, 1);
    const Form *next = index + 1 < block->steps.count ? block->steps.items[index + 1] : NULL;
    const Form *last = form_last_step(first->steps.items[0]);
    if (inner && have_equal_branch(first, inner, 1)) {
        join_conditions(arena, first, inner, "&&");
        first->steps = inner->steps;
    } else if (other && have_equal_branch(first, other, 0)) {
        join_conditions(arena, first, other, "||");
        first->steps = other->steps;
    } else if (next && next->kind == NODE_IF && first->steps.count == 1 && last &&
               last->kind >= NODE_RETURN && last->kind <= NODE_CONTINUE && last->kind != NODE_ASSERT &&
               have_equal_branch(first, next, 0)) {
        join_conditions(arena, first, next, "||");
        first->steps = next->steps;
        Form **gap = block->steps.items + index + 1;
        memmove(gap, gap + 1, (--block->steps.count - index - 1) * sizeof(Form *));
    } else {
        return false;
    }
    return true;
}

static void undo_in_if(Rewriter *self, Form *block, uint32_t index, IdleJump idle)
{
    Form *form = block->steps.items[index];
    const Finding *finding =
        finding_at(self, form, self->side == BEFORE ? MERGE_CONDITIONAL : SPLIT_CONDITIONAL);
    while (finding && merge_next_condition(self->arena, block, index))
        add_doubt(self, form, finding,
                  self->side == BEFORE ? "its conditions are joined" : "its condition is taken apart");
    if ((finding = finding_at(self, form, INVERT_CONDITION))) {
        give_two_branches(self->arena, block, index, idle);
        undo_inversion(self, form, finding);
    }
    if ((finding = finding_at(self, form, REPLACE_CONDITIONAL_WITH_TERNARY))) {
        if (index + 2 == block->steps.count)
            absorb_rest(self->arena, block, index);
        if (fold_branches(self->arena, form))
            add_doubt(self, form, finding,
                      "it becomes a ternary, whose branches may be converted to one type");
    }
}

/* `catch (A | B e)` is a clause for each. */
static void split_catch(Rewriter *self, FormList *out, const Form *clause, const Finding *finding)
{
    const uint32_t count = form_part(clause->parts.items[0], ROLE_TYPE)->parts.count;
    for (uint32_t i = 0; i < count; i++) {
        Form *copy = form_copy(self, clause);
        Form *type = form_part(copy->parts.items[0], ROLE_TYPE);
        type->label = hash_combine(0, TOKEN_IDENTIFIER);
        type->parts = (FormList){type->parts.items + i, 1, 0};
        if (i == 0)
            add_doubt(self, copy, finding, "its catch clauses are joined");
        LIST_PUSH(self->arena, out, copy);
    }
}

static void undo_in_try(Rewriter *self, Form *form)
{
    FormList steps = {0};
    FOR_EACH (step, form->steps) {
        const Finding *finding = (*step)->kind == NODE_CATCH ? finding_at(self, *step, MERGE_CATCH) : NULL;
        if (finding)
            split_catch(self, &steps, *step, finding);
        else
            LIST_PUSH(self->arena, &steps, *step);
    }
    form->steps = steps;
}

static IdleJump idle_jump_in(const Form *form, uint32_t step, IdleJump outer)
{
    if (form->kind == NODE_DECLARATION || form->kind == NODE_LAMBDA)
        return NODE_RETURN;
    if (form->kind >= NODE_WHILE && form->kind <= NODE_FOR_EACH)
        return NODE_CONTINUE;
    return form->kind == NODE_IF || (form->kind == NODE_BLOCK && step + 1 == form->steps.count) ? outer
                                                                                                : NODE_EMPTY;
}

static void undo_in(Rewriter *self, Form *form, IdleJump idle)
{
    const Finding *inversion = form->kind == NODE_CONDITIONAL && form->node->kind == NODE_CONDITIONAL
                                   ? finding_at(self, form, INVERT_CONDITION)
                                   : NULL;
    if (inversion)
        undo_inversion(self, form, inversion);
    if (form->kind == NODE_TRY && self->side == AFTER)
        undo_in_try(self, form);
    FOR_EACH (part, form->parts)
        undo_in(self, *part, NODE_EMPTY);
    for (uint32_t i = 0; i < form->steps.count; i++) {
        if (form->steps.items[i]->kind == NODE_IF)
            undo_in_if(self, form, i, form->kind == NODE_BLOCK ? idle : NODE_EMPTY);
        undo_in(self, form->steps.items[i], idle_jump_in(form, i, idle));
    }
}

void undo_rewrites(Rewriter *self, Form *declaration)
{
    undo_in(self, declaration, NODE_EMPTY);
}
