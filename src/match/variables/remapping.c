/* Statements are first mapped with nothing known about their variables. Once a variable is known to be
 * renamed, the statements that use it are mapped again: `log(b)` is the old `log(a)` if `a` became `b`. */
#include "match/variables/variable_steps.h"

static void open_users(int *bar, const Body *body, const Variable *variable)
{
    FOR_EACH (use, variable->uses) {
        const Statement *user = body_statement_at(body, *use);
        if (user)
            bar[user->index] = 0;
    }
}

static bool is_renamed(const VariablePair *pair)
{
    return !name_equal(pair->binding[BEFORE].variable->name, pair->binding[AFTER].variable->name);
}

/* Bars all but the users of renamed variables, and those too where a helper holds them. */
static const int *bars_of(Arena *arena, const UnitPair *pair, Side side)
{
    const Body *body = pair->code.mapping->body[side];
    int *bar = ARENA_ARRAY(arena, int, body->statements.count);
    for (uint32_t i = 0; i < body->statements.count; i++)
        bar[i] = 100;
    FOR_EACH (each, pair->code.variables)
        if (is_renamed(each))
            open_users(bar, body, each->binding[side].variable);
    FOR_EACH (relocation, pair->relocations)
        if ((*relocation)->side != side)
            FOR_EACH (held, (*relocation)->code.mapping->pairs)
                bar[(*held)->statement[side]->index] = 100;
    return bar;
}

/* Returns whether the pair is in the mapping afterwards. */
static bool keep_if_free(Mapping *mapping, Arena *arena, const StatementPair *pair)
{
    const Statement *const *statement = pair->statement;
    const StatementPair *rival = mapping->pair_of[BEFORE][statement[BEFORE]->index];
    if (rival || mapping->pair_of[AFTER][statement[AFTER]->index])
        return rival && rival->statement[AFTER] == statement[AFTER];
    *mapping_add(mapping, arena, statement[BEFORE], statement[AFTER], pair->likeness) = *pair;
    return true;
}

Mapping *map_under_renaming(Scorer *scorer, const UnitPair *pair)
{
    bool renames = false;
    FOR_EACH (each, pair->code.variables)
        renames |= is_renamed(each);
    if (!renames)
        return NULL;
    Arena *arena = scorer->arena;
    Mapping *first = pair->code.mapping;
    Mapping *mapping = mapping_new(arena, first->body[BEFORE], first->body[AFTER]);
    mapping->first = first;
    for (Side side = BEFORE; side <= AFTER; side++) {
        mapping->bar[side] = bars_of(arena, pair, side);
        FOR_EACH (each, pair->code.variables)
            table_add(&mapping->partners[side], arena, pointer_key(each->binding[side].variable),
                      each->binding[other_side(side)].variable);
    }
    FOR_EACH (each, first->pairs)
        if ((*each)->likeness == 100 || (mapping->bar[BEFORE][(*each)->statement[BEFORE]->index] &&
                                         mapping->bar[AFTER][(*each)->statement[AFTER]->index]))
            keep_if_free(mapping, arena, *each);
    mapping_fill(mapping, &scorer->aligner);
    uint32_t kept = 0;
    FOR_EACH (each, first->pairs)
        kept += keep_if_free(mapping, arena, *each);
    if (kept == mapping->pairs.count)
        return NULL;
    mapping_order(mapping);
    mapping_link(mapping, &scorer->aligner);
    return mapping;
}
