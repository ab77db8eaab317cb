/* Which names are variables, where they are visible, and how types are spelled. */
#include "lang/python/parse/convert.h"
#include "lang/python/wording/conventions.h"

#include <glib.h>

bool space_bind(const PythonConverter *self, NameSpace *space, uint32_t token, NameUse use)
{
    static const NameUse uses[] = {NAME_UNBOUND, NAME_LOCAL, NAME_RECEIVER, NAME_OUTER};
    const uint64_t name = self->tokens->items[token].hash;
    if (table_first(&space->names, name))
        return false;
    table_add(&space->names, self->draft->scratch, name, &uses[use]);
    return true;
}

NameUse name_use(const PythonConverter *self, uint32_t token)
{
    for (const NameSpace *space = self->space; space; space = space->outer) {
        const NameUse *use = table_first(&space->names, self->tokens->items[token].hash);
        if (use && (space->kind != SPACE_CLASS || space == self->space))
            return *use;
    }
    return NAME_UNBOUND;
}

bool py_is_identifier(const PythonConverter *self, const SyntaxNode *syntax)
{
    return syntax->syntax == PY_ATOM && token_is_identifier(self->tokens, syntax->first);
}

bool is_class_name(const PythonConverter *self, const SyntaxNode *syntax)
{
    const SyntaxNode *start = syntax;
    while (start->syntax == PY_ATTRIBUTE)
        start++;
    return py_is_identifier(self, start) && name_use(self, start->first) == NAME_UNBOUND &&
           names_class(self->tokens->text + self->tokens->items[syntax->end - 1].start);
}

const SyntaxNode *created_class(const PythonConverter *self, const SyntaxNode *syntax)
{
    return syntax->syntax == PY_CALL && is_class_name(self, syntax + 1) ? syntax + 1 : NULL;
}

void py_target(PythonConverter *self, NameSpace *space, NodeRole role, const SyntaxNode *syntax)
{
    Draft *draft = self->draft;
    const bool is_group = syntax->syntax == PY_TUPLE || syntax->syntax == PY_COLLECTION;
    if (py_is_identifier(self, syntax) && space_bind(self, space, syntax->first, NAME_LOCAL)) {
        draft_name(draft, draft_leaf(draft, NODE_VARIABLE, role, syntax), syntax->first);
    } else if (!is_group && syntax->syntax != PY_SPLAT) {
        py_expression(self, role, syntax);
    } else if (!draft_cut(draft, role, syntax)) {
        const uint32_t node =
            draft_open(draft, is_group ? NODE_ARRAY_INITIALIZER : NODE_PREFIX, role, syntax);
        draft->nodes.items[node].name = name_of(is_group ? "(" : "*");
        FOR_EACH_PART (part, syntax)
            py_target(self, space, is_group ? ROLE_VALUE : ROLE_OPERAND, part);
        draft_close(draft, node);
    }
}

void py_loop_target(PythonConverter *self, const SyntaxNode *syntax)
{
    if (syntax->syntax != PY_TUPLE)
        py_target(self, self->space, ROLE_PARAMETER, syntax);
    else
        FOR_EACH_PART (part, syntax)
            py_target(self, self->space, ROLE_PARAMETER, part);
}

static void convert_parameter(PythonConverter *self, const SyntaxNode *syntax, const SyntaxNode *name)
{
    Draft *draft = self->draft;
    const uint32_t node = draft_open(draft, NODE_VARIABLE, ROLE_PARAMETER, syntax);
    draft_name(draft, node, name->first);
    for (const SyntaxNode *part = syntax_next(syntax + (syntax->syntax == PY_PARAMETER));
         part < syntax_next(syntax); part = syntax_next(part)) {
        if (part->syntax == PY_TYPE)
            py_type(self, ROLE_TYPE, part);
        else
            py_expression(self, ROLE_INITIALIZER, part);
    }
    draft_close(draft, node);
    space_bind(self, self->space, name->first, NAME_LOCAL);
}

void py_parameters(PythonConverter *self, const SyntaxNode *parameters, bool has_receiver)
{
    FOR_EACH_PART (parameter, parameters) {
        const SyntaxNode *target = parameter + (parameter->syntax == PY_PARAMETER);
        const SyntaxNode *name = target + (target->syntax == PY_SPLAT);
        if (has_receiver && parameter->first == parameters->first + 1 && target->syntax == PY_ATOM)
            space_bind(self, self->space, name->first, NAME_RECEIVER);
        else if (name->syntax == PY_ATOM)
            convert_parameter(self, parameter, name);
        else /* Python 2 unpacks a tuple here */
            for (const SyntaxNode *part = target; part < syntax_next(target); part++)
                if (part->syntax == PY_ATOM)
                    convert_parameter(self, part, part);
    }
}

Name type_name_between(Arena *arena, const Tokens *tokens, uint32_t first, uint32_t end)
{
    g_autoptr(GString) name = g_string_new(NULL);
    bool has_values = false;
    for (uint32_t i = first; i < end; i++) {
        const char *text = tokens->text + tokens->items[i].start;
        has_values |= token_is(tokens, i, "Literal") || token_is(tokens, i, "Annotated");
        if (token_is(tokens, i, ",") && token_is(tokens, i + 1, "]"))
            continue;
        for (const char *at = text; at < text + tokens->items[i].length; at++) {
            if (*at == '"' || *at == '\'')
                g_string_append(name, has_values ? "\"" : "");
            else if (has_values ? *at != '\n' : !g_ascii_isspace(*at))
                g_string_append_c(name, *at);
        }
    }
    return name_new(arena, name->str, name->len);
}

void py_type(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_leaf(self->draft, NODE_TYPE, role, syntax);
    self->draft->nodes.items[node].name =
        type_name_between(self->draft->arena, self->tokens, syntax->first, syntax->end);
}

static bool is_function(const Node *node)
{
    return node->kind == NODE_DECLARATION || node->kind == NODE_LAMBDA;
}

/* A comprehension keeps only the names of its loops to itself, and not one that `:=` binds. */
static const Node *scope_of(const Node *variable)
{
    const Node *node = variable;
    for (; node->parent; node = node->parent)
        if (is_function(node->parent) || node->parent->kind == NODE_CLASS_BODY ||
            (node_is_comprehension(node->parent) && node->role == ROLE_PARAMETER))
            return node->parent;
    return node;
}

/* Defaults, decorators and a comprehension's first source are evaluated outside. A method does not see the
 * names of its class. */
static bool is_visible_at(const Variable *variable, const Node *use)
{
    const Node *scope = variable->scope;
    if (is_function(scope)) {
        const Node *body = node_child(scope, ROLE_BODY);
        return body && node_contains(body, use);
    }
    if (node_is_comprehension(scope)) {
        const Node *source = node_child(scope, ROLE_INITIALIZER);
        return !source || !node_contains(source, use);
    }
    for (const Node *node = use; node != scope; node = node->parent)
        if (node->role == ROLE_BODY && is_function(node->parent))
            return false;
    return variable->node->parent->role != ROLE_ROOT || variable->kind != VARIABLE_FIELD;
}

/* After `*` or `*args`, a parameter can only be named. */
static Passing passing_of(const Tokens *tokens, const Variable *parameter, uint32_t name)
{
    if (token_is(tokens, name - 1, "*") || token_is(tokens, name - 1, "**"))
        return token_is(tokens, name - 1, "*") ? PASS_REST : PASS_NAMED_REST;
    if (token_is(tokens, name - 1, ",") && token_is(tokens, name - 2, "*"))
        return PASS_NAMED;
    const Node *previous = parameter->node - 1;
    while (previous != parameter->node->parent && previous->parent != parameter->node->parent)
        previous = previous->parent;
    return previous->kind == NODE_VARIABLE && previous->variable->passing != PASS_PLAIN ? PASS_NAMED
                                                                                        : PASS_PLAIN;
}

static void complete_variable(const Draft *draft, Variable *variable, uint32_t name)
{
    const Tokens *tokens = draft->tokens;
    const Node *value = variable->initializer;
    variable->scope = scope_of(variable->node);
    if (token_is(tokens, name + 1, ":="))
        variable->kind = VARIABLE_LOCAL;
    variable->is_inferred = !variable->type_node || !token_is(tokens, name + 1, ":");
    if (variable->kind == VARIABLE_PARAMETER || variable->kind == VARIABLE_LAMBDA)
        variable->passing = passing_of(tokens, variable, name);
    else if (!variable->type_node && value && value->kind == NODE_NEW)
        variable->type = value->name;
}

static void complete_declaration(const Draft *draft, Declaration *declaration)
{
    (void)draft;
    NodeList *bases = &declaration->interfaces;
    if (bases->count) {
        declaration->superclass = bases->items[0];
        *bases = (NodeList){bases->items + 1, bases->count - 1, bases->count - 1};
    }
    apply_conventions(declaration);
}

const BindRules python_bind_rules = {.complete_variable = complete_variable,
                                     .complete_declaration = complete_declaration,
                                     .is_visible_at = is_visible_at};
