/* Pairs local functions and the methods of anonymous and local classes, once the statements that hold them
 * are paired. */
#include "match/helpers/helpers.h"
#include "match/methods/methods.h"
#include "match/pairs/unit_crowd.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>

enum {
    CROWDED = 40, /* methods in one class; beyond this, each meets only the likeliest */
    LIKELIEST = 6,
    LEAST_SCORE = 85,
    RENAMED_LEAD = 25,
};

static NodeList class_bodies(Arena *arena, const Statement *statement)
{
    NodeList bodies = {0};
    const Node *node = statement->node;
    for (const Node *each = node + 1; each < node + node->size;
         each += node_is_nested_code(each) ? each->size : 1)
        if (each->kind == NODE_CLASS_BODY)
            LIST_PUSH(arena, &bodies, each);
    return bodies;
}

static UnitList methods_in(Comparison *self, Unit *host, const Node *body)
{
    UnitList methods = {0};
    FOR_EACH_CHILD (child, body) {
        if (child->kind != NODE_DECLARATION)
            continue;
        const Declaration *syntax = child->declaration;
        Unit *unit = ARENA_NEW(self->arena, Unit);
        *unit = (Unit){
            .kind = syntax->kind,
            .name = syntax->name,
            .side = host->side,
            .id = self->unit_count[host->side]++,
            .position = methods.count,
            .member = host->member,
            .owner = host->owner,
            .host = host,
            .syntax = syntax,
        };
        LIST_PUSH(self->arena, &methods, unit);
    }
    return methods;
}

static int score_of(Scorer *self, Unit *before, Unit *after)
{
    if (before->kind != after->kind)
        return 0;
    const int parameters = parameters_likeness(self->comparison, before->syntax, after->syntax);
    if (name_equal(before->name, after->name))
        return 200 + parameters;
    const int code = mapping_coverage(map_units(self, before, after)).likeness;
    const int score = code + parameters / 5 + name_likeness(before->name, after->name) / 3;
    /* The method that it overrides was renamed. Only another that clearly has its code goes before that. */
    if (was_renamed(self->comparison, before->name.hash, after->name.hash))
        return MAX(score, LEAST_SCORE) + RENAMED_LEAD;
    return score >= LEAST_SCORE ? score : 0;
}

static void pair_methods(Comparison *self, Scorer *scorer, UnitList before, UnitList after)
{
    Table by_signature = {0};
    FOR_EACH (unit, after)
        table_add(&by_signature, self->arena, signature_hash(*unit), *unit);
    FOR_EACH (unit, before) {
        Unit *same = table_first(&by_signature, signature_hash(*unit));
        if (same && !same->pairs.count)
            comparison_add(self, *unit, same, NULL)->moved = false;
    }
    RivalList rivals = {0};
    const UnitCrowd crowd = unit_crowd(self->arena, after, before, CROWDED);
    FOR_EACH (old, before) {
        if ((*old)->pairs.count)
            continue;
        const UnitList likely = unit_crowd_search(&crowd, self, self->arena, &self->budget, *old, LIKELIEST);
        for (uint32_t i = 0; i < likely.count && budget_spend(&self->budget, 8); i++) {
            Unit *new = likely.items[i];
            const int score = new->pairs.count ? 0 : score_of(scorer, *old, new);
            if (score)
                LIST_PUSH(self->arena, &rivals, (Rival){{*old, new}, {(*old)->id, new->id}, score, NULL});
        }
    }
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals)
        if (unit_partner(rival->of[BEFORE]) == NULL && unit_partner(rival->of[AFTER]) == NULL)
            comparison_add(self, rival->of[BEFORE], rival->of[AFTER], NULL)->moved = false;
}

static void find_helpers(Comparison *self, Scorer *scorer, const UnitList methods[2])
{
    Table unpaired[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (unit, methods[side])
            if (!(*unit)->pairs.count)
                table_add(&unpaired[side], self->arena, (*unit)->name.hash, *unit);
    FOR_EACH (unit, methods[BEFORE])
        if ((*unit)->pairs.count && (unpaired[BEFORE].used || unpaired[AFTER].used))
            find_nested_relocations(self, scorer, (*unit)->pairs.items[0], unpaired);
}

static void pair_in_code(Comparison *self, Scorer *scorer, CodePair *code)
{
    if (!code->mapping->body[BEFORE]->has_class_body || !code->mapping->body[AFTER]->has_class_body)
        return;
    const uint32_t first = self->pairs.count;
    FOR_EACH (each, code->mapping->pairs) {
        const Statement *const *statements = (*each)->statement;
        if (statements[BEFORE]->node->hash == statements[AFTER]->node->hash &&
            !statements[BEFORE]->descendants)
            continue;
        const NodeList before = class_bodies(self->arena, statements[BEFORE]);
        const NodeList after = class_bodies(self->arena, statements[AFTER]);
        for (uint32_t i = 0, j = 0; i < before.count && j < after.count;) {
            const Node *old = before.items[i], *new = after.items[j];
            const int surplus = ORDER(before.count - i, after.count - j);
            const bool akin = types_agree(self, old->parent->name, new->parent->name);
            i += akin || surplus >= 0;
            j += akin || surplus <= 0;
            /* A class of another type was added or removed, unless it has the place and code of the first. */
            if (!akin && (surplus || pair_is_hollow(code->mapping, *each)))
                continue;
            const UnitList methods[2] = {methods_in(self, code->unit[BEFORE], old),
                                         methods_in(self, code->unit[AFTER], new)};
            pair_methods(self, scorer, methods[BEFORE], methods[AFTER]);
            find_helpers(self, scorer, methods);
        }
    }
    for (uint32_t i = first; i < self->pairs.count; i++)
        LIST_PUSH(self->arena, &code->nested, self->pairs.items[i]);
}

/* The local functions whose names the other side lacks, and that are paired with none of another name. */
static void find_local_helpers(Comparison *self, Scorer *scorer, UnitPair *pair)
{
    const CodePair *code = &pair->code;
    UnitList functions[2] = {{0}, {0}};
    Table names[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (!code->mapping->body[side]->has_class_body)
            continue;
        FOR_EACH (statement, code->mapping->body[side]->statements) {
            const Node *node = statement->node;
            if (node->kind != NODE_LOCAL_TYPE || node->name.text)
                continue;
            const UnitList declared = methods_in(self, code->unit[side], node + 1);
            FOR_EACH (function, declared) {
                LIST_PUSH(self->arena, &functions[side], *function);
                table_add(&names[side], self->arena, (*function)->name.hash, *function);
            }
        }
    }
    Table lone[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (uint32_t i = 0; functions[side].count && i < code->nested.count; i++) {
            const Unit *paired = code->nested.items[i]->code.unit[side];
            table_add(&names[other_side(side)], self->arena, paired->name.hash, paired);
        }
        FOR_EACH (function, functions[side])
            if (!table_first(&names[other_side(side)], (*function)->name.hash))
                table_add(&lone[side], self->arena, (*function)->name.hash, *function);
    }
    if (lone[BEFORE].used || lone[AFTER].used)
        find_local_relocations(self, scorer, pair, lone);
}

/* These pairs have no mappings of their own and give no evidence, so there is no round to close. */
void pair_nested_methods(Comparison *self)
{
    Scorer *scorer = round_scorer(self);
    FOR_EACH (code, self->code)
        pair_in_code(self, scorer, *code);
    FOR_EACH (pair, self->changed_pairs)
        if ((*pair)->code.mapping)
            find_local_helpers(self, scorer, *pair);
}
