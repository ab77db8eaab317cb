#include "check/form.h"
#include "model/call.h"

#include <string.h>

Form *form_new(Arena *arena, NodeKind kind, NodeRole role, const Form *origin)
{
    Form *form = ARENA_NEW(arena, Form);
    *form = (Form){
        .kind = kind, .role = role, .member = origin->member, .node = origin->node, .slot = origin->node};
    return form;
}

static FormList copy_list(Rewriter *rewriter, FormList list)
{
    FormList copy = {0};
    FOR_EACH (form, list)
        LIST_PUSH(rewriter->arena, &copy, form_copy(rewriter, *form));
    return copy;
}

Form *form_copy(Rewriter *rewriter, const Form *self)
{
    budget_spend(rewriter->budget, COPY_COST);
    Form *copy = arena_copy(rewriter->arena, self, sizeof *self);
    copy->parts = copy_list(rewriter, self->parts);
    copy->steps = copy_list(rewriter, self->steps);
    return copy;
}

void form_replace(Form *self, const Form *with)
{
    const Form old = *self;
    *self = *with;
    self->role = old.role;
    self->slot = old.slot;
}

Form *form_part(const Form *self, NodeRole role)
{
    FOR_EACH (part, self->parts)
        if ((*part)->role == role)
            return *part;
    return NULL;
}

Form *form_last_step(const Form *self)
{
    return self->steps.count ? self->steps.items[self->steps.count - 1] : NULL;
}

/* Type arguments may choose among the constructors, or give the type of a variadic one's array. */
static bool has_choice_of_constructors(const Form *type)
{
    const Referent *name = type->parts.count ? type->parts.items[0]->referent : NULL;
    const uint32_t arguments = node_child_count(type->node->parent, ROLE_ARGUMENT);
    uint32_t choices = 0;
    if (!name || !name->type || !member_syntax(&name->type->header)->type_parameters.count)
        return false;
    FOR_EACH (member, name->type->members) {
        if (member->kind != MEMBER_CONSTRUCTOR)
            continue;
        if (declaration_is_variadic(member_syntax(member)))
            return true;
        choices += member_syntax(member)->parameters.count == arguments;
    }
    return choices > 1;
}

bool has_erased_arguments(const Form *self)
{
    const Node *creation = self->node->parent;
    if (self->kind != NODE_TYPE || self->implied || creation->kind != NODE_NEW)
        return self->kind == NODE_TYPE && self->implied;
    /* An empty class is made for its arguments alone, as a `TypeToken<List<A>>` is. */
    const Node *body = node_child(creation, ROLE_BODY);
    const bool gives_type =
        creation->role == ROLE_RECEIVER || (creation->parent && creation->parent->kind == NODE_VARIABLE &&
                                            creation->parent->variable->is_inferred);
    return !gives_type && !has_choice_of_constructors(self) && (!body || body->size > 1);
}

const Node *enclosing_try(const Form *self)
{
    const Node *node = self->node->parent;
    while (node && node->kind != NODE_TRY)
        node = node->parent;
    return node;
}

FormList steps_from(const Form *self, uint32_t index)
{
    return (FormList){self->steps.items + index, self->steps.count - index, 0};
}

Form *form_assignment(const Form *statement)
{
    Form *value = statement->kind == NODE_EXPRESSION_STATEMENT ? statement->parts.items[0] : NULL;
    return value && value->kind == NODE_ASSIGN && form_has_operator(value, "=") ? value : NULL;
}

bool form_has_operator(const Form *self, const char *text)
{
    return self->label == name_of(text).hash;
}

bool form_mentions(const Form *self, const Local *local)
{
    bool found = self->local == local;
    FOR_EACH (part, self->parts)
        found = found || form_mentions(*part, local);
    FOR_EACH (step, self->steps)
        found = found || form_mentions(*step, local);
    return found;
}

void forms_insert(Arena *arena, FormList *self, uint32_t index, Form *form)
{
    LIST_PUSH(arena, self, form);
    Form **at = self->items + index;
    memmove(at + 1, at, (self->count - 1 - index) * sizeof(Form *));
    *at = form;
}

void forms_remove(FormList *self, uint32_t index)
{
    Form **at = self->items + index;
    memmove(at, at + 1, (--self->count - index) * sizeof(Form *));
}

const Finding *finding_about(Detection *detection, const Member *member, const Node *node,
                             RefactoringType type)
{
    const PointerList anchors = anchors_at(detection, member, node);
    FOR_EACH (anchor, anchors)
        if (((const Anchor *)*anchor)->finding->type == type)
            return ((const Anchor *)*anchor)->finding;
    return NULL;
}

bool is_replaced(Detection *detection, const Member *member, const Variable *variable)
{
    static const RefactoringType types[] = {LOCALIZE_PARAMETER,
                                            MERGE_VARIABLE,
                                            PARAMETERIZE_ATTRIBUTE,
                                            REPLACE_ATTRIBUTE_WITH_VARIABLE,
                                            REPLACE_VARIABLE_WITH_ATTRIBUTE,
                                            SPLIT_VARIABLE};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (finding_about(detection, member, variable->node, types[i]))
            return true;
    return false;
}

Doubt *rewriter_doubt(Rewriter *self, const Form *at, RefactoringType type, const char *reason)
{
    Doubt *doubt = ARENA_NEW(self->arena, Doubt);
    *doubt = (Doubt){.type = type, .reason = reason, .member = at->member, .node = at->node};
    LIST_PUSH(self->arena, &self->doubts, doubt);
    return doubt;
}

void form_summarise(Arena *arena, Form *self)
{
    simplify_operation(arena, self);
    const NodeKind kind = self->kind == NODE_RETURN ? NODE_EXPRESSION_STATEMENT : self->kind;
    uint64_t own = hash_combine(hash_combine(kind, self->label), self->modifiers);
    if (self->referent)
        own = hash_combine(own, self->referent->rename ? self->referent->rename
                                : self->referent->type ? name_of("type").hash
                                                       : self->referent->name.hash);
    const uint64_t name = self->local && self->local->variable ? self->local->variable->name.hash : 0;
    self->head = own;
    self->size = 1;
    self->spelling = hash_combine(own, name);
    self->labels = self->label || self->referent || name ? UINT64_C(1) << (self->spelling >> 58) : 0;
    FOR_EACH (part, self->parts) {
        form_summarise(arena, *part);
        self->head = hash_combine(self->head, (*part)->shape);
        self->spelling = hash_combine(self->spelling, (*part)->spelling);
        self->labels |= (*part)->labels;
        self->size += (*part)->size;
    }
    self->shape = self->head;
    FOR_EACH (step, self->steps) {
        form_summarise(arena, *step);
        self->shape = hash_combine(self->shape, (*step)->shape);
        self->spelling = hash_combine(self->spelling, (*step)->spelling);
        self->labels |= (*step)->labels;
        self->size += (*step)->size;
    }
}
