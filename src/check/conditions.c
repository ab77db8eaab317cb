/* Gives the many ways to write one decision one shape: no condition is negated, nested ones are joined, and
 * two branches that only choose a value are a ternary. */
#include "check/form.h"

/* An `if` has its branches as steps, and a ternary as the parts after its condition. */
static Form **branches_of(const Form *choice)
{
    return choice->kind == NODE_IF ? choice->steps.items : choice->parts.items + 1;
}

void invert_choice(Arena *arena, Form *choice, bool ignores_nan)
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

bool join_inner_condition(Arena *arena, Form *outer)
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

/* What the branch does, if that is to return a value or to assign it to a plain name; else NULL. */
static const Form *sole_transfer(const Form *branch)
{
    const Form *only = branch->steps.count == 1 ? branch->steps.items[0] : NULL;
    const Form *assignment = only ? form_assignment(only) : NULL;
    if (assignment)
        return assignment->parts.items[0]->parts.count ? NULL : assignment;
    return only && only->kind == NODE_RETURN && only->parts.count ? only : NULL;
}

/* NULL if it is not known. */
static const ValueType *wanted_type(const Rewriter *self, const Form *transfer)
{
    if (transfer->kind == NODE_ASSIGN)
        return transfer->parts.items[0]->type;
    const Node *holder = transfer->node;
    while (holder->parent && holder->kind != NODE_LAMBDA && holder->kind != NODE_DECLARATION)
        holder = holder->parent;
    const Node *written = holder->kind == NODE_DECLARATION ? holder->declaration->type_node : NULL;
    return written ? &site_resolve((NameSite){self->project, self->side, transfer->member}, written)->value
                   : NULL;
}

/* Returns the ternary, or NULL. */
static Form *fold_transfers(Rewriter *self, Form *branching)
{
    const Form *then = sole_transfer(branching->steps.items[0]);
    const Form *otherwise = sole_transfer(branching->steps.items[1]);
    if (!then || !otherwise ||
        ternary_converts(then->parts.items[then->parts.count - 1],
                         otherwise->parts.items[otherwise->parts.count - 1], wanted_type(self, then)))
        return NULL;
    return fold_branches(self->arena, branching);
}

/* `a ? b : false` is `a && b`. */
static void drop_boolean_branch(Arena *arena, Form *ternary)
{
    Form **branch = branches_of(ternary);
    if ((branch[0]->kind != NODE_BOOLEAN && branch[1]->kind != NODE_BOOLEAN) ||
        is_boxed(ternary->parts.items[0]->type) || branch[0]->label == branch[1]->label)
        return;
    if (form_has_operator(branch[0], "false") || form_has_operator(branch[1], "true"))
        invert_choice(arena, ternary, false);
    Form *condition = ternary->parts.items[0];
    if (branch[0]->kind == branch[1]->kind)
        form_replace(ternary, condition);
    else if (branch[0]->kind == NODE_BOOLEAN)
        form_replace(ternary, joined(arena, condition, "||", branch[1]));
    else
        form_replace(ternary, joined(arena, condition, "&&", branch[0]));
}

static void reshape_choice(Rewriter *self, Form *choice)
{
    while (choice->kind == NODE_IF && budget_spend(self->budget, COPY_COST) &&
           join_inner_condition(self->arena, choice))
        continue;
    if (is_negative(choice->parts.items[0]))
        invert_choice(self->arena, choice, false);
    Form *ternary = choice->kind == NODE_IF ? fold_transfers(self, choice) : choice;
    if (ternary)
        drop_boolean_branch(self->arena, ternary);
}

void reshape_conditions(Rewriter *self, Form *form)
{
    FOR_EACH (part, form->parts)
        reshape_conditions(self, *part);
    FOR_EACH (step, form->steps)
        reshape_conditions(self, *step);
    if (form->kind == NODE_PREFIX)
        push_negations(self->arena, form, false);
    if (form->kind == NODE_IF)
        give_else(self->arena, form);
    if (form->kind == NODE_IF || form->kind == NODE_CONDITIONAL)
        reshape_choice(self, form);
}
