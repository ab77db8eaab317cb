/* A local that became a parameter is proved by the callers: they now pass what it was given. The reverse
 * holds for a parameter that became a local. */
#include "match/variables/votes.h"
#include "model/call.h"

#include <glib.h>

enum {
    MOST_CALLS = 8,
    LEAST_LIKENESS = 60,
};

static const Node *argument_for(const Node *call, const Declaration *callee, const Variable *parameter)
{
    uint32_t position = 0;
    FOR_EACH_CHILD (argument, call)
        if (argument->role == ROLE_ARGUMENT && argument_parameter(argument, position++, callee) == parameter)
            return argument->kind == NODE_NAMED_ARGUMENT ? node_child(argument, ROLE_VALUE) : argument;
    return NULL;
}

int passed_likeness(const District *district, Side side, const Variable *parameter, const Term *value)
{
    Scorer *scorer = district->scorer;
    const Relocation *relocation = district->relocation;
    const bool of_helper = relocation && relocation->side == side;
    Unit *callee = district->code->unit[side];
    const NodeList calls =
        of_helper ? relocation->calls
                  : indexed_calls_of(scorer->arena, district->calls, scorer->aligner.budget, callee);
    int best = 0;
    for (uint32_t i = 0; i < MIN(calls.count, MOST_CALLS) && parameter->passing != PASS_REST; i++) {
        const Node *argument = argument_for(calls.items[i], unit_syntax(callee), parameter);
        /* The declaration may have moved to the caller. A helper's caller had it all along. */
        if (argument && !of_helper && argument->kind == NODE_NAME && argument->variable &&
            argument->variable->initializer)
            argument = argument->variable->initializer;
        if (argument && budget_spend(scorer->aligner.budget, argument->size)) {
            const int likeness =
                align_likeness_from(&scorer->aligner, NULL, side, terms_of(scorer->arena, argument), value);
            best = MAX(best, likeness);
        }
    }
    return best >= LEAST_LIKENESS ? best : 0;
}
