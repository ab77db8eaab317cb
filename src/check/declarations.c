/* Compares declarations part by part, so that each difference is known by the refactoring type that the
 * user may allow. */
#include "check/compare.h"
#include "check/early_reads.h"

#include <glib.h>

typedef struct DeclarationTypes {
    RefactoringType type, access;
    RefactoringType modifier[2], annotation[2]; /* by the side that alone has it */
    RefactoringType changed_annotation;
} DeclarationTypes;

static const DeclarationTypes *types_for(const Form *form)
{
    static const DeclarationTypes of_class = {NO_REFACTORING,
                                              CHANGE_CLASS_ACCESS_MODIFIER,
                                              {REMOVE_CLASS_MODIFIER, ADD_CLASS_MODIFIER},
                                              {REMOVE_CLASS_ANNOTATION, ADD_CLASS_ANNOTATION},
                                              MODIFY_CLASS_ANNOTATION};
    static const DeclarationTypes of_method = {CHANGE_RETURN_TYPE,
                                               CHANGE_METHOD_ACCESS_MODIFIER,
                                               {REMOVE_METHOD_MODIFIER, ADD_METHOD_MODIFIER},
                                               {REMOVE_METHOD_ANNOTATION, ADD_METHOD_ANNOTATION},
                                               MODIFY_METHOD_ANNOTATION};
    static const DeclarationTypes of_field = {CHANGE_ATTRIBUTE_TYPE,
                                              CHANGE_ATTRIBUTE_ACCESS_MODIFIER,
                                              {REMOVE_ATTRIBUTE_MODIFIER, ADD_ATTRIBUTE_MODIFIER},
                                              {REMOVE_ATTRIBUTE_ANNOTATION, ADD_ATTRIBUTE_ANNOTATION},
                                              MODIFY_ATTRIBUTE_ANNOTATION};
    static const DeclarationTypes of_parameter = {CHANGE_PARAMETER_TYPE,
                                                  NO_REFACTORING,
                                                  {REMOVE_PARAMETER_MODIFIER, ADD_PARAMETER_MODIFIER},
                                                  {REMOVE_PARAMETER_ANNOTATION, ADD_PARAMETER_ANNOTATION},
                                                  MODIFY_PARAMETER_ANNOTATION};
    static const DeclarationTypes of_local = {CHANGE_VARIABLE_TYPE,
                                              NO_REFACTORING,
                                              {REMOVE_VARIABLE_MODIFIER, ADD_VARIABLE_MODIFIER},
                                              {REMOVE_VARIABLE_ANNOTATION, ADD_VARIABLE_ANNOTATION},
                                              MODIFY_VARIABLE_ANNOTATION};
    if (form->kind == NODE_DECLARATION) {
        const MemberKind kind = form->node->declaration->kind;
        return kind == MEMBER_TYPE_HEADER ? &of_class : kind == MEMBER_ENUM_CONSTANT ? &of_field : &of_method;
    }
    if (!form->local)
        return &of_field;
    return form->role == ROLE_PARAMETER && !form->local->temporary &&
                   form->local->variable->kind == VARIABLE_PARAMETER
               ? &of_parameter
               : &of_local;
}

static FormList parts_in(Arena *arena, const Form *form, NodeRole role)
{
    FormList parts = {0};
    FOR_EACH (part, form->parts)
        if ((*part)->role == role)
            LIST_PUSH(arena, &parts, *part);
    return parts;
}

/* Whatever differs within them is of that type. */
static void compare_as(FormDiff *self, Form *before, Form *after, RefactoringType type)
{
    const uint32_t first = self->differences.count;
    compare_forms(self, before, after);
    for (uint32_t i = first; i < self->differences.count; i++)
        self->differences.items[i].refactoring = type;
}

static void compare_in_order(FormDiff *self, Form *const form[2], NodeRole role, RefactoringType type)
{
    const FormList old = parts_in(self->arena, form[BEFORE], role);
    const FormList new = parts_in(self->arena, form[AFTER], role);
    if (old.count != new.count)
        report_mismatch(self, form[BEFORE], form[AFTER], type);
    for (uint32_t i = 0; old.count == new.count &&i < old.count; i++) {
        if (type == NO_REFACTORING)
            compare_forms(self, old.items[i], new.items[i]);
        else
            compare_as(self, old.items[i], new.items[i], type);
    }
}

static bool name_same_type(const Form *before, const Form *after)
{
    const Form *old = form_part(before, ROLE_TYPE_ARGUMENT);
    const Form *new = form_part(after, ROLE_TYPE_ARGUMENT);
    return old && new &&
           (name_equal(old->referent->name, new->referent->name) ||
            referents_agree(old->referent, new->referent));
}

/* Frameworks may act on the annotations about null, so those may only follow the code that they are about. */
static bool may_come_and_go(const FormDiff *self, const Form *annotation)
{
    return annotation_is_idle(annotation->member, annotation->node) &&
           (self->follows_code ||
            !g_regex_match_simple("null", annotation->node->name.text, G_REGEX_CASELESS, 0));
}

static FormList telling_annotations(const FormDiff *self, const Form *form)
{
    FormList parts = {0};
    FOR_EACH (part, form->parts)
        if ((*part)->role == ROLE_ANNOTATION && !may_come_and_go(self, *part))
            LIST_PUSH(self->arena, &parts, *part);
    return parts;
}

/* Their order says nothing. */
static void compare_annotations(FormDiff *self, Form *const form[2], const DeclarationTypes *types)
{
    const FormList old = telling_annotations(self, form[BEFORE]);
    const FormList new = telling_annotations(self, form[AFTER]);
    uint32_t pairs = 0;
    FOR_EACH (before, old) {
        FOR_EACH (after, new) {
            if (*after && name_same_type(*before, *after)) {
                compare_as(self, *before, *after, types->changed_annotation);
                *after = NULL;
                pairs++;
                break;
            }
        }
    }
    if (pairs < old.count)
        report_mismatch(self, form[BEFORE], form[AFTER], types->annotation[BEFORE]);
    if (pairs < new.count)
        report_mismatch(self, form[BEFORE], form[AFTER], types->annotation[AFTER]);
}

enum {
    NO_PARAMETER = UINT32_MAX
};

typedef struct Rearrangement {
    uint32_t *new_index; /* by old index */
    bool added, removed, reordered;
} Rearrangement;

/* By name; what is left, by order, if both sides have as many left. */
static Rearrangement pair_parameters(Arena *arena, VariableList old, VariableList new)
{
    Rearrangement pairs = {.new_index = ARENA_ARRAY(arena, uint32_t, old.count)};
    bool *taken = ARENA_ARRAY(arena, bool, new.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < old.count; i++) {
        pairs.new_index[i] = NO_PARAMETER;
        for (uint32_t j = 0; j < new.count &&pairs.new_index[i] == NO_PARAMETER; j++) {
            if (!taken[j] && name_equal(old.items[i]->name, new.items[j]->name)) {
                pairs.new_index[i] = j;
                taken[j] = true;
                count++;
            }
        }
    }
    /* A name that only moved on to a neighbour, while another came or went, was renamed. */
    for (uint32_t i = 0; old.count == new.count &&count < old.count &&i < old.count; i++)
        pairs.new_index[i] = i;
    if (old.count == new.count)
        count = old.count;
    for (uint32_t i = 0, last = 0; i < old.count; i++) {
        if (pairs.new_index[i] == NO_PARAMETER)
            continue;
        pairs.reordered |= pairs.new_index[i] < last;
        last = pairs.new_index[i];
    }
    pairs.removed = count < old.count;
    pairs.added = count < new.count;
    return pairs;
}

static void compare_rearranged(FormDiff *self, Form *const form[2], NodeRole role, Rearrangement pairs)
{
    const FormList old = parts_in(self->arena, form[BEFORE], role);
    const FormList new = parts_in(self->arena, form[AFTER], role);
    const uint32_t first = self->differences.count;
    if (pairs.added)
        report_mismatch(self, form[BEFORE], form[AFTER], ADD_PARAMETER);
    if (pairs.removed)
        report_mismatch(self, form[BEFORE], form[AFTER], REMOVE_PARAMETER);
    if (pairs.reordered)
        report_mismatch(self, form[BEFORE], form[AFTER], REORDER_PARAMETER);
    const Member *callee = role == ROLE_ARGUMENT ? form[AFTER]->referent->member : form[AFTER]->member;
    for (uint32_t i = first; i < self->differences.count; i++)
        self->differences.items[i].cause = pointer_key(callee);
    for (uint32_t i = 0; i < old.count; i++)
        if (pairs.new_index[i] < new.count)
            compare_forms(self, old.items[i], new.items[pairs.new_index[i]]);
}

/* Zeroed unless both use one method or constructor. */
static Rearrangement rearrangement_of(FormDiff *self, const Form *before, const Form *after)
{
    const Member *old = before->referent ? before->referent->member : NULL;
    const Member *new = after->referent ? after->referent->member : NULL;
    if (before->kind == NODE_NAME || !old || !new || old->hash == new->hash ||
        receiver_parameter(self->project, old) != receiver_parameter(self->project, new) ||
        member_identity(self->project, old) != member_identity(self->project, new))
        return (Rearrangement){0};
    return pair_parameters(self->arena, member_syntax(old)->parameters, member_syntax(new)->parameters);
}

bool uses_reordered(FormDiff *self, const Form *before, const Form *after)
{
    return rearrangement_of(self, before, after).reordered;
}

bool compare_rearranged_call(FormDiff *self, Form *before, Form *after)
{
    const Rearrangement pairs = rearrangement_of(self, before, after);
    /* A method reference passes its arguments on in the order that it did. */
    if (before->kind == NODE_METHOD_REFERENCE && pairs.reordered)
        report_mismatch(self, before, after, NO_REFACTORING);
    if (before->kind == NODE_METHOD_REFERENCE || !(pairs.added || pairs.removed || pairs.reordered) ||
        parts_in(self->arena, before, ROLE_ARGUMENT).count !=
            member_syntax(before->referent->member)->parameters.count ||
        parts_in(self->arena, after, ROLE_ARGUMENT).count !=
            member_syntax(after->referent->member)->parameters.count)
        return false;
    Form *const form[2] = {before, after};
    compare_in_order(self, form, ROLE_RECEIVER, NO_REFACTORING);
    compare_in_order(self, form, ROLE_TYPE, NO_REFACTORING);
    compare_in_order(self, form, ROLE_TYPE_ARGUMENT, NO_REFACTORING);
    compare_rearranged(self, form, ROLE_ARGUMENT, pairs);
    return true;
}

/* The fields of anonymous and local classes are no Members. */
static bool is_member_field(const Form *form)
{
    const Variable *field = member_syntax(form->member)->field;
    return field && field->node == form->node;
}

static bool is_plain_field(const Form *field)
{
    return !form_part(field, ROLE_ANNOTATION) && !has_code_made_of_fields(field->member->owner) &&
           !is_read_by_serialization(field->member->name);
}

static bool is_seen_by_superclass(NameSite field)
{
    return !member_is_static(field.member) && !superclasses_keep_object(field);
}

static bool has_running_initializer(const Type *type)
{
    FOR_EACH (member, type->members)
        if (member->kind != MEMBER_METHOD &&
            (member_is_static(member) || member->kind == MEMBER_ENUM_CONSTANT))
            FOR_EACH_NODE (node, member_syntax(member)->node)
                if (member->kind == MEMBER_INITIALIZER || node->kind == NODE_CALL || node->kind == NODE_NEW)
                    return true;
    return false;
}

/* Whether reading a static field may be what first runs the code that initialises its class. */
static bool may_initialise_class(NameSite field)
{
    const Type *type = field.member->owner;
    if (!member_is_static(field.member) || (member_is_private(field.member) && !type->outer))
        return false;
    const MeaningList supertypes = site_supertypes(field, type)->all;
    FOR_EACH (each, supertypes)
        if (each->type && has_running_initializer(each->type))
            return true;
    return has_running_initializer(type) || member_syntax(&type->header)->superclass;
}

/* Whether it can be told when the field gets its value, or that it is a compile-time constant. */
static bool shows_constancy(NameSite field)
{
    const PointerList users = project_look_up(field.project, field.side, INDEX_MENTIONS, field.member->name);
    FOR_EACH (each, users) {
        const Member *user = *each;
        if (user != field.member && user->kind == MEMBER_FIELD && member_is_final(user))
            return true;
    }
    return may_initialise_class(field) || is_used_early(field) || is_seen_by_superclass(field);
}

/* Reflection may set a field or override a method that is not final, and other threads rely on a field that
 * is. A field that becomes a compile-time constant has its value earlier, and reading it no longer
 * initialises its class. */
static bool final_is_idle(Project *project, const Form *after)
{
    const NameSite site = {project, AFTER, after->member};
    if (after->local)
        return true;
    if (after->kind == NODE_VARIABLE)
        return (after->modifiers & (MOD_FINAL | MOD_TRANSIENT)) == MOD_FINAL && is_plain_field(after) &&
               !(is_member_field(after) && is_constant_variable(site) && shows_constancy(site));
    if (after->node->declaration->kind == MEMBER_TYPE_HEADER)
        return !form_part(after, ROLE_ANNOTATION) && !has_wrapped_method(after->member->owner);
    return after->modifiers & (MOD_PRIVATE | MOD_STATIC);
}

/* All objects have the same value in it, so it may as well be static. */
static bool is_constant_field(Project *project, Side side, const Form *form)
{
    const NameSite site = {project, side, form->member};
    const Form *value = form_part(form, ROLE_INITIALIZER);
    return form->kind == NODE_VARIABLE && !form->local && form->modifiers & MOD_FINAL && value &&
           is_plain_field(form) && form_is_constant(value) &&
           !(is_member_field(form) &&
             (depends_on_its_place(site) || (!is_constant_variable(site) && is_seen_by_superclass(site))));
}

static void compare_modifiers(FormDiff *self, Form *const form[2], const DeclarationTypes *types)
{
    unsigned changed = form[BEFORE]->modifiers ^ form[AFTER]->modifiers;
    if (form[AFTER]->role == ROLE_ROOT || form[AFTER]->role == ROLE_VARIABLE)
        changed &= ~self->free_modifiers;
    if (changed & MOD_FINAL && final_is_idle(self->project, form[AFTER]))
        changed &= ~(unsigned)MOD_FINAL;
    if (changed & MOD_STATIC && is_constant_field(self->project, BEFORE, form[BEFORE]) &&
        is_constant_field(self->project, AFTER, form[AFTER]))
        changed &= ~(unsigned)MOD_STATIC;
    if (changed & MOD_ACCESS)
        report_mismatch(self, form[BEFORE], form[AFTER], types->access);
    for (Side side = BEFORE; side <= AFTER; side++)
        if (changed & form[side]->modifiers & ~MOD_ACCESS)
            report_mismatch(self, form[BEFORE], form[AFTER], types->modifier[side]);
}

static VariableList parameters_of(Arena *arena, const Form *declaration)
{
    VariableList parameters = {0};
    FOR_EACH (part, declaration->parts)
        if ((*part)->role == ROLE_PARAMETER)
            LIST_PUSH(arena, &parameters, (*part)->local->variable);
    return parameters;
}

/* A value passes through both types unchanged. The project's overloads are told apart where they are called.
 */
static bool holds_same_object(const Local *old, const Local *new)
{
    return old->type && new->type && !old->type->primitive && !new->type->primitive &&
           !old->type->dimensions && !new->type->dimensions;
}

/* A helper's parameter or result is written with no declaration of its own, so only its type counts. */
static void compare_with_temporary(FormDiff *self, Form *const form[2])
{
    const Local *old = form[BEFORE]->local;
    const Local *new = form[AFTER]->local;
    const bool is_inferred =
        (old->variable && old->variable->is_inferred) || (new->variable &&new->variable->is_inferred);
    const ValueType *known = old->type ? old->type : new->type;
    const Form *value = form_part(form[AFTER], ROLE_INITIALIZER);
    const bool is_open = !(old->type && new->type) && (!known || !known->primitive ||
                                                       (is_inferred && !(value && may_unbox(known, value))));
    if (!same_type(old->type, new->type) && !is_open && !holds_same_object(old, new))
        report_mismatch(self, form[BEFORE], form[AFTER], CHANGE_VARIABLE_TYPE);
    compare_in_order(self, form, ROLE_INITIALIZER, NO_REFACTORING);
}

/* Spring fills such a parameter by its own name, unless the annotation gives one. */
static bool is_bound_by_name(const Variable *parameter)
{
    FOR_EACH (annotation, parameter->annotations) {
        bool has_name = false;
        FOR_EACH_CHILD (argument, *annotation)
            has_name |= argument->kind != NODE_ASSIGN || is_among_words(argument[1].name.text, "name value");
        if (!has_name && is_among_words((*annotation)->name.text,
                                        "CookieValue MatrixVariable PathVariable RequestAttribute "
                                        "RequestHeader RequestParam RequestPart SessionAttribute"))
            return true;
    }
    return false;
}

/* A `throws` clause does nothing once the code is compiled. */
void compare_declarations(FormDiff *self, Form *before, Form *after)
{
    static const NodeRole plain_roles[] = {ROLE_TYPE_ARGUMENT, ROLE_SUPERTYPE, ROLE_INITIALIZER, ROLE_VALUE,
                                           ROLE_BODY};
    Form *const form[2] = {before, after};
    const DeclarationTypes *types = types_for(after);
    const uint32_t known = self->differences.count;
    if (before->local && after->local) {
        before->local->partner = after->local;
        after->local->partner = before->local;
        if (before->local->temporary || after->local->temporary || is_generalised(self, before) ||
            is_generalised(self, after)) {
            compare_with_temporary(self, form);
            return;
        }
        if (!name_equal(before->local->variable->name, after->local->variable->name) &&
            is_bound_by_name(after->local->variable))
            report_mismatch(self, before, after, RENAME_PARAMETER);
    }
    if (before->label != after->label || !before->local != !after->local)
        report_mismatch(self, before, after, before->kind == NODE_VARIABLE ? types->type : NO_REFACTORING);
    compare_modifiers(self, form, types);
    compare_annotations(self, form, types);
    compare_in_order(self, form, ROLE_TYPE, types->type);
    if (before->kind == NODE_DECLARATION)
        compare_rearranged(self, form, ROLE_PARAMETER,
                           pair_parameters(self->arena, parameters_of(self->arena, before),
                                           parameters_of(self->arena, after)));
    for (size_t i = 0; i < COUNT_OF(plain_roles); i++)
        compare_in_order(self, form, plain_roles[i], NO_REFACTORING);
    if (self->differences.count > known && before->local && after->local && before->local->variable &&
        after->local->variable && !name_equal(before->local->variable->name, after->local->variable->name))
        for (Side side = BEFORE; side <= AFTER; side++)
            LIST_PUSH(self->arena, &self->left_over[side], form[side]->local);
}
