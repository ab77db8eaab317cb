#include "match/rewrites/branches.h"

/* When a statement runs, as far as one `if` tells. What follows an `if` is often its `else`. */
typedef enum Outcome {
    OUTCOME_UNKNOWN,
    OUTCOME_THEN,
    OUTCOME_ELSE,
    OUTCOME_AFTER
} Outcome;

static Outcome outcome_of(const ChangedStatement *test, const Statement *statement)
{
    const Node *branch = test->statement->node;
    if (branch->kind != NODE_IF || !node_contains(test->unit->syntax->node, statement->node))
        return OUTCOME_UNKNOWN;
    FOR_EACH_CHILD (child, branch)
        if ((child->role == ROLE_THEN || child->role == ROLE_ELSE) && node_contains(child, statement->node))
            return child->role == ROLE_THEN ? OUTCOME_THEN : OUTCOME_ELSE;
    return statement->index > test->statement->index ? OUTCOME_AFTER : OUTCOME_UNKNOWN;
}

/* The statement's partner, unless the two give other literals, as the branches of one test often do. */
static const Statement *like_statement(const MemberEdit *edit, Side side, const Statement *statement)
{
    const StatementPair *pair = edit_pair_of(edit, side, statement);
    return pair && (pair->likeness == 100 || !term_is_literal(statement_value(statement)))
               ? pair->statement[other_side(side)]
               : NULL;
}

/* Whether what follows the `if` serves as its `else`, because its first branch ends in a jump. */
static bool is_guard(const Node *branch)
{
    const Node *last = node_child(branch, ROLE_THEN);
    if (last && last->kind == NODE_BLOCK && last->size > 1)
        last = node_child_at(last, ROLE_STATEMENT, node_child_count(last, ROLE_STATEMENT) - 1);
    return last && (last->kind == NODE_RETURN || last->kind == NODE_THROW || last->kind == NODE_BREAK ||
                    last->kind == NODE_CONTINUE);
}

bool exchanges_branches(const MemberEdit *edit, const ChangedStatement *old, const ChangedStatement *new)
{
    const ChangedStatement *const of[2] = {old, new};
    const Node *const node[2] = {old->statement->node, new->statement->node};
    if (node[BEFORE]->kind != NODE_IF || node[AFTER]->kind != NODE_IF)
        return true;
    int balance = 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Statement *branch = of[side]->statement;
        const bool guards = is_guard(node[other_side(side)]);
        budget_spend(edit->aligner->budget, branch->descendants);
        FOR_EACH_NESTED (each, branch) {
            const Statement *partner = like_statement(edit, side, each);
            const Outcome here = outcome_of(of[side], each);
            Outcome there = partner ? outcome_of(of[other_side(side)], partner) : OUTCOME_UNKNOWN;
            if (there == OUTCOME_AFTER)
                there = guards ? OUTCOME_ELSE : OUTCOME_UNKNOWN;
            if (here && there)
                balance += here == there ? -1 : 1;
        }
    }
    return balance ? balance > 0 : node_child(node[BEFORE], ROLE_ELSE) && node_child(node[AFTER], ROLE_ELSE);
}

bool governs_code(const MemberEdit *edit, const ChangedStatement *whole, const ChangedStatement *part,
                  bool alike, bool opposite)
{
    const Statement *branch = whole->statement;
    if (part->statement->node->kind != NODE_IF)
        return true;
    bool judged = false;
    budget_spend(edit->aligner->budget, branch->descendants);
    FOR_EACH_NESTED (each, branch) {
        const Statement *partner = like_statement(edit, whole->unit->side, each);
        if (!partner || outcome_of(whole, each) != OUTCOME_THEN ||
            !node_contains(part->unit->syntax->node, partner->node))
            continue;
        const Outcome outcome = outcome_of(part, partner);
        if (outcome && (outcome == OUTCOME_THEN ? alike : opposite))
            return true;
        judged = true;
    }
    return !judged;
}
