#include "detect/types/callees.h"

enum {
    SHORT_METHOD = 80 /* nodes. A longer one makes many calls by chance */
};

const Declaration *callee_of(const Differ *self, Side side, const Term *term)
{
    const Term *call = leading_call(term);
    const Unit *unit = self->unit[side];
    if (!call || !node_contains(unit->syntax->node, call->node))
        return NULL;
    const MemberList callees =
        resolve_target(self->edit->comparison->resolver[side], (Scope){unit->member, call->node})->members;
    return callees.count == 1 && callees.items[0] != unit->member ? member_syntax(callees.items[0]) : NULL;
}

static bool is_further_call(const Term *term, const Term *call)
{
    return term_is_call(term) && !(term->kind == NODE_CALL && term_mentions(call, term->label));
}

int calls_made(const Differ *self, const Declaration *callee, const Term *call, const Term *other)
{
    const Node *code = callee->node;
    int balance = 0;
    FOR_EACH_TERM (each, other) {
        if (!is_further_call(each, call) || !budget_spend(self->aligner->budget, code->size / 8))
            continue;
        bool is_made = false;
        for (const Node *node = code; !is_made && node < code + code->size; node++)
            is_made = node->kind == each->kind && name_equal(node->name, each->node->name);
        balance += is_made ? 1 : -1;
    }
    return balance;
}

bool delegates(const Differ *self, Side side, const Term *term, const Term *other)
{
    bool has_further_call = false;
    FOR_EACH_TERM (each, other)
        has_further_call = has_further_call || is_further_call(each, term);
    const Declaration *callee = has_further_call ? callee_of(self, side, term) : NULL;
    return callee && callee->node->size <= SHORT_METHOD && calls_made(self, callee, term, other) > 0;
}
