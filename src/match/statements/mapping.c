/* Making, changing and measuring a mapping. mapper.c finds its pairs. */
#include "match/statements/body.h"

#include <glib.h>

enum {
    ANCHOR_LIKENESS = 80
};

Mapping *mapping_new(Arena *arena, const Body *before, const Body *after)
{
    Mapping *self = ARENA_NEW(arena, Mapping);
    self->body[BEFORE] = before;
    self->body[AFTER] = after;
    for (Side side = BEFORE; side <= AFTER; side++)
        self->pair_of[side] = ARENA_ARRAY(arena, StatementPair *, self->body[side]->statements.count);
    self->pairs.capacity = MIN(before->statements.count, after->statements.count);
    self->pairs.items = arena_reserve(arena, self->pairs.capacity * sizeof(StatementPair *));
    return self;
}

StatementPair *mapping_add(Mapping *self, Arena *arena, const Statement *before, const Statement *after,
                           int likeness)
{
    StatementPair *pair = ARENA_NEW(arena, StatementPair);
    *pair = (StatementPair){.statement = {before, after}, .likeness = likeness};
    self->pair_of[BEFORE][before->index] = pair;
    self->pair_of[AFTER][after->index] = pair;
    LIST_PUSH(arena, &self->pairs, pair);
    return pair;
}

Mapping *mapping_copy(Arena *arena, const Mapping *original)
{
    Mapping *self = mapping_new(arena, original->body[BEFORE], original->body[AFTER]);
    self->bindings = original->bindings;
    self->linked = original->linked;
    FOR_EACH (each, original->pairs) {
        const StatementPair *pair = *each;
        *mapping_add(self, arena, pair->statement[BEFORE], pair->statement[AFTER], pair->likeness) = *pair;
    }
    return self;
}

void mapping_remove(Mapping *self, const StatementPair *pair)
{
    uint32_t kept = 0;
    FOR_EACH (each, self->pairs)
        if (*each != pair)
            self->pairs.items[kept++] = *each;
    self->pairs.count = kept;
    for (Side side = BEFORE; side <= AFTER; side++)
        if (self->pair_of[side][pair->statement[side]->index] == pair)
            self->pair_of[side][pair->statement[side]->index] = NULL;
}

void mapping_order(Mapping *self)
{
    self->pairs.count = 0;
    for (uint32_t i = 0; i < self->body[BEFORE]->statements.count; i++)
        if (self->pair_of[BEFORE][i])
            self->pairs.items[self->pairs.count++] = self->pair_of[BEFORE][i];
}

void mapping_link(Mapping *self, Aligner *aligner)
{
    if (self->linked)
        return;
    self->linked = true;
    FOR_EACH (each, self->pairs) {
        StatementPair *pair = *each;
        if (pair->likeness < 100 && !pair->links.count)
            pair->links = align_links(aligner, &self->bindings, pair->statement[BEFORE]->terms,
                                      pair->statement[AFTER]->terms);
    }
}

const StatementPair *equal_statements(Aligner *aligner, const Statement *before, const Statement *after)
{
    const StatementPair pair = {.statement = {before, after}, .likeness = 100};
    return arena_copy(aligner->arena, &pair, sizeof pair);
}

Coverage mapping_coverage(const Mapping *self)
{
    Coverage coverage = {.pairs = self->pairs.count};
    uint64_t kept[2] = {0, 0};
    FOR_EACH (each, self->pairs) {
        const StatementPair *pair = *each;
        for (Side side = BEFORE; side <= AFTER; side++)
            kept[side] += (uint64_t)pair->statement[side]->terms->weight * (uint64_t)pair->likeness;
        if (pair->likeness == 100) {
            coverage.exact_pairs++;
            coverage.exact_weight += pair->statement[BEFORE]->terms->weight;
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (statement, self->body[side]->statements)
            coverage.unpaired[side] += !self->pair_of[side][statement->index];
        coverage.share[side] = self->body[side]->weight ? (int)(kept[side] / self->body[side]->weight) : 0;
    }
    const uint64_t weight = (uint64_t)self->body[BEFORE]->weight + self->body[AFTER]->weight;
    coverage.likeness = weight ? (int)((kept[BEFORE] + kept[AFTER]) / weight) : 0;
    return coverage;
}

Coverage members_coverage(Arena *arena, Budget *budget, const Member *before, const Member *after)
{
    Aligner aligner;
    aligner_init(&aligner, arena, budget);
    Mapping *mapping =
        mapping_new(arena, body_of(arena, member_syntax(before)), body_of(arena, member_syntax(after)));
    mapping_fill(mapping, &aligner);
    return mapping_coverage(mapping);
}

static bool is_firm(const StatementPair *pair)
{
    return pair && pair->likeness >= ANCHOR_LIKENESS;
}

bool pair_is_hollow(const Mapping *self, const StatementPair *pair)
{
    const Statement *before = pair->statement[BEFORE], *after = pair->statement[AFTER];
    for (uint32_t i = before->index + 1; i <= before->index + before->descendants; i++) {
        const StatementPair *inner = self->pair_of[BEFORE][i];
        if (is_firm(inner) && node_contains(after->node, inner->statement[AFTER]->node))
            return false;
    }
    return before->descendants && after->descendants;
}

StatementRun site_run(const Mapping *host, Side site_side, const Statement *site)
{
    const Side other = other_side(site_side);
    StatementPair *const *pair_of = host->pair_of[site_side];
    const uint32_t count = host->body[site_side]->statements.count;
    uint32_t above = site->index;
    while (above > 0 && !is_firm(pair_of[above - 1]))
        above--;
    uint32_t below = site->index + 1;
    while (below < count && !is_firm(pair_of[below]))
        below++;
    return (StatementRun){above ? pair_of[above - 1]->statement[other]->index : 0,
                          below < count ? pair_of[below]->statement[other]->index + 1
                                        : host->body[other]->statements.count};
}

bool is_at_site(const Mapping *host, Side site_side, const Statement *site, const Statement *source)
{
    return run_has(site_run(host, site_side, site), source->index);
}
