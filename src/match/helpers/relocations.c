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
    /* Until the draft is adopted, the host's mapping must stay as it is. */
    if (self->host->code.mapping == self->original)
        self->host->code.mapping = mapping_copy(self->scorer->arena, self->original);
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

/* Whether a helper that this one calls has been accepted. */
static bool leads_to_accepted(const HelperSearch *self, const HelperCall *call)
{
    FOR_EACH (relocation, self->host->relocations)
        if ((*relocation)->caller == call->helper)
            return true;
    return false;
}

static void accept_best_first(const HelperSearch *self, uint32_t depth, bool only_leading)
{
    RivalList rivals = {0};
    for (uint32_t i = 0; i < self->calls.count; i++) {
        HelperCall *call = self->calls.items[i];
        if (call->depth != depth || is_answered(self, call))
            continue;
        call->leads_to_accepted = leads_to_accepted(self, call);
        if (only_leading ? !call->leads_to_accepted : call->was_weighed)
            continue;
        const HelperScore found = score_helper(self, call);
        if (found.score >= CONVINCING)
            LIST_PUSH(self->scorer->arena, &rivals,
                      (Rival){.of = {call}, .id = {i}, .score = found.score, .mapping = found.mapping});
    }
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals) {
        const HelperCall *call = rival->of[0];
        if (is_answered(self, call))
            continue;
        /* Better helpers may have taken the statements that this one matched. */
        const HelperScore found =
            rival == rivals.items ? (HelperScore){rival->score, rival->mapping} : score_helper(self, call);
        if (found.score >= CONVINCING)
            accept(self, call, found.mapping);
    }
}

static bool keeps_every_statement(const UnitPair *pair, Side source)
{
    const Mapping *mapping = pair->code.mapping;
    if (mapping->pairs.count < mapping->body[source]->statements.count)
        return false;
    FOR_EACH (each, mapping->pairs)
        if ((*each)->likeness < 100)
            return false;
    return true;
}

/* Goes down the tree of calls, and then up again: a helper may hold the code only through those that it
 * calls. */
static void search_side(Scorer *self, UnitPair *draft, Side side, HelperCallList calls, NodeList *doubts)
{
    if (!calls.count)
        return;
    const Side source = other_side(side);
    const Mapping *mapping = draft->code.mapping;
    Arena scratch = {0};
    RemovedFragments removed = removed_fragments(&scratch, mapping, source, calls);
    const HelperSearch search = {.scorer = self,
                                 .host = draft,
                                 .original = mapping,
                                 .side = side,
                                 .source = source,
                                 .calls = calls,
                                 .doubts = doubts,
                                 .removed = &removed,
                                 .claimed =
                                     ARENA_ARRAY(&scratch, int, mapping->body[source]->statements.count)};
    FOR_EACH (relocation, draft->relocations)
        if ((*relocation)->side == side)
            claim(&search, (*relocation)->code.mapping);
    const uint32_t deepest = calls.items[calls.count - 1]->depth;
    for (uint32_t depth = 0; depth <= deepest; depth++)
        accept_best_first(&search, depth, false);
    for (uint32_t depth = deepest; depth-- > 0;)
        accept_best_first(&search, depth, true);
    arena_release(&scratch);
}

typedef struct HostSearch {
    UnitPair *host;
    UnitPair draft;  /* the host, with the helpers that were found */
    NodeList doubts; /* the calls that the round for sure ones put off */
} HostSearch;

typedef struct HelperRound {
    LIST(HostSearch) searches;
    bool only_sure;
    PossibleHelpers helpers[2];
} HelperRound;

static bool was_weighed(const HelperRound *round, const HostSearch *search, const HelperCall *call)
{
    if (round->only_sure)
        return search->host->sought_helpers && !call->helper->pairs.count &&
               call->helper->owner == call->caller->owner && (!call->via || call->via->was_weighed);
    FOR_EACH (doubt, search->doubts)
        if (*doubt == call->term->node)
            return false;
    return !call->via || call->via->was_weighed;
}

static void search_host(Scorer *self, void *context, uint32_t index)
{
    const HelperRound *round = context;
    HostSearch *search = &round->searches.items[index];
    UnitPair *draft = &search->draft;
    *draft = *search->host;
    draft->relocations.capacity = draft->relocations.count; /* so that growing copies the list */
    draft->sought_helpers = true;
    if (round->only_sure)
        search->doubts = (NodeList){0};
    budget_enter(self->aligner.budget, draft->code.unit[AFTER]->owner->type->file->path);
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (!may_call_helper(&round->helpers[side], draft->code.unit[side]) ||
            keeps_every_statement(draft, other_side(side)))
            continue;
        const HelperCallList calls = helper_calls(self, draft->code.unit[side], &round->helpers[side]);
        bool has_news = draft->relocations.count; /* a call may then lead to an accepted helper */
        FOR_EACH (call, calls) {
            (*call)->was_weighed = was_weighed(round, search, *call);
            has_news |= !(*call)->was_weighed;
        }
        if (has_news)
            search_side(self, draft, side, calls, round->only_sure ? &search->doubts : NULL);
    }
}

static void adopt(Comparison *self, UnitPair *host, Relocation *relocation)
{
    Unit *helper = relocation->code.unit[relocation->side];
    relocation->host = host;
    helper->relocated = true;
    LIST_PUSH(self->arena, &self->relocations, relocation);
    table_add(&self->helper_relocations, self->arena, pointer_key(helper), relocation);
    self->evidence.outdated = true;
}

static void adopt_draft(Comparison *self, UnitPair *host, const UnitPair *draft)
{
    for (uint32_t i = host->relocations.count; i < draft->relocations.count; i++)
        adopt(self, host, draft->relocations.items[i]);
    *host = *draft;
}

static uint64_t host_size(const void *context, uint32_t index)
{
    const Mapping *mapping = ((const HelperRound *)context)->searches.items[index].host->code.mapping;
    return (uint64_t)mapping->body[BEFORE]->weight + mapping->body[AFTER]->weight;
}

static void run_round(Comparison *self, HelperRound *round)
{
    round_run_by_size(self, round->searches.count, search_host, host_size, round);
    FOR_EACH (search, round->searches)
        adopt_draft(self, search->host, &search->draft);
    round_close(self);
}

typedef struct HelperListing {
    const Comparison *comparison;
    HelperReach reach;
    PossibleHelpers *helpers; /* by side */
} HelperListing;

static void list_helpers(void *context, Arena *arena, Side side)
{
    const HelperListing *self = context;
    self->helpers[side] = possible_helpers(arena, self->comparison, side, self->reach);
}

/* The sure calls go first, in all hosts: what a helper is known to hold decides its doubtful ones. */
void find_relocations(Comparison *self, HelperReach reach)
{
    const UnitPairList hosts = mapped_pairs(self);
    HelperRound doubtful = {0};
    if (hosts.count)
        comparison_run_sides(self, self->classes[BEFORE].count, list_helpers,
                             &(HelperListing){self, reach, doubtful.helpers});
    HelperRound sure = doubtful;
    sure.only_sure = true;
    FOR_EACH (host, hosts)
        if (may_call_helper(&sure.helpers[BEFORE], (*host)->code.unit[BEFORE]) ||
            may_call_helper(&sure.helpers[AFTER], (*host)->code.unit[AFTER]))
            LIST_PUSH(self->arena, &sure.searches, (HostSearch){.host = *host});
        else
            (*host)->sought_helpers = true;
    run_round(self, &sure);
    FOR_EACH (search, sure.searches)
        if (search->doubts.count)
            LIST_PUSH(self->arena, &doubtful.searches, *search);
    run_round(self, &doubtful);
}

void find_nested_relocations(Comparison *self, Scorer *scorer, UnitPair *pair, const Table siblings[2])
{
    Unit *const *unit = pair->code.unit;
    if (unit[BEFORE]->syntax->node->hash == unit[AFTER]->syntax->node->hash)
        return;
    UnitPair draft = *pair;
    draft.code.mapping = map_units(scorer, unit[BEFORE], unit[AFTER]);
    mapping_link(draft.code.mapping, &scorer->aligner);
    for (Side side = BEFORE; side <= AFTER; side++)
        if (!keeps_every_statement(&draft, other_side(side)))
            search_side(scorer, &draft, side,
                        helper_calls(scorer, unit[side],
                                     &(PossibleHelpers){REACH_SIBLINGS, .by_name = siblings[side]}),
                        NULL);
    draft.code.mapping = NULL;
    adopt_draft(self, pair, &draft);
}

/* Whether one of those functions holds the node. */
static bool lies_in(const Table *functions, const Node *node)
{
    for (; node->parent; node = node->parent) {
        const Unit *function =
            node->kind == NODE_DECLARATION ? table_first(functions, node->name.hash) : NULL;
        if (function && function->syntax->node == node)
            return true;
    }
    return false;
}

/* The member's mapping holds the code of its local functions too, and the draft gives that up. */
void find_local_relocations(Comparison *self, Scorer *scorer, UnitPair *pair, const Table functions[2])
{
    const Mapping *own = pair->code.mapping;
    UnitPair draft = *pair;
    draft.relocations.capacity = draft.relocations.count; /* so that growing copies the list */
    draft.code.mapping = mapping_new(scorer->arena, own->body[BEFORE], own->body[AFTER]);
    FOR_EACH (each, own->pairs) {
        const Statement *before = (*each)->statement[BEFORE], *after = (*each)->statement[AFTER];
        if (lies_in(&functions[BEFORE], before->node) == lies_in(&functions[AFTER], after->node))
            *mapping_add(draft.code.mapping, scorer->arena, before, after, 0) = **each;
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        if (functions[side].used && !keeps_every_statement(&draft, other_side(side)))
            search_side(scorer, &draft, side,
                        helper_calls(scorer, pair->code.unit[side],
                                     &(PossibleHelpers){REACH_SIBLINGS, .by_name = functions[side]}),
                        NULL);
    for (uint32_t i = pair->relocations.count; i < draft.relocations.count; i++) {
        adopt(self, pair, draft.relocations.items[i]);
        LIST_PUSH(self->arena, &pair->local_relocations, draft.relocations.items[i]);
    }
}
