/* Puts a member together from its logical lines. The grammar sees one line at a time and no indentation, so
 * each shape of line is parsed once, however deep it stands. */
#include "lang/python/parse/grammar.h"

#include <glib.h>

enum {
    DEEPEST_BLOCK = 1000 /* Python itself stops at 100 */
};

typedef struct LineParser {
    Arena *arena;
    Parser *parser;
    const Tokens *tokens;
    uint32_t elided_first;
    uint32_t next; /* token */
    /* A member's text starts after the indentation of its first line, which the lines at that level tell. */
    int64_t base_indent;
    IndexList selection;
    LIST(SyntaxNode) nodes;
} LineParser;

uint32_t line_end(const Tokens *tokens, uint32_t first)
{
    int64_t nesting = 0;
    for (uint32_t i = first; i < tokens->count; i++)
        if ((nesting += token_nesting_step(tokens, i)) <= 0 && token_ends_line(tokens, i))
            return i + 1;
    return tokens->count;
}

/* The first such token outside brackets and the parameters of lambdas, or else `end`. */
static uint32_t find_outer(const Tokens *tokens, uint32_t first, uint32_t end, const char *text)
{
    int64_t nesting = 0, lambdas = 0;
    for (uint32_t i = first; i < end; nesting += token_nesting_step(tokens, i++)) {
        if (!nesting && !lambdas && token_is(tokens, i, text))
            return i;
        if (!nesting)
            lambdas += token_is(tokens, i, "lambda") - (lambdas && token_is(tokens, i, ":"));
    }
    return end;
}

uint32_t header_colon(const Tokens *tokens, uint32_t first, uint32_t end)
{
    return find_outer(tokens, first, end, ":");
}

static uint32_t open_node(LineParser *self, Syntax syntax, uint32_t first, uint32_t end)
{
    LIST_PUSH(self->arena, &self->nodes, (SyntaxNode){syntax, 1, first, end});
    return self->nodes.count - 1;
}

static void close_node(LineParser *self, uint32_t node)
{
    self->nodes.items[node].size = self->nodes.count - node;
    self->nodes.items[node].end = self->next;
}

/* The module that the tokens make, or NULL. */
static const SyntaxNode *parse_tokens(LineParser *self, uint32_t first, uint32_t end, const char *suffix)
{
    self->selection.count = 0;
    for (uint32_t i = first; i < end; i++)
        LIST_PUSH(self->arena, &self->selection, i);
    const ParseRequest request = {
        .tokens = self->tokens, .prefix = "", .suffix = suffix, .selection = self->selection};
    const SyntaxNode *root = first < end ? parser_recall(self->parser, &request) : NULL;
    return root && root->size > 1 ? root : NULL;
}

static void add_descendants(LineParser *self, const SyntaxNode *holder, uint32_t first)
{
    for (const SyntaxNode *node = holder + 1; node < syntax_next(holder); node++)
        LIST_PUSH(self->arena, &self->nodes,
                  (SyntaxNode){node->syntax, node->size, first + node->first, first + node->end});
}

/* Adds a PY_EXPRESSIONS. */
static bool add_expressions(LineParser *self, uint32_t first, uint32_t end)
{
    const SyntaxNode *root = parse_tokens(self, first, end, "\n");
    if (!root || root[1].syntax != PY_EXPRESSIONS || root[1].size + 1 != root->size)
        return false;
    add_descendants(self, root, first);
    return true;
}

static bool add_simple_statements(LineParser *self, uint32_t end)
{
    const SyntaxNode *root = parse_tokens(self, self->next, end, "\n");
    if (!root)
        return false;
    FOR_EACH_PART (statement, root)
        if (statement->syntax < PY_EXPRESSIONS)
            return false;
    add_descendants(self, root, self->next);
    self->next = end;
    return true;
}

/* Its name, and a PY_TYPE for each base. Type parameters and keyword arguments get no nodes. */
static bool add_class_header(LineParser *self, uint32_t name, uint32_t end)
{
    const Tokens *tokens = self->tokens;
    const uint32_t bases = find_outer(tokens, name, end, "(");
    if (name == end || !token_is_identifier(tokens, name) || (bases < end && !token_is(tokens, end - 1, ")")))
        return false;
    open_node(self, PY_ATOM, name, name + 1);
    for (uint32_t first = bases + 1, comma; first + 1 < end; first = comma + 1) {
        comma = find_outer(tokens, first, end - 1, ",");
        if (token_is_identifier(tokens, first) && !token_is(tokens, first + 1, "="))
            open_node(self, PY_TYPE, first, comma);
    }
    return true;
}

/* `keyword` is the index of the clause's own, and `colon` of the one that ends its header. */
static bool add_header(LineParser *self, Syntax clause, uint32_t keyword, uint32_t colon)
{
    const Tokens *tokens = self->tokens;
    const uint32_t first = keyword + 1 + (clause == PY_EXCEPT && token_is(tokens, keyword + 1, "*"));
    switch (clause) {
    case PY_FUNCTION:
    case PY_FOR: {
        const SyntaxNode *root = parse_tokens(self, keyword, colon + 1, "x\n");
        if (root)
            add_descendants(self, root + 1, keyword);
        return root;
    }
    case PY_CLASS:
        return add_class_header(self, first, colon);
    case PY_CASE: {
        /* A pattern is written as an expression is. */
        const uint32_t guard = find_outer(tokens, first, colon, "if");
        return add_expressions(self, first, guard) &&
               (guard == colon || add_expressions(self, guard + 1, colon));
    }
    case PY_TRY:
    case PY_ELSE:
    case PY_FINALLY:
        return first == colon;
    default:
        return (clause == PY_EXCEPT && first == colon) || add_expressions(self, first, colon);
    }
}

/* SYNTAX_OTHER if the next line starts none. */
static Syntax next_clause(const LineParser *self, Syntax holder)
{
    static const char *const keywords[] = {
        [PY_FUNCTION] = "def", [PY_CLASS] = "class",   [PY_IF] = "if",           [PY_WHILE] = "while",
        [PY_FOR] = "for",      [PY_TRY] = "try",       [PY_WITH] = "with",       [PY_ELIF] = "elif",
        [PY_ELSE] = "else",    [PY_EXCEPT] = "except", [PY_FINALLY] = "finally",
    };
    const Tokens *tokens = self->tokens;
    const uint32_t first = self->next + token_is(tokens, self->next, "async");
    if (tokens->items[first].kind == TOKEN_KEYWORD)
        for (Syntax clause = PY_FUNCTION; clause < COUNT_OF(keywords); clause++)
            if (keywords[clause] && token_is(tokens, first, keywords[clause]))
                return clause;
    if (holder == PY_MATCH && token_is(tokens, first, "case"))
        return PY_CASE;
    return token_is(tokens, first, "match") && token_is(tokens, line_end(tokens, first) - 1, ":")
               ? PY_MATCH
               : SYNTAX_OTHER;
}

enum {
    NO_LINE = -2,
    BASE_LEVEL = -1,
};

/* The next line's indentation, or one of the above. */
static int64_t next_level(const LineParser *self)
{
    if (self->next >= self->tokens->count)
        return NO_LINE;
    return self->next ? (int64_t)indent_before(self->tokens->text, self->tokens->items[self->next].start)
                      : BASE_LEVEL;
}

static bool is_next_at(LineParser *self, int64_t level)
{
    const int64_t next = next_level(self);
    if (level != BASE_LEVEL || next < 0)
        return next == level;
    if (self->base_indent == BASE_LEVEL)
        self->base_indent = next;
    return next == self->base_indent;
}

static bool add_block(LineParser *self, Syntax holder, int64_t level, uint32_t depth);

static bool add_body(LineParser *self, Syntax clause, int64_t level, uint32_t depth)
{
    const Tokens *tokens = self->tokens;
    if (self->next == tokens->count || depth == DEEPEST_BLOCK)
        return false;
    if (self->next != self->elided_first && token_ends_line(tokens, self->next - 1))
        return next_level(self) > MAX(level, self->base_indent) &&
               add_block(self, clause, next_level(self), depth + 1);
    const uint32_t block = open_node(self, PY_BLOCK, self->next, 0);
    if (self->next == self->elided_first) {
        open_node(self, SYNTAX_ELIDED, self->next, tokens->count);
        self->next = tokens->count;
    } else if (!add_simple_statements(self, line_end(tokens, self->next))) {
        return false;
    }
    close_node(self, block);
    return true;
}

/* Adds its header and its body to the node that is open. */
static bool add_clause(LineParser *self, Syntax clause, int64_t level, uint32_t depth)
{
    const Tokens *tokens = self->tokens;
    const uint32_t end = line_end(tokens, self->next);
    const uint32_t colon = header_colon(tokens, self->next, end);
    const bool is_bare_header = clause == PY_CLASS && colon == tokens->count && !depth;
    if ((colon == end && !is_bare_header) ||
        !add_header(self, clause, self->next + token_is(tokens, self->next, "async"), colon))
        return false;
    self->next = colon + !is_bare_header;
    return is_bare_header || add_body(self, clause, level, depth);
}

static bool may_continue(Syntax statement, Syntax last, Syntax next)
{
    if (statement == PY_TRY)
        return next >= PY_ELSE && last != PY_FINALLY && (last != PY_ELSE || next == PY_FINALLY);
    return last != PY_ELSE &&
           (next == PY_ELIF ? statement == PY_IF
                            : next == PY_ELSE && statement >= PY_IF && statement <= PY_FOR);
}

static bool add_decorators(LineParser *self, int64_t level)
{
    while (token_is(self->tokens, self->next, "@")) {
        const uint32_t decorator = open_node(self, PY_DECORATOR, self->next, 0);
        const uint32_t first = self->next + 1;
        self->next = line_end(self->tokens, self->next);
        if (!add_expressions(self, first, self->next) || !is_next_at(self, level))
            return false;
        close_node(self, decorator);
    }
    return true;
}

static bool add_statement(LineParser *self, Syntax holder, int64_t level, uint32_t depth)
{
    const bool is_decorated = token_is(self->tokens, self->next, "@");
    if (!is_decorated && next_clause(self, holder) == SYNTAX_OTHER)
        return holder != PY_MATCH && add_simple_statements(self, line_end(self->tokens, self->next));
    const uint32_t node = open_node(self, SYNTAX_OTHER, self->next, 0);
    if (!add_decorators(self, level))
        return false;
    const Syntax statement = self->nodes.items[node].syntax = next_clause(self, holder);
    if (statement < PY_FUNCTION || statement > (is_decorated ? PY_CLASS : PY_CASE) ||
        (holder == PY_MATCH) != (statement == PY_CASE) || !add_clause(self, statement, level, depth))
        return false;
    for (Syntax last = statement;
         is_next_at(self, level) && may_continue(statement, last, next_clause(self, holder));) {
        last = next_clause(self, holder);
        const uint32_t clause = open_node(self, last, self->next, 0);
        if (!add_clause(self, last, level, depth))
            return false;
        close_node(self, clause);
    }
    close_node(self, node);
    return true;
}

/* Fails too where the line after it is indented further. */
static bool add_block(LineParser *self, Syntax holder, int64_t level, uint32_t depth)
{
    const uint32_t block = open_node(self, PY_BLOCK, self->next, 0);
    while (is_next_at(self, level))
        if (!add_statement(self, holder, level, depth))
            return false;
    close_node(self, block);
    return next_level(self) < level;
}

const SyntaxNode *parse_lines(Arena *scratch, Parser *parser, const Tokens *tokens, uint32_t elided_first)
{
    LineParser self = {.arena = scratch,
                       .parser = parser,
                       .tokens = tokens,
                       .elided_first = elided_first,
                       .base_indent = BASE_LEVEL};
    const bool is_parsed = add_block(&self, SYNTAX_OTHER, BASE_LEVEL, 0);
    parser_trim(parser);
    return is_parsed ? self.nodes.items : NULL;
}
