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
    Arena *arena = self->scorer->arena;
    claim(self, mapping);
    release_pairs(self, call, mapping);
    mapping_link(mapping, &self->scorer->aligner);

    Relocation *relocation = ARENA_NEW(arena, Relocation);
    *relocation = (Relocation){.side = self->side, .code.mapping = mapping, .caller = call->caller};
    relocation->code.unit[self->side] = call->helper;
    relocation->code.unit[self->source] = self->host->code.unit[self->source];
    LIST_PUSH(arena, &relocation->calls, call->term->node);
    LIST_PUSH(arena, &self->host->relocations, relocation);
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
            LIST_PUSH(self->scorer->arena, &rivals,
                      (Rival){.of = {call}, .id = {i}, .score = score, .mapping = mapping});
        else if (score + known_helper_points() >= CONVINCING && !call->helper->relocated)
            LIST_PUSH(self->scorer->arena, self->near_misses, call->helper);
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

typedef struct HelperRound {
    UnitPairList hosts;
    UnitPair *drafts;      /* each host as it is with the helpers that were found */
    UnitList *near_misses; /* for each host */
    HelperReach reach;
} HelperRound;

static void search_host(Scorer *self, void *context, uint32_t index)
{
    const HelperRound *round = context;
    const UnitPair *host = round->hosts.items[index];
    UnitPair *pair = &round->drafts[index];
    round->near_misses[index] = (UnitList){0};
    *pair = *host;
    pair->relocations.capacity = pair->relocations.count; /* so that growing copies the list */
    budget_enter(self->aligner.budget, host->code.unit[AFTER]->owner->type->file->path);
    Mapping *mapping = pair->code.mapping;
    for (Side side = BEFORE; side <= AFTER; side++) {
        HelperSearch search = {.scorer = self, .host = pair, .side = side, .source = other_side(side)};
        const uint32_t statements = mapping->body[search.source]->statements.count;
        if (unit_is_field(pair->code.unit[side]) || mapping_coverage(mapping).exact_pairs == statements)
            continue;
        search.calls = helper_calls(self, pair->code.unit[side], round->reach);
        if (!search.calls.count)
            continue;
        mapping = pair->code.mapping = mapping_copy(self->arena, mapping);
        Arena scratch = {0};
        RemovedFragments removed = removed_fragments(&scratch, mapping, search.source);
        search.removed = &removed;
        search.near_misses = &round->near_misses[index];
        search.claimed = ARENA_ARRAY(&scratch, int, statements);
        FOR_EACH (relocation, pair->relocations)
            if ((*relocation)->side == side)
                claim(&search, (*relocation)->code.mapping);
        for (uint32_t depth = 0; depth <= search.calls.items[search.calls.count - 1]->depth; depth++)
            accept_best_first(&search, depth);
        arena_release(&scratch);
    }
}

static void adopt_draft(Comparison *self, UnitPair *host, const UnitPair *draft)
{
    for (uint32_t i = host->relocations.count; i < draft->relocations.count; i++) {
        Relocation *relocation = draft->relocations.items[i];
        Unit *helper = relocation->code.unit[relocation->side];
        relocation->host = host;
        helper->relocated = true;
        LIST_PUSH(self->arena, &self->relocations, relocation);
        table_add(&self->helper_relocations, self->arena, pointer_key(helper), relocation);
        self->evidence.outdated = true;
    }
    *host = *draft;
}

static bool any_serves_class(const Comparison *self, UnitList helpers, const UnitPair *host)
{
    FOR_EACH (helper, helpers) {
        const Side side = (*helper)->side;
        const PointerList known = table_all(&self->helper_relocations, pointer_key(*helper));
        FOR_EACH (relocation, known)
            if (((const Relocation *)*relocation)->host->code.unit[side]->owner ==
                host->code.unit[side]->owner)
                return true;
    }
    return false;
}

/* Returns the hosts that may take one more helper, now that it is known to serve their class. */
static UnitPairList search_hosts(Comparison *self, UnitPairList hosts, HelperReach reach)
{
    HelperRound round = {hosts, ARENA_ARRAY(self->arena, UnitPair, hosts.count),
                         ARENA_ARRAY(self->arena, UnitList, hosts.count), reach};
    round_run(self, hosts.count, search_host, &round);
    for (uint32_t i = 0; i < hosts.count; i++)
        adopt_draft(self, hosts.items[i], &round.drafts[i]);
    round_close(self);
    UnitPairList again = {0};
    for (uint32_t i = 0; i < hosts.count; i++)
        if (any_serves_class(self, round.near_misses[i], hosts.items[i]))
            LIST_PUSH(self->arena, &again, hosts.items[i]);
    return again;
}

void find_relocations(Comparison *self, HelperReach reach)
{
    const UnitPairList again = search_hosts(self, mapped_pairs(self), reach);
    search_hosts(self, again, reach);
}
