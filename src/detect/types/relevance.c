#include "detect/types/relevance.h"

#include <glib.h>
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

static const ValueType *value_type(const AdaptationSearch *self, Side side, const Node *node)
{
    Resolver *resolver = self->analysis->detector->comparison->resolver[side];
    return &resolve_node(resolver, (Scope){unit_on(self, side)->member, node})->value;
}

typedef enum TypeVerdict {
    UNKNOWN_TYPES,
    ONE_TYPE,
    TWO_TYPES,
} TypeVerdict;

/* Type arguments aside. */
static TypeVerdict compare_value_types(const AdaptationSearch *self, const Term *const term[2])
{
    const ValueType *before = value_type(self, BEFORE, term[BEFORE]->node);
    const ValueType *after = value_type(self, AFTER, term[AFTER]->node);
    if (!before->name || !after->name)
        return UNKNOWN_TYPES;
    return name_equal(before->element.qualified, after->element.qualified) &&
                   before->dimensions == after->dimensions
               ? ONE_TYPE
               : TWO_TYPES;
}

static bool is_conversion(const ExpressionEdit *edit)
{
    return kept_part_at(edit->kept, BEFORE, edit->term[BEFORE]) ||
           kept_part_at(edit->kept, AFTER, edit->term[AFTER]);
}

static bool is_surely_one(const AdaptationSearch *self)
{
    return names_agree(self->retyping) || rename_follows_type(self->retyping);
}

/* Whether the receiver's new class, too, has the method that the old code called on it and the new does not.
 */
static bool still_has_method(const AdaptationSearch *self, const KeptPart *receiver)
{
    const Node *call = receiver->term[BEFORE]->node->parent, *node = receiver->term[AFTER]->node;
    const ValueType *type = value_type(self, AFTER, node);
    if (call->kind != NODE_CALL || name_equal(call->name, node->parent->name) || !type->element.type ||
        type->dimensions)
        return false;
    const MemberList members = resolve_members(self->analysis->detector->comparison->resolver[AFTER],
                                               type->element.type, call->name);
    FOR_EACH (member, members)
        if (use_may_mean((Scope){unit_on(self, BEFORE)->member, call}, *member))
            return true;
    return false;
}

/* What is got from the declaration may have kept its type, as `name.length()` does. So has the receiver in
 * `list.clear()`, if only its type arguments changed. */
static bool is_retyped_part(const AdaptationSearch *self, const ExpressionEdit *edit, const KeptPart *part)
{
    const Term *const *term = part->term;
    if (!takes_type(self, BEFORE, term[BEFORE]->node) && !takes_type(self, AFTER, term[AFTER]->node))
        return false;
    const TypeVerdict types = compare_value_types(self, term);
    if (term[BEFORE]->role == ROLE_RECEIVER && term[AFTER]->role == ROLE_RECEIVER)
        return types != ONE_TYPE && !still_has_method(self, part);
    if (term[BEFORE]->size == 1) {
        /* Any two variables may be passed to a call, so that does not show that they are one. */
        if (term[BEFORE]->role == ROLE_ARGUMENT && term[AFTER]->role == ROLE_ARGUMENT &&
            !is_conversion(edit) && edit->category != EDIT_WRAP && !is_surely_one(self))
            return false;
        /* What is done with a caught exception seldom depends on which it is. */
        const Variable *variable = term_variable(term[BEFORE]);
        return !variable || !variable->node->parent || variable->node->parent->kind != NODE_CATCH;
    }
    /* A class of the same name from another package likely gives what it gave. */
    if (name_equal(retyping_written(self->retyping, BEFORE), retyping_written(self->retyping, AFTER)))
        return false;
    /* Where its types are not known, only a cast or a call that converts it shows that they differ. */
    const bool is_negated = edit->term[BEFORE]->kind == NODE_PREFIX || edit->term[AFTER]->kind == NODE_PREFIX;
    const bool is_converted = edit->category == EDIT_WRAP || edit->category == EDIT_DIFFERENT_TYPE ||
                              (is_conversion(edit) && !is_negated) || term[BEFORE]->role == ROLE_RECEIVER ||
                              term[AFTER]->role == ROLE_RECEIVER;
    return types == UNKNOWN_TYPES ? is_converted : types == TWO_TYPES;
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
    /* What a variable's method gives depends on that variable, as in `names.get(key)`. */
    const Node *receiver = node_child(value, ROLE_RECEIVER);
    if (value->kind == NODE_CALL &&
        (!receiver || resolve_in(self->analysis, unit_on(self, side), receiver)->is_type))
        FOR_EACH_CHILD (argument, value)
            follows |= is_use(self, side, argument);
    return follows;
}

/* A variable that has another name and another value is another variable. */
static bool declare_one_variable(const AdaptationSearch *self, const Node *const type[2])
{
    const Variable *before = declared_with(self, BEFORE, type[BEFORE]),
                   *after = declared_with(self, AFTER, type[AFTER]);
    const Statement *const *statement = self->edited->pair->statement;
    return !before || !after || name_equal(before->name, after->name) ||
           names_share_word(before->name, after->name) ||
           terms_same(&self->edited->differ, statement_value(statement[BEFORE]),
                      statement_value(statement[AFTER]));
}

static bool rewrites_use(const AdaptationSearch *self, PlacedEdit placed, Side side)
{
    const NodeList nodes = rewritten_nodes(self->analysis, placed, side);
    FOR_EACH (node, nodes)
        if (is_use(self, side, *node))
            return true;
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
            is_retyped_part(self, placed.edit, part))
            return DIRECT;
    }
    const Node *receiver = node_child(call[BEFORE], ROLE_RECEIVER);
    return receiver && takes_type(self, BEFORE, receiver) ? NEARBY : UNRELATED;
}

/* The declaration receives or returns another value. */
static Relevance value_relevance(const AdaptationSearch *self, const ExpressionEdit *edit,
                                 bool has_other_cause)
{
    const Differ *differ = &self->edited->differ;
    if (edit->is_replacement && (!is_surely_one(self) || has_moved(differ, BEFORE, edit->term[BEFORE]) ||
                                 has_moved(differ, AFTER, edit->term[AFTER])))
        return UNRELATED;
    return has_other_cause && edit->term[AFTER]->kind != NODE_NEW &&
                   compare_value_types(self, edit->term) == ONE_TYPE
               ? UNRELATED
               : DIRECT;
}

/* As `List` and `List<File>`. Code that works with the one works with the other, but for its casts. */
static bool only_gains_arguments(const Retyping *retyping)
{
    const char *before = retyping_written(retyping, BEFORE).text,
               *after = retyping_written(retyping, AFTER).text;
    return g_str_has_prefix(after, before) && after[strlen(before)] == '<';
}

static bool writes_type(const AdaptationSearch *self, PlacedEdit placed)
{
    return rewrites_kind(self, placed, BEFORE, NODE_TYPE) || rewrites_kind(self, placed, AFTER, NODE_TYPE);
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
        return type_follows(self, BEFORE, node[BEFORE]) && type_follows(self, AFTER, node[AFTER]) &&
                       declare_one_variable(self, node)
                   ? DIRECT
                   : UNRELATED;
    if (only_gains_arguments(self->retyping) && (edit->pieces[BEFORE].first || !writes_type(self, placed)))
        return UNRELATED;
    const Finding *cause = edit_cause(self->analysis, placed);
    const bool has_other_cause = cause && !is_about_types(cause->type);
    if (edit->category == EDIT_CALL_ARGUMENTS || edit->category == EDIT_CREATION_ARGUMENTS)
        return has_other_cause ? UNRELATED : arguments_relevance(self, placed);
    if (gives_value(self, BEFORE, node[BEFORE]) && gives_value(self, AFTER, node[AFTER]))
        return value_relevance(self, edit, has_other_cause);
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
        if ((!reworded || part->term[BEFORE]->role == ROLE_RECEIVER) && is_retyped_part(self, edit, part))
            return DIRECT;
    /* A use that was added is new code, unless it stands for a literal. */
    if (!reworded && (rewrites_use(self, placed, BEFORE) ||
                      (edit->category == EDIT_INTRODUCE_LITERAL && rewrites_use(self, placed, AFTER))))
        return DIRECT;
    return is_conversion(edit) && is_passed_to_value(self, BEFORE, node[BEFORE]) ? NEARBY : UNRELATED;
}
