/* Compares two versions of a member, and keeps what differs. */
#include "check/attempts.h"

#include <glib.h>

static unsigned modifiers_freed(Checker *self, const Member *before, const Member *after)
{
    const bool frees_static = before->kind == MEMBER_TYPE_HEADER
                                  ? needs_no_outer_object(after->owner) &&
                                        (needs_no_outer_object(before->owner) || !is_for_framework(after))
                                  : may_change_static(self, before, after);
    /* Java's own modifier of a method is `default`, and an interface implies `abstract`. */
    const bool frees_default = before->kind == MEMBER_METHOD && (before->owner->kind == TYPE_INTERFACE ||
                                                                 after->owner->kind == TYPE_INTERFACE);
    return (may_change_access(self, before, after) ? MOD_ACCESS : 0) |
           (frees_default ? ~(MOD_LANGUAGES_OWN - 1U) | MOD_ABSTRACT : 0) | (frees_static ? MOD_STATIC : 0);
}

/* The member that only one side has and that the form is, or is first made of; or NULL. */
static const Member *lone_member_in(const Form *form)
{
    const Member *found = form->referent && form->referent->lone ? form->referent->lone->member : NULL;
    FOR_EACH (part, form->parts)
        found = found ? found : lone_member_in(*part);
    return found;
}

/* Copies what the difference needs out of the attempt's memory. */
static void keep_difference(Checker *self, Difference difference)
{
    const bool has_focus =
        difference.form[BEFORE] && difference.form[AFTER] && difference.kind != KIND_ORDER &&
        difference.form[BEFORE]->kind >= NODE_NAME && difference.form[BEFORE]->kind < NODE_VARIABLE &&
        difference.form[AFTER]->kind >= NODE_NAME && difference.form[AFTER]->kind < NODE_VARIABLE;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Form *form = difference.form[side];
        if (has_focus) {
            difference.focus[side] = place_of_part(form->member, form->node, difference.in_own_token);
            difference.reading[side] = difference.in_own_token && !form->text
                                           ? code_at_place(self->arena, difference.focus[side])
                                           : form_text(self->arena, form);
        }
        if (form && form->kind != NODE_DECLARATION && !difference.cause)
            difference.cause = pointer_key(lone_member_in(form));
        if (form)
            difference.content = hash_combine(
                difference.content, difference.form[other_side(side)] ? form->head : form->spelling);
    }
    difference.form[BEFORE] = difference.form[AFTER] = NULL;
    if (difference.detail)
        difference.detail = arena_format(self->arena, "%s", difference.detail);
    LIST_PUSH(self->arena, &self->differences, difference);
}

static bool runs_on_other_object(Checker *self, const Member *before, const Member *after)
{
    return member_is_moved(self, before, after) && !member_is_static(before) &&
           receiver_parameter(&self->project, after) == NO_RECEIVER &&
           !type_inherits(&self->project, before->owner, after->owner) &&
           !type_inherits(&self->project, after->owner, before->owner);
}

static uint32_t count_locals(const Member *member)
{
    uint32_t count = 0;
    FOR_EACH (variable, member_syntax(member)->variables)
        count += (*variable)->kind == VARIABLE_LOCAL;
    return count;
}

static bool is_refactored(Checker *self, const Member *before, const Member *after)
{
    return member_is_moved(self, before, after) || !name_equal(before->name, after->name) ||
           count_locals(before) != count_locals(after) ||
           (before->hash != after->hash &&
            (overrides_lone_method(self, BEFORE, before) || overrides_lone_method(self, AFTER, after)));
}

typedef struct Exposure {
    Arena *arena;
    Table lone;          /* by Form: the statements that were added or removed whole */
    Table shown, buried; /* by Member: its code is compared or listed; it lies within such a statement */
} Exposure;

static void note_exposure(Exposure *self, const Form *form, bool is_buried)
{
    const bool is_listed = table_first(&self->lone, pointer_key(form));
    Table *table = is_buried && !is_listed ? &self->buried : &self->shown;
    if (!table_first(table, pointer_key(form->member)))
        table_add(table, self->arena, pointer_key(form->member), form);
    FOR_EACH (part, form->parts)
        note_exposure(self, *part, is_buried || is_listed);
    FOR_EACH (step, form->steps)
        note_exposure(self, *step, is_buried || is_listed);
}

/* A helper or constant that only an added or removed statement uses has been compared with nothing. */
static void note_dissolved(Checker *self, Arena *arena, const Attempt *attempt, Side side)
{
    Exposure exposure = {.arena = arena};
    FOR_EACH (difference, attempt->diff.differences)
        if (difference->form[side] && !difference->form[other_side(side)] && difference->whole)
            table_add(&exposure.lone, arena, pointer_key(difference->form[side]), difference);
    if (exposure.lone.used && attempt->rewriter[side].substituted.count)
        note_exposure(&exposure, attempt->form[side], false);
    FOR_EACH (member, attempt->rewriter[side].substituted)
        if (table_first(&exposure.shown, pointer_key(*member)) ||
            !table_first(&exposure.buried, pointer_key(*member)))
            table_add(&self->dissolved, self->arena, pointer_key(*member), *member);
}

static void compare_code(Checker *self, const Member *before, const Member *after, const MethodGroup *group)
{
    Arena arena = {0};
    const MemberCheck check = {.checker = self,
                               .arena = &arena,
                               .member = {before, after},
                               .group = group,
                               .free_modifiers = modifiers_freed(self, before, after),
                               .other_object = runs_on_other_object(self, before, after),
                               .is_refactored = is_refactored(self, before, after)};
    const Attempt best = best_attempt(&check);
    FOR_EACH (difference, best.diff.differences)
        keep_difference(self, *difference);
    FOR_EACH (unit, best.diff.taken_by_name)
        table_add(&self->taken_by_name, self->arena, pointer_key(*unit), *unit);
    for (Side side = BEFORE; side <= AFTER; side++)
        note_dissolved(self, &arena, &best, side);
    arena_release(&arena);
}

/* A name in code with no tree cannot be resolved, so any that may have changed its meaning counts. */
static bool check_parsed(Checker *self, const Member *before, const Member *after)
{
    const Declaration *syntax[2] = {member_syntax(before), member_syntax(after)};
    const char *limit = syntax[BEFORE]->limit ? syntax[BEFORE]->limit : syntax[AFTER]->limit;
    if (!limit && !syntax[BEFORE]->has_error && !syntax[AFTER]->has_error)
        return true;
    const SourceFile *file = after->owner->file;
    if (before->hash != after->hash || !same_imports(before->owner->file, file) ||
        text_mentions(file->text + after->offset, after->end - after->offset, &self->disturbed).text)
        checker_add(self, limit ? KIND_SKIPPED : KIND_UNPARSED, NO_REFACTORING,
                    place_of_member(before, !limit), place_of_member(after, !limit),
                    limit ? arena_format(self->arena, "it passes the limit %s", limit)
                          : "it has a syntax error");
    return false;
}

void check_members(Checker *self, const Member *before, const Member *after)
{
    if (!check_parsed(self, before, after))
        return;
    compare_code(self, before, after, NULL);
    check_reflection(self, before, after);
    if ((before->kind == MEMBER_METHOD && after->kind == MEMBER_METHOD) || is_component(before) ||
        (!name_equal(before->name, after->name) && has_lombok_accessors(after)))
        check_overriding(self, before, after);
}

/* Where the part's code begins in the whole. */
static uint32_t position_in_whole(const Unit *part)
{
    uint32_t first = UINT32_MAX;
    const Mapping *mapping = part->pairs.items[0]->code.mapping;
    for (uint32_t i = 0; mapping && i < mapping->pairs.count; i++)
        first = MIN(first, mapping->pairs.items[i]->statement[other_side(part->side)]->index);
    return first;
}

static int compare_parts(const void *left, const void *right)
{
    const Unit *a = *(Unit *const *)left;
    const Unit *b = *(Unit *const *)right;
    const int order = ORDER(position_in_whole(a), position_in_whole(b));
    return order ? order : ORDER(a->id, b->id);
}

void check_method_group(Checker *self, const MethodGroup *group)
{
    const Side side = group->whole->side;
    MethodGroup ordered = {.whole = group->whole};
    const Member *member[2];
    member[side] = group->whole->member;
    FOR_EACH (part, group->parts) {
        member[other_side(side)] = (*part)->member;
        if (!check_parsed(self, member[BEFORE], member[AFTER]))
            return;
        check_overriding(self, member[BEFORE], member[AFTER]);
        if ((unit_syntax(*part)->modifiers ^ unit_syntax(group->whole)->modifiers) & MOD_SYNCHRONIZED)
            checker_add(self, KIND_DECLARATION, NO_REFACTORING, place_of_member(member[BEFORE], false),
                        place_of_member(member[AFTER], false), "only one of them takes a lock");
        LIST_PUSH(self->arena, &ordered.parts, *part);
    }
    if (!ordered.parts.count)
        return;
    LIST_SORT(&ordered.parts, compare_parts);
    member[other_side(side)] = ordered.parts.items[0]->member;
    compare_code(self, member[BEFORE], member[AFTER], &ordered);
    checker_add(self, KIND_STATEMENT, side == AFTER ? MERGE_METHOD : SPLIT_METHOD,
                place_of_member(member[BEFORE], false), place_of_member(member[AFTER], false),
                side == AFTER ? "it now does the work of several methods"
                              : "its work is now done by several methods");
}
