#include "match/helpers/removed_fragments.h"

#include "match/pairs/signature.h"
#include "match/statements/links.h"

#include <glib.h>

typedef struct Fragment {
    uint64_t key;
    uint32_t weight;
    Grain grain;
} Fragment;

typedef struct Surplus {
    int count;
    int found;
    uint32_t search; /* that `found` belongs to */
} Surplus;

static uint32_t word_weight(const Term *term)
{
    switch (term->kind) {
    case NODE_CALL:
    case NODE_METHOD_REFERENCE:
    case NODE_STRING:
        return 3;
    case NODE_TYPE:
    case NODE_FIELD_ACCESS:
        return 2;
    case NODE_NAME:
        /* A parameter is only the name of its argument. */
        return !term_variable(term) ? 2 : term_variable(term)->kind != VARIABLE_PARAMETER;
    default:
        return term->kind == NODE_NUMBER || term->kind == NODE_CHARACTER;
    }
}

/* Variables are renamed and replaced by arguments, so within a fragment they are all alike. */
static uint64_t ngram_label(const Term *term)
{
    return term->is_variable ? 0 : term->label;
}

typedef void Visit(void *context, Fragment fragment);

/* `calls` has terms by their pointer_key, or is NULL. */
static bool is_left_out(const Table *calls, const Term *term)
{
    return calls && term->labels && !term->is_variable && table_first(calls, pointer_key(term));
}

static void visit_fragments(const Statement *statement, const Table *left_out, Visit *visit, void *context)
{
    FOR_EACH_TERM (term, statement->terms) {
        if (is_left_out(left_out, term))
            continue;
        const uint32_t weight = word_weight(term);
        if (weight)
            visit(context, (Fragment){term->label, weight, GRAIN_WORD});
        if (term->kind == NODE_RETURN || term->kind == NODE_ASSIGN)
            continue;
        FOR_EACH_SUBTERM (child, term) {
            const uint64_t key = hash_combine(hash_combine(term->label, child->role), ngram_label(child));
            const uint32_t both = weight + (child->is_variable ? 0 : word_weight(child));
            if (!is_left_out(left_out, child))
                visit(context, (Fragment){key, MAX(1, both), GRAIN_TERM_AND_CHILD});
        }
    }
}

typedef struct Counter {
    Arena *arena;
    RemovedFragments *removed;
} Counter;

static void count_lost(void *context, Fragment fragment)
{
    const Counter *self = context;
    Surplus *surplus = table_first(&self->removed->fragments, fragment.key);
    if (!surplus) {
        surplus = ARENA_NEW(self->arena, Surplus);
        table_add(&self->removed->fragments, self->arena, fragment.key, surplus);
    }
    surplus->count++;
    self->removed->words |= fragment.grain == GRAIN_WORD ? label_bit(fragment.key) : 0;
    self->removed->weight[fragment.grain] += fragment.weight;
}

static void count_kept(void *context, Fragment fragment)
{
    RemovedFragments *removed = ((const Counter *)context)->removed;
    Surplus *surplus = table_first(&removed->fragments, fragment.key);
    if (surplus && surplus->count) {
        surplus->count--;
        removed->weight[fragment.grain] -= MIN(fragment.weight, removed->weight[fragment.grain]);
    }
}

static bool is_changed(const Mapping *mapping, Side side, const Statement *statement)
{
    const StatementPair *pair = mapping->pair_of[side][statement->index];
    return !pair || pair->likeness < 100;
}

static uint32_t changed_terms(const Mapping *mapping, Side side)
{
    uint32_t count = 0;
    FOR_EACH (statement, mapping->body[side]->statements)
        count += is_changed(mapping, side, statement) ? statement->terms->size : 0;
    return count;
}

static void visit_changed(const Mapping *mapping, Side side, const Table *left_out, Visit *visit,
                          Counter *counter)
{
    FOR_EACH (statement, mapping->body[side]->statements)
        if (is_changed(mapping, side, statement))
            visit_fragments(statement, left_out, visit, counter);
}

/* Whether the other side makes a call of that name on the same object, so that only the overload changed. */
static bool keeps_receiver(const Mapping *mapping, const HelperCall *call)
{
    const Side side = call->helper->side;
    const Term *receiver = term_child(call->term, ROLE_RECEIVER);
    const StatementPair *pair = mapping->pair_of[side][call->site->index];
    for (uint32_t i = 0; receiver && pair && i < pair_link_count(pair); i++) {
        const Link link = pair_link(pair, i);
        if (link.term[side] == receiver)
            return link.term[other_side(side)]->hash == receiver->hash;
    }
    return false;
}

RemovedFragments removed_fragments(Arena *arena, const Mapping *mapping, Side side, HelperCallList calls)
{
    RemovedFragments removed = {0};
    Counter counter = {.arena = arena, .removed = &removed};
    Table helper_calls = {0};
    FOR_EACH (call, calls)
        if (!(*call)->helper->pairs.count && (*call)->term->kind != NODE_NEW &&
            !is_accessor_body((*call)->helper->body) && !keeps_receiver(mapping, *call))
            table_add(&helper_calls, arena, pointer_key((*call)->term), *call);
    table_reserve(&removed.fragments, arena, changed_terms(mapping, side));
    visit_changed(mapping, side, NULL, count_lost, &counter);
    visit_changed(mapping, other_side(side), &helper_calls, count_kept, &counter);
    return removed;
}

bool has_removed_word(const RemovedFragments *self, const Body *helper)
{
    FOR_EACH (statement, helper->statements) {
        FOR_EACH_TERM (term, statement->terms) {
            const Surplus *surplus =
                term->labels & self->words ? table_first(&self->fragments, term->label) : NULL;
            if (surplus && surplus->count && word_weight(term))
                return true;
        }
    }
    return false;
}

typedef struct FragmentSearch {
    const RemovedFragments *removed;
    Recovery recovery;
} FragmentSearch;

static void recover(void *context, Fragment fragment)
{
    FragmentSearch *self = context;
    self->recovery.total[fragment.grain] += fragment.weight;
    Surplus *surplus = table_first(&self->removed->fragments, fragment.key);
    if (!surplus)
        return;
    if (surplus->search != self->removed->searches)
        *surplus = (Surplus){.count = surplus->count, .search = self->removed->searches};
    if (surplus->found++ < surplus->count)
        self->recovery.found[fragment.grain] += fragment.weight;
}

Recovery fragments_recovered(RemovedFragments *self, const Body *helper)
{
    self->searches++;
    FragmentSearch search = {.removed = self};
    FOR_EACH (statement, helper->statements)
        visit_fragments(statement, NULL, recover, &search);
    return search.recovery;
}
