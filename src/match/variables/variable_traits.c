#include "match/variables/variable_traits.h"

/* The expression with any parentheses and casts around it. */
static const Node *outermost_expression(const Node *node)
{
    while (node->parent->kind == NODE_PARENTHESES || node->parent->kind == NODE_CAST)
        node = node->parent;
    return node;
}

uint64_t use_duty(const Node *expression)
{
    const Node *use = outermost_expression(expression);
    return hash_combine(hash_combine(use->parent->name.hash, use->parent->kind), use->role);
}

bool use_is_write(const Node *use)
{
    const Name operation = use->parent->name;
    return use->role == ROLE_LEFT ||
           (use->role == ROLE_OPERAND && (name_is(operation, "++") || name_is(operation, "--")));
}

bool variable_is_written(const Variable *variable)
{
    FOR_EACH (use, variable->uses)
        if (use_is_write(*use))
            return true;
    return false;
}

bool use_fills(const Node *use)
{
    return use->role == ROLE_RECEIVER && use->parent->kind == NODE_CALL &&
           use->parent->parent->kind == NODE_EXPRESSION_STATEMENT;
}

Traits traits_of(Arena *arena, const Body *body, const Variable *variable)
{
    Traits self = {0};
    if (variable->kind != VARIABLE_PARAMETER)
        self.declaration = body_statement_at(body, variable->node);
    const Node *holder = self.declaration ? self.declaration->node : NULL;
    const bool loops = holder && holder->kind == NODE_FOR_EACH && holder == variable->node->parent;
    if (loops ||
        (holder == variable->node && variable->initializer && variable->initializer->kind != NODE_NULL))
        self.value = statement_value(self.declaration);
    FOR_EACH (use, variable->uses) {
        LIST_PUSH(arena, &self.duties, use_duty(*use));
        const Statement *writer = self.value || !use_is_write(*use) ? NULL : body_statement_at(body, *use);
        if (writer && variable->kind == VARIABLE_LOCAL && writer->terms->node == (*use)->parent &&
            writer->terms->kind == NODE_ASSIGN)
            self.value = statement_value(writer);
    }
    self.duties = labels_sorted(self.duties);
    return self;
}
