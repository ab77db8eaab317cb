/* Finds extractions and inlinings, which mirror each other: a method that only one side has, and that a
 * paired member calls there, holds code that the member has on the other side. */
#include "match/helpers/helper_evidence.h"
#include "match/helpers/helpers.h"
#include "match/rounds/rounds.h"

static void claim(const HelperSearch *self, const Mapping *mapping)
{
    FOR_EACH (pair, mapping->pairs)
        if (!(*pair)->partial)
            self->claimed[(*pair)->statement[self->source]->index] = (*pair)->likeness;
}

/* The host gives up its weaker pairs, but for an assignment that now takes the helper's result. */
static void release_pairs(const HelperSearch *self, const HelperCall *call, const Mapping *mapping)
{
    Mapping *own = self->host->code.mapping;
    FOR_EACH (each, mapping->pairs) {
        const StatementPair *rival = own->pair_of[self->source][(*each)->statement[self->source]->index];
        if (!rival || (*each)->partial)
            continue;
        const bool takes_result = rival->statement[self->side] == call->site &&
                                  rival->statement[BEFORE]->terms->kind == NODE_ASSIGN &&
                                  rival->statement[AFTER]->terms->kind == NODE_ASSIGN;
        if (!takes_result)
            mapping_remove(own, rival);
    }
}

static void accept(const HelperSearch *self, const HelperCall *call, Mapping *mapping)
{
    Comparison *comparison = self->comparison;
    claim(self, mapping);
    release_pairs(self, call, mapping);
    mapping_link(mapping, &comparison->aligner);

    Relocation *relocation = ARENA_NEW(comparison->arena, Relocation);
    *relocation =
        (Relocation){.side = self->side, .host = self->host, .code.mapping = mapping, .caller = call->caller};
    relocation->code.unit[self->side] = call->helper;
    relocation->code.unit[self->source] = self->host->code.unit[self->source];
    LIST_PUSH(comparison->arena, &relocation->calls, call->term->node);
    LIST_PUSH(comparison->arena, &self->host->relocations, relocation);
    LIST_PUSH(comparison->arena, &comparison->relocations, relocation);
    table_add(&comparison->helper_relocations, comparison->arena, pointer_key(call->helper), relocation);
    call->helper->relocated = true;
}

/* One call means one method: of the overloads and namesakes that fit it, the best. */
static bool is_answered(const HelperSearch *self, const HelperCall *call)
{
    FOR_EACH (relocation, self->host->relocations)
        if ((*relocation)->calls.items[0] == call->term->node)
            return true;
    return false;
}

static void accept_best_first(const HelperSearch *self, uint32_t depth)
{
    RivalList rivals = {0};
    for (uint32_t i = 0; i < self->calls.count; i++) {
        HelperCall *call = self->calls.items[i];
        if (call->depth != depth || is_answered(self, call))
            continue;
        Mapping *mapping = map_helper(self, call);
        const int score = score_helper(self, call, mapping);
        if (score >= CONVINCING)
            LIST_PUSH(self->comparison->arena, &rivals,
                      (Rival){.of = {call}, .id = {i}, .score = score, .mapping = mapping});
    }
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals) {
        const HelperCall *call = rival->of[0];
        if (is_answered(self, call))
            continue;
        /* Better helpers may have taken the statements that this one matched. */
        const bool first = rival == rivals.items;
        Mapping *mapping = first ? rival->mapping : map_helper(self, call);
        if (first || score_helper(self, call, mapping) >= CONVINCING)
            accept(self, call, mapping);
    }
}

void find_relocations(Comparison *self, UnitPair *pair, HelperReach reach)
{
    const Mapping *mapping = pair->code.mapping;
    for (Side side = BEFORE; side <= AFTER; side++) {
        HelperSearch search = {.comparison = self, .host = pair, .side = side, .source = other_side(side)};
        const uint32_t statements = mapping->body[search.source]->statements.count;
        if (unit_is_field(pair->code.unit[side]) || mapping_coverage(mapping).exact_pairs == statements)
            continue;
        search.calls = helper_calls(self, pair->code.unit[side], reach);
        if (!search.calls.count)
            continue;
        Arena scratch = {0};
        RemovedFragments removed = removed_fragments(&scratch, mapping, search.source);
        search.removed = &removed;
        search.claimed = ARENA_ARRAY(&scratch, int, statements);
        FOR_EACH (relocation, pair->relocations)
            if ((*relocation)->side == side)
                claim(&search, (*relocation)->code.mapping);
        for (uint32_t depth = 0; depth <= search.calls.items[search.calls.count - 1]->depth; depth++)
            accept_best_first(&search, depth);
        arena_release(&scratch);
    }
}
