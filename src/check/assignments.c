/* Where a local is declared. One that is assigned again is as good as a new local for each assignment,
 * provided that every use reads one assignment which always comes before it. One whose value could be
 * computed at any time may as well be declared where it is first used. */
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

void split_local(Rewriter *self, Form *block, uint32_t index)
{
    const Form *declaration = block->steps.items[index];
    const Form *value = form_part(declaration, ROLE_INITIALIZER);
    Local *first = value ? declaration->local : NULL;
    LocalSplit split = {.rewriter = self, .declaration = declaration};
    if (block->kind != NODE_BLOCK)
        return;
    follow_steps(&split, block, index + 1, first);
    if (split.failed || !split.assignments)
        return;
    split.commits = true;
    follow_steps(&split, block, index + 1, first);
    if (!value ||
        (form_is_inert(value) && !count_uses_among(self->budget, steps_from(block, index + 1), first)))
        forms_remove(&block->steps, index);
}

static bool is_movable(const Form *step)
{
    const Form *value = form_part(step, ROLE_INITIALIZER);
    return step->kind == NODE_VARIABLE && step->local && (!value || form_stands_alone(value));
}

/* The one block, of a statement among `rest`, that has all the uses of the local and can hold its
 * declaration; or NULL. */
static Form *inner_home(Rewriter *self, const Form *declaration, FormList rest)
{
    const uint32_t uses = count_uses_among(self->budget, rest, declaration->local);
    FOR_EACH (each, rest) {
        const Form *statement = *each;
        const bool repeats = statement->kind >= NODE_WHILE && statement->kind <= NODE_FOR_EACH;
        if (!uses || statement->kind == NODE_SWITCH || (repeats && form_part(declaration, ROLE_INITIALIZER)))
            continue;
        FOR_EACH (step, statement->steps)
            if ((*step)->kind == NODE_BLOCK && count_uses(self->budget, *step, declaration->local) == uses)
                return *step;
    }
    return NULL;
}

typedef struct Placement {
    Arena *arena;
    Table waiting; /* by Local: where the old list holds its declaration, until that is placed */
    FormList placed;
} Placement;

static Form *take_declaration(const Placement *self, const Local *local)
{
    Form **slot = local ? table_first(&self->waiting, pointer_key(local)) : NULL;
    Form *declaration = slot ? *slot : NULL;
    if (slot)
        *slot = NULL;
    return declaration;
}

static void place_used(Placement *self, const Form *form)
{
    Form *declaration = take_declaration(self, form->local);
    if (declaration)
        LIST_PUSH(self->arena, &self->placed, declaration);
    FOR_EACH (part, form->parts)
        place_used(self, *part);
    FOR_EACH (step, form->steps)
        place_used(self, *step);
}

static void place_statement(Placement *self, Form *statement)
{
    const Form *assignment = form_assignment(statement);
    if (assignment) {
        place_used(self, assignment->parts.items[1]);
        const Form *declaration = take_declaration(self, assignment->parts.items[0]->local);
        if (declaration)
            declare_at(self->arena, statement, declaration, declaration->local);
    }
    place_used(self, statement);
    LIST_PUSH(self->arena, &self->placed, statement);
}

static void place_in_block(Rewriter *self, Form *block)
{
    Placement placement = {.arena = self->arena};
    FOR_EACH (step, block->steps) {
        if (!is_movable(*step) || self->budget->exhausted) {
            place_statement(&placement, *step);
            *step = NULL;
            continue;
        }
        Form *home = inner_home(self, *step, steps_from(block, (uint32_t)(step - block->steps.items) + 1));
        if (home) {
            forms_insert(self->arena, &home->steps, 0, *step);
            *step = NULL;
        } else {
            table_add(&placement.waiting, self->arena, pointer_key((*step)->local), step);
        }
    }
    FOR_EACH (unused, block->steps)
        if (*unused)
            LIST_PUSH(self->arena, &placement.placed, *unused);
    block->steps = placement.placed;
}

void place_declarations(Rewriter *self, Form *form)
{
    if (form->kind == NODE_BLOCK)
        place_in_block(self, form);
    FOR_EACH (part, form->parts)
        place_declarations(self, *part);
    FOR_EACH (step, form->steps)
        place_declarations(self, *step);
}
