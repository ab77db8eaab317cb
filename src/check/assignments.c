/* A local that is assigned again is as good as a new local for each assignment,
 * provided that every use reads one assignment which always comes before it. */
#include "check/form.h"

typedef struct LocalSplit {
    Rewriter *rewriter;
    const Form *declaration;
    bool commits; /* else it only looks */
    bool failed;
    uint32_t assignments;
} LocalSplit;

/* The value, if the statement is `local = value;`. */
static Form *assigned_value(const Form *statement, const Local *local)
{
    const Form *assignment = form_assignment(statement);
    return assignment && assignment->parts.items[0]->local == local ? assignment->parts.items[1] : NULL;
}

/* Makes the assignment a declaration of `local`, like `model`. */
static Local *declare_at(Arena *arena, Form *statement, const Form *model, Local *local)
{
    Form *value = form_assignment(statement)->parts.items[1];
    Form *declaration = form_new(arena, NODE_VARIABLE, ROLE_STATEMENT, statement);
    declaration->label = model->label;
    declaration->modifiers = model->modifiers;
    declaration->local = local;
    FOR_EACH (part, model->parts)
        if ((*part)->role != ROLE_INITIALIZER)
            LIST_PUSH(arena, &declaration->parts, *part);
    value->role = ROLE_INITIALIZER;
    LIST_PUSH(arena, &declaration->parts, value);
    *statement = *declaration;
    return local;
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
    Arena *arena = self->rewriter->arena;
    Local *local = self->declaration->local;
    for (uint32_t i = first; i < owner->steps.count && !self->failed; i++) {
        Form *step = owner->steps.items[i];
        Form *value = owner->kind == NODE_BLOCK ? assigned_value(step, local) : NULL;
        if (value) {
            follow(self, value, current);
            current = self->commits ? declare_at(arena, step, self->declaration,
                                                 arena_copy(arena, local, sizeof *local))
                                    : local;
            self->assignments++;
        } else {
            current = current && form_writes(self->rewriter->budget, step, local) ? NULL : current;
            follow(self, step, current);
        }
    }
}

void note_assignments(const Form *form)
{
    if (form->kind == NODE_ASSIGN && form->parts.count && form->parts.items[0]->local)
        form->parts.items[0]->local->is_assigned = true;
    FOR_EACH (part, form->parts)
        note_assignments(*part);
    FOR_EACH (step, form->steps)
        note_assignments(*step);
}

void split_local(Rewriter *self, Form *block, uint32_t index)
{
    const Form *declaration = block->steps.items[index];
    const Form *value = form_part(declaration, ROLE_INITIALIZER);
    Local *first = value ? declaration->local : NULL;
    LocalSplit split = {.rewriter = self, .declaration = declaration};
    if (block->kind != NODE_BLOCK || !declaration->local->is_assigned)
        return;
    follow_steps(&split, block, index + 1, first);
    if (split.failed || !split.assignments)
        return;
    split.commits = true;
    follow_steps(&split, block, index + 1, first);
    if (!value || (!(effects_of(value) & ~EFFECT_FRESH) &&
                   !count_uses_among(self->budget, steps_from(block, index + 1), first)))
        forms_remove(&block->steps, index);
}
