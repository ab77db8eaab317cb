/* A node is written as its tokens, spaced as PEP 8 has them. Descriptions follow RefactoringMiner, which has
 * double quotes, and no space between the arguments of a call. */
#include "lang/python/wording/print.h"

#include "lang/python/scan/lexer.h"
#include "lang/syntax/printer.h"

/* A node's own token, or a child. */
typedef struct PrintedItem {
    const Token *first, *end;
    const Node *child;
} PrintedItem;

static bool is_symbol(const Printer *self, PrintedItem item, const char *symbols)
{
    return !item.child && item.first->kind == TOKEN_SYMBOL && item.first->length == 1 &&
           strchr(symbols, self->text[item.first->start]);
}

static bool is_spaced(const Printer *self, const Node *node, PrintedItem item)
{
    if (item.child || item.first->kind != TOKEN_SYMBOL)
        return !item.child && item.first->kind == TOKEN_KEYWORD;
    const bool has_operator = node->kind == NODE_BINARY || node->kind == NODE_ASSIGN ||
                              (node->kind == NODE_VARIABLE && node->role != ROLE_PARAMETER);
    return has_operator ? !is_symbol(self, item, ".[](){}")
                        : spelled(self, item.first, "->") || spelled(self, item.first, "|");
}

static bool needs_space(const Printer *self, const Node *node, PrintedItem left, PrintedItem right)
{
    if (is_symbol(self, left, "([{") || is_symbol(self, right, ")]},:") || name_is(node->name, "f"))
        return false;
    if (is_symbol(self, left, ","))
        return self->brief || (node->kind != NODE_CALL && node->kind != NODE_NEW);
    if (is_symbol(self, left, ":"))
        return node->kind != NODE_ARRAY_INITIALIZER;
    return is_spaced(self, node, left) || is_spaced(self, node, right) ||
           (right.child && node_is_statement(right.child));
}

/* The strings that make one token are written with a space between them. */
static void put_literal(Printer *self, const Token *token)
{
    const uint32_t end = token->start + token->length;
    if (!string_quote(self->text + token->start) || self->text[end - 1] == '{') {
        put_token(self, token);
        return;
    }
    for (uint32_t at = token->start; at < end;) {
        const Lexeme string = python_lexeme_at(self->text, at);
        const size_t length = MIN(string.end, end) - string.start;
        const char *text = self->text + string.start;
        put(self, at > token->start ? " " : "");
        g_string_append_len(self->out, text, (gssize)length);
        if (!self->brief && *text == '\'' && !memchr(text, '"', length) &&
            !memchr(text + 1, '\'', length - 2))
            self->out->str[self->out->len - 1] = self->out->str[self->out->len - length] = '"';
        at = string.end;
    }
}

static bool is_trailing_comma(const Printer *self, const Node *node, PrintedItem item)
{
    const bool makes_tuple = node->kind == NODE_ARRAY_INITIALIZER && name_is(node->name, "(") &&
                             node_child_count(node, ROLE_VALUE) == 1;
    return is_symbol(self, item, ",") && item.end < tokens_end(node) &&
           is_symbol(self, (PrintedItem){.first = item.end}, ")]}") && !makes_tuple;
}

static void print_items(Printer *self, const Node *node, const Token *end)
{
    const Node *child = node + 1;
    PrintedItem previous = {0};
    for (PrintedItem item = {.end = node->tokens}; item.end < end;) {
        const bool at_child = child < node + node->size && child->tokens == item.end;
        item = at_child ? (PrintedItem){item.end, tokens_end(child), child}
                        : (PrintedItem){item.end, item.end + 1, NULL};
        if (is_trailing_comma(self, node, item))
            continue;
        put(self, previous.first && needs_space(self, node, previous, item) ? " " : "");
        if (at_child) {
            print(self, child);
            child += child->size;
        } else if (item.first->kind == TOKEN_LITERAL) {
            put_literal(self, item.first);
        } else {
            put_token(self, item.first);
        }
        previous = item;
    }
}

static void print_node(Printer *self, const Node *node)
{
    if (node->kind == NODE_BLOCK || (node->kind == NODE_CLASS_BODY && node->parent->name.text))
        put(self, "...");
    else
        print_items(self, node, tokens_end(node));
}

static void print_header(Printer *self, const Node *node)
{
    const Node *body = node->kind <= NODE_LABELED
                           ? node_child(node, node->kind == NODE_SWITCH ? ROLE_STATEMENT : ROLE_BODY)
                           : NULL;
    if (node->kind == NODE_IF || node->kind == NODE_WHILE)
        print_as(self, node, node->kind == NODE_IF ? "if(%c)" : "while(%c)");
    else if (node->kind == NODE_FOR_EACH)
        print_as(self, node, "for(%p: %v)");
    else if (node->kind == NODE_ANNOTATION && node->size == 1)
        print_as(self, node, "@%n");
    else if (body && body->tokens > node->tokens)
        print_items(self, node, body->tokens - 1);
    else
        print(self, node);
}

static const PrintRules rules = {.node = print_node, .header = print_header, .comma = ", "};

const char *python_node_text(Arena *arena, const Member *member, const Node *node)
{
    return printer_text(&rules, arena, member, node);
}

const char *python_node_summary(Arena *arena, const Member *member, const Node *node, TextSpan *spans)
{
    return printer_summary(&rules, arena, member, node, spans);
}

const char *python_element_type(const Node *node)
{
    if (node->kind == NODE_SYNCHRONIZED)
        return "WITH_STATEMENT";
    if (node->kind == NODE_VARIABLE && node->role != ROLE_VARIABLE && node->variable->kind != VARIABLE_LAMBDA)
        return "SINGLE_VARIABLE_DECLARATION";
    return element_type(node);
}
