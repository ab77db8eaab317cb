/* Which refactoring of the same commit a rewritten call only follows: one that changed the declaration that
 * it calls, in the way in which the call changed. */
#include "detect/types/analyser.h"

/* What an edit did to a call. */
typedef enum CallChange {
    OTHER_NAME = 1 << 0,
    OTHER_CLASS = 1 << 1, /* its receiver, or the class that it creates */
    MORE_ARGUMENTS = 1 << 2,
    FEWER_ARGUMENTS = 1 << 3,
    OTHER_ARGUMENTS = 1 << 4, /* as many as before */
    RESULT_CONVERTED = 1 << 5,
    FIELD_TO_CALL = 1 << 6,
} CallChange;

/* The one that says most comes first. */
static const struct {
    RefactoringType type;
    unsigned explains;
} causes[] = {
    {MOVE_AND_RENAME_METHOD, OTHER_NAME | OTHER_CLASS},
    {RENAME_METHOD, OTHER_NAME},
    {MOVE_METHOD, OTHER_CLASS},
    {PULL_UP_METHOD, OTHER_CLASS},
    {PUSH_DOWN_METHOD, OTHER_CLASS},
    {MOVE_AND_RENAME_CLASS, OTHER_CLASS},
    {RENAME_CLASS, OTHER_CLASS},
    {MOVE_CLASS, OTHER_CLASS},
    {MERGE_PARAMETER, FEWER_ARGUMENTS},
    {SPLIT_PARAMETER, MORE_ARGUMENTS},
    {ADD_PARAMETER, MORE_ARGUMENTS | OTHER_ARGUMENTS},
    {PARAMETERIZE_VARIABLE, MORE_ARGUMENTS},
    {PARAMETERIZE_ATTRIBUTE, MORE_ARGUMENTS},
    {REMOVE_PARAMETER, FEWER_ARGUMENTS},
    {LOCALIZE_PARAMETER, FEWER_ARGUMENTS},
    {REORDER_PARAMETER, OTHER_ARGUMENTS},
    {CHANGE_PARAMETER_TYPE, OTHER_ARGUMENTS},
    {CHANGE_RETURN_TYPE, RESULT_CONVERTED},
    {ENCAPSULATE_ATTRIBUTE, FIELD_TO_CALL},
};

static bool relocates_code(RefactoringType type)
{
    return type == EXTRACT_METHOD || type == EXTRACT_AND_MOVE_METHOD || type == INLINE_METHOD ||
           type == MOVE_AND_INLINE_METHOD;
}

static uint64_t call_key(const Member *member, const Node *call)
{
    return rename_key(pointer_key(member), pointer_key(call));
}

/* Lists the old declarations of each such finding, by its type and their name; and by call_key the calls of
 * helpers that were extracted or inlined, and the lambdas that were anonymous classes. */
void index_causes(TypeAnalysis *self)
{
    Arena *arena = self->detector->arena;
    FOR_EACH (finding, self->detector->findings) {
        const RefactoringType type = (*finding)->type;
        bool changes_declaration = false;
        for (size_t i = 0; i < COUNT_OF(causes); i++)
            changes_declaration |= type == causes[i].type;
        FOR_EACH (each, (*finding)->anchors) {
            const Anchor *anchor = *each;
            if (changes_declaration && anchor->side == BEFORE && anchor->declares)
                table_add(&self->causes, arena, hash_combine(type, anchor->member->name.hash), anchor);
            if ((relocates_code(type) && anchor->node->kind == NODE_CALL) ||
                (type == REPLACE_ANONYMOUS_WITH_LAMBDA && anchor->node->kind == NODE_LAMBDA))
                table_add(&self->causes, arena, call_key(anchor->member, anchor->node), anchor);
        }
    }
}

/* A helper's call took the place of its code, or the reverse; or a lambda that of a class. */
static const Finding *relocation_of(const TypeAnalysis *self, PlacedEdit placed)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Term *term = placed.edit->term[side];
        const Term *call = term->kind == NODE_LAMBDA ? term : leading_call(term);
        const Anchor *anchor =
            call ? table_first(&self->causes, call_key(placed.unit[side]->member, call->node)) : NULL;
        if (anchor)
            return anchor->finding;
    }
    return NULL;
}

static bool may_mean(const TypeAnalysis *self, const Unit *unit, const Node *use, const Member *member)
{
    const Resolved *resolved = resolve_in(self, unit, use);
    if (member->kind == MEMBER_TYPE_HEADER)
        return resolved->holder.type == member->owner;
    FOR_EACH (each, resolved->members)
        if (*each == member)
            return true;
    return resolved->open && use_may_mean((Scope){unit->member, use}, member);
}

static bool has_anchor_meant_by(const TypeAnalysis *self, const Finding *finding, const Unit *unit,
                                const Node *use)
{
    FOR_EACH (anchor, finding->anchors)
        if ((*anchor)->side == unit->side && may_mean(self, unit, use, (*anchor)->member))
            return true;
    return false;
}

static unsigned call_change(const ExpressionEdit *edit, const Term *a, const Term *b)
{
    if (!term_is_call(a))
        return FIELD_TO_CALL;
    if (is_kept_as(edit->kept, a, b))
        return RESULT_CONVERTED;
    const NodeRole holder = a->kind == NODE_NEW ? ROLE_TYPE : ROLE_RECEIVER;
    const uint32_t count[2] = {node_child_count(a->node, ROLE_ARGUMENT),
                               node_child_count(b->node, ROLE_ARGUMENT)};
    unsigned change = a->label != b->label ? OTHER_NAME : 0;
    if (!is_kept_as(edit->kept, term_child(a, holder), term_child(b, holder)))
        change |= OTHER_CLASS;
    if (count[BEFORE] != count[AFTER])
        return change | (count[BEFORE] < count[AFTER] ? MORE_ARGUMENTS : FEWER_ARGUMENTS);
    return change ? change : OTHER_ARGUMENTS;
}

/* The use of a member on each side: the edit's own calls, or the call that it only converts the result of. */
static bool find_uses(const Term *use[2], const ExpressionEdit *edit)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const KeptPart *whole = kept_part_at(edit->kept, side, edit->term[side]);
        if (whole) {
            use[BEFORE] = whole->term[BEFORE];
            use[AFTER] = whole->term[AFTER];
            return use[BEFORE]->kind == NODE_CALL && use[AFTER]->kind == NODE_CALL;
        }
        use[side] = leading_call(edit->term[side]);
    }
    const Term *old = edit->term[BEFORE];
    if (!use[BEFORE])
        use[BEFORE] = old->kind == NODE_ASSIGN ? term_child(old, ROLE_LEFT) : old;
    return use[AFTER] && !term_variable(use[BEFORE]) &&
           (term_is_call(use[BEFORE]) || use[BEFORE]->kind == NODE_NAME ||
            use[BEFORE]->kind == NODE_FIELD_ACCESS);
}

static const Finding *changed_declaration(const TypeAnalysis *self, PlacedEdit placed)
{
    const Term *use[2];
    if (!find_uses(use, placed.edit))
        return NULL;
    const unsigned change = call_change(placed.edit, use[BEFORE], use[AFTER]);
    const Resolved *old = resolve_in(self, placed.unit[BEFORE], use[BEFORE]->node);
    const Name class_name = old->holder.type ? old->holder.type->header.name : (Name){0};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (!(causes[i].explains & change))
            continue;
        const RefactoringType type = causes[i].type;
        const bool about_class = type == MOVE_AND_RENAME_CLASS || type == RENAME_CLASS || type == MOVE_CLASS;
        const Name name = about_class          ? class_name
                          : old->members.count ? old->members.items[0]->name
                                               : use[BEFORE]->node->name;
        const PointerList anchors = table_all(&self->causes, hash_combine(type, name.hash));
        FOR_EACH (each, anchors) {
            const Anchor *anchor = *each;
            if (budget_spend(self->aligner.budget, anchor->finding->anchors.count) &&
                may_mean(self, placed.unit[BEFORE], use[BEFORE]->node, anchor->member) &&
                has_anchor_meant_by(self, anchor->finding, placed.unit[AFTER], use[AFTER]->node))
                return anchor->finding;
        }
    }
    return NULL;
}

const Finding *edit_cause(const TypeAnalysis *self, PlacedEdit placed)
{
    const Finding *cause = self->causes.used ? changed_declaration(self, placed) : NULL;
    return cause ? cause : relocation_of(self, placed);
}
