/* A local that is declared first and assigned later is as good as a new local for each assignment, provided
 * that every use reads one assignment which always comes before it. */
#include "check/form.h"

#include <string.h>

typedef struct LocalSplit {
    Rewriter *rewriter;
    const Form *declaration;
    bool commits; /* else it only looks */
    bool failed;
    uint32_t assignments;
} LocalSplit;

static bool writes(const LocalSplit *self, const Form *form)
{
    const Form *written = form_written(form);
    bool found = written && written->local == self->declaration->local;
    budget_spend(self->rewriter->budget, 1);
    FOR_EACH (part, form->parts)
        found = found || writes(self, *part);
    FOR_EACH (step, form->steps)
        found = found || writes(self, *step);
    return found;
}

/* The value, if the statement is `local = value;`. */
static Form *assigned_value(const LocalSplit *self, const Form *statement)
{
    const Form *assignment = statement->kind == NODE_EXPRESSION_STATEMENT ? statement->parts.items[0] : NULL;
    return assignment && assignment->kind == NODE_ASSIGN && form_has_operator(assignment, "=") &&
                   assignment->parts.items[0]->local == self->declaration->local
               ? assignment->parts.items[1]
               : NULL;
}

static Local *declare_anew(LocalSplit *self, Form *statement, Form *value)
{
    Arena *arena = self->rewriter->arena;
    Form *declaration = form_new(arena, NODE_VARIABLE, ROLE_STATEMENT, statement);
    declaration->label = self->declaration->label;
    declaration->modifiers = self->declaration->modifiers;
    declaration->local = arena_copy(arena, self->declaration->local, sizeof(Local));
    FOR_EACH (part, self->declaration->parts)
        if ((*part)->role != ROLE_INITIALIZER)
            LIST_PUSH(arena, &declaration->parts, *part);
    value->role = ROLE_INITIALIZER;
    LIST_PUSH(arena, &declaration->parts, value);
    *statement = *declaration;
    return declaration->local;
}

static void follow_steps(LocalSplit *self, const Form *owner, uint32_t first, Local *current);

/* `current` holds what a use would read here; NULL if that is not known. */
static void follow(LocalSplit *self, Form *form, Local *current)
{
    const Form *written = form_written(form);
    self->failed |= (written && written->local == self->declaration->local) ||
                    (form->local == self->declaration->local && !current);
    if (form->local == self->declaration->local && self->commits)
        form->local = current;
    FOR_EACH (part, form->parts)
        follow(self, *part, current);
    follow_steps(self, form, 0, current);
}

static void follow_steps(LocalSplit *self, const Form *owner, uint32_t first, Local *current)
{
    for (uint32_t i = first; i < owner->steps.count && !self->failed; i++) {
        Form *step = owner->steps.items[i];
        Form *value = owner->kind == NODE_BLOCK ? assigned_value(self, step) : NULL;
        if (value) {
            follow(self, value, current);
            current = self->commits ? declare_anew(self, step, value) : self->declaration->local;
            self->assignments++;
        } else {
            current = current && writes(self, step) ? NULL : current;
            follow(self, step, current);
        }
    }
}

void split_local(Rewriter *self, Form *block, uint32_t index)
{
    const Form *declaration = block->steps.items[index];
    const Form *value = form_part(declaration, ROLE_INITIALIZER);
    LocalSplit split = {.rewriter = self, .declaration = declaration};
    if (block->kind != NODE_BLOCK || declaration->local->temporary || (value && !form_is_inert(value)))
        return;
    follow_steps(&split, block, index + 1, NULL);
    if (split.failed || !split.assignments)
        return;
    split.commits = true;
    follow_steps(&split, block, index + 1, NULL);
    Form **gap = block->steps.items + index;
    memmove(gap, gap + 1, (--block->steps.count - index) * sizeof(Form *));
}
