/* Compares two versions of a member, with as much substituted back as leaves the least to report. */
#include "check/checker.h"
#include "check/compare.h"

#include <glib.h>

typedef struct Attempt {
    Rewriter rewriter[2];
    FormDiff diff;
    uint64_t weight; /* how much code it would list */
} Attempt;

/* Two versions of a member, and the memory for all attempts at them. */
typedef struct MemberCheck {
    Checker *checker;
    Arena *arena;
    const Member *member[2];
    const MethodGroup *group; /* whose further parts follow the member's code on their side; or NULL */
    unsigned free_modifiers;
    bool other_object; /* see FormDiff */
} MemberCheck;

static bool needs_no_outer_object(const Type *type)
{
    return !type->outer || type->kind != TYPE_CLASS || type->outer->kind == TYPE_INTERFACE ||
           (member_syntax(&type->header)->modifiers & MOD_STATIC);
}

static bool has_overloads(const Checker *self, const Member *member)
{
    return resolve_members(self->project.comparison->resolver[AFTER], member->owner, member->name).count > 1;
}

/* What has moved may get the access that its users need. Less access must not hide it from a framework, nor
 * send its callers to an overload. */
static unsigned modifiers_freed(Checker *self, const Member *before, const Member *after)
{
    const Type *old = before->owner;
    const Type *new = after->owner;
    const bool wider =
        access_rank(member_syntax(after)->modifiers) > access_rank(member_syntax(before)->modifiers);
    const bool repackaged = !name_equal(old->file->package, new->file->package);
    if (before->kind != MEMBER_TYPE_HEADER) {
        const bool moved = member_is_moved(self, before, after);
        const bool frees_access =
            wider ? moved || repackaged
                  : moved && !has_telling_annotation(member_syntax(after)) && !has_overloads(self, after);
        return (frees_access ? MOD_ACCESS : 0) | (may_change_static(self, before, after) ? MOD_STATIC : 0);
    }
    const bool renested = old->outer && new->outer
                              ? member_is_moved(self, &old->outer->header, &new->outer->header)
                              : old->outer != new->outer;
    return ((renested || repackaged) && wider ? MOD_ACCESS : 0) |
           (renested && needs_no_outer_object(old) && needs_no_outer_object(new) ? MOD_STATIC : 0);
}

static void append_further_parts(Rewriter *rewriter, Form *form, const MethodGroup *group)
{
    for (uint32_t i = 1; form->steps.count && i < group->parts.count; i++) {
        const Form *part = form_of_member(rewriter, group->parts.items[i]->member);
        FOR_EACH (body, part->steps)
            FOR_EACH (step, (*body)->steps)
                LIST_PUSH(rewriter->arena, &form->steps.items[0]->steps, *step);
    }
}

static Form *rewritten_form(const MemberCheck *self, Rewriter *rewriter)
{
    Form *form = form_of_member(rewriter, self->member[rewriter->side]);
    if (self->group && self->group->whole->side != rewriter->side)
        append_further_parts(rewriter, form, self->group);
    substitute_helpers(rewriter, form);
    if (rewriter->undoing.lenient)
        undo_rewrites(rewriter, form);
    substitute_locals(rewriter, form);
    align_receivers(rewriter, form);
    form_summarise(self->arena, form);
    return form;
}

/* Each entry weighs something by itself, and a doubt least. */
static uint64_t weight_of(const Difference *difference, const bool *allowed)
{
    enum {
        ENTRY_WEIGHT = 4
    };
    if (difference->refactoring != NO_REFACTORING && allowed[difference->refactoring])
        return 0;
    uint64_t weight = 1;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Form *form = difference->form[side];
        if (!form)
            continue;
        const bool is_whole =
            difference->whole || (difference->form[other_side(side)] && !difference->in_own_token &&
                                  difference->refactoring == NO_REFACTORING);
        weight += ENTRY_WEIGHT + (is_whole ? form->size : 0);
    }
    return weight;
}

static Attempt attempt(const MemberCheck *self, Undoing undoing, const Attempt *earlier)
{
    Checker *checker = self->checker;
    Attempt result = {
        .diff = {.project = &checker->project,
                 .arena = self->arena,
                 .budget = &checker->budget,
                 .follows_code = member_is_moved(checker, self->member[BEFORE], self->member[AFTER]),
                 .free_modifiers = self->free_modifiers,
                 .other_object = self->other_object}};
    Form *form[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        Rewriter *rewriter = &result.rewriter[side];
        *rewriter = (Rewriter){.project = &checker->project,
                               .arena = self->arena,
                               .budget = &checker->budget,
                               .detection = checker->detection,
                               .allowed = checker->options->allowed,
                               .side = side,
                               .undoing = undoing};
        for (uint32_t i = 0; earlier && i < earlier->diff.left_over[side].count; i++) {
            const Variable *variable = earlier->diff.left_over[side].items[i]->variable;
            table_add(&rewriter->likely_locals, self->arena, pointer_key(variable), variable);
        }
        form[side] = rewritten_form(self, rewriter);
        FOR_EACH (member, rewriter->substituted)
            result.diff.follows_code |= (*member)->kind == MEMBER_METHOD && !undoing.borrowed;
    }
    compare_forms(&result.diff, form[BEFORE], form[AFTER]);
    join_reordered(&result.diff);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (doubt, result.rewriter[side].doubts)
            report_doubt(&result.diff, side, *doubt);
    FOR_EACH (difference, result.diff.differences)
        result.weight += weight_of(difference, checker->options->allowed);
    return result;
}

static bool is_final(const MemberCheck *self, const Attempt *attempt)
{
    return !attempt->weight || self->checker->budget.exhausted;
}

static Attempt attempt_with_locals(const MemberCheck *self, Undoing undoing)
{
    undoing.locals = INLINE_NONE;
    Attempt plain = attempt(self, undoing, NULL);
    if (is_final(self, &plain) || !(plain.diff.left_over[BEFORE].count + plain.diff.left_over[AFTER].count))
        return plain;
    undoing.locals = INLINE_LIKELY;
    const Attempt likely = attempt(self, undoing, &plain);
    if (!likely.weight)
        return likely;
    undoing.locals = INLINE_ALL;
    const Attempt all = attempt(self, undoing, NULL);
    if (!all.weight)
        return all;
    for (Side side = BEFORE; side <= AFTER; side++)
        plain.rewriter[side].could_doubt |= likely.rewriter[side].could_doubt;
    return likely.weight < plain.weight ? likely : plain;
}

/* A helper that an attempt leaves alone is listed whole, which counts against it. */
static uint64_t weight_of_helpers(const MemberCheck *self, const Attempt *attempt)
{
    uint64_t weight = 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (member, attempt->rewriter[side].substituted) {
            const Unit *unit = project_unit(&self->checker->project, *member);
            weight += unit && unit->relocated ? member_syntax(*member)->node->size : 0;
        }
    }
    return weight;
}

static void try_instead(const MemberCheck *self, Attempt *best, Undoing undoing, bool only_if_clean)
{
    if (is_final(self, best))
        return;
    const Attempt other = attempt_with_locals(self, undoing);
    if (!other.weight || (!only_if_clean && other.weight + weight_of_helpers(self, best) <
                                                best->weight + weight_of_helpers(self, &other)))
        *best = other;
}

/* Adds the members that the form uses, and that could be substituted. */
static void note_uses(Arena *arena, MemberList *out, const Form *form)
{
    if (form->referent && form->referent->member && form->kind != NODE_NEW)
        LIST_PUSH(arena, out, form->referent->member);
    FOR_EACH (part, form->parts)
        note_uses(arena, out, *part);
    FOR_EACH (step, form->steps)
        note_uses(arena, out, *step);
}

/* The methods and constants that both sides have, and that the differing code of only one side uses: that
 * side may use them for what the other spells out. */
static const Table *members_to_borrow(const MemberCheck *self, const Attempt *attempt)
{
    const Project *project = &self->checker->project;
    MemberList used[2] = {{0}, {0}};
    Table identities[2] = {{0}, {0}};
    bool differs[2] = {false, false};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (difference, attempt->diff.differences) {
            if (difference->form[side] && difference->refactoring == NO_REFACTORING) {
                note_uses(self->arena, &used[side], difference->form[side]);
                differs[side] = true;
            }
        }
        FOR_EACH (member, used[side])
            table_add(&identities[side], self->arena, member_identity(project, *member), *member);
    }
    Table *borrowed = ARENA_NEW(self->arena, Table);
    for (Side side = BEFORE; side <= AFTER && differs[BEFORE] && differs[AFTER]; side++)
        FOR_EACH (member, used[side])
            if (!table_first(&identities[other_side(side)], member_identity(project, *member)) &&
                ((*member)->kind == MEMBER_METHOD || (member_is_static(*member) && member_is_final(*member))))
                table_add(borrowed, self->arena, pointer_key(*member), *member);
    return borrowed->used ? borrowed : NULL;
}

/* A call stands for the method's code only if no class overrides it. */
static bool borrows_soundly(const MemberCheck *self, const Attempt *attempt)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (member, attempt->rewriter[side].substituted)
            if ((*member)->kind == MEMBER_METHOD &&
                table_first(attempt->rewriter[side].undoing.borrowed, pointer_key(*member)) &&
                may_be_overridden(self->checker, side, *member))
                return false;
    return true;
}

static bool has_rewrites(const MemberCheck *self)
{
    const Unit *unit = project_unit(&self->checker->project, self->member[BEFORE]);
    for (uint32_t i = 0; unit && i < unit->pairs.count; i++)
        if (unit->pairs.items[i]->rewrites.count)
            return true;
    return false;
}

static bool mentions_disturbed_name(const MemberCheck *self)
{
    return mentions_disturbed(self->checker, self->member[BEFORE]) ||
           mentions_disturbed(self->checker, self->member[AFTER]);
}

/* Each step undoes more, and is kept if it leaves less. */
static Attempt best_attempt(const MemberCheck *self)
{
    Attempt best = attempt_with_locals(self, (Undoing){.helpers = INLINE_LIKELY});
    if (is_final(self, &best))
        return best;
    const Attempt first = best;
    if (mentions_disturbed_name(self))
        try_instead(self, &best, (Undoing){.helpers = INLINE_ALL}, true);
    Undoing undoing = {.helpers = INLINE_LIKELY, .folds = true};
    if (first.rewriter[BEFORE].could_fold || first.rewriter[AFTER].could_fold)
        try_instead(self, &best, undoing, false);
    const Table *borrowed = is_final(self, &best) ? NULL : members_to_borrow(self, &best);
    if (borrowed) {
        const Attempt other =
            attempt_with_locals(self, (Undoing){.helpers = INLINE_ALL, .borrowed = borrowed});
        if (!other.weight && borrows_soundly(self, &other))
            best = other;
    }
    undoing =
        (Undoing){.helpers = INLINE_LIKELY, .folds = best.rewriter[AFTER].undoing.folds, .lenient = true};
    if (first.rewriter[BEFORE].could_doubt || first.rewriter[AFTER].could_doubt || has_rewrites(self))
        try_instead(self, &best, undoing, false);
    if (weight_of_helpers(self, &best))
        try_instead(self, &best, (Undoing){.helpers = INLINE_NONE}, false);
    return best;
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
        difference.form[side] = NULL;
    }
    if (difference.detail)
        difference.detail = arena_format(self->arena, "%s", difference.detail);
    LIST_PUSH(self->arena, &self->differences, difference);
}

static bool runs_on_other_object(Checker *self, const Member *before, const Member *after)
{
    return member_is_moved(self, before, after) && !member_is_static(before) &&
           receiver_parameter(&self->project, after) == NO_RECEIVER &&
           !type_inherits(self, before->owner, after->owner) &&
           !type_inherits(self, after->owner, before->owner);
}

static void compare_code(Checker *self, const Member *before, const Member *after, const MethodGroup *group)
{
    Arena arena = {0};
    const MemberCheck check = {self,
                               &arena,
                               {before, after},
                               group,
                               modifiers_freed(self, before, after),
                               runs_on_other_object(self, before, after)};
    const Attempt best = best_attempt(&check);
    FOR_EACH (difference, best.diff.differences)
        keep_difference(self, *difference);
    FOR_EACH (unit, best.diff.taken_by_name)
        table_add(&self->taken_by_name, self->arena, pointer_key(*unit), *unit);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (member, best.rewriter[side].substituted)
            table_add(&self->dissolved, self->arena, pointer_key(*member), *member);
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
    if (before->kind == MEMBER_METHOD && after->kind == MEMBER_METHOD)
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
        LIST_PUSH(self->arena, &ordered.parts, *part);
    }
    LIST_SORT(&ordered.parts, compare_parts);
    member[other_side(side)] = ordered.parts.items[0]->member;
    compare_code(self, member[BEFORE], member[AFTER], &ordered);
    checker_add(self, KIND_STATEMENT, side == AFTER ? MERGE_METHOD : SPLIT_METHOD,
                place_of_member(member[BEFORE], false), place_of_member(member[AFTER], false),
                side == AFTER ? "it now does the work of several methods"
                              : "its work is now done by several methods");
}
