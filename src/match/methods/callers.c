#include "match/methods/callers.h"

#include "match/pairs/signature.h"
#include "model/call.h"

#include <glib.h>

enum {
    MOST_SITES = 200
};

typedef struct CallSite {
    const Node *call;
    const UnitPair *pair;
    uint32_t order; /* rises with each pair */
} CallSite;

/* A constructor goes by its class's name. No name if the node calls nothing. */
static Name callee_name(const Unit *caller, const Node *node)
{
    if (node->kind == NODE_NEW || node->kind == NODE_METHOD_REFERENCE)
        return node->name;
    if (node->kind != NODE_CALL)
        return (Name){0};
    if (caller->kind != MEMBER_CONSTRUCTOR)
        return node->name;
    const Node *superclass =
        name_is(node->name, "super") ? member_syntax(&caller->owner->type->header)->superclass : NULL;
    if (superclass)
        return (Name){superclass->name.text, superclass->tokens[0].hash};
    return name_is(node->name, "this") ? caller->name : node->name;
}

static void index_pair(CallIndex *self, Arena *arena, const UnitPair *pair, uint32_t order)
{
    const Mapping *mapping = pair->code.mapping;
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (statement, mapping->body[side]->statements) {
            const StatementPair *partner = mapping->pair_of[side][statement->index];
            if (partner && partner->likeness == 100)
                continue;
            FOR_EACH_TERM (term, statement->terms) {
                const Name name = callee_name(pair->code.unit[side], term->node);
                if (name.text)
                    table_add(&self->calls[side], arena, name.hash,
                              arena_copy(arena, &(CallSite){term->node, pair, order}, sizeof(CallSite)));
            }
        }
    }
}

CallIndex index_calls(Comparison *self)
{
    CallIndex index = {0};
    for (uint32_t i = 0; i < self->pairs.count; i++)
        if (self->pairs.items[i]->code.mapping)
            index_pair(&index, self->arena, self->pairs.items[i], i);
    return index;
}

static bool may_call(const CallSite *site, Unit *callee)
{
    const bool hidden = unit_syntax(callee)->modifiers & MOD_PRIVATE;
    return (!hidden || site->pair->code.unit[callee->side]->owner->type->file == callee->owner->type->file) &&
           call_fits(site->call, unit_syntax(callee));
}

NodeList indexed_calls_of(Arena *arena, const CallIndex *index, Budget *budget, Unit *callee)
{
    const PointerList sites = table_all(&index->calls[callee->side], callee->name.hash);
    NodeList calls = {0};
    for (uint32_t i = 0; i < MIN(sites.count, MOST_SITES) && budget_spend(budget, 2); i++)
        if (may_call(sites.items[i], callee))
            LIST_PUSH(arena, &calls, ((const CallSite *)sites.items[i])->call);
    return calls;
}

/* In the order in which they were paired, each once. */
static uint32_t list_callers(uint32_t out[MOST_SITES], const CallIndex *index, Budget *budget, Unit *callee)
{
    const PointerList sites = table_all(&index->calls[callee->side], callee->name.hash);
    uint32_t count = 0;
    for (uint32_t i = 0; i < MIN(sites.count, MOST_SITES) && budget_spend(budget, 2); i++) {
        const CallSite *site = sites.items[i];
        if ((!count || out[count - 1] != site->order) && may_call(site, callee))
            out[count++] = site->order;
    }
    return count;
}

Callers compare_callers(const CallIndex *index, Budget *budget, Unit *before, Unit *after)
{
    uint32_t old[MOST_SITES];
    uint32_t new[MOST_SITES];
    Callers callers = {
        .of = {list_callers(old, index, budget, before), list_callers(new, index, budget, after)}};
    for (uint32_t i = 0, j = 0; i < callers.of[BEFORE] && j < callers.of[AFTER];) {
        const int order = ORDER(old[i], new[j]);
        callers.shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return callers;
}
