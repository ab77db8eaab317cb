/* A proof lets a call go only where it never runs, or where its result is not used. That comes of putting a
 * general helper in the place of a special use, so only one side has such calls, and only some of its calls
 * can be such. */
#include "check/calls.h"

typedef struct CallSet {
    Arena *arena;
    const Rewriter *rewriter;
    Table names;
    HashList all;
    HashList needed; /* those that no argument or result of a helper can rule out */
} CallSet;

static bool chooses_among_parts(const Form *form)
{
    return form->kind == NODE_CONDITIONAL ||
           (form->kind == NODE_BINARY && (form_has_operator(form, "&&") || form_has_operator(form, "||")));
}

static void note_call(CallSet *self, const Form *call, bool is_needed)
{
    const uint64_t name = call->referent->rename ? call->referent->rename : call->referent->name.hash;
    if (!table_first(&self->names, name)) {
        table_add(&self->names, self->arena, name, call);
        LIST_PUSH(self->arena, &self->all, name);
    }
    if (is_needed)
        LIST_PUSH(self->arena, &self->needed, name);
}

/* `is_optional` says that the form lies in a branch of a helper, or in an argument that it may ignore. */
static void note_calls(CallSet *self, const Form *form, bool is_optional)
{
    const bool in_helper = form->member != self->rewriter->member;
    is_optional |= form->kind == NODE_VARIABLE && form->local && form->local->temporary;
    if (form->kind == NODE_CALL && form->referent)
        note_call(self, form, !self->rewriter->substituted.count || (in_helper && !is_optional));
    FOR_EACH (part, form->parts)
        note_calls(self, *part,
                   is_optional || (in_helper && part != form->parts.items && chooses_among_parts(form)));
    FOR_EACH (step, form->steps)
        note_calls(self, *step, is_optional || (in_helper && form->kind != NODE_BLOCK));
}

static bool has_all(const CallSet *self, HashList names)
{
    FOR_EACH (name, names)
        if (!table_first(&self->names, *name))
            return false;
    return true;
}

bool may_make_same_calls(Arena *arena, const Rewriter rewriter[2], Form *const form[2])
{
    CallSet calls[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        calls[side] = (CallSet){.arena = arena, .rewriter = &rewriter[side]};
        note_calls(&calls[side], form[side], false);
    }
    return has_all(&calls[AFTER], calls[BEFORE].needed) && has_all(&calls[BEFORE], calls[AFTER].needed) &&
           (has_all(&calls[AFTER], calls[BEFORE].all) || has_all(&calls[BEFORE], calls[AFTER].all));
}
