#include "lang/python/parse/convert.h"

#include <glib.h>

static uint32_t open_named(PythonConverter *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax,
                           const char *name)
{
    const uint32_t node = draft_open(self->draft, kind, role, syntax);
    self->draft->nodes.items[node].name = name_of(name);
    return node;
}

static uint32_t open_named_by(PythonConverter *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax,
                              uint32_t token)
{
    const uint32_t node = draft_open(self->draft, kind, role, syntax);
    draft_name(self->draft, node, token);
    return node;
}

static void py_parts(PythonConverter *self, NodeRole role, const SyntaxNode *holder)
{
    FOR_EACH_PART (part, holder)
        py_expression(self, role, part);
}

static NodeKind atom_kind(const PythonConverter *self, uint32_t token)
{
    const Tokens *tokens = self->tokens;
    if (token_is(tokens, token, "None") || token_is(tokens, token, "..."))
        return NODE_NULL;
    if (tokens->items[token].kind != TOKEN_LITERAL)
        return name_use(self, token) == NAME_RECEIVER ? NODE_THIS : NODE_NAME;
    if (token_is(tokens, token, "True") || token_is(tokens, token, "False"))
        return NODE_BOOLEAN;
    const char first = tokens->text[tokens->items[token].start];
    return g_ascii_isdigit(first) || first == '.' ? NODE_NUMBER : NODE_STRING;
}

static uint32_t open_atom(PythonConverter *self, NodeRole role, uint32_t token)
{
    const SyntaxNode atom = {.first = token, .end = token + 1};
    const NodeKind kind = atom_kind(self, token);
    if (kind == NODE_BOOLEAN)
        return open_named(self, kind, role, &atom, token_is(self->tokens, token, "True") ? "true" : "false");
    return kind == NODE_THIS ? draft_open(self->draft, kind, role, &atom)
                             : open_named_by(self, kind, role, &atom, token);
}

static uint32_t open_formatted_string(PythonConverter *self, NodeRole role, const SyntaxNode *call)
{
    const uint32_t node = open_named(self, NODE_ARRAY_INITIALIZER, role, call, "f");
    const SyntaxNode *holes = call + 2;
    draft_close(self->draft, open_atom(self, ROLE_VALUE, call->first));
    if (holes->syntax != PY_ARGUMENTS)
        return node;
    FOR_EACH_PART (hole, holes) {
        py_expression(self, ROLE_VALUE, hole);
        if (token_closes_hole(self->tokens->text, &self->tokens->items[hole->end]))
            draft_close(self->draft, open_atom(self, ROLE_VALUE, hole->end));
    }
    return node;
}

void py_arguments(PythonConverter *self, const SyntaxNode *arguments)
{
    if (arguments->syntax == PY_ARGUMENTS)
        py_parts(self, ROLE_ARGUMENT, arguments);
    else
        py_expression(self, ROLE_ARGUMENT, arguments);
}

/* `Base.save(self, path)` within `save` passes only `path`, as `super().save(path)` does. */
static void set_receiver_apart(PythonConverter *self, uint32_t call, uint32_t first_argument)
{
    Draft *draft = self->draft;
    if (first_argument < draft->nodes.count && draft->nodes.items[first_argument].kind == NODE_THIS &&
        name_equal(draft->nodes.items[call].name, self->space->function))
        draft->nodes.items[first_argument].role = ROLE_TYPE_ARGUMENT;
}

static uint32_t open_call(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    Draft *draft = self->draft;
    const SyntaxNode *callee = syntax + 1;
    const bool is_name = py_is_identifier(self, callee) && name_use(self, callee->first) != NAME_LOCAL &&
                         name_use(self, callee->first) != NAME_RECEIVER;
    uint32_t node;
    if (callee->syntax == PY_ATOM &&
        token_opens_hole(self->tokens->text, &self->tokens->items[callee->first]))
        return open_formatted_string(self, role, syntax);
    if (is_name && token_is(self->tokens, callee->first, "super"))
        return draft_open(draft, NODE_SUPER, role, syntax);
    if (created_class(self, syntax)) {
        node = draft_open(draft, NODE_NEW, role, syntax);
        py_type(self, ROLE_TYPE, callee);
        draft->nodes.items[node].name = draft->nodes.items[node + 1].name;
    } else if (is_name || callee->syntax == PY_ATTRIBUTE) {
        node = open_named_by(self, NODE_CALL, role, syntax, callee->end - 1);
        if (!is_name)
            py_expression(self, ROLE_RECEIVER, callee + 1);
    } else {
        node = open_named(self, NODE_CALL, role, syntax, "__call__");
        py_expression(self, ROLE_RECEIVER, callee);
    }
    const uint32_t first_argument = draft->nodes.count;
    py_arguments(self, syntax_next(callee));
    if (callee->syntax == PY_ATTRIBUTE && is_class_name(self, callee + 1))
        set_receiver_apart(self, node, first_argument);
    return node;
}

/* Matching knows the logical operators by Java's and Kotlin's symbols. */
static Name operator_name(const PythonConverter *self, uint32_t token)
{
    static const char *const symbols[][2] = {
        {"and", "&&"}, {"or", "||"}, {"not", "!"}, {"is", "=="}, {"<>", "!="}};
    const Tokens *tokens = self->tokens;
    if (token_is(tokens, token, "is") && token_is(tokens, token + 1, "not"))
        return name_of("!=");
    if (token_is(tokens, token, "not") && token_is(tokens, token + 1, "in"))
        return name_of("!in");
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (token_is(tokens, token, symbols[i][0]))
            return name_of(symbols[i][1]);
    return token_name(self->draft->arena, tokens, token);
}

static uint64_t operator_hash(const PythonConverter *self, const SyntaxNode *binary)
{
    return self->tokens->items[binary[1].end].hash;
}

static uint32_t open_binary(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self->draft, NODE_BINARY, role, syntax);
    self->draft->nodes.items[node].name = operator_name(self, syntax[1].end);
    const SyntaxNode *first = syntax + 1;
    while (first->syntax == PY_BINARY && operator_hash(self, first) == operator_hash(self, syntax))
        first++;
    for (const SyntaxNode *operand = first; operand < syntax_next(syntax); operand = syntax_next(operand))
        py_expression(self, ROLE_OPERAND, operand);
    return node;
}

static uint32_t open_assignment(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    const SyntaxNode *target = syntax + 1;
    const SyntaxNode *value = syntax_next(target);
    if (value->syntax == PY_TYPE)
        value = syntax_next(value);
    const bool is_plain = syntax->syntax == PY_ASSIGNMENT;
    const bool has_value = value < syntax_next(syntax);
    const uint32_t node = is_plain ? open_named(self, has_value ? NODE_ASSIGN : NODE_PREFIX, role, syntax,
                                                has_value ? "=" : ":")
                                   : open_named_by(self, NODE_ASSIGN, role, syntax, target->end);
    NameSpace *space = self->space;
    while (space->kind == SPACE_COMPREHENSION)
        space = space->outer;
    if (is_plain)
        py_target(self, space, has_value ? ROLE_LEFT : ROLE_OPERAND, target);
    else
        py_expression(self, ROLE_LEFT, target);
    if (has_value)
        py_expression(self, ROLE_RIGHT, value);
    return node;
}

static uint32_t open_lambda(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self->draft, NODE_LAMBDA, role, syntax);
    NameSpace space = {.kind = SPACE_FUNCTION, .outer = self->space};
    self->space = &space;
    FOR_EACH_PART (part, syntax) {
        if (part->syntax == PY_PARAMETERS)
            py_parameters(self, part, false);
        else
            py_expression(self, ROLE_BODY, part);
    }
    self->space = space.outer;
    return node;
}

static uint32_t open_comprehension(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = open_named(self, NODE_ARRAY_INITIALIZER, role, syntax, "for");
    NameSpace space = {.kind = SPACE_COMPREHENSION, .outer = self->space};
    self->space = &space;
    FOR_EACH_PART (part, syntax) {
        if (part->syntax == PY_IF_CLAUSE) {
            py_parts(self, ROLE_CONDITION, part);
        } else if (part->syntax == PY_FOR_CLAUSE) {
            py_loop_target(self, part + 1);
            for (const SyntaxNode *source = syntax_next(part + 1); source < syntax_next(part);
                 source = syntax_next(source))
                py_expression(self, ROLE_INITIALIZER, source);
        } else {
            py_expression(self, ROLE_VALUE, part);
        }
    }
    self->space = space.outer;
    return node;
}

static uint32_t open_subscript(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self->draft, NODE_INDEX, role, syntax);
    const SyntaxNode *first = syntax_next(syntax + 1);
    py_expression(self, ROLE_RECEIVER, syntax + 1);
    const bool is_tuple = first->end + 1 < syntax->end;
    const SyntaxNode all = {.first = first->first, .end = syntax->end - 1};
    const uint32_t tuple = is_tuple ? open_named(self, NODE_ARRAY_INITIALIZER, ROLE_ARGUMENT, &all, "(") : 0;
    for (const SyntaxNode *index = first; index < syntax_next(syntax); index = syntax_next(index))
        py_expression(self, is_tuple ? ROLE_VALUE : ROLE_ARGUMENT, index);
    if (is_tuple)
        draft_close(self->draft, tuple);
    return node;
}

/* The nodes whose children are all alike. */
static uint32_t open_group(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    uint32_t node;
    NodeRole part_role = ROLE_VALUE;
    if (syntax->syntax == PY_COLLECTION) {
        node = open_named_by(self, NODE_ARRAY_INITIALIZER, role, syntax, syntax->first);
    } else if (syntax->syntax == PY_SLICE || syntax->syntax == PY_TUPLE || syntax->syntax == PY_EXPRESSIONS) {
        node = open_named(self, NODE_ARRAY_INITIALIZER, role, syntax, syntax->syntax == PY_SLICE ? ":" : "(");
    } else if (syntax->syntax == PY_PRINT) {
        node = open_named_by(self, NODE_CALL, role, syntax, syntax->first);
        part_role = ROLE_ARGUMENT;
    } else if (syntax->syntax == PY_PARENTHESES) {
        node = draft_open(self->draft, NODE_PARENTHESES, role, syntax);
        part_role = ROLE_OPERAND;
    } else {
        const bool spreads = syntax->syntax == PY_SPLAT && role == ROLE_ARGUMENT;
        node = draft_open(self->draft,
                          syntax->size == 1 ? NODE_NULL
                          : spreads         ? NODE_SPREAD
                                            : NODE_PREFIX,
                          role, syntax);
        self->draft->nodes.items[node].name = operator_name(self, syntax->first);
        part_role = ROLE_OPERAND;
    }
    py_parts(self, part_role, syntax);
    return node;
}

static uint32_t open_expression(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    uint32_t node;
    switch (syntax->syntax) {
    case PY_ATOM:
        return open_atom(self, role, syntax->first);
    case PY_CALL:
        return open_call(self, role, syntax);
    case PY_BINARY:
        return open_binary(self, role, syntax);
    case PY_ASSIGNMENT:
    case PY_AUGMENTED_ASSIGNMENT:
        return open_assignment(self, role, syntax);
    case PY_LAMBDA:
        return open_lambda(self, role, syntax);
    case PY_COMPREHENSION:
        return open_comprehension(self, role, syntax);
    case PY_SUBSCRIPT:
        return open_subscript(self, role, syntax);
    case PY_ATTRIBUTE:
        node = open_named_by(self, NODE_FIELD_ACCESS, role, syntax, syntax->end - 1);
        py_expression(self, ROLE_RECEIVER, syntax + 1);
        return node;
    case PY_KEYWORD_ARGUMENT:
        node = open_named_by(self, NODE_NAMED_ARGUMENT, role, syntax, syntax->first);
        py_expression(self, ROLE_VALUE, syntax + 2);
        return node;
    case PY_CONDITIONAL:
        node = draft_open(self->draft, NODE_CONDITIONAL, role, syntax);
        py_expression(self, ROLE_THEN, syntax + 1);
        py_expression(self, ROLE_CONDITION, syntax_next(syntax + 1));
        py_expression(self, ROLE_ELSE, syntax_next(syntax_next(syntax + 1)));
        return node;
    case PY_ALIAS:
        node = open_named(self, NODE_BINARY, role, syntax, "as");
        py_expression(self, ROLE_OPERAND, syntax + 1);
        py_target(self, self->space, ROLE_OPERAND, syntax_next(syntax + 1) + 1);
        return node;
    default:
        return open_group(self, role, syntax);
    }
}

void py_expression(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    if (syntax->syntax == PY_EXPRESSIONS && syntax[1].end == syntax->end)
        syntax++;
    if (!draft_cut(self->draft, role, syntax))
        draft_close(self->draft, open_expression(self, role, syntax));
}
