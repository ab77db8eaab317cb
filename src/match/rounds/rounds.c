#include "match/rounds/rounds.h"

#include "match/rounds/callers.h"

static void record_type_substitutions(Comparison *self, const Node *before, const Node *after)
{
    if (!before || !after || before->token_count != after->token_count)
        return;
    for (uint32_t i = 0; i < before->token_count; i++)
        if (before->tokens[i].hash != after->tokens[i].hash)
            table_add(&self->substitutions, self->arena,
                      rename_key(before->tokens[i].hash, after->tokens[i].hash), before);
}

/* Links the mapping and counts the identifiers that replace each other in it. */
static void record_substitutions(Comparison *self, Mapping *mapping)
{
    const Declaration *before = mapping->body[BEFORE]->syntax;
    const Declaration *after = mapping->body[AFTER]->syntax;
    record_type_substitutions(self, before->type_node, after->type_node);
    for (uint32_t i = 0; before->parameters.count == after->parameters.count && i < after->parameters.count;
         i++) {
        const Variable *old = before->parameters.items[i];
        const Variable *new = after->parameters.items[i];
        record_type_substitutions(self, old->type_node, new->type_node);
        if (!name_equal(old->name, new->name))
            table_add(&self->variable_substitutions, self->arena, rename_key(old->name.hash, new->name.hash),
                      old);
    }

    mapping_link(mapping, &self->aligner);
    FOR_EACH (pair, mapping->pairs) {
        FOR_EACH (link, (*pair)->links) {
            const Term *old = link->term[BEFORE];
            const Term *new = link->term[AFTER];
            if (link->kind != LINK_CHANGED)
                continue;
            if (old->node->kind == NODE_VARIABLE && new->node->kind == NODE_VARIABLE)
                table_add(&self->variable_substitutions, self->arena, rename_key(old->label, new->label),
                          old->node);
            if (old->kind == NODE_TYPE && (old->node->token_count > 1 || new->node->token_count > 1))
                record_type_substitutions(self, old->node, new->node);
            if (!term_variable(old) && !term_variable(new))
                table_add(&self->substitutions, self->arena, rename_key(old->label, new->label), old->node);
        }
    }
}

Mapping *map_units(Comparison *self, Unit *before, Unit *after)
{
    Mapping *mapping = mapping_new(self->arena, unit_body(before), unit_body(after));
    budget_enter(self->aligner.budget, after->owner->type->file->path);
    mapping_fill(mapping, &self->aligner);
    return mapping;
}

UnitPair *comparison_add(Comparison *self, Unit *before, Unit *after, Mapping *mapping)
{
    UnitPair *pair = ARENA_NEW(self->arena, UnitPair);
    pair->unchanged = !before->host && before->member->hash == after->member->hash;
    pair->moved = before->owner->partner != after->owner;
    pair->code = (CodePair){.unit = {before, after}};
    if (!pair->unchanged && !before->host) {
        pair->code.mapping = mapping ? mapping : map_units(self, before, after);
        record_substitutions(self, pair->code.mapping);
        index_calls(self, pair);
    }
    LIST_PUSH(self->arena, &before->pairs, pair);
    LIST_PUSH(self->arena, &after->pairs, pair);
    LIST_PUSH(self->arena, &self->pairs, pair);
    return pair;
}

static void remove_from(UnitPairList *list, const UnitPair *pair)
{
    uint32_t kept = 0;
    FOR_EACH (each, *list)
        if (*each != pair)
            list->items[kept++] = *each;
    list->count = kept;
}

void comparison_remove(Comparison *self, const UnitPair *pair)
{
    remove_from(&self->pairs, pair);
    for (Side side = BEFORE; side <= AFTER; side++)
        remove_from(&pair->code.unit[side]->pairs, pair);
}

static int compare_rivals(const void *left, const void *right)
{
    const Rival *a = left;
    const Rival *b = right;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    return a->id[BEFORE] != b->id[BEFORE] ? ORDER(a->id[BEFORE], b->id[BEFORE])
                                          : ORDER(a->id[AFTER], b->id[AFTER]);
}

void rivals_sort(RivalList *self)
{
    LIST_SORT(self, compare_rivals);
}
