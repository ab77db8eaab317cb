#include "check/compare.h"

#include <string.h>

static Difference mismatch(const FormDiff *self, const Form *before, const Form *after, RefactoringType type)
{
    const Place old = place_of_node(before->member, before->node, false);
    const Place new = place_of_node(after->member, after->node, false);
    const bool declares = strstr(old.element_type, "DECLARATION") && !strstr(old.element_type, "STATEMENT") &&
                          strcmp(old.element_type, new.element_type) == 0;
    return (Difference){.kind = declares ? KIND_DECLARATION : KIND_STATEMENT,
                        .refactoring = type,
                        .rank = self->rank,
                        .place = {old, new},
                        .form = {before, after}};
}

void report_mismatch(FormDiff *self, const Form *before, const Form *after, RefactoringType type)
{
    LIST_PUSH(self->arena, &self->differences, mismatch(self, before, after, type));
}

static void report_meaning(FormDiff *self, const Form *before, const Form *after, Name name)
{
    Difference difference = mismatch(self, before, after, NO_REFACTORING);
    difference.kind = KIND_MEANING;
    difference.in_own_token = true;
    difference.cause = name.hash;
    difference.detail = arena_format(self->arena, "%s may not mean what it did", name.text);
    LIST_PUSH(self->arena, &self->differences, difference);
}

static void note_left_over(FormDiff *self, Side side, const Form *form)
{
    if (form->kind == NODE_VARIABLE && form->local && form->local->variable)
        LIST_PUSH(self->arena, &self->left_over[side], form->local);
    FOR_EACH (part, form->parts)
        note_left_over(self, side, *part);
    FOR_EACH (step, form->steps)
        note_left_over(self, side, *step);
}

void report_doubt(FormDiff *self, Side side, const Doubt *doubt)
{
    Difference difference = {
        .kind = KIND_STATEMENT, .refactoring = doubt->type, .detail = doubt->reason, .cause = doubt->cause};
    difference.place[side] = place_of_node(doubt->member, doubt->node, false);
    if (doubt->counterpart)
        difference.place[other_side(side)] =
            place_of_node(doubt->counterpart->member, doubt->counterpart->node, false);
    LIST_PUSH(self->arena, &self->differences, difference);
}

/* What was substituted into an added or removed statement is written elsewhere, and is as new as that. */
static void report_substituted(FormDiff *self, Side side, const Form *form)
{
    FOR_EACH (part, form->parts) {
        if (node_holder((*part)->node) == node_holder(form->node) || (*part)->role == ROLE_TYPE)
            report_substituted(self, side, *part);
        else if ((*part)->member->kind != MEMBER_FIELD)
            report_lone(self, side, *part, true);
    }
}

void report_lone(FormDiff *self, Side side, const Form *form, bool whole)
{
    Difference difference = {.kind = side == BEFORE ? KIND_REMOVED_STATEMENT : KIND_ADDED_STATEMENT,
                             .refactoring = NO_REFACTORING,
                             .rank = self->rank,
                             .whole = whole};
    difference.form[side] = form;
    if (form->role == ROLE_MEMBER)
        difference.kind = side == BEFORE ? KIND_REMOVED_MEMBER : KIND_ADDED_MEMBER;
    difference.place[side] = place_of_node(form->member, form->node, whole);
    LIST_PUSH(self->arena, &self->differences, difference);
    report_substituted(self, side, form);
    if (whole)
        note_left_over(self, side, form);
}

static Name local_name(const Local *local)
{
    return local->variable ? local->variable->name : (Name){0};
}

/* Two that have no partners are taken by name: their declarations are listed, and that is enough. */
static bool locals_agree(const Local *before, const Local *after)
{
    if (before->partner || after->partner)
        return before->partner == after;
    return name_equal(local_name(before), local_name(after));
}

static bool may_take_lambda(Resolver *resolver, const Member *method, uint32_t later)
{
    const ValueTypeList types = resolve_signature(resolver, method);
    const ValueType *type = later <= types.count ? &types.items[types.count - later] : NULL;
    return type && !type->primitive && !type->dimensions &&
           !is_among_words(type->name ? type->name : "", "Class Object String") &&
           (!type->element.type || type->element.type->kind == TYPE_INTERFACE);
}

/* The resolver cannot choose among overloads by a lambda, but can by the type of a variable that holds it. */
static bool chooses_by_lambda(const FormDiff *self, Side side, const Form *open, const Form *known)
{
    for (uint32_t later = 1; known->referent->member && later <= MIN(open->parts.count, known->parts.count);
         later++) {
        const Form *written = open->parts.items[open->parts.count - later];
        const Form *named = known->parts.items[known->parts.count - later];
        if (!is_function(written) || named->node->parent == known->node)
            continue;
        FOR_EACH (rival, open->referent->overloads)
            if (member_identity(self->project, *rival) !=
                    member_identity(self->project, known->referent->member) &&
                may_take_lambda(self->project->comparison->resolver[side], *rival, later))
                return true;
    }
    return false;
}

bool references_agree(FormDiff *self, const Form *before, const Form *after)
{
    if (before->local || after->local)
        return before->local && after->local && locals_agree(before->local, after->local);
    const Referent *old = before->referent;
    const Referent *new = after->referent;
    if (!old || !new)
        return !old && !new;
    if (self->other_object && old->implicit && !old->target && old->origins.count == 1)
        return false;
    if (calls_other_constructor(self->project, BEFORE, old, new) ||
        calls_other_constructor(self->project, AFTER, new, old))
        return false;
    if (chooses_by_lambda(self, BEFORE, before, after) || chooses_by_lambda(self, AFTER, after, before))
        return false;
    if (referents_agree(old, new) ||
        (before->kind == NODE_CALL &&
         (keeps_overload(self->project, BEFORE, old, new) || keeps_overload(self->project, AFTER, new, old))))
        return true;
    const Form *receiver = form_part(before, ROLE_RECEIVER);
    if (before->kind == NODE_CALL && !self->other_object && !(receiver && receiver->kind == NODE_SUPER) &&
        dispatch_alike(self->project, old, new))
        return true;
    if (!name_equal(old->name, new->name) || (!old->lone && !new->lone) || old->rename || new->rename)
        return false;
    Unit *lone = old->lone ? old->lone : new->lone;
    if (lone->relocated || self->lists_captures)
        return false;
    LIST_PUSH(self->arena, &self->taken_by_name, lone);
    return true;
}

static Name written_name(const Form *form)
{
    if (form->local)
        return local_name(form->local);
    return form->referent ? form->referent->name : (Name){0};
}

static bool kinds_agree(const Form *before, const Form *after)
{
    if (before->kind == after->kind)
        return true;
    return (before->implied && after->kind == NODE_EXPRESSION_STATEMENT) ||
           (after->implied && before->kind == NODE_EXPRESSION_STATEMENT);
}

static bool roles_agree(FormList before, FormList after)
{
    for (uint32_t i = 0; before.count == after.count && i < before.count; i++)
        if (before.items[i]->role != after.items[i]->role)
            return false;
    return before.count == after.count;
}

static bool is_diamond(const Form *form)
{
    const char *text = form->node->name.text;
    return form->kind == NODE_TYPE && strlen(text) > 2 && strcmp(text + strlen(text) - 2, "<>") == 0;
}

bool is_generalised(const FormDiff *self, const Form *form)
{
    const Form *type = form->kind == NODE_TYPE ? form : form_part(form, ROLE_TYPE);
    const Unit *unit = type ? project_unit(self->project, type->member) : NULL;
    if (!unit || unit->pairs.count)
        return false;
    FOR_EACH (name, type->parts)
        FOR_EACH (variable, member_syntax(type->member)->type_parameters)
            if ((*name)->referent && name_equal((*name)->referent->name, *variable))
                return true;
    return false;
}

/* Type arguments are gone once the code is compiled. */
static bool may_differ_in_arguments(const FormDiff *self, const Form *before, const Form *after)
{
    return has_erased_arguments(before) && before->parts.count && after->parts.count &&
           (is_generalised(self, before) || is_generalised(self, after) || is_diamond(before) ||
            is_diamond(after));
}

/* One name in the place of another has one cause, wherever it is. */
static void report_token(FormDiff *self, const Form *before, const Form *after)
{
    Difference difference = mismatch(self, before, after, NO_REFACTORING);
    difference.in_own_token = true;
    if (before->referent && after->referent && before->referent->name.text && after->referent->name.text)
        difference.cause = rename_key(before->referent->name.hash, after->referent->name.hash);
    LIST_PUSH(self->arena, &self->differences, difference);
}

static void compare_own(FormDiff *self, const Form *before, const Form *after)
{
    const Name name = written_name(before);
    if (before->kind == NODE_THIS && self->other_object)
        report_meaning(self, before, after, name_of("this"));
    else if (before->label == after->label && references_agree(self, before, after))
        return;
    else if (name.text && name_equal(name, written_name(after)))
        report_meaning(self, before, after, name);
    else
        report_token(self, before, after);
}

static void compare_parts(FormDiff *self, Form *before, Form *after)
{
    if (compare_rearranged_call(self, before, after))
        return;
    if (roles_agree(before->parts, after->parts)) {
        for (uint32_t i = 0; i < before->parts.count; i++)
            compare_forms(self, before->parts.items[i], after->parts.items[i]);
        return;
    }
    report_mismatch(self, before, after, NO_REFACTORING);
}

void compare_forms(FormDiff *self, Form *before, Form *after)
{
    const uint32_t known = self->differences.count;
    if (before->doubt)
        before->doubt->counterpart = after;
    if (after->doubt)
        after->doubt->counterpart = before;
    if (!kinds_agree(before, after)) {
        report_mismatch(self, before, after, NO_REFACTORING);
        return;
    }
    if (before->kind == NODE_VARIABLE || before->kind == NODE_DECLARATION) {
        compare_declarations(self, before, after);
    } else if (may_differ_in_arguments(self, before, after)) {
        compare_forms(self, before->parts.items[0], after->parts.items[0]);
    } else if (is_diamond(after) && !is_diamond(before) && before->parts.count && after->parts.count) {
        report_mismatch(self, before, after, REPLACE_GENERIC_WITH_DIAMOND);
        compare_forms(self, before->parts.items[0], after->parts.items[0]);
    } else {
        compare_own(self, before, after);
        compare_parts(self, before, after);
    }
    compare_sequences(self, before->steps, after->steps);
    self->rank.settled += before->kind == NODE_BLOCK && before->role == ROLE_THEN;
    self->rank.settled += before->role == ROLE_STATEMENT && !before->steps.count &&
                          self->differences.count == known &&
                          (before->kind != NODE_VARIABLE || effects_of(before) & ~EFFECT_FRESH);
}
