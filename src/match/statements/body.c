#include "match/statements/body.h"

#include "base/hashes.h"

#include <glib.h>

typedef struct Flattener {
    Arena *arena;
    Body *body;
} Flattener;

static void add_code(Flattener *self, const Node *node, uint32_t depth);

static void add_statement(Flattener *self, const Node *node, uint32_t depth)
{
    const uint32_t index = self->body->statements.count;
    const Statement statement = {
        .node = node,
        .terms = terms_of(self->arena, node),
        .index = index,
        .depth = depth,
    };
    LIST_PUSH(self->arena, &self->body->statements, statement);
    self->body->weight += statement.terms->weight;
    for (const Node *each = node + 1; each < node + node->size;) {
        const bool nested = node_is_nested_code(each);
        if (nested)
            add_code(self, each, depth + 1);
        each += nested ? each->size : 1;
    }
    self->body->statements.items[index].descendants = self->body->statements.count - index - 1;
}

static void add_code(Flattener *self, const Node *node, uint32_t depth)
{
    switch (node->kind) {
    case NODE_EMPTY:
        break;
    case NODE_BLOCK:
    case NODE_CLASS_BODY:
    case NODE_DECLARATION:
    case NODE_LOCALS:
        FOR_EACH_CHILD (child, node)
            if (node_is_nested_code(child) || child->role == ROLE_VARIABLE)
                add_code(self, child, depth);
        break;
    default:
        add_statement(self, node, depth);
    }
}

/* The count is nearly always exact, so that the list leaves no smaller copies of itself in the arena. */
static void survey(Body *body, const Node *code)
{
    uint32_t statements = !node_is_statement(code), class_bodies = 0;
    FOR_EACH_NODE (node, code) {
        statements += (node_is_statement(node) && node->kind != NODE_BLOCK) + (node->kind == NODE_LAMBDA);
        class_bodies += node->kind == NODE_CLASS_BODY;
    }
    body->statements.capacity = statements;
    body->has_class_body = class_bodies;
}

const Body *body_of(Arena *arena, const Declaration *syntax)
{
    Body *body = ARENA_NEW(arena, Body);
    body->syntax = syntax;
    if (!syntax->body)
        return body;
    survey(body, syntax->body);
    body->statements.items = arena_reserve(arena, body->statements.capacity * sizeof(Statement));
    add_code(&(Flattener){arena, body}, syntax->body, 0);
    FOR_EACH (parent, body->statements)
        for (Statement *child = parent + 1; child <= parent + parent->descendants;
             child += 1 + child->descendants)
            child->parent = parent;
    return body;
}

HashList body_labels(Arena *arena, const Body *self)
{
    uint32_t terms = 0;
    FOR_EACH (statement, self->statements)
        terms += statement->terms->size;
    HashList labels = {.items = ARENA_ARRAY(arena, uint64_t, terms), .capacity = terms};
    FOR_EACH (statement, self->statements)
        FOR_EACH_TERM (term, statement->terms)
            if (term_is_literal(term) || term_words(term))
                LIST_PUSH(arena, &labels, term->label);
    return labels_sorted(labels);
}

HashList node_labels(Arena *arena, const Node *node)
{
    HashList labels = {0};
    for (const Token *token = node->tokens; token < node->tokens + node->token_count; token++)
        if (token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_LITERAL)
            LIST_PUSH(arena, &labels, token->hash);
    return labels_sorted(labels);
}

HashList labels_sorted(HashList labels)
{
    labels.count = hashes_sort_distinct(labels.items, labels.count);
    return labels;
}

bool labels_have(HashList sorted, uint64_t label)
{
    /* Unlike bsearch, this has no branch to mispredict. */
    const uint64_t *first = sorted.items;
    for (uint32_t count = sorted.count; count > 1; count -= count / 2)
        first += first[count / 2] <= label ? count / 2 : 0;
    return sorted.count && *first == label;
}

/* Each step of a merge waits for the one before, so two run at once, from the two ends. */
static uint32_t count_shared(HashList a, HashList b)
{
    if (!a.count || !b.count)
        return 0;
    uint32_t shared = 0;
    const uint64_t *low_a = a.items, *low_b = b.items, *high_a = low_a + a.count, *high_b = low_b + b.count;
    while (high_a - low_a > 1 && high_b - low_b > 1) {
        const uint64_t first_a = *low_a, first_b = *low_b, last_a = high_a[-1], last_b = high_b[-1];
        shared += (first_a == first_b) + (last_a == last_b);
        low_a += first_a <= first_b;
        low_b += first_a >= first_b;
        high_a -= last_a >= last_b;
        high_b -= last_a <= last_b;
    }
    while (low_a < high_a && low_b < high_b) {
        const uint64_t first_a = *low_a, first_b = *low_b;
        shared += first_a == first_b;
        low_a += first_a <= first_b;
        low_b += first_a >= first_b;
    }
    return shared;
}

int labels_likeness(HashList a, HashList b)
{
    return a.count ? (int)(200 * count_shared(a, b) / (a.count + b.count)) : 0;
}

int labels_containment(HashList a, HashList b)
{
    return a.count && b.count ? (int)(100 * count_shared(a, b) / MIN(a.count, b.count)) : 0;
}

bool statement_is_control(const Statement *self)
{
    return self->node->kind <= NODE_LABELED;
}

const Variable *statement_variable(const Statement *self)
{
    return self->node->kind == NODE_VARIABLE ? self->node->variable : NULL;
}

const Term *statement_value(const Statement *self)
{
    const Term *root = self->terms;
    const Term *value = NULL;
    if (root->kind == NODE_ASSIGN)
        value = term_child(root, ROLE_RIGHT);
    else if (root->kind < NODE_NAME)
        value =
            term_child(root, ROLE_VALUE) ? term_child(root, ROLE_VALUE) : term_child(root, ROLE_CONDITION);
    return value ? value : root;
}

const Statement *body_statement_at(const Body *self, const Node *node)
{
    uint32_t low = 0;
    for (uint32_t high = self->statements.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if ((uintptr_t)self->statements.items[middle].node <= (uintptr_t)node)
            low = middle + 1;
        else
            high = middle;
    }
    const Statement *statement = low ? &self->statements.items[low - 1] : NULL;
    while (statement && !node_contains(statement->node, node))
        statement = statement->parent;
    return statement;
}
