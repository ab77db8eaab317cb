/* For each rewrite, the code that it brings or takes away by its nature. All else must be carried over. */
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
    const Resolved *made = site_resolve((NameSite){self->project, self->side, self->place.member}, node);
    const Class *class =
        made->value.element.type ? project_class(self->project, made->value.element.type) : NULL;
    if (!class || class->partner)
        return false;
    const VariableList parameters =
        made->members.count == 1 ? member_syntax(made->members.items[0])->parameters : (VariableList){0};
    for (uint32_t i = 0; i < node_child_count(node, ROLE_ARGUMENT); i++) {
        const Node *argument = node_child_at(node, ROLE_ARGUMENT, i);
        if (argument->kind != NODE_NAME || i >= parameters.count ||
            !name_equal(argument->name, parameters.items[i]->name))
            trace_node(self, argument);
    }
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

/* Loops and pipelines. Each stage leaves the words that the loop's code for it does. */

static bool is_element(const Node *node)
{
    const Variable *variable = node->kind == NODE_NAME || node->kind == NODE_VARIABLE ? node->variable : NULL;
    return variable && (variable->kind == VARIABLE_LAMBDA ||
                        (variable->kind == VARIABLE_BOUND && variable->node->parent->kind == NODE_FOR_EACH));
}

static bool in_stage(Tracer *self, const Node *node)
{
    static const struct {
        const char *name, *words[4];
    } stages[] = {
        {"stream", {NULL}},
        {"forEach", {NULL}},
        {"map", {NULL}},
        {"mapToInt", {NULL}},
        {"mapToLong", {NULL}},
        {"mapToDouble", {NULL}},
        {"mapToObj", {NULL}},
        {"collect", {NULL}},
        {"filter", {"if"}},
        {"toList", {"add"}},
        {"toSet", {"add"}},
        {"sum", {"+="}},
        {"count", {"++"}},
        {"anyMatch", {"if", "true", "false"}},
        {"noneMatch", {"if", "false", "true"}},
    };
    for (size_t i = 0; node->kind == NODE_CALL && i < COUNT_OF(stages); i++) {
        if (!name_is(node->name, stages[i].name))
            continue;
        trace_children(self, node);
        for (const char *const *word = stages[i].words; *word; word++)
            trace_word(self, node, *word);
        return true;
    }
    return false;
}

bool is_accumulator(const Variable *variable)
{
    const Node *value = variable && variable->kind == VARIABLE_LOCAL ? variable->initializer : NULL;
    return value &&
           ((value->kind == NODE_NEW && value->size == 2) ||
            (value->kind == NODE_NUMBER && strspn(value->name.text, "0.LlDd") == strlen(value->name.text)));
}

/* A `return` does so in a lambda. */
static bool ends_round(const Node *jump)
{
    const Node *holder = jump;
    while (holder->parent && holder->kind != NODE_LAMBDA && holder->kind != NODE_FOR_EACH)
        holder = holder->parent;
    return jump->kind == NODE_CONTINUE || holder->kind == NODE_LAMBDA;
}

static bool in_pipeline(Tracer *self, const Node *node)
{
    const bool names_type =
        node->kind == NODE_NAME &&
        site_resolve((NameSite){self->project, self->side, self->place.member}, node)->is_type;
    const Variable *variable = node->kind == NODE_NAME || node->kind == NODE_VARIABLE ? node->variable : NULL;
    if (is_element(node) || names_type || is_accumulator(variable) || in_stage(self, node))
        return true;
    const bool gathers = node->kind == NODE_CALL && name_is(node->name, "add");
    if (node->kind == NODE_IF && !node_child(node, ROLE_ELSE)) {
        trace_role(self, node, ROLE_CONDITION);
        trace_word(self, node, "if");
        trace_role(self, node, ROLE_THEN);
    } else if (gathers || node->kind == NODE_BOOLEAN || node->kind == NODE_POSTFIX) {
        trace_children(self, node);
        trace_word(self, node, node->name.text);
    } else if (node->kind == NODE_METHOD_REFERENCE && name_is(node->name, "add")) {
        trace_children(self, node);
        trace_word(self, node, "add");
    } else if ((node->kind == NODE_RETURN && node->size == 1) ||
               (node->kind == NODE_CONTINUE && !node->name.text)) {
        trace_word(self, node, ends_round(node) ? "continue" : "return");
    } else if (node->kind == NODE_FOR_EACH || node->kind == NODE_LAMBDA || node->kind == NODE_RETURN) {
        trace_children(self, node);
    } else if (node->kind == NODE_VARIABLE && variable->initializer) {
        const bool ends_pipeline =
            is_call_of(variable->initializer, NAMES("collect", "toList", "sum", "count"));
        if (ends_pipeline)
            trace_node(self, variable->initializer);
        return ends_pipeline;
    } else {
        return false;
    }
    return true;
}

/* Resources */

static bool only_closes(const Node *node)
{
    bool closes = false;
    FOR_EACH_NODE (each, node) {
        if (each->kind == NODE_CALL && !g_str_has_prefix(each->name.text, "close"))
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
        return self->side == BEFORE && node_is_statement(node) && only_closes(node);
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

/* As `address.getCity()` is, where the other side has a variable `city`. */
static bool reads_a_part(const Tracer *self, const Node *node)
{
    const Node *receiver =
        node->kind == NODE_CALL || node->kind == NODE_FIELD_ACCESS ? node_child(node, ROLE_RECEIVER) : NULL;
    if (!receiver || node_child(node, ROLE_ARGUMENT) || !is_concerned(self, receiver))
        return false;
    const char *name = node->name.text + (g_str_has_prefix(node->name.text, "get") ? strlen("get") : 0);
    FOR_EACH (anchor, self->finding->anchors) {
        const char *part = declared_name(*anchor).text;
        if ((*anchor)->side != self->side && part && g_ascii_strcasecmp(part, name) == 0)
            return true;
    }
    return false;
}

/* What takes a variable's place may stand for several uses in a row. */
static void trace_use(Tracer *self, const Node *node, bool joins)
{
    static const char word[] = "the variable";
    if (!joins || !self->steps.count || self->steps.items[self->steps.count - 1].label != name_of(word).hash)
        trace_word(self, node, word);
}

static bool in_variable(Tracer *self, const Node *node)
{
    const RefactoringType type = self->finding->type;
    const bool joins = type == MERGE_ATTRIBUTE || type == MERGE_PARAMETER || type == MERGE_VARIABLE ||
                       type == SPLIT_ATTRIBUTE || type == SPLIT_PARAMETER || type == SPLIT_VARIABLE;
    const bool keeps_value = type == REPLACE_ATTRIBUTE || type == REPLACE_ATTRIBUTE_WITH_VARIABLE ||
                             type == REPLACE_VARIABLE_WITH_ATTRIBUTE;
    if (!is_concerned(self, node) && !(joins && reads_a_part(self, node)))
        return false;
    const Node *value = node->kind == NODE_VARIABLE ? node->variable->initializer : NULL;
    if (node->kind != NODE_VARIABLE) {
        trace_use(self, node, joins);
    } else if (value && keeps_value) {
        trace_use(self, node, false);
        trace_node(self, value);
        trace_word(self, node, "=");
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
        return in_pipeline(self, node);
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
