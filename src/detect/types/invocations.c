/* An edit to a call, with what the resolver knows of the methods that it calls. */
#include "detect/types/analyser.h"

#include "model/type_wording.h"

static const char *copy(const TypeAnalysis *self, const char *text)
{
    return text_copy(self->result, text);
}

/* A constructor has its class's name, which an enum constant does not write. */
static const char *method_name(const TypeAnalysis *self, const Unit *unit, const Node *call)
{
    return copy(self, call->name.text && *call->name.text ? call->name.text : unit->owner->type->name.text);
}

static const char *holder_name(const TypeAnalysis *self, const Resolved *resolved)
{
    return resolved->holder.provenance >= FROM_PROJECT ? copy(self, resolved->holder.qualified.text) : NULL;
}

static TextList parameter_types(const TypeAnalysis *self, Side side, const Member *method)
{
    TextList types = {0};
    FOR_EACH (parameter, member_syntax(method)->parameters) {
        const char *written = (*parameter)->type.text;
        const ResolvedType *type = resolve_type(self->detector->comparison->resolver[side],
                                                (Scope){method, (*parameter)->node}, written ? written : "");
        const char *text = copy(self, likeliest_meaning(&type->raw).qualified.text);
        for (uint32_t left = type->dimensions; left; left--)
            text = arena_format(self->result, "%s%s", text, left == 1 && type->is_varargs ? "..." : "[]");
        LIST_PUSH(self->result, &types, text);
    }
    return types;
}

static CalledMethod called_method(const TypeAnalysis *self, const Unit *unit, const Node *call)
{
    const Resolved *resolved = resolve_in(self, unit, call);
    CalledMethod method = {.is_constructor = resolved->constructs};
    const Member *member =
        resolved->members.count == 1 && !resolved->origins.count ? resolved->members.items[0] : NULL;
    method.name = resolved->constructs && resolved->holder.qualified.text
                      ? copy(self, meaning_simple_name(&resolved->holder))
                      : method_name(self, unit, call);
    if (member) {
        method.class_name = copy(self, member->owner->qualified.text);
        method.is_declared = true;
        method.is_static = member_is_static(member);
        method.parameters = parameter_types(self, unit->side, member);
    } else {
        method.class_name = holder_name(self, resolved);
        method.is_static = method.class_name && resolved->origins.count;
    }
    return method;
}

typedef LIST(const Term *) TermList;

static TermList arguments_of(Arena *arena, const Term *call)
{
    TermList arguments = {0};
    if (term_is_call(call))
        FOR_EACH_SUBTERM (child, call)
            if (child->role == ROLE_ARGUMENT)
                LIST_PUSH(arena, &arguments, child);
    return arguments;
}

/* The index of the argument that holds the term; else the count. */
static uint32_t argument_around(TermList arguments, const Term *term)
{
    uint32_t low = 0;
    for (uint32_t high = arguments.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (arguments.items[middle] + arguments.items[middle]->size <= term)
            low = middle + 1;
        else
            high = middle;
    }
    return low < arguments.count && term_within(arguments.items[low], term) ? low : arguments.count;
}

/* An argument comes from one with which it shares code, or else from a like one in its place. */
static SourceList argument_sources(const TypeAnalysis *self, const ExpressionEdit *edit)
{
    const TermList before = arguments_of(self->detector->arena, edit->term[BEFORE]);
    const TermList after = arguments_of(self->detector->arena, edit->term[AFTER]);
    bool *taken = ARENA_ARRAY(self->detector->arena, bool, before.count);
    IndexList *sharers = ARENA_ARRAY(self->detector->arena, IndexList, after.count);
    FOR_EACH (part, edit->kept) {
        const uint32_t old = argument_around(before, part->term[BEFORE]);
        const uint32_t new = argument_around(after, part->term[AFTER]);
        if (old < before.count && new < after.count)
            LIST_PUSH(self->detector->arena, &sharers[new], old);
    }
    SourceList sources = {0};
    for (uint32_t new = 0; new < after.count; new ++) {
        uint32_t first = before.count;
        FOR_EACH (old, sharers[new])
            first = taken[*old] ? first : MIN(first, *old);
        if (first < before.count)
            taken[first] = true;
        LIST_PUSH(self->result, &sources, first < before.count ? (int32_t)first : NO_SOURCE);
    }
    for (uint32_t i = 0; before.count == after.count && i < after.count; i++)
        if (!taken[i] && sources.items[i] == NO_SOURCE && before.items[i]->kind == after.items[i]->kind)
            sources.items[i] = (int32_t)i;
    return sources;
}

static Category mapping_category(const ExpressionEdit *edit)
{
    if (edit->pieces[BEFORE].first)
        return EDIT_ADD_OR_REMOVE_CALL;
    return edit->category == EDIT_DIFFERENT_TYPE ? EDIT_CREATION : edit->category;
}

InvocationMapping invocation_mapping(const TypeAnalysis *self, PlacedEdit placed)
{
    Arena *arena = self->result;
    const ExpressionEdit *edit = placed.edit;
    InvocationMapping mapping = {
        .category = category_name(mapping_category(edit)),
        .edit = edit_text(self, placed, NULL),
        .sources = argument_sources(self, edit),
    };
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Unit *unit = placed.unit[side];
        const NodeList nodes = rewritten_nodes(self, placed, side);
        FOR_EACH (node, nodes)
            if ((*node)->kind == NODE_CALL || (*node)->kind == NODE_NEW)
                LIST_PUSH(arena, &mapping.calls[side], called_method(self, unit, *node));
        if (!term_is_call(edit->term[side]))
            continue;
        const Node *call = edit->term[side]->node;
        mapping.method[side] = method_name(self, unit, call);
        mapping.receiver_type[side] = holder_name(self, resolve_in(self, unit, call));
        FOR_EACH_CHILD (child, call)
            if (child->role == ROLE_ARGUMENT)
                LIST_PUSH(arena, &mapping.arguments[side], node_summary(arena, unit->member, child, NULL));
    }
    return mapping;
}
