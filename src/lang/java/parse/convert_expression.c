/* Turns the syntax nodes of expressions, types and annotations into nodes. */
#include "lang/java/parse/convert.h"

#include <glib.h>

static void name_after(Draft *self, uint32_t node, uint32_t first, uint32_t end)
{
    if (end == first + 1)
        draft_name(self, node, first);
    else
        self->nodes.items[node].name = tokens_join(self->arena, self->tokens, first, end);
}

void convert_type(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    name_after(self, draft_leaf(self, NODE_TYPE, role, syntax), syntax->first, syntax->end);
}

void convert_parts(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    FOR_EACH_PART (part, syntax)
        convert_expression(self, role, part);
}

static const SyntaxNode *last_part(const SyntaxNode *syntax)
{
    const SyntaxNode *last = syntax + 1;
    while (syntax_next(last) < syntax_next(syntax))
        last = syntax_next(last);
    return last;
}

void convert_annotation(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_ANNOTATION, role, syntax);
    name_after(self, node, syntax[1].first, syntax[1].end);
    const SyntaxNode *arguments = syntax_part(syntax, SYNTAX_ARGUMENTS);
    if (arguments)
        convert_parts(self, ROLE_ARGUMENT, arguments);
    draft_close(self, node);
}

static NodeKind literal_kind(char first)
{
    if (first == '"')
        return NODE_STRING;
    if (first == '\'')
        return NODE_CHARACTER;
    if (first == 'n')
        return NODE_NULL;
    return first == 't' || first == 'f' ? NODE_BOOLEAN : NODE_NUMBER;
}

static void convert_word(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax)
{
    draft_name(self, draft_leaf(self, kind, role, syntax), syntax->first);
}

/* `Outer.super` has no syntax node of its own. */
static void convert_receiver(Draft *self, const SyntaxNode *object)
{
    const SyntaxNode *next = syntax_next(object);
    if (next->syntax != SYNTAX_SUPER || token_is(self->tokens, next->end, "(")) {
        convert_expression(self, ROLE_RECEIVER, object);
        return;
    }
    const uint32_t node = draft_open(self, NODE_FIELD_ACCESS, ROLE_RECEIVER,
                                     &(SyntaxNode){.first = object->first, .end = next->end});
    draft_name(self, node, next->first);
    convert_expression(self, ROLE_RECEIVER, object);
    draft_close(self, node);
}

void convert_call(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const SyntaxNode *arguments = last_part(syntax);
    const uint32_t node =
        draft_open(self, NODE_CALL, role, &(SyntaxNode){.first = syntax->first, .end = arguments->end});
    draft_name(self, node, arguments->first - 1);
    if (syntax[1].end < arguments->first && syntax[1].syntax != SYNTAX_TYPE_ARGUMENTS)
        convert_receiver(self, syntax + 1);
    const SyntaxNode *types = syntax_part(syntax, SYNTAX_TYPE_ARGUMENTS);
    if (types)
        FOR_EACH_PART (type, types)
            convert_type(self, ROLE_TYPE_ARGUMENT, type);
    convert_parts(self, ROLE_ARGUMENT, arguments);
    draft_close(self, node);
}

static Name without_type_arguments(Arena *arena, Name type)
{
    if (!strchr(type.text, '<'))
        return type;
    char *text = arena_alloc(arena, strlen(type.text));
    size_t length = 0;
    int depth = 0;
    for (const char *at = type.text; *at; at++) {
        depth += *at == '<';
        if (!depth)
            text[length++] = *at;
        depth -= *at == '>';
    }
    return name_of(text);
}

static void convert_creation(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_NEW, role, syntax);
    FOR_EACH_PART (part, syntax) {
        if (part->first == syntax->first) {
            convert_expression(self, ROLE_RECEIVER, part);
        } else if (part->syntax == SYNTAX_TYPE) {
            convert_type(self, ROLE_TYPE, part);
            self->nodes.items[node].name =
                without_type_arguments(self->arena, self->nodes.items[self->nodes.count - 1].name);
        } else if (part->syntax == SYNTAX_ARGUMENTS) {
            convert_parts(self, ROLE_ARGUMENT, part);
        } else if (part->syntax == SYNTAX_TYPE_BODY) {
            convert_class_body(self, part);
        }
    }
    draft_close(self, node);
}

static void convert_array_creation(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_NEW_ARRAY, role, syntax);
    GString *type = g_string_new(NULL);
    FOR_EACH_PART (part, syntax) {
        if (part->syntax == SYNTAX_TYPE) {
            convert_type(self, ROLE_TYPE, part);
            g_string_append(type, self->nodes.items[self->nodes.count - 1].name.text);
        } else if (part->syntax == SYNTAX_DIMENSIONS) {
            g_string_append(type, tokens_join(self->scratch, self->tokens, part->first, part->end).text);
        } else if (part->syntax == SYNTAX_DIMENSIONS_EXPRESSION) {
            g_string_append(type, "[]");
            convert_expression(self, ROLE_ARGUMENT, last_part(part));
        } else if (part->syntax == SYNTAX_ARRAY_INITIALIZER) {
            convert_expression(self, ROLE_INITIALIZER, part);
        }
    }
    self->nodes.items[node].name = name_new(self->arena, type->str, type->len);
    g_string_free(type, TRUE);
    draft_close(self, node);
}

static bool same_operator(const Draft *self, const SyntaxNode *a, const SyntaxNode *b)
{
    const Token *tokens = self->tokens->items;
    return tokens[a[1].end].hash == tokens[b[1].end].hash &&
           syntax_next(a + 1)->first - a[1].end == syntax_next(b + 1)->first - b[1].end;
}

/* A run nests to the left, so its syntax nodes are neighbours and no recursion is needed. */
static void convert_binary(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_BINARY, role, syntax);
    name_after(self, node, syntax[1].end, syntax_next(syntax + 1)->first);
    const SyntaxNode *innermost = syntax;
    while (innermost[1].syntax == SYNTAX_BINARY && same_operator(self, syntax, innermost + 1))
        innermost++;
    for (const SyntaxNode *operand = innermost + 1; operand < syntax_next(syntax);
         operand = syntax_next(operand))
        convert_expression(self, ROLE_OPERAND, operand);
    draft_close(self, node);
}

void convert_pattern(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t before = self->nodes.count;
    for (const SyntaxNode *part = syntax; part < syntax_next(syntax);) {
        const bool declares = part->syntax == SYNTAX_TYPE_PATTERN;
        if (declares && syntax_part(part, SYNTAX_TYPE))
            convert_variable(self, role, part);
        part = declares ? syntax_next(part) : part + 1;
    }
    /* A record pattern that declares nothing only tests for its type. */
    if (self->nodes.count == before)
        convert_type(self, role == ROLE_PARAMETER ? ROLE_TYPE : role,
                     syntax->syntax == SYNTAX_PATTERN ? syntax + 2 : syntax + 1);
}

static void convert_instance_of(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_INSTANCE_OF, role, syntax);
    const SyntaxNode *last = last_part(syntax);
    convert_expression(self, ROLE_OPERAND, syntax + 1);
    if (last->syntax == SYNTAX_RECORD_PATTERN)
        convert_pattern(self, ROLE_PARAMETER, last);
    else if (last->syntax == SYNTAX_TYPE)
        convert_type(self, ROLE_TYPE, last);
    else
        convert_variable_parts(self, ROLE_PARAMETER, syntax_next(syntax + 1), syntax_next(syntax));
    draft_close(self, node);
}

static void convert_lambda(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_LAMBDA, role, syntax);
    if (syntax[1].syntax == SYNTAX_IDENTIFIER) {
        convert_variable(self, ROLE_PARAMETER, syntax + 1);
    } else {
        FOR_EACH_PART (parameter, syntax + 1)
            if (parameter->syntax != SYNTAX_OTHER)
                convert_variable(self, ROLE_PARAMETER, parameter);
    }
    const SyntaxNode *body = syntax_next(syntax + 1);
    if (body->syntax == SYNTAX_BLOCK)
        convert_block(self, ROLE_BODY, body);
    else
        convert_expression(self, ROLE_BODY, body);
    draft_close(self, node);
}

static bool is_dotted_name(const Draft *self, const SyntaxNode *syntax)
{
    for (uint32_t i = syntax->first; i < syntax->end; i += 2)
        if (!token_is_identifier(self->tokens, i) ||
            (i + 1 < syntax->end && !token_is(self->tokens, i + 1, ".")))
            return false;
    return true;
}

static void convert_dotted_name(Draft *self, const SyntaxNode *name)
{
    if (draft_cut(self, ROLE_RECEIVER, name))
        return;
    const bool simple = name->end == name->first + 1;
    const uint32_t node = draft_open(self, simple ? NODE_NAME : NODE_FIELD_ACCESS, ROLE_RECEIVER, name);
    draft_name(self, node, name->end - 1);
    if (!simple)
        convert_dotted_name(self, &(SyntaxNode){.first = name->first, .end = name->end - 2});
    draft_close(self, node);
}

/* No parser can tell whether `a.b::c` starts with a type, so it always starts with a name. */
static void convert_method_reference(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_METHOD_REFERENCE, role, syntax);
    draft_name(self, node, syntax->end - 1);
    const bool creates = token_is(self->tokens, syntax->end - 1, "new");
    const bool dotted = is_dotted_name(self, syntax + 1);
    if (dotted && !creates)
        convert_dotted_name(self, syntax + 1);
    else if (dotted || syntax[1].syntax == SYNTAX_TYPE)
        convert_type(self, ROLE_RECEIVER, syntax + 1);
    else
        convert_expression(self, ROLE_RECEIVER, syntax + 1);
    draft_close(self, node);
}

static void convert_cast(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_CAST, role, syntax);
    const SyntaxNode *operand = last_part(syntax);
    convert_type(self, ROLE_TYPE, &(SyntaxNode){.first = syntax->first + 1, .end = operand->first - 1});
    convert_expression(self, ROLE_OPERAND, operand);
    draft_close(self, node);
}

/* An expression whose parts are expressions in these roles; the last role repeats. */
static uint32_t convert_in_roles(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax,
                                 const NodeRole *roles)
{
    const uint32_t node = draft_open(self, kind, role, syntax);
    FOR_EACH_PART (part, syntax) {
        convert_expression(self, *roles, part);
        roles += roles[1] != ROLE_ROOT;
    }
    draft_close(self, node);
    return node;
}

void convert_expression(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    static const NodeRole operand[] = {ROLE_OPERAND, ROLE_ROOT};
    static const NodeRole values[] = {ROLE_VALUE, ROLE_ROOT};
    static const NodeRole sides[] = {ROLE_LEFT, ROLE_RIGHT, ROLE_ROOT};
    static const NodeRole indexing[] = {ROLE_RECEIVER, ROLE_ARGUMENT, ROLE_ROOT};
    static const NodeRole branches[] = {ROLE_CONDITION, ROLE_THEN, ROLE_ELSE, ROLE_ROOT};
    if (draft_cut(self, role, syntax))
        return;
    switch (syntax->syntax) {
    case SYNTAX_IDENTIFIER:
        convert_word(self, NODE_NAME, role, syntax);
        break;
    case SYNTAX_LITERAL:
        convert_word(self, literal_kind(self->tokens->text[self->tokens->items[syntax->first].start]), role,
                     syntax);
        break;
    case SYNTAX_THIS:
        convert_word(self, NODE_THIS, role, syntax);
        break;
    case SYNTAX_SUPER:
        convert_word(self, NODE_SUPER, role, syntax);
        break;
    case SYNTAX_FIELD_ACCESS: {
        const uint32_t node = draft_open(self, NODE_FIELD_ACCESS, role, syntax);
        draft_name(self, node, syntax->end - 1);
        convert_receiver(self, syntax + 1);
        draft_close(self, node);
        break;
    }
    case SYNTAX_CLASS_LITERAL: {
        const uint32_t node = draft_open(self, NODE_CLASS_LITERAL, role, syntax);
        convert_type(self, ROLE_TYPE, syntax + 1);
        draft_close(self, node);
        break;
    }
    case SYNTAX_UNARY: {
        const bool prefix = syntax->first < syntax[1].first;
        draft_name(self, convert_in_roles(self, prefix ? NODE_PREFIX : NODE_POSTFIX, role, syntax, operand),
                   prefix ? syntax->first : syntax->end - 1);
        break;
    }
    case SYNTAX_ASSIGNMENT:
    case SYNTAX_ELEMENT_VALUE_PAIR:
        draft_name(self, convert_in_roles(self, NODE_ASSIGN, role, syntax, sides), syntax[1].end);
        break;
    case SYNTAX_PARENTHESES:
        convert_in_roles(self, NODE_PARENTHESES, role, syntax, operand);
        break;
    case SYNTAX_ARRAY_INITIALIZER:
        convert_in_roles(self, NODE_ARRAY_INITIALIZER, role, syntax, values);
        break;
    case SYNTAX_ARRAY_ACCESS:
        convert_in_roles(self, NODE_INDEX, role, syntax, indexing);
        break;
    case SYNTAX_TERNARY:
        convert_in_roles(self, NODE_CONDITIONAL, role, syntax, branches);
        break;
    case SYNTAX_INVOCATION:
        convert_call(self, role, syntax);
        break;
    case SYNTAX_OBJECT_CREATION:
        convert_creation(self, role, syntax);
        break;
    case SYNTAX_ARRAY_CREATION:
        convert_array_creation(self, role, syntax);
        break;
    case SYNTAX_BINARY:
        convert_binary(self, role, syntax);
        break;
    case SYNTAX_CAST:
        convert_cast(self, role, syntax);
        break;
    case SYNTAX_INSTANCE_OF:
        convert_instance_of(self, role, syntax);
        break;
    case SYNTAX_LAMBDA:
        convert_lambda(self, role, syntax);
        break;
    case SYNTAX_METHOD_REFERENCE:
        convert_method_reference(self, role, syntax);
        break;
    case SYNTAX_SWITCH:
        convert_switch(self, NODE_SWITCH_EXPRESSION, role, syntax);
        break;
    case SYNTAX_ANNOTATION:
        convert_annotation(self, role, syntax);
        break;
    default:
        draft_leaf(self, NODE_OPAQUE, role, syntax);
    }
}
