/* Statements that neither touch the same state nor can fail in each other's way may change places, as they
 * often must before they can be extracted together. */
#include "check/form.h"

enum {
    FARTHEST_MOVE = 16 /* statements */
};

static bool has_jump(const Form *form)
{
    bool found = form->kind >= NODE_RETURN && form->kind <= NODE_LOCAL_TYPE && form->kind != NODE_EMPTY;
    FOR_EACH (step, form->steps)
        found = found || has_jump(*step);
    return found;
}

/* Whether it declares or assigns a local that the other mentions. */
static bool feeds(const Form *form, const Form *other)
{
    const Form *written = form->kind == NODE_VARIABLE ? form : form_written(form);
    bool found = written && written->local && form_mentions(other, written->local);
    FOR_EACH (part, form->parts)
        found = found || feeds(*part, other);
    FOR_EACH (step, form->steps)
        found = found || feeds(*step, other);
    return found;
}

/* Whether it can be told that `first` ran, once `second` has failed. */
static bool shows_on_failure(Effects first, Effects second)
{
    const bool may_fail = second & EFFECT_THROWS || (second & EFFECT_ACTS) == EFFECT_ACTS;
    return may_fail && first & (EFFECT_ACTS | EFFECT_CHECKS | EFFECT_ASSIGNS);
}

static bool commute(const Form *a, const Form *b)
{
    const Effects first = effects_of(a);
    const Effects second = effects_of(b);
    return !has_jump(a) && !has_jump(b) && !feeds(a, b) && !feeds(b, a) &&
           !(first & second & EFFECT_THROWS && (enclosing_try(a) || enclosing_try(b))) &&
           !effects_interfere(first, second) && !shows_on_failure(first, second) &&
           !shows_on_failure(second, first);
}

/* Brings the first statement of that shape forward to `index`, if it can pass those between. */
static void bring_forward(Arena *arena, Budget *budget, FormList *steps, uint32_t index, uint64_t shape)
{
    uint32_t at = index;
    while (at < steps->count && at - index < FARTHEST_MOVE && steps->items[at]->shape != shape)
        at++;
    if (at >= steps->count || steps->items[at]->shape != shape)
        return;
    Form *late = steps->items[at];
    for (uint32_t i = index; i < at; i++)
        if (!budget_spend(budget, (uint64_t)late->size * steps->items[i]->size) ||
            !commute(steps->items[i], late))
            return;
    forms_remove(steps, at);
    forms_insert(arena, steps, index, late);
}

void align_order(Arena *arena, Budget *budget, const Form *before, Form *after)
{
    for (uint32_t i = 0; i < before->parts.count && i < after->parts.count; i++)
        align_order(arena, budget, before->parts.items[i], after->parts.items[i]);
    for (uint32_t i = 0; i < before->steps.count && before->steps.count == after->steps.count; i++) {
        if (after->kind == NODE_BLOCK && before->steps.items[i]->shape != after->steps.items[i]->shape)
            bring_forward(arena, budget, &after->steps, i, before->steps.items[i]->shape);
        align_order(arena, budget, before->steps.items[i], after->steps.items[i]);
    }
}
