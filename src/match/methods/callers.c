#include "match/methods/callers.h"

#include "match/clues/clues.h"
#include "match/pairs/ngrams.h"
#include "match/rounds/rounds.h"
#include "model/call.h"

#include <glib.h>

enum {
    MOST_SITES = 200,
    MOST_HOSTS = 4
};

typedef struct CallSite {
    const Node *call;
    const UnitPair *pair;
    uint32_t order; /* rises with each pair */
} CallSite;

/* A constructor goes by its class's name. */
static uint64_t callee_name(const Unit *caller, const Term *call)
{
    if (call->kind == NODE_NEW)
        return call->node->name.hash;
    if (call->kind != NODE_CALL || caller->kind != MEMBER_CONSTRUCTOR)
        return call->label;
    const Node *superclass =
        name_is(call->node->name, "super") ? member_syntax(&caller->owner->type->header)->superclass : NULL;
    if (superclass)
        return superclass->tokens[0].hash;
    return name_is(call->node->name, "this") ? caller->name.hash : call->label;
}

static void index_pair(Table *calls, Arena *arena, Side side, const UnitPair *pair, uint32_t order)
{
    const Mapping *mapping = pair->code.mapping;
    FOR_EACH (statement, mapping->body[side]->statements) {
        const StatementPair *partner = mapping->pair_of[side][statement->index];
        if (partner && partner->likeness == 100)
            continue;
        FOR_EACH_TERM (term, statement->terms) {
            if (term_is_call(term) || term->kind == NODE_METHOD_REFERENCE)
                table_add(calls, arena, callee_name(pair->code.unit[side], term),
                          arena_copy(arena, &(CallSite){term->node, pair, order}, sizeof(CallSite)));
        }
    }
}

typedef struct CallIndexing {
    UnitPairList pairs;
    LIST(const Mapping *) mappings; /* of the first pairs, which are in the index already */
    CallIndex index;
} CallIndexing;

static void index_side(void *context, Arena *arena, Side side)
{
    CallIndexing *self = context;
    Table calls = self->index.calls[side];
    for (uint32_t i = self->mappings.count; i < self->pairs.count; i++)
        index_pair(&calls, arena, side, self->pairs.items[i], i);
    self->index.calls[side] = calls;
}

/* Most rounds only add pairs. */
static bool can_be_extended(const CallIndexing *self, UnitPairList pairs)
{
    for (uint32_t i = 0; i < self->mappings.count; i++)
        if (i == pairs.count || pairs.items[i]->code.mapping != self->mappings.items[i])
            return false;
    return true;
}

CallIndex index_calls(Comparison *self)
{
    const UnitPairList pairs = mapped_pairs(self);
    if (!self->calls || !can_be_extended(self->calls, pairs))
        self->calls = ARENA_NEW(self->arena, CallIndexing);
    CallIndexing *indexing = self->calls;
    indexing->pairs = pairs;
    comparison_run_sides(self, pairs.count - indexing->mappings.count, index_side, indexing);
    for (uint32_t i = indexing->mappings.count; i < pairs.count; i++)
        LIST_PUSH(self->arena, &indexing->mappings, pairs.items[i]->code.mapping);
    return indexing->index;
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
static uint32_t list_callers(const CallSite *out[MOST_SITES], const CallIndex *index, Budget *budget,
                             Unit *callee)
{
    const PointerList sites = table_all(&index->calls[callee->side], callee->name.hash);
    uint32_t count = 0;
    for (uint32_t i = 0; i < MIN(sites.count, MOST_SITES) && budget_spend(budget, 2); i++) {
        const CallSite *site = sites.items[i];
        if ((!count || out[count - 1]->order != site->order) && may_call(site, callee))
            out[count++] = site;
    }
    return count;
}

/* The share of the callee's code that its caller has only on the other side. */
static int share_held(const UnitPair *caller, Budget *budget, Unit *callee)
{
    const HashList code = unit_ngrams(callee)->code;
    if (!budget_spend(budget, code.count))
        return 0;
    const HashList here = unit_ngrams(caller->code.unit[callee->side])->code;
    const HashList there = unit_ngrams(caller->code.unit[other_side(callee->side)])->code;
    uint32_t held = 0;
    FOR_EACH (ngram, code)
        held += labels_have(there, *ngram) && !labels_have(here, *ngram);
    return portion(held, code.count);
}

Callers compare_callers(const CallIndex *index, Budget *budget, Unit *before, Unit *after)
{
    Unit *const callees[2] = {before, after};
    const CallSite *sites[2][MOST_SITES];
    Callers callers = {.of = {list_callers(sites[BEFORE], index, budget, before),
                              list_callers(sites[AFTER], index, budget, after)}};
    for (uint32_t i = 0, j = 0; i < callers.of[BEFORE] && j < callers.of[AFTER];) {
        const int order = ORDER(sites[BEFORE][i]->order, sites[AFTER][j]->order);
        callers.shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    for (Side side = BEFORE; side <= AFTER && !callers.shared; side++) {
        for (uint32_t i = 0; i < MIN(callers.of[side], MOST_HOSTS); i++) {
            const int held = share_held(sites[side][i]->pair, budget, callees[side]);
            callers.held = MAX(callers.held, held);
        }
    }
    return callers;
}
