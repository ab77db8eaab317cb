/* Turns the trees of pieces into nodes. */
#include "lang/kotlin/parse/reading.h"

#include <glib.h>

static void read_syntax(Reading *self, NodeRole role, const SyntaxNode *syntax);

static TokenRange range_of(const SyntaxNode *syntax)
{
    return token_range(syntax->first, syntax->end);
}

static const SyntaxNode *second_part(const SyntaxNode *syntax)
{
    return syntax_next(syntax + 1);
}

static uint32_t open_named(Reading *self, NodeKind kind, NodeRole role, TokenRange range, uint32_t name)
{
    const uint32_t node = open_node(self, kind, role, range);
    draft_name(&self->draft, node, name);
    return node;
}

static void rename_node(const Reading *self, uint32_t node, const char *name)
{
    self->draft.nodes.items[node].name = name_of(name);
}

/* A string with templates is the sum of its parts, as Java would write it. */
static void read_template(Reading *self, NodeRole role, uint32_t first)
{
    const TokenRange range = phrase_range(self, first);
    const uint32_t node = open_node(self, NODE_BINARY, role, range);
    rename_node(self, node, "+");
    for (uint32_t part = first; part < range.end; part = phrase_next(&self->phrases, part + 1)) {
        close_node(self, open_named(self, NODE_STRING, ROLE_OPERAND, token_range(part, part + 1), part));
        if (part + 1 < range.end)
            read_expression(self, ROLE_OPERAND,
                            sees(self, part + 1, "{") ? inside(self, part + 1)
                                                      : token_range(part + 1, part + 2));
    }
    close_node(self, node);
}

static NodeKind word_kind_at(const Reading *self, uint32_t index)
{
    const Token *token = &self->draft.tokens->items[index];
    const char first = self->draft.tokens->text[token->start];
    if (token->kind == TOKEN_IDENTIFIER)
        return NODE_NAME;
    if (token->kind == TOKEN_LITERAL) {
        if (first == '"' || first == '$' || first == '\'')
            return first == '\'' ? NODE_CHARACTER : NODE_STRING;
        return first == 'n' ? NODE_NULL : first == 't' || first == 'f' ? NODE_BOOLEAN : NODE_NUMBER;
    }
    if (phrase_is_keyword(&self->phrases, index, "this") || phrase_is_keyword(&self->phrases, index, "super"))
        return first == 't' ? NODE_THIS : NODE_SUPER;
    if (phrase_is_keyword(&self->phrases, index, "break") ||
        phrase_is_keyword(&self->phrases, index, "continue"))
        return first == 'b' ? NODE_BREAK : NODE_CONTINUE;
    return NODE_OPAQUE;
}

static void read_items(Reading *self, NodeRole role, uint32_t open)
{
    FOR_EACH_ITEM (item, &self->phrases, open + 1, self->phrases.closer[open])
        read_expression(self, role, item);
}

static void read_atom(Reading *self, NodeRole role, TokenRange range)
{
    const uint32_t first = range.first;
    const NodeKind kind = word_kind_at(self, first);
    if (starts_construct(self, first)) {
        read_construct(self, role, range, false);
    } else if (sees(self, first, "{")) {
        read_lambda(self, role, first);
    } else if (sees(self, first, "(")) {
        const uint32_t node = open_node(self, NODE_PARENTHESES, role, range);
        read_expression(self, ROLE_OPERAND, inside(self, first));
        close_node(self, node);
    } else if (sees(self, first, "[")) {
        const uint32_t node = open_node(self, NODE_ARRAY_INITIALIZER, role, range);
        read_items(self, ROLE_VALUE, first);
        close_node(self, node);
    } else if (sees(self, first, "::") && range.end > first + 1) {
        close_node(self, open_named(self, NODE_METHOD_REFERENCE, role, range, first + 1));
    } else if (kind == NODE_STRING && self->phrases.closer[first] != first) {
        read_template(self, role, first);
    } else if (kind == NODE_OPAQUE) {
        read_error(self, role, range);
    } else if (kind == NODE_BREAK || kind == NODE_CONTINUE) {
        close_node(self, open_node(self, kind, role, range));
    } else {
        close_node(self, open_named(self, kind, role, range, first));
    }
}

void read_arguments(Reading *self, uint32_t open)
{
    FOR_EACH_ITEM (item, &self->phrases, open + 1, self->phrases.closer[open]) {
        const bool is_named =
            token_is_identifier(self->draft.tokens, item.first) && sees(self, item.first + 1, "=");
        if (!is_named && !sees(self, item.first, "*")) {
            read_expression(self, ROLE_ARGUMENT, item);
            continue;
        }
        const uint32_t node =
            open_named(self, is_named ? NODE_NAMED_ARGUMENT : NODE_SPREAD, ROLE_ARGUMENT, item, item.first);
        const uint32_t value = is_named ? item.first + 2 + sees(self, item.first + 2, "*") : item.first + 1;
        read_expression(self, is_named ? ROLE_VALUE : ROLE_OPERAND, token_range(value, item.end));
        close_node(self, node);
    }
}

static bool is_dotted_name(const Reading *self, TokenRange range)
{
    uint32_t index = range.first;
    while (index + 2 < range.end && token_is_identifier(self->draft.tokens, index) &&
           sees(self, index + 1, "."))
        index += 2;
    return token_is_identifier(self->draft.tokens, index) &&
           (index + 1 == range.end ||
            (sees(self, index + 1, "<") && phrase_next(&self->phrases, index + 1) == range.end));
}

/* Only its name tells that a call creates an object. A name with a capital whose result is dropped is taken
 * for a function's, as Compose has them. */
static bool creates(const Reading *self, const SyntaxNode *callee, uint32_t name, bool is_statement)
{
    const Tokens *tokens = self->draft.tokens;
    return !is_statement && g_ascii_isupper(tokens->text[tokens->items[name].start]) &&
           is_dotted_name(self, range_of(callee));
}

static void read_callee(Reading *self, uint32_t node, const SyntaxNode *callee, bool is_statement)
{
    const bool navigates = callee->syntax == PIECE_NAVIGATION;
    const uint32_t name = navigates ? second_part(callee)->first : callee->first;
    if (!(navigates || callee->syntax == PIECE_ATOM) || !token_is_identifier(self->draft.tokens, name)) {
        rename_node(self, node, "invoke");
        read_syntax(self, ROLE_RECEIVER, callee);
    } else if (creates(self, callee, name, is_statement)) {
        self->draft.nodes.items[node].kind = NODE_NEW;
        self->draft.nodes.items[node].name =
            type_name(self->draft.arena, &self->phrases, token_range(callee->first, name + 1));
        read_type(self, ROLE_TYPE, range_of(callee));
    } else {
        draft_name(&self->draft, node, name);
        if (navigates)
            read_syntax(self, ROLE_RECEIVER, callee + 1);
        if (phrase_is_type_arguments(&self->phrases, name + 1))
            FOR_EACH_ITEM (type, &self->phrases, name + 2, self->phrases.closer[name + 1])
                read_type(self, ROLE_TYPE_ARGUMENT, type);
    }
}

static void read_call_suffix(Reading *self, const SyntaxNode *call)
{
    for (const SyntaxNode *part = second_part(call); part < syntax_next(call); part = syntax_next(part)) {
        if (part->syntax == PIECE_ARGUMENTS) {
            read_arguments(self, part->first);
            continue;
        }
        const uint32_t node = open_node(self, NODE_NAMED_ARGUMENT, ROLE_ARGUMENT, range_of(part));
        read_lambda(self, ROLE_VALUE, part->first);
        close_node(self, node);
    }
}

/* The grammar takes `f(a) { b }` for a call of `f(a)`. */
static void read_call(Reading *self, NodeRole role, const SyntaxNode *syntax, bool is_statement)
{
    const bool is_split =
        second_part(syntax)->syntax == PIECE_TRAILING_LAMBDA && syntax[1].syntax == PIECE_CALL;
    const uint32_t node = open_node(self, NODE_CALL, role, range_of(syntax));
    read_callee(self, node, syntax + 1 + is_split, is_statement);
    if (is_split)
        read_call_suffix(self, syntax + 1);
    read_call_suffix(self, syntax);
    close_node(self, node);
}

static void read_navigation(Reading *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t name = second_part(syntax)->first;
    const bool is_literal = sees(self, name, "class") && is_dotted_name(self, range_of(syntax + 1));
    const NodeKind kind = sees(self, name - 1, "::") ? NODE_METHOD_REFERENCE : NODE_FIELD_ACCESS;
    const uint32_t node = is_literal ? open_node(self, NODE_CLASS_LITERAL, role, range_of(syntax))
                                     : open_named(self, kind, role, range_of(syntax), name);
    if (is_literal)
        read_type(self, ROLE_TYPE, range_of(syntax + 1));
    else
        read_syntax(self, ROLE_RECEIVER, syntax + 1);
    close_node(self, node);
}

/* A run nests to the left, so its syntax nodes are neighbours and no recursion is needed. */
static void read_binary(Reading *self, NodeRole role, const SyntaxNode *syntax)
{
    const Token *tokens = self->draft.tokens->items;
    const uint32_t node = open_named(self, NODE_BINARY, role, range_of(syntax), syntax[1].end);
    const SyntaxNode *innermost = syntax;
    while (innermost[1].syntax == PIECE_BINARY && tokens[innermost[2].end].hash == tokens[syntax[1].end].hash)
        innermost++;
    for (const SyntaxNode *operand = innermost + 1; operand < syntax_next(syntax);
         operand = syntax_next(operand))
        read_syntax(self, ROLE_OPERAND, operand);
    close_node(self, node);
}

static void read_jump(Reading *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node =
        open_node(self, syntax->syntax == PIECE_RETURN ? NODE_RETURN : NODE_THROW, role, range_of(syntax));
    FOR_EACH_PART (value, syntax)
        read_syntax(self, ROLE_VALUE, value);
    close_node(self, node);
}

static void read_statement_syntax(Reading *self, NodeRole role, const SyntaxNode *syntax);

/* One that gives either of two expressions is what Java writes with `?` and `:`. */
static void read_if(Reading *self, NodeRole role, const SyntaxNode *syntax, bool is_statement)
{
    const SyntaxNode *then = second_part(syntax);
    const SyntaxNode *otherwise = then < syntax_next(syntax) ? syntax_next(then) : then;
    const bool chooses = !is_statement && otherwise < syntax_next(syntax) &&
                         !starts_block(self, then->first) && !starts_block(self, otherwise->first);
    if (then == syntax_next(syntax)) {
        read_error(self, role, range_of(syntax));
        return;
    }
    const uint32_t node = open_node(self, chooses ? NODE_CONDITIONAL : NODE_IF, role, range_of(syntax));
    read_expression(self, ROLE_CONDITION, inside(self, syntax[1].first));
    for (const SyntaxNode *branch = then; branch < syntax_next(syntax); branch = syntax_next(branch)) {
        const NodeRole branch_role = branch == then ? ROLE_THEN : ROLE_ELSE;
        if (chooses)
            read_syntax(self, branch_role, branch);
        else if (branch->syntax == PIECE_ATOM && starts_block(self, branch->first))
            read_block(self, branch_role, branch->first);
        else
            read_statement_syntax(self, branch_role, branch);
    }
    close_node(self, node);
}

static void read_operation(Reading *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t operator= syntax[1].end;
    const SyntaxNode *right = second_part(syntax);
    const uint32_t node = open_node(self, NODE_ASSIGN, role, range_of(syntax));
    NodeKind kind = NODE_ASSIGN;
    if (syntax->syntax == PIECE_ASSIGNMENT) {
        draft_name(&self->draft, node, operator);
        read_syntax(self, ROLE_LEFT, syntax + 1);
        read_syntax(self, ROLE_RIGHT, right);
    } else if (syntax->syntax == PIECE_INFIX) {
        kind = NODE_CALL;
        draft_name(&self->draft, node, operator);
        read_syntax(self, ROLE_RECEIVER, syntax + 1);
        read_syntax(self, ROLE_ARGUMENT, syntax_next(right));
    } else if (syntax->syntax == PIECE_INDEX) {
        kind = NODE_INDEX;
        read_syntax(self, ROLE_RECEIVER, syntax + 1);
        read_items(self, ROLE_ARGUMENT, operator);
    } else {
        kind = syntax->syntax == PIECE_CAST ? NODE_CAST : NODE_INSTANCE_OF;
        if (sees(self, operator, "!is") || sees(self, right->first, "?"))
            rename_node(self, node, kind == NODE_CAST ? "as?" : "!is");
        read_syntax(self, ROLE_OPERAND, syntax + 1);
        read_type(self, ROLE_TYPE, token_range(right->first + sees(self, right->first, "?"), right->end));
    }
    self->draft.nodes.items[node].kind = kind;
    close_node(self, node);
}

static bool is_prefix(const SyntaxNode *syntax)
{
    return syntax->syntax == PIECE_UNARY && syntax->first < syntax[1].first;
}

static bool is_postfix(const SyntaxNode *syntax)
{
    return syntax->syntax == PIECE_CALL || syntax->syntax == PIECE_NAVIGATION ||
           syntax->syntax == PIECE_INDEX || (syntax->syntax == PIECE_UNARY && !is_prefix(syntax));
}

/* The grammar binds the `!` of `!a.b()` to `a`, so the operator is lifted over what follows its operand.
 * Returns false if there is none. */
static bool read_prefix(Reading *self, NodeRole role, const SyntaxNode *syntax)
{
    SyntaxNode *nodes = (SyntaxNode *)syntax; /* the piece's own copy */
    uint32_t count = 0;
    while (is_postfix(&nodes[count]))
        count++;
    if (!is_prefix(&nodes[count]))
        return false;
    for (const uint32_t first = nodes[count + 1].first; count > 0; count--)
        nodes[count] =
            (SyntaxNode){nodes[count - 1].syntax, nodes[count - 1].size - 1, first, nodes[count - 1].end};
    const uint32_t node = open_named(self, NODE_PREFIX, role, range_of(syntax), syntax->first);
    read_syntax(self, ROLE_OPERAND, syntax + 1);
    close_node(self, node);
    return true;
}

static void read_syntax(Reading *self, NodeRole role, const SyntaxNode *syntax)
{
    if (read_cut(self, role, range_of(syntax)) || read_prefix(self, role, syntax))
        return;
    switch (syntax->syntax) {
    case PIECE_ATOM:
        read_atom(self, role, range_of(syntax));
        break;
    case PIECE_CALL:
        read_call(self, role, syntax, false);
        break;
    case PIECE_NAVIGATION:
        read_navigation(self, role, syntax);
        break;
    case PIECE_UNARY: {
        /* `a!!` is the same value as `a`, as `(a)` is. */
        const uint32_t symbol = syntax[1].end - (syntax[1].end == syntax->end);
        const uint32_t node = open_named(self, sees(self, symbol, "!!") ? NODE_PARENTHESES : NODE_POSTFIX,
                                         role, range_of(syntax), symbol);
        read_syntax(self, ROLE_OPERAND, syntax + 1);
        close_node(self, node);
        break;
    }
    case PIECE_BINARY:
        read_binary(self, role, syntax);
        break;
    case PIECE_IF:
        read_if(self, role, syntax, false);
        break;
    case PIECE_RETURN:
    case PIECE_THROW:
        read_jump(self, role, syntax);
        break;
    case PIECE_ASSIGNMENT:
    case PIECE_INFIX:
    case PIECE_INDEX:
    case PIECE_TYPE_TEST:
    case PIECE_CAST:
        read_operation(self, role, syntax);
        break;
    default:
        read_error(self, role, range_of(syntax));
    }
}

static void read_statement_syntax(Reading *self, NodeRole role, const SyntaxNode *syntax)
{
    const bool is_atom = syntax->syntax == PIECE_ATOM;
    if (read_cut(self, role, range_of(syntax)))
        return;
    if (syntax->syntax == PIECE_IF) {
        read_if(self, role, syntax, true);
    } else if (is_atom && starts_construct(self, syntax->first) && !sees(self, syntax->first, "object") &&
               !sees(self, syntax->first, "fun")) {
        read_construct(self, role, range_of(syntax), true);
    } else if (syntax->syntax == PIECE_RETURN || syntax->syntax == PIECE_THROW ||
               (is_atom && word_kind_at(self, syntax->first) < NODE_NAME)) {
        read_syntax(self, role, syntax);
    } else {
        const uint32_t node = open_node(self, NODE_EXPRESSION_STATEMENT, role, range_of(syntax));
        if (syntax->syntax != PIECE_CALL)
            read_syntax(self, ROLE_VALUE, syntax);
        else if (!read_prefix(self, ROLE_VALUE, syntax))
            read_call(self, ROLE_VALUE, syntax, true);
        close_node(self, node);
    }
}

static void read_piece(Reading *self, NodeRole role, TokenRange range,
                       void (*read)(Reading *, NodeRole, const SyntaxNode *))
{
    if (read_cut(self, role, range))
        return;
    const SyntaxNode lone = {PIECE_ATOM, 1, range.first, range.end};
    const bool is_lone =
        range.end == range.first + 1 && self->draft.tokens->items[range.first].kind != TOKEN_KEYWORD;
    const SyntaxNode *syntax = is_lone ? &lone : parse_piece(self, role, range);
    if (syntax)
        read(self, role, syntax);
}

void read_expression(Reading *self, NodeRole role, TokenRange range)
{
    read_piece(self, role, range, read_syntax);
}

void read_expression_statement(Reading *self, NodeRole role, TokenRange range)
{
    read_piece(self, role, range, read_statement_syntax);
}
