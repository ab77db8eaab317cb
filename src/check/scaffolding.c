/* For each rewrite, the code that it brings or takes away by its nature. All else must be carried over. */
#include "check/form.h"
#include "check/trace.h"

#include <glib.h>
#include <string.h>

/* Classes */

static bool is_parameter(const Node *node)
{
    return node->kind == NODE_NAME && node->variable && node->variable->kind == VARIABLE_PARAMETER;
}

static bool is_own_field(const Node *node)
{
    return (node->kind == NODE_NAME && !node->variable) ||
           (node->kind == NODE_FIELD_ACCESS && node[1].kind == NODE_THIS);
}

static bool passes_parameters_on(const Node *call, const Declaration *syntax)
{
    uint32_t count = 0;
    FOR_EACH_CHILD (argument, call)
        if (!is_parameter(argument) || count >= syntax->parameters.count ||
            argument->variable != syntax->parameters.items[count++])
            return false;
    return true;
}

bool is_plumbing(const Declaration *syntax)
{
    const bool constructs = syntax->kind == MEMBER_CONSTRUCTOR;
    if (!syntax->body || syntax->modifiers & MOD_SYNCHRONIZED ||
        !(constructs || (syntax->kind == MEMBER_METHOD && sole_statement(syntax->body))))
        return false;
    FOR_EACH (parameter, syntax->parameters)
        if (!(*parameter)->uses.count)
            return false;
    FOR_EACH_CHILD (statement, syntax->body) {
        const Node *value = statement->size > 1 ? statement + 1 : NULL;
        if (!value || (statement->kind != NODE_RETURN && statement->kind != NODE_EXPRESSION_STATEMENT))
            return false;
        const Node *right = node_child(value, ROLE_RIGHT);
        const bool sets = right && name_is(value->name, "=") && is_own_field(value + 1) &&
                          is_parameter(right) && (!constructs || name_equal(value[1].name, right->name));
        if (!sets && !is_own_field(value) &&
            !(is_call_of(value, NAMES("super")) && passes_parameters_on(value, syntax)))
            return false;
    }
    return true;
}

static bool in_class(const Node *node)
{
    return node->kind == NODE_DECLARATION && is_plumbing(node->declaration);
}

/* Anonymous classes */

static bool is_anonymous(const Node *node)
{
    return node->kind == NODE_NEW && node_child(node, ROLE_BODY);
}

/* A copy of a field that may change is not what an anonymous class saw. */
static bool is_fixed_name(const Tracer *self, const Node *node)
{
    return node->kind == NODE_NAME &&
           (node->variable || node_referent(self->arena, tracer_site(self), node)->steady);
}

/* What an anonymous class captured goes to the constructor, under the names of its parameters. */
static bool in_named_class(Tracer *self, const Node *node)
{
    if (node->kind != NODE_NEW)
        return node->kind == NODE_DECLARATION && node->declaration->kind == MEMBER_CONSTRUCTOR &&
               in_class(node);
    if (is_anonymous(node)) {
        trace_role(self, node, ROLE_ARGUMENT);
        trace_role(self, node, ROLE_BODY);
        return true;
    }
    const Resolved *made = site_resolve(tracer_site(self), node);
    const Class *class =
        made->value.element.type ? project_class(self->project, made->value.element.type) : NULL;
    if (!class || class->partner)
        return false;
    const VariableList parameters =
        made->members.count == 1 ? member_syntax(made->members.items[0])->parameters : (VariableList){0};
    for (uint32_t i = 0; i < node_child_count(node, ROLE_ARGUMENT); i++) {
        const Node *argument = node_child_at(node, ROLE_ARGUMENT, i);
        if (!is_fixed_name(self, argument) || i >= parameters.count ||
            !name_equal(argument->name, parameters.items[i]->name))
            trace_node(self, argument);
    }
    self->tally += !could_be_anonymous(tracer_site(self), class->type);
    trace_class(self, class->type);
    return true;
}

/* The call, if a method does nothing but pass its parameters to it, as a method reference does. */
static const Node *forwarded_call(const Declaration *method)
{
    const Node *statement = sole_statement(method->body);
    const Node *call = statement && statement->size > 1 && statement->kind >= NODE_EXPRESSION_STATEMENT
                           ? statement + 1
                           : NULL;
    uint32_t count = 0;
    if (!call || call->kind != NODE_CALL)
        return NULL;
    FOR_EACH_CHILD (child, call) {
        if (count < method->parameters.count && child->kind == NODE_NAME &&
            child->variable == method->parameters.items[count])
            count++;
        else if (child->role != ROLE_RECEIVER)
            return NULL;
    }
    return count == method->parameters.count ? call : NULL;
}

static bool finding_has(const Finding *finding, Side side, NodeKind kind)
{
    FOR_EACH (anchor, finding->anchors)
        FOR_EACH_NODE (node, (*anchor)->node)
            if ((*anchor)->side == side && node->kind == kind)
                return true;
    return false;
}

static bool in_lambda(Tracer *self, const Node *node)
{
    const Node *holder = node->parent;
    while (holder && holder->kind != NODE_DECLARATION && holder->kind != NODE_LAMBDA)
        holder = holder->parent;
    const bool is_nested = holder && holder->parent;
    const bool has_state =
        node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_FIELD && node_class_body(node);
    const bool locks = node->kind == NODE_DECLARATION && node->declaration->modifiers & MOD_SYNCHRONIZED;
    const bool inherits = node->kind == NODE_CALL && heir_of(tracer_site(self), node).is_nested;
    self->tally += has_state || locks || inherits;
    if (node->kind == NODE_THIS && node_class_body(node)) {
        trace_word(self, node, "the anonymous object");
    } else if (node->kind == NODE_NAME && node->variable && is_nested && holder->kind == NODE_DECLARATION &&
               node->variable->node->parent == holder && forwarded_call(holder->declaration) &&
               finding_has(self->finding, AFTER, NODE_METHOD_REFERENCE)) {
        return true;
    } else if (is_anonymous(node) || node->kind == NODE_LAMBDA ||
               (node->kind == NODE_DECLARATION && node->parent)) {
        trace_role(self, node, ROLE_ARGUMENT);
        trace_role(self, node, ROLE_BODY);
    } else if (node->kind == NODE_RETURN && is_nested && node->parent->parent == holder) {
        trace_children(self, node);
    } else {
        return false;
    }
    return true;
}

/* Resources */

static bool closes_resource(const Finding *finding, const Node *call)
{
    if (!g_str_has_prefix(call->name.text, "close") || call->size == 1)
        return false;
    const Node *argument = node_child(call, ROLE_ARGUMENT);
    FOR_EACH (anchor, finding->anchors) {
        const Node *holder = node_holder((*anchor)->node);
        FOR_EACH_CHILD (child, holder)
            if ((*anchor)->side == AFTER && child->role == ROLE_RESOURCE &&
                name_equal(child->name, (argument ? argument : call + 1)->name))
                return true;
    }
    return false;
}

static bool only_closes(const Finding *finding, const Node *node)
{
    bool closes = false;
    FOR_EACH_NODE (each, node) {
        if (each->kind == NODE_CALL && !closes_resource(finding, each))
            return false;
        if (each->kind == NODE_ASSIGN || each->kind == NODE_POSTFIX || each->kind == NODE_PREFIX ||
            (each->kind >= NODE_RETURN && each->kind <= NODE_CONTINUE))
            return false;
        closes |= each->kind == NODE_CALL;
    }
    return closes;
}

static bool in_resources(Tracer *self, const Node *node)
{
    const Node *value = node->kind == NODE_VARIABLE ? node->variable->initializer : NULL;
    if (node->kind == NODE_TRY)
        trace_children(self, node);
    else if (value && value->kind == NODE_NULL)
        self->tally += node->variable->type.hash;
    else
        return self->side == BEFORE && node_is_statement(node) && only_closes(self->finding, node);
    return true;
}

/* Variables that are merged, split or replaced */

/* The name of the variable that an anchor declares; else no name. */
static Name declared_name(const Anchor *anchor)
{
    if (anchor->node->kind == NODE_VARIABLE)
        return anchor->node->name;
    return anchor->declares && anchor->member->kind == MEMBER_FIELD ? anchor->member->name : (Name){0};
}

static bool is_concerned(const Tracer *self, const Node *node)
{
    if (node->kind != NODE_NAME && node->kind != NODE_VARIABLE && !is_own_field(node))
        return false;
    FOR_EACH (anchor, self->finding->anchors)
        if ((*anchor)->side == self->side && name_equal(declared_name(*anchor), node->name))
            return true;
    return false;
}

/* The name of the variable on the other side that it reads, as `address.getCity()` reads `city`; or none. */
static Name part_read(const Tracer *self, const Node *node)
{
    const Node *receiver =
        node->kind == NODE_CALL || node->kind == NODE_FIELD_ACCESS ? node_child(node, ROLE_RECEIVER) : NULL;
    if (!receiver || node_child(node, ROLE_ARGUMENT) || !is_concerned(self, receiver))
        return (Name){0};
    const char *name = node->name.text + (g_str_has_prefix(node->name.text, "get") ? strlen("get") : 0);
    FOR_EACH (anchor, self->finding->anchors) {
        const Name part = declared_name(*anchor);
        if ((*anchor)->side != self->side && part.text && g_ascii_strcasecmp(part.text, name) == 0)
            return part;
    }
    return (Name){0};
}

/* What takes a variable's place may stand for several uses in a row. */
static void trace_use(Tracer *self, const Node *node, bool joins, Name part)
{
    static const char word[] = "the variable";
    const bool continues =
        joins && self->steps.count && self->steps.items[self->steps.count - 1].label == name_of(word).hash;
    if (!continues)
        trace_word(self, node, word);
    TraceStep *step = &self->steps.items[self->steps.count - 1];
    step->part = part.text && (step->part || !continues) ? hash_combine(step->part, part.hash) : 0;
}

/* Whether the rewrite has a local that starts afresh at each call, and then changes. */
static bool has_changing_local(const Finding *finding)
{
    FOR_EACH (anchor, finding->anchors) {
        const Variable *local = (*anchor)->node->kind == NODE_VARIABLE ? (*anchor)->node->variable : NULL;
        if (!local || local->kind != VARIABLE_LOCAL)
            continue;
        FOR_EACH (use, local->uses) {
            const Node *user = (*use)->parent;
            if ((*use)->role == ROLE_LEFT || user->role == ROLE_LEFT || name_is(user->name, "++") ||
                name_is(user->name, "--") ||
                ((*use)->role == ROLE_RECEIVER && user->parent->kind == NODE_EXPRESSION_STATEMENT))
                return true;
        }
    }
    return false;
}

/* The arguments that have the name of another parameter than their own, as in `move(y, x)`. */
static uint32_t count_crossed(const Tracer *self, const Node *call)
{
    const MemberList callees = site_resolve(tracer_site(self), call)->members;
    const VariableList parameters =
        callees.count == 1 ? member_syntax(callees.items[0])->parameters : (VariableList){0};
    uint32_t count = 0;
    uint32_t position = 0;
    FOR_EACH_CHILD (argument, call) {
        for (uint32_t i = 0; argument->role == ROLE_ARGUMENT && i < parameters.count; i++)
            count += i != position && name_equal(argument->name, parameters.items[i]->name);
        position += argument->role == ROLE_ARGUMENT;
    }
    return count;
}

static bool in_variable(Tracer *self, const Node *node)
{
    const RefactoringType type = self->finding->type;
    const bool merges = type == MERGE_ATTRIBUTE || type == MERGE_PARAMETER || type == MERGE_VARIABLE;
    const bool joins = merges || type == SPLIT_ATTRIBUTE || type == SPLIT_PARAMETER || type == SPLIT_VARIABLE;
    const Name part = joins ? part_read(self, node) : (Name){0};
    const bool keeps_value = type == REPLACE_ATTRIBUTE || type == REPLACE_ATTRIBUTE_WITH_VARIABLE ||
                             type == REPLACE_VARIABLE_WITH_ATTRIBUTE;
    if (joins && (node->kind == NODE_CALL || node->kind == NODE_NEW))
        self->tally += count_crossed(self, node);
    if (!is_concerned(self, node) && !part.text)
        return false;
    const Node *value = node->kind == NODE_VARIABLE ? node->variable->initializer : NULL;
    if (node->kind != NODE_VARIABLE) {
        trace_use(self, node, joins, joins && merges == (self->side == BEFORE) ? node->name : part);
    } else if (value && keeps_value) {
        trace_use(self, node, false, (Name){0});
        trace_node(self, value);
        trace_word(self, node, "=");
        self->tally += node->variable->kind == VARIABLE_FIELD && has_changing_local(self->finding);
    } else if (value && type != PARAMETERIZE_ATTRIBUTE && type != PARAMETERIZE_VARIABLE) {
        /* The values are new by nature, but they may not calculate anew. */
        FOR_EACH_NODE (each, value)
            if ((each->kind >= NODE_NUMBER && each->kind <= NODE_NULL) ||
                (each->kind >= NODE_ASSIGN && each->kind <= NODE_CONDITIONAL))
                trace_word(self, each, each->name.text ? each->name.text : "?");
    }
    return true;
}

bool trace_scaffolding(Tracer *self, const Node *node)
{
    const RefactoringFamily family = refactoring_family(self->finding->type);
    switch (self->finding->type) {
    case REPLACE_ANONYMOUS_WITH_CLASS:
        return in_named_class(self, node);
    case REPLACE_ANONYMOUS_WITH_LAMBDA:
        return in_lambda(self, node);
    case REPLACE_LOOP_WITH_PIPELINE:
    case REPLACE_PIPELINE_WITH_LOOP:
        return trace_pipeline_scaffolding(self, node);
    case TRY_WITH_RESOURCES:
        return in_resources(self, node);
    case ENCAPSULATE_ATTRIBUTE:
        return in_class(node);
    default:
        if (family == FAMILY_TEST)
            return trace_test_scaffolding(self, node);
        if (family == FAMILY_CLASS)
            return in_class(node);
        return (family == FAMILY_VARIABLE || family == FAMILY_ATTRIBUTE) && in_variable(self, node);
    }
}
