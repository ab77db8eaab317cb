#include "match/pairs/statement_pairs.h"

#include "match/pairs/edit.h"

typedef struct PairWalk {
    Aligner aligner; /* for the pairs that matching had no need to link */
    PlacedPairList pairs;
} PairWalk;

static void add_pair(PairWalk *self, const StatementPair *pair, Unit *const unit[2], PairRoute route)
{
    LIST_PUSH(self->aligner.arena, &self->pairs,
              (PlacedPair){pair, {unit[BEFORE], unit[AFTER]}, route, false});
}

/* A helper's statement may resemble a part of one that another of its statements matches better as a whole.
 * That is evidence for the helper, but no origin. */
static bool is_mere_echo(const Relocation *relocation, const StatementPair *pair)
{
    const Side source = other_side(relocation->side);
    FOR_EACH (each, relocation->host->relocations) {
        const StatementPair *whole =
            pair->partial && (*each)->side == relocation->side &&
                    (*each)->code.unit[relocation->side] == relocation->code.unit[relocation->side]
                ? (*each)->code.mapping->pair_of[source][pair->statement[source]->index]
                : NULL;
        if (whole && whole->likeness > pair->likeness)
            return true;
    }
    return false;
}

/* A bare call of a helper stands for the helper's code, and not for another call that it looks like. */
static bool only_calls_helper(const UnitPair *pair, const StatementPair *candidate)
{
    FOR_EACH (each, pair->relocations) {
        const Term *call = candidate->statement[(*each)->side]->terms;
        if (call->kind == NODE_CALL && call->label == (*each)->code.unit[(*each)->side]->name.hash &&
            call->label != candidate->statement[other_side((*each)->side)]->terms->label)
            return true;
    }
    return false;
}

static void add_relocated(PairWalk *self, const Relocation *relocation)
{
    const Side source = other_side(relocation->side);
    FOR_EACH (each, relocation->code.mapping->pairs) {
        const Statement *const *statement = (*each)->statement;
        if (is_mere_echo(relocation, *each) || only_calls_helper(relocation->host, *each))
            continue;
        add_pair(self, *each, relocation->code.unit, ROUTE_HELPER);
        self->pairs.items[self->pairs.count - 1].only_value =
            statement[relocation->side]->node->kind == NODE_RETURN &&
            statement[source]->node->kind != NODE_RETURN &&
            relocation->host->code.mapping->pair_of[source][statement[source]->index];
    }
}

static void add_copies(PairWalk *self, Unit *const unit[2])
{
    const Body *before = unit_body(unit[BEFORE]);
    const Body *after = unit_body(unit[AFTER]);
    for (uint32_t i = 0; i < before->statements.count && i < after->statements.count; i++)
        add_pair(self,
                 equal_statements(&self->aligner, &before->statements.items[i], &after->statements.items[i]),
                 unit, ROUTE_OWN);
}

static bool are_mapped(const MemberEdit *edit, const Statement *before, const Statement *after)
{
    const PointerList pairs = edit_pairs_of(edit, BEFORE, before);
    FOR_EACH (pair, pairs)
        if (((const StatementPair *)*pair)->statement[AFTER] == after)
            return true;
    return false;
}

static void add_aligned(PairWalk *self, const CodeSite *before, const CodeSite *after, PairRoute route)
{
    const Term *old = before->statement->terms;
    const Term *new = after->statement->terms;
    const StatementPair pair = {.statement = {before->statement, after->statement},
                                .likeness = align_likeness(&self->aligner, NULL, old, new),
                                .links = align_links(&self->aligner, NULL, old, new)};
    add_pair(self, arena_copy(self->aligner.arena, &pair, sizeof pair), (Unit *[]){before->unit, after->unit},
             route);
}

static void add_rewrites(PairWalk *self, const UnitPair *pair)
{
    Table listed = {0};
    FOR_EACH (rewrite, pair->rewrites) {
        FOR_EACH (old, rewrite->sites[BEFORE]) {
            FOR_EACH (new, rewrite->sites[AFTER]) {
                const uint64_t key = rename_key(pointer_key(old->statement), pointer_key(new->statement));
                if (!old->statement || are_mapped(pair->edit, old->statement, new->statement) ||
                    table_first(&listed, key))
                    continue;
                table_add(&listed, self->aligner.arena, key, rewrite);
                add_aligned(self, old, new, ROUTE_REWRITTEN);
            }
        }
    }
}

/* Whether an extraction or inlining took all of one of the two, and holds it better than the other does. The
 * mapping keeps such a pair, as in `x = a + b` and `x = sum()`, for what it says of the variable. */
static bool lost_to_helper(const UnitPair *pair, const StatementPair *own)
{
    FOR_EACH (each, pair->relocations) {
        const Side source = other_side((*each)->side);
        const StatementPair *rival = (*each)->code.mapping->pair_of[source][own->statement[source]->index];
        if (rival && !rival->partial && rival->likeness > own->likeness &&
            rival->statement[(*each)->side]->terms->kind == NODE_ASSIGN)
            return true;
    }
    return false;
}

/* A statement that gave an expression to a helper lives on as the one that calls it, however little they
 * share, as `if (a || b)` does in `if (isOver())`. */
static void add_call_sites(PairWalk *self, const UnitPair *pair, const Relocation *relocation)
{
    const Side side = relocation->side;
    const Side source = other_side(side);
    const Mapping *own = pair->code.mapping;
    const Statement *caller = relocation->caller == pair->code.unit[side]
                                  ? body_statement_at(own->body[side], relocation->calls.items[0])
                                  : NULL;
    if (!caller || own->pair_of[side][caller->index])
        return;
    FOR_EACH (each, relocation->code.mapping->pairs) {
        const Statement *giver = (*each)->statement[source];
        if (own->pair_of[source][giver->index] || giver->node->kind != caller->node->kind ||
            (*each)->statement[side]->node->kind != NODE_RETURN || !statement_is_control(giver))
            continue;
        CodeSite site[2];
        site[side] = (CodeSite){pair->code.unit[side], caller->node, caller};
        site[source] = (CodeSite){pair->code.unit[source], giver->node, giver};
        add_aligned(self, &site[BEFORE], &site[AFTER], ROUTE_OWN);
        return;
    }
}

static void add_members(PairWalk *self, const UnitPair *pair)
{
    if (pair->unchanged)
        add_copies(self, pair->code.unit);
    if (!pair->code.mapping)
        return;
    FOR_EACH (own, pair->code.mapping->pairs)
        if (!lost_to_helper(pair, *own) && !only_calls_helper(pair, *own))
            add_pair(self, *own, pair->code.unit, ROUTE_OWN);
    FOR_EACH (relocation, pair->relocations) {
        add_relocated(self, *relocation);
        add_call_sites(self, pair, *relocation);
    }
    add_rewrites(self, pair);
}

/* The search for rewrites has paid for their size already, so the walk is not limited again. */
static PairWalk walk_new(Arena *arena, Budget *unlimited, const Comparison *comparison)
{
    *unlimited = (Budget){.left = UINT64_MAX};
    return (PairWalk){.aligner = comparison_aligner(comparison, arena, unlimited)};
}

PlacedPairList pair_statement_pairs(Arena *arena, const Comparison *comparison, const UnitPair *pair)
{
    Budget budget;
    PairWalk walk = walk_new(arena, &budget, comparison);
    add_members(&walk, pair);
    return walk.pairs;
}

PlacedPairList unit_statement_pairs(Arena *arena, const Comparison *comparison, Unit *unit)
{
    Budget budget;
    PairWalk walk = walk_new(arena, &budget, comparison);
    FOR_EACH (pair, unit->pairs)
        add_members(&walk, *pair);
    const PointerList relocations = table_all(&comparison->helper_relocations, pointer_key(unit));
    FOR_EACH (relocation, relocations)
        add_relocated(&walk, *relocation);
    const PointerList moves = table_all(&comparison->unit_moves, pointer_key(unit));
    FOR_EACH (each, moves) {
        const MovedCode *move = *each;
        FOR_EACH (pair, move->pairs)
            add_pair(&walk, *pair, move->unit, ROUTE_MOVED);
    }
    return walk.pairs;
}
