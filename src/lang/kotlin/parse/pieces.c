/* The grammar is shown a piece with one stand-in for each name, literal, type, pair of brackets and
 * construct. Few such shapes exist, so nearly every piece is answered from memory. It also keeps from the
 * grammar what that misreads: line breaks, soft keywords, labels, and the type arguments in `f<A>(b)`. */
#include "lang/kotlin/parse/reading.h"

#include <glib.h>

enum {
    /* A longer chain of calls or operators would nest too deep, and the grammar's time grows with its square.
     */
    TOKENS_PER_LEVEL = 3
};

static const SyntaxTypes node_types[] = {
    {PIECE_ATOM, SHAPE_LEAF,
     "identifier user_type parenthesized_expression collection_literal lambda_literal block"},
    {PIECE_ARGUMENTS, SHAPE_LEAF, "value_arguments"},
    {PIECE_TRAILING_LAMBDA, SHAPE_LEAF, "annotated_lambda"},
    {PIECE_CALL, SHAPE_TREE, "call_expression"},
    {PIECE_NAVIGATION, SHAPE_TREE, "navigation_expression"},
    {PIECE_INDEX, SHAPE_TREE, "index_expression"},
    {PIECE_UNARY, SHAPE_TREE, "unary_expression"},
    {PIECE_BINARY, SHAPE_TREE, "binary_expression in_expression range_expression"},
    {PIECE_INFIX, SHAPE_TREE, "infix_expression"},
    {PIECE_TYPE_TEST, SHAPE_TREE, "is_expression"},
    {PIECE_CAST, SHAPE_TREE, "as_expression"},
    {PIECE_ASSIGNMENT, SHAPE_TREE, "assignment"},
    {PIECE_IF, SHAPE_TREE, "if_expression"},
    {PIECE_RETURN, SHAPE_TREE, "return_expression"},
    {PIECE_THROW, SHAPE_TREE, "throw_expression"},
};

static bool precedes_type(const Tokens *tokens, uint32_t index)
{
    return token_is(tokens, index, "as") || token_is(tokens, index, "is") || token_is(tokens, index, "!is");
}

/* As against `::name`, where nothing that ends an operand comes before. */
static bool has_receiver(const Tokens *tokens, uint32_t colons)
{
    if (!colons)
        return false;
    const Token *before = &tokens->items[colons - 1];
    const char symbol = token_symbol(tokens, colons - 1);
    return before->start + before->length == tokens->items[colons].start &&
           (!symbol || strchr(")]>", symbol) || token_is(tokens, colons - 1, "!!"));
}

/* Operators of one precedence share a stand-in. */
static const char *symbol_stand_in(const Tokens *tokens, uint32_t index)
{
    const Token *token = &tokens->items[index];
    const char second = token->length > 1 ? tokens->text[token->start + 1] : '\0';
    switch (tokens->text[token->start]) {
    case '(':
        return "(x)";
    case '[':
        return "[x]";
    case '{':
        return "{}";
    case '<':
    case '>':
        return "<=";
    case '?':
        return second == '.' ? "." : NULL;
    case ':':
        return second != ':' ? NULL : has_receiver(tokens, index) ? "." : "x";
    case '!':
        if (second == 'i')
            return token_is(tokens, index, "!is") ? "is" : "in";
        return second == '=' ? "==" : NULL;
    default:
        return NULL;
    }
}

static const char *stand_in(const Tokens *tokens, uint32_t index)
{
    const Token *token = &tokens->items[index];
    if (precedes_type(tokens, index - 1))
        return "x";
    if (token->kind == TOKEN_SYMBOL)
        return symbol_stand_in(tokens, index);
    if (token->kind != TOKEN_KEYWORD)
        return "x";
    if (tokens->text[token->start] == 'r')
        return "return";
    const bool is_kept = precedes_type(tokens, index) || token_is(tokens, index, "in") ||
                         token_is(tokens, index, "if") || token_is(tokens, index, "else") ||
                         token_is(tokens, index, "throw");
    return is_kept ? NULL : "x";
}

static SkeletonToken skeleton_token(const Tokens *tokens, uint32_t index)
{
    return (SkeletonToken){.stand_in = stand_in(tokens, index), .spaces = 1};
}

void *kotlin_parser_new(void)
{
    static const Grammar grammar = {tree_sitter_kotlin, node_types, COUNT_OF(node_types), skeleton_token,
                                    .may_stall = true};
    return parser_new(&grammar);
}

bool starts_construct(const Reading *self, uint32_t index)
{
    return self->draft.tokens->items[index].kind == TOKEN_KEYWORD &&
           (sees(self, index, "when") || sees(self, index, "try") || sees(self, index, "for") ||
            sees(self, index, "while") || sees(self, index, "do") || sees(self, index, "object") ||
            sees(self, index, "fun"));
}

/* One without braces takes the rest of the piece. */
static uint32_t pass_construct(const Reading *self, uint32_t index, uint32_t end)
{
    const Phrases *phrases = &self->phrases;
    if (sees(self, index, "for") || sees(self, index, "while")) {
        const uint32_t body = phrase_next(phrases, index + 1);
        return sees(self, body, "{") ? phrase_next(phrases, body) : end;
    }
    const uint32_t brace = phrase_find(phrases, index, end, "{");
    if (sees(self, index, "do") || phrase_find(phrases, index, brace, "=") < brace)
        return end;
    uint32_t next = phrase_next(phrases, brace);
    while (sees(self, index, "try") && next < end &&
           (sees(self, next, "catch") || sees(self, next, "finally")))
        next = phrase_next(phrases, phrase_find(phrases, next, end, "{"));
    return next;
}

/* The indexes of the tokens that the grammar sees. Each stands for those up to the next. */
static IndexList select_tokens(const Reading *self, TokenRange range)
{
    const Phrases *phrases = &self->phrases;
    const Tokens *tokens = phrases->tokens;
    IndexList kept = {0};
    for (uint32_t index = range.first; index < range.end;) {
        if (sees(self, index, "@")) {
            index = pass_annotation(phrases, index);
            continue;
        }
        if (!phrase_is_type_arguments(phrases, index) && !phrase_is_label(phrases, index) &&
            !sees(self, index, ";"))
            LIST_PUSH(self->draft.scratch, &kept, index);
        if (index > range.first && precedes_type(tokens, index - 1))
            index = pass_type(phrases, index + sees(self, index, "?"));
        else if (starts_construct(self, index))
            index = pass_construct(self, index, range.end);
        else
            index = phrase_next(phrases, index) + (sees(self, index, "::") && !has_receiver(tokens, index));
    }
    return kept;
}

const SyntaxNode *parse_piece(Reading *self, NodeRole role, TokenRange range)
{
    const IndexList kept = select_tokens(self, range);
    if (kept.count > TOKENS_PER_LEVEL * MAX(self->draft.max_depth, DEFAULT_LIMITS.depth)) {
        self->draft.too_deep = true;
        close_node(self, open_node(self, NODE_OPAQUE, role, range));
        return NULL;
    }
    /* Without the line break, the grammar's scanner may never stop. */
    const ParseRequest request = {
        .tokens = self->draft.tokens, .prefix = "", .suffix = "\n", .selection = kept};
    const SyntaxNode *root = kept.count ? parser_recall(self->parser, &request) : NULL;
    if (!root || root->size == 1 || root[1].size + 1 != root->size) {
        read_error(self, role, range);
        return NULL;
    }
    SyntaxNode *nodes = arena_copy(self->draft.scratch, root + 1, root[1].size * sizeof *nodes);
    for (SyntaxNode *node = nodes; node < nodes + root[1].size; node++) {
        node->first = kept.items[node->first];
        node->end = node->end < kept.count ? kept.items[node->end] : range.end;
    }
    return nodes;
}
