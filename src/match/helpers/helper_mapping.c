#include "match/helpers/helper_mapping.h"

#include <glib.h>

/* What a source statement's pair within the host is worth keeping. */
static int bar_of(const HelperSearch *self, const HelperCall *call, uint32_t index)
{
    const StatementPair *pair = self->host->code.mapping->pair_of[self->source][index];
    int bar = pair ? pair->likeness : 0;
    /* The statement that now makes the call may look much like the one that it replaced. */
    if (pair && pair->statement[self->side] == call->site && bar < 100)
        bar = MIN(bar, 65);
    /* An equal header in the helper may have what this one lost. */
    if (bar == 100 && pair_is_hollow(self->host->code.mapping, pair))
        bar--;
    return MAX(bar, self->claimed[index]);
}

/* Of repeated code, each call of a helper replaced the copy that stood in its place. */
static void leave_other_copies(const HelperSearch *self, const HelperCall *call, StatementRun place, int *bar)
{
    FOR_EACH (other, self->calls) {
        if ((*other)->helper != call->helper || (*other)->site == call->site)
            continue;
        const StatementRun run = site_run(self->host->code.mapping, self->side, (*other)->site);
        if (run.first < run.end && budget_spend(self->scorer->aligner.budget, run.end - run.first))
            for (uint32_t i = run.first; i < run.end; i++)
                bar[i] = run_has(place, i) ? bar[i] : 100;
    }
}

int part_likeness(const HelperSearch *self, const Mapping *mapping, const Term *part, const Term *value,
                  int bar)
{
    const bool comparable =
        (part->kind == value->kind || part->kind == NODE_CAST || value->kind == NODE_CAST) &&
        (part->labels & value->labels);
    if (!comparable || part->size == 1)
        return 0;
    const Term *terms[2] = {value, value};
    terms[self->source] = part;
    return align_likeness_above(&self->scorer->aligner, &mapping->bindings, terms[BEFORE], terms[AFTER], bar);
}

/* A helper's statement may have been only an expression within one of the source's. */
static void pair_part(const HelperSearch *self, Mapping *mapping, const Statement *statement)
{
    const Mapping *own = self->host->code.mapping;
    const Term *value = statement_value(statement);
    const StatementPair *whole = mapping->pair_of[self->side][statement->index];
    StatementPair best = {.likeness = MAX(PART_LIKENESS, whole ? whole->likeness + 5 : 0), .partial = true};
    const Term *terms[2] = {value, value};
    if (value->size == 1 || best.likeness > 90)
        return;
    FOR_EACH (source, mapping->body[self->source]->statements) {
        const StatementPair *kept = own->pair_of[self->source][source->index];
        if ((kept && kept->likeness == 100) || !(source->terms->labels & value->labels))
            continue;
        FOR_EACH_TERM (part, source->terms) {
            const int likeness = part_likeness(self, mapping, part, value, best.likeness);
            if (likeness <= best.likeness ||
                (kept && term_count(kept->statement[self->side]->terms, part->hash) >=
                             term_count(source->terms, part->hash)))
                continue;
            best.likeness = likeness;
            best.statement[self->source] = source;
            terms[self->source] = part;
        }
    }
    if (!best.statement[self->source])
        return;
    if (whole)
        mapping_remove(mapping, whole);
    best.statement[self->side] = statement;
    best.likeness = MIN(best.likeness, 99);
    best.links = align_links(&self->scorer->aligner, &mapping->bindings, terms[BEFORE], terms[AFTER]);
    StatementPair *pair = arena_copy(self->scorer->arena, &best, sizeof best);
    mapping->pair_of[self->side][statement->index] = pair;
    LIST_PUSH(self->scorer->arena, &mapping->pairs, pair);
}

Mapping *map_helper(const HelperSearch *self, const HelperCall *call)
{
    enum {
        MOST_PART_STATEMENTS = 12
    };
    Scorer *scorer = self->scorer;
    const Body *bodies[2];
    bodies[self->side] = call->helper->body;
    bodies[self->source] = self->host->code.mapping->body[self->source];
    Mapping *mapping = mapping_new(scorer->arena, bodies[BEFORE], bodies[AFTER]);
    int *bar = ARENA_ARRAY(scorer->arena, int, bodies[self->source]->statements.count);
    for (uint32_t i = 0; i < bodies[self->source]->statements.count; i++)
        bar[i] = bar_of(self, call, i);
    StatementRun place = site_run(self->host->code.mapping, self->side, call->site);
    leave_other_copies(self, call, place, bar);
    while (place.first < place.end && (bar[place.first] >= 99 || self->claimed[place.first]))
        place.first++;
    mapping->start[self->source] = place.first;
    mapping->bar[self->source] = bar;
    helper_call_bind(call, scorer->arena, &mapping->bindings.of[self->side]);
    mapping_fill(mapping, &scorer->aligner);
    if (bodies[self->side]->statements.count <= MOST_PART_STATEMENTS)
        FOR_EACH (statement, bodies[self->side]->statements)
            pair_part(self, mapping, statement);
    return mapping;
}
