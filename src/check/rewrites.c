/* Undoes the rewrites of conditions and catch clauses that were detected, so that all they carry over is
 * compared as any other code is. */
#include "check/form.h"

/* An `if` has its branches as steps, and a ternary as the parts after its condition. */
static Form **branches_of(const Form *choice)
{
    return choice->kind == NODE_IF ? choice->steps.items : choice->parts.items + 1;
}

/* Negates the condition, and exchanges the branches. */
static void invert_choice(Arena *arena, Form *choice, bool ignores_nan)
{
    Form **branch = branches_of(choice);
    const Form then = *branch[0];
    negate_condition(arena, choice->parts.items[0], ignores_nan);
    form_replace(branch[0], branch[1]);
    form_replace(branch[1], &then);
}

static Form *joined(Arena *arena, Form *left, const char *text, Form *right)
{
    Form *both = form_new(arena, NODE_BINARY, left->role, left);
    both->label = name_of(text).hash;
    LIST_PUSH(arena, &both->parts, left);
    LIST_PUSH(arena, &both->parts, right);
    left->role = right->role = ROLE_OPERAND;
    return both;
}

static bool has_branch(const Form *branching, size_t index, const Form *like)
{
    return index < branching->steps.count ? forms_are_equal(like, branching->steps.items[index])
                                          : !like->steps.count;
}

/* Joins an `if` with one that is all of a branch, and that repeats the other branch. It gets an `else`. */
static bool join_inner_condition(Arena *arena, Form *outer)
{
    give_else(arena, outer);
    for (size_t i = 0; i < 2; i++) {
        const Form *holder = outer->steps.items[i];
        Form *inner = holder->steps.count == 1 ? holder->steps.items[0] : NULL;
        if (!inner || inner->kind != NODE_IF)
            continue;
        const Form *shared = outer->steps.items[1 - i];
        const bool is_aligned = has_branch(inner, 1 - i, shared);
        if (!is_aligned && !has_branch(inner, i, shared))
            continue;
        give_else(arena, inner);
        if (!is_aligned)
            invert_choice(arena, inner, false);
        outer->parts.items[0] = joined(arena, outer->parts.items[0], i ? "||" : "&&", inner->parts.items[0]);
        outer->steps = inner->steps;
        return true;
    }
    return false;
}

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

static void undo_inversion(Rewriter *self, Form *form, const Finding *finding)
{
    push_negations(self->arena, form->parts.items[0], true);
    if (self->side == BEFORE)
        return;
    invert_choice(self->arena, form, true);
    add_doubt(self, form, finding, "the condition is inverted, and its branches are exchanged");
}

/* Both sides get two branches, so that a guard compares with an `if` around the rest. */
static void give_two_branches(Arena *arena, Form *block, uint32_t index, IdleJump idle)
{
    Form *branching = block->steps.items[index];
    absorb_rest(arena, block, index);
    give_else(arena, branching);
    FOR_EACH (branch, branching->steps)
        drop_idle_jump(*branch, index + 1 == block->steps.count ? idle : NODE_EMPTY);
}

/* Takes one more condition into the step at `index`, if there is one to take. */
static bool merge_next_condition(Arena *arena, Form *block, uint32_t index)
{
    Form *first = block->steps.items[index];
    Form *next = index + 1 < block->steps.count ? block->steps.items[index + 1] : NULL;
    if (next && next->kind == NODE_IF && first->steps.count == 1 && jumps_away(first->steps.items[0]) &&
        forms_are_equal(first->steps.items[0], next->steps.items[0])) {
        give_else(arena, first);
        LIST_PUSH(arena, &first->steps.items[1]->steps, next);
        forms_remove(&block->steps, index + 1);
    }
    const bool joined = join_inner_condition(arena, first);
    if (!first->steps.items[1]->steps.count)
        first->steps.count = 1;
    return joined;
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
        const Form *ternary = fold_branches(self->arena, form);
        const Form *taker = form_assignment(form) ? form_assignment(form) : form;
        if (ternary && ternary_converts(ternary->parts.items[1], ternary->parts.items[2],
                                        wanted_type(self, ternary, taker)))
            form->doubt = rewriter_doubt(self, form, NO_REFACTORING,
                                         "it becomes a ternary, whose branches are converted to one type");
        else if (ternary)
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
