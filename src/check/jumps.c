/* Where statements go on after they have run. */
#include "check/form.h"

bool jumps_away(const Form *form)
{
    const Form *last = form_last_step(form);
    if (form->kind == NODE_BLOCK || form->kind == NODE_CATCH)
        return last && jumps_away(last);
    if (form->kind == NODE_IF || form->kind == NODE_TRY) {
        FOR_EACH (step, form->steps)
            if ((*step)->kind != NODE_FINALLY && !jumps_away(*step))
                return false;
        return form->kind == NODE_TRY || form->steps.count == 2;
    }
    return form->kind == NODE_RETURN || form->kind == NODE_THROW || form->kind == NODE_BREAK ||
           form->kind == NODE_CONTINUE;
}

void give_else(Arena *arena, Form *branching)
{
    if (branching->steps.count == 1)
        LIST_PUSH(arena, &branching->steps, form_new(arena, NODE_BLOCK, ROLE_ELSE, branching));
}

bool absorb_rest(Arena *arena, Form *block, uint32_t index)
{
    Form *guard = block->steps.items[index];
    if (block->kind != NODE_BLOCK || guard->kind != NODE_IF)
        return false;
    const bool then_jumps = jumps_away(guard->steps.items[0]);
    if (then_jumps == (guard->steps.count == 2 && jumps_away(guard->steps.items[1])))
        return false;
    give_else(arena, guard);
    for (uint32_t i = index + 1; i < block->steps.count; i++)
        LIST_PUSH(arena, &guard->steps.items[then_jumps]->steps, block->steps.items[i]);
    block->steps.count = index + 1;
    return true;
}

IdleJump idle_jump_in(const Form *form, uint32_t step, IdleJump outer)
{
    if (form->kind == NODE_DECLARATION || form->kind == NODE_LAMBDA)
        return NODE_RETURN;
    if (form->kind >= NODE_WHILE && form->kind <= NODE_FOR_EACH)
        return NODE_CONTINUE;
    const bool ends_with_it = form->kind == NODE_IF || form->kind == NODE_TRY || form->kind == NODE_CATCH ||
                              form->kind == NODE_SYNCHRONIZED ||
                              (form->kind == NODE_BLOCK && step + 1 == form->steps.count);
    return ends_with_it ? outer : NODE_EMPTY;
}

void drop_idle_jump(Form *block, IdleJump idle)
{
    const Form *last = form_last_step(block);
    if (last && last->kind == idle && !last->parts.count && !last->label)
        block->steps.count--;
}
