#include "detect/types/relevance.h"

#include <string.h>

/* In extracted or inlined code a helper's own variable of the same name stands in for a local. */
bool is_retyped(const TypeAnalysis *self, const Retyping *retyping, const Unit *unit, const Node *node)
{
    const Binding binding = retyping->binding[unit->side];
    const bool own_field = node->kind == NODE_FIELD_ACCESS && node[1].kind == NODE_THIS;
    if (!binding.variable || !name_equal(node->name, binding.variable->name) ||
        (node->kind != NODE_NAME && node->kind != NODE_VARIABLE && !own_field))
        return false;
    const Variable *variable = own_field ? NULL : node->variable;
    if (is_class_field(binding))
        return variable ? variable == binding.variable && unit == binding.unit
                        : class_field(self->detector->comparison, unit->owner, node->name) == binding.unit;
    return variable == binding.variable || (variable && unit->member != binding.unit->member);
}

static bool is_use(const AdaptationSearch *self, Side side, const Node *node)
{
    return is_retyped(self->analysis, self->retyping, unit_on(self, side), node);
}

const Term *use_in_term(const AdaptationSearch *self, Side side, const Term *term)
{
    FOR_EACH_TERM (each, term)
        if (each->kind == NODE_NAME && is_use(self, side, each->node))
            return each;
    return NULL;
}

static bool is_returned(const AdaptationSearch *self, Side side, const Node *node)
{
    const Binding binding = self->retyping->binding[side];
    if (binding.variable || node->kind != NODE_RETURN)
        return false;
    while (node->parent && node->kind != NODE_DECLARATION && node->kind != NODE_LAMBDA)
        node = node->parent;
    return node == binding.unit->syntax->node;
}

static bool initializes_field(const AdaptationSearch *self, Side side)
{
    const Binding binding = self->retyping->binding[side];
    return is_class_field(binding) && unit_on(self, side) == binding.unit &&
           !self->edited->pair->statement[side]->parent;
}

bool statement_refers(const AdaptationSearch *self, Side side)
{
    const Statement *statement = self->edited->pair->statement[side];
    return is_returned(self, side, statement->node) || use_in_term(self, side, statement->terms) ||
           initializes_field(self, side);
}

static bool is_junction(const Node *node)
{
    return node->kind == NODE_BINARY && (name_is(node->name, "&&") || name_is(node->name, "||"));
}

/* Whether the parent's type depends on the child's. */
static bool passes_type(const Node *child)
{
    const Node *parent = child->parent;
    switch (parent->kind) {
    case NODE_PARENTHESES:
    case NODE_CAST:
    case NODE_ARRAY_INITIALIZER:
    case NODE_POSTFIX:
        return true;
    case NODE_NEW_ARRAY:
        return child->role != ROLE_ARGUMENT;
    case NODE_CONDITIONAL:
        return child->role != ROLE_CONDITION;
    case NODE_INDEX:
        return child->role == ROLE_RECEIVER;
    case NODE_PREFIX:
    case NODE_BINARY:
        return !strpbrk(parent->name.text, "=!") && !is_junction(parent) && !name_is(parent->name, "<") &&
               !name_is(parent->name, ">");
    default:
        return false;
    }
}

/* Whether the node decides the type of a value that the declaration receives or returns. */
static bool gives_value(const AdaptationSearch *self, Side side, const Node *node)
{
    while (node->parent && passes_type(node))
        node = node->parent;
    const Node *parent = node->parent;
    if (initializes_field(self, side) && node == self->edited->pair->statement[side]->node)
        return true;
    if (!parent || node == parent + 1)
        return parent && (is_returned(self, side, parent) ||
                          (node->role == ROLE_INITIALIZER && is_use(self, side, parent)));
    return (node->role == ROLE_INITIALIZER && is_use(self, side, parent)) ||
           ((node->role == ROLE_RIGHT || parent->kind == NODE_FOR_EACH) && is_use(self, side, parent + 1));
}

/* Whether the node's type depends on the declaration's: it is a use, or is got from one. */
static bool takes_type(const AdaptationSearch *self, Side side, const Node *node)
{
    if (is_use(self, side, node))
        return true;
    FOR_EACH_CHILD (child, node)
        if ((child->role == ROLE_RECEIVER || (node->kind != NODE_CAST && passes_type(child))) &&
            takes_type(self, side, child))
            return true;
    return false;
}

/* Type arguments aside. False if a type is unknown. */
static bool has_one_type(const AdaptationSearch *self, const Term *const term[2])
{
    const ValueType *before = &resolve_in(self->analysis, unit_on(self, BEFORE), term[BEFORE]->node)->value;
    const ValueType *after = &resolve_in(self->analysis, unit_on(self, AFTER), term[AFTER]->node)->value;
    return before->name && after->name && name_equal(before->element.qualified, after->element.qualified) &&
           before->dimensions == after->dimensions;
}

/* What is got from the declaration may have kept its type, as `name.length()` does. So has the receiver in
 * `list.clear()`, if only its type arguments changed. */
static bool is_retyped_part(const AdaptationSearch *self, const KeptPart *part)
{
    const Term *const *term = part->term;
    if (!takes_type(self, BEFORE, term[BEFORE]->node) && !takes_type(self, AFTER, term[AFTER]->node))
        return false;
    const bool is_receiver = term[BEFORE]->role == ROLE_RECEIVER && term[AFTER]->role == ROLE_RECEIVER;
    /* What is done with a caught exception seldom depends on which it is. */
    const Variable *variable = term_variable(term[BEFORE]);
    if (variable && variable->node->parent && variable->node->parent->kind == NODE_CATCH &&
        term[AFTER]->role == ROLE_ARGUMENT)
        return false;
    /* A class of the same name from another package likely gives what it gave. */
    if (term[BEFORE]->size > 1 && !is_receiver &&
        name_equal(retyping_written(self->retyping, BEFORE), retyping_written(self->retyping, AFTER)))
        return false;
    return (term[BEFORE]->size == 1 && !is_receiver) || !has_one_type(self, term);
}

/* A call on the value may take other arguments in its new type. */
static bool is_passed_to_value(const AdaptationSearch *self, Side side, const Node *node)
{
    while (node->parent && passes_type(node))
        node = node->parent;
    const Node *receiver = node->role == ROLE_ARGUMENT ? node_child(node->parent, ROLE_RECEIVER) : NULL;
    return receiver && takes_type(self, side, receiver);
}

static bool stands_beside_value(const AdaptationSearch *self, Side side, const Node *node)
{
    if (node->role == ROLE_OPERAND || node->role == ROLE_ARGUMENT)
        FOR_EACH_CHILD (other, node->parent)
            if (other != node && takes_type(self, side, other))
                return true;
    return false;
}

/* `1` to `1L`, and not `1` to `2`. */
static bool is_one_number(const ExpressionEdit *edit)
{
    return strtod(edit->term[BEFORE]->node->name.text, NULL) ==
           strtod(edit->term[AFTER]->node->name.text, NULL);
}

static Relevance literal_relevance(const AdaptationSearch *self, const ExpressionEdit *edit)
{
    const Node *node = edit->term[AFTER]->node;
    if (gives_value(self, AFTER, node))
        return edit->category == EDIT_NUMBER && is_one_number(edit) ? DIRECT : UNRELATED;
    const bool converts =
        edit->category == EDIT_NUMBER ? is_one_number(edit) : strchr(node->name.text, '%') != NULL;
    return converts && (stands_beside_value(self, AFTER, node) || is_passed_to_value(self, AFTER, node))
               ? NEARBY
               : UNRELATED;
}

/* The variable that a written type is for, or NULL. One declaration may give it to several. */
static const Variable *declared_with(const AdaptationSearch *self, Side side, const Node *type)
{
    const Node *holder = type->parent;
    if (holder->kind != NODE_LOCALS)
        return holder->kind == NODE_VARIABLE ? holder->variable : NULL;
    const Variable *own = statement_variable(self->edited->pair->statement[side]);
    return own ? own : node_child(holder, ROLE_VARIABLE)->variable;
}

/* A written type follows if it is that of the value, or of what is made of the value. */
static bool type_follows(const AdaptationSearch *self, Side side, const Node *type)
{
    const Node *holder = type->parent;
    const Variable *declared = declared_with(self, side, type);
    if (!declared) {
        const Node *operand = node_child(holder, ROLE_OPERAND);
        return gives_value(self, side, holder) || (operand && takes_type(self, side, operand)) ||
               is_passed_to_value(self, side, holder);
    }
    const Node *loop = declared->node->parent;
    const Node *value =
        loop && loop->kind == NODE_FOR_EACH ? node_child(loop, ROLE_VALUE) : declared->initializer;
    if (!value || declared->is_inferred || is_use(self, side, declared->node))
        return false;
    bool follows = takes_type(self, side, value);
    FOR_EACH_CHILD (argument, value)
        follows |= value->kind == NODE_CALL && is_use(self, side, argument);
    return follows;
}

static bool is_conversion(const ExpressionEdit *edit)
{
    return kept_part_at(edit->kept, BEFORE, edit->term[BEFORE]) ||
           kept_part_at(edit->kept, AFTER, edit->term[AFTER]);
}

/* Whether a use was added or dropped, or is part of what was rewritten. */
static bool rewrites_use(const AdaptationSearch *self, PlacedEdit placed)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const NodeList nodes = rewritten_nodes(self->analysis, placed, side);
        FOR_EACH (node, nodes)
            if (is_use(self, side, *node))
                return true;
    }
    return false;
}

static bool rewrites_kind(const AdaptationSearch *self, PlacedEdit placed, Side side, NodeKind kind)
{
    const NodeList nodes = rewritten_nodes(self->analysis, placed, side);
    FOR_EACH (node, nodes)
        if ((*node)->kind == kind)
            return true;
    return false;
}

static bool rewrites_call(const AdaptationSearch *self, PlacedEdit placed)
{
    return rewrites_kind(self, placed, BEFORE, NODE_CALL) || rewrites_kind(self, placed, AFTER, NODE_CALL);
}

/* Whether a text gave way to another, as in a message that was reworded. */
static bool rewords_text(const AdaptationSearch *self, PlacedEdit placed)
{
    return rewrites_kind(self, placed, BEFORE, NODE_STRING) &&
           rewrites_kind(self, placed, AFTER, NODE_STRING);
}

/* The same method is called. An argument that only stays, or moves, explains no more than another overload.
 */
static Relevance arguments_relevance(const AdaptationSearch *self, PlacedEdit placed)
{
    const Node *const call[2] = {placed.edit->term[BEFORE]->node, placed.edit->term[AFTER]->node};
    const bool other_overload =
        node_child_count(call[BEFORE], ROLE_ARGUMENT) != node_child_count(call[AFTER], ROLE_ARGUMENT);
    if (rewords_text(self, placed))
        return UNRELATED;
    FOR_EACH (part, placed.edit->kept) {
        const Node *const node[2] = {part->term[BEFORE]->node, part->term[AFTER]->node};
        const bool stays_whole = node[BEFORE]->parent == call[BEFORE] && node[AFTER]->parent == call[AFTER];
        if ((!stays_whole || (other_overload && node[BEFORE]->role == ROLE_ARGUMENT)) &&
            is_retyped_part(self, part))
            return DIRECT;
    }
    const Node *receiver = node_child(call[BEFORE], ROLE_RECEIVER);
    return receiver && takes_type(self, BEFORE, receiver) ? NEARBY : UNRELATED;
}

static bool is_about_types(RefactoringType cause)
{
    return cause == CHANGE_PARAMETER_TYPE || cause == CHANGE_RETURN_TYPE;
}

Relevance relevance_of(const AdaptationSearch *self, const ExpressionEdit *edit)
{
    const PlacedEdit placed = {self->edited->differ.unit, edit};
    const Node *const node[2] = {edit->term[BEFORE]->node, edit->term[AFTER]->node};
    if (edit->category == EDIT_NUMBER || edit->category == EDIT_STRING)
        return literal_relevance(self, edit);
    if (node[BEFORE]->kind == NODE_TYPE)
        return type_follows(self, BEFORE, node[BEFORE]) && type_follows(self, AFTER, node[AFTER]) ? DIRECT
                                                                                                  : UNRELATED;
    const Finding *cause = edit_cause(self->analysis, placed);
    const bool has_other_cause = cause && !is_about_types(cause->type);
    if (edit->category == EDIT_CALL_ARGUMENTS || edit->category == EDIT_CREATION_ARGUMENTS)
        return has_other_cause ? UNRELATED : arguments_relevance(self, placed);
    if (gives_value(self, BEFORE, node[BEFORE]) && gives_value(self, AFTER, node[AFTER]))
        return has_other_cause && node[AFTER]->kind != NODE_NEW && has_one_type(self, edit->term) ? UNRELATED
                                                                                                  : DIRECT;
    /* Another operator is other logic, whatever the types. */
    const bool only_operators = node[BEFORE]->kind == NODE_BINARY && node[AFTER]->kind == NODE_BINARY &&
                                !is_conversion(edit) && !rewrites_call(self, placed);
    /* So is a further condition, unless it tests for null. */
    const bool adds_condition =
        is_conversion(edit) && (is_junction(node[BEFORE]) || is_junction(node[AFTER])) &&
        !rewrites_kind(self, placed, BEFORE, NODE_NULL) && !rewrites_kind(self, placed, AFTER, NODE_NULL);
    if (edit->is_replacement || has_other_cause || only_operators || adds_condition)
        return UNRELATED;
    const bool reworded = rewords_text(self, placed);
    FOR_EACH (part, edit->kept)
        if ((!reworded || part->term[BEFORE]->role == ROLE_RECEIVER) && is_retyped_part(self, part))
            return DIRECT;
    if (!reworded && rewrites_use(self, placed))
        return DIRECT;
    return is_conversion(edit) && is_passed_to_value(self, BEFORE, node[BEFORE]) ? NEARBY : UNRELATED;
}
