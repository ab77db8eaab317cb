#include "lang/kotlin/wording.h"

#include "lang/syntax/printer.h"

static bool starts_with_any(const Printer *self, const Token *token, const char *bytes)
{
    return token->kind == TOKEN_SYMBOL && strchr(bytes, self->text[token->start]);
}

/* One space stands for any gap, except inside brackets and around dots. */
static void put_gap(Printer *self, const Token *token)
{
    const Token *previous = token - 1;
    const bool has_gap = previous->start + previous->length < token->start || spelled(self, previous, ",");
    if (has_gap && !starts_with_any(self, previous, "([.") && !starts_with_any(self, token, ".,)]") &&
        !spelled(self, token, "?."))
        put(self, " ");
}

static void put_tokens(Printer *self, const Node *node, const Token *first, const Token *end)
{
    for (const Token *token = first; token < end; token++) {
        if (spelled(self, token, ",") && starts_with_any(self, token + 1, ")]"))
            continue;
        if (token > node->tokens)
            put_gap(self, token);
        put_token(self, token);
    }
}

/* The node's tokens up to `end`. */
static void print_until(Printer *self, const Node *node, const Token *end)
{
    const Token *next = node->tokens;
    FOR_EACH_CHILD (child, node) {
        if (child->tokens < next || tokens_end(child) > end)
            continue;
        put_tokens(self, node, next, child->tokens);
        if (child->tokens > node->tokens)
            put_gap(self, child->tokens);
        print(self, child);
        next = tokens_end(child);
    }
    put_tokens(self, node, next, end);
}

static void print_node(Printer *self, const Node *node)
{
    const bool is_body = node->kind == NODE_BLOCK || node->kind == NODE_CLASS_BODY;
    const bool is_switch = node->kind == NODE_SWITCH || node->kind == NODE_SWITCH_EXPRESSION;
    if (self->brief && is_body && starts_with_any(self, node->tokens, "{-")) {
        put(self, spelled(self, node->tokens, "{") ? "{...}" : "-> ...}");
    } else if (self->brief && is_switch) {
        print_as(self, node, "when [(%v) ]{...}");
    } else {
        print_until(self, node, tokens_end(node));
    }
}

/* Of a statement with a lambda of several lines, only what comes before the lambda's statements. */
static const Token *first_line_end(const Printer *self, const Node *node)
{
    FOR_EACH_NODE (each, node) {
        const char *start = self->text + node_start(each);
        if (each->kind == NODE_BLOCK && each->parent && each->parent->kind == NODE_LAMBDA)
            return memchr(start, '\n', node_end(each) - node_start(each)) ? each->tokens + 1
                                                                          : tokens_end(node);
    }
    return tokens_end(node);
}

static void print_header(Printer *self, const Node *node)
{
    static const char *const headers[NODE_OPAQUE + 1] = {
        [NODE_BLOCK] = "{",         [NODE_IF] = "if(%c)",         [NODE_WHILE] = "while(%c)",
        [NODE_DO] = "do(%c)",       [NODE_TRY] = "try",           [NODE_CATCH] = "catch(%p)",
        [NODE_FINALLY] = "finally", [NODE_SWITCH] = "when[(%v)]",
    };
    if (node->kind == NODE_FOR_EACH)
        print_as(self, node,
                 node_child_count(node, ROLE_PARAMETER) > 1 ? "for((%p) in %v)" : "for(%p in %v)");
    else if (node->kind <= NODE_OPAQUE && headers[node->kind])
        print_as(self, node, headers[node->kind]);
    else
        print_until(self, node, first_line_end(self, node));
}

static const PrintRules rules = {print_node, print_header, NULL, ", "};

const char *kotlin_print(Arena *arena, const Member *member, const Node *node)
{
    return printer_text(&rules, arena, member, node);
}

const char *kotlin_print_brief(Arena *arena, const Member *member, const Node *node, TextSpan *spans)
{
    return printer_summary(&rules, arena, member, node, spans);
}
