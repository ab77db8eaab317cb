#include "match/helpers/inlining.h"

#include "match/clues/clues.h"

#include <glib.h>

enum {
    SETTLED_LIKENESS = 70,
    LEAST_LIKENESS = 50,
    MOST_STATEMENTS = 12,
    MOST_SOURCES = 24,
};

typedef struct Inliner {
    Aligner *aligner;
    const Mapping *host;
    const HelperCall *call;
    HelperCallList all;
    Side side; /* the call's */
    Arena *scratch;
    LIST(const Statement *) sources; /* what the call's statement may have been */
} Inliner;

static bool is_settled(const StatementPair *pair)
{
    return pair && pair->likeness >= SETTLED_LIKENESS;
}

/* Lets each local that is not settled in `pairs` stand for its value. `pairs` may be NULL. */
static void bind_locals(Table *values, Arena *arena, const Body *body, StatementPair *const *pairs)
{
    FOR_EACH (statement, body->statements) {
        const Variable *variable = statement_variable(statement);
        if (variable && variable->initializer && !(pairs && is_settled(pairs[statement->index])))
            table_add(values, arena, pointer_key(variable), statement_value(statement));
    }
}

static void bind_other_calls(const Inliner *self, Table *values)
{
    FOR_EACH (each, self->all) {
        const HelperCall *other = *each;
        const Body *body = other->helper->body;
        if (other->site != self->call->site || other->term == self->call->term || other->via ||
            !other->receiver_fits || body->statements.count > 1)
            continue;
        table_add(values, self->scratch, pointer_key(other->term), statement_value(body->statements.items));
        if (other->helper != self->call->helper)
            helper_call_bind_parameters(other, self->scratch, values);
    }
}

static int likeness_to_source(const Inliner *self, const Term *own, const Term *source, int bar)
{
    return self->side == BEFORE ? align_likeness_above(self->aligner, NULL, own, source, bar)
                                : align_likeness_above(self->aligner, NULL, source, own, bar);
}

/* Returns `best` unless it gains more. No gain exceeds the likeness that it leads to. */
static int gain_of(const Inliner *self, const Term *result, bool spells_out_locals, int best)
{
    const Mapping *host = self->host;
    Table locals[2] = {{0}, {0}};
    Table values = {0};
    table_add(&values, self->scratch, pointer_key(self->call->term), result);
    helper_call_bind_parameters(self->call, self->scratch, &values);
    bind_other_calls(self, &values);
    bind_other_calls(self, &locals[self->side]);
    if (spells_out_locals) {
        bind_locals(&values, self->scratch, self->call->helper->body, NULL);
        bind_locals(&values, self->scratch, host->body[self->side], host->pair_of[self->side]);
        for (Side side = BEFORE; side <= AFTER; side++)
            bind_locals(&locals[side], self->scratch, host->body[side], host->pair_of[side]);
    }
    const Term *folded = terms_substituted(self->scratch, self->call->site->terms, &locals[self->side]);
    const Term *inlined = terms_substituted(self->scratch, self->call->site->terms, &values);
    for (uint32_t i = 0; folded && inlined && best < 100 && i < self->sources.count; i++) {
        const Term *source =
            terms_substituted(self->scratch, self->sources.items[i]->terms, &locals[other_side(self->side)]);
        const int with = source && (source->labels & inlined->labels)
                             ? likeness_to_source(self, inlined, source, MAX(best, LEAST_LIKENESS - 1))
                             : 0;
        const int without =
            with >= LEAST_LIKENESS && with > best ? likeness_to_source(self, folded, source, 0) : 100;
        if (with > without)
            best = MAX(best, portion((uint64_t)(with - without), (uint64_t)(100 - without)));
    }
    return best;
}

static void find_sources(Inliner *self)
{
    const Side other = other_side(self->side);
    const StatementRun place = site_run(self->host, self->side, self->call->site);
    FOR_EACH (source, self->host->body[other]->statements) {
        const StatementPair *pair = self->host->pair_of[other][source->index];
        if (self->sources.count < MOST_SOURCES &&
            (!is_settled(pair) || pair->statement[self->side] == self->call->site) &&
            run_has(place, source->index))
            LIST_PUSH(self->scratch, &self->sources, source);
    }
}

int inlining_gain(Aligner *aligner, const Mapping *host, const HelperCall *call, HelperCallList all)
{
    const Body *helper = call->helper->body;
    const uint64_t cost =
        (uint64_t)host->body[BEFORE]->statements.count + host->body[AFTER]->statements.count;
    if (call->via || helper->statements.count > MOST_STATEMENTS || !budget_spend(aligner->budget, 4 * cost))
        return 0;
    Arena scratch = {0};
    Inliner self = {aligner, host, call, all, call->helper->side, &scratch, {0}};
    find_sources(&self);
    int best = 0;
    FOR_EACH (statement, helper->statements) {
        const bool returns = statement->terms->kind == NODE_RETURN && statement->terms->size > 1;
        if (!self.sources.count || (!returns && helper->statements.count > 1))
            continue;
        const Term *result = returns ? statement_value(statement) : statement->terms;
        best = gain_of(&self, result, false, best);
        best = gain_of(&self, result, true, best);
    }
    arena_release(&scratch);
    return best;
}
