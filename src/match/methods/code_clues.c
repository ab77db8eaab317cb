#include "match/methods/code_clues.h"

#include "match/helpers/helper_calls.h"
#include "match/methods/likeness.h"
#include "match/methods/objects.h"
#include "match/pairs/ngrams.h"
#include "model/call.h"

#include <glib.h>
#include <string.h>

enum {
    TELLING_WEIGHT = 80,
    FORWARDED_LIKENESS = 75,
    MOST_FORWARDING_STATEMENTS = 3,
    MOST_OVERLOADS = 64,
};

/* Adds the statements of the unpaired methods that a statement calls. Returns whether there are any. */
static bool add_helper_code(Table *code, Arena *arena, Scorer *self, const Unit *caller,
                            const Statement *statement)
{
    bool calls_helper = false;
    FOR_EACH_TERM (term, statement->terms) {
        const PointerList named = term->kind == NODE_CALL
                                      ? members_named(self->comparison, caller->owner, term->label)
                                      : (PointerList){0};
        if (named.count > 1 && !budget_spend(self->aligner.budget, named.count))
            break;
        FOR_EACH (each, named) {
            Unit *helper = *each;
            if (helper == caller || helper->kind != MEMBER_METHOD || !unit_is_open(helper))
                continue;
            calls_helper = true;
            if (table_first(code, pointer_key(helper)))
                continue;
            table_add(code, arena, pointer_key(helper), helper);
            const Body *body = unit_body(helper);
            FOR_EACH (inner, body->statements)
                table_add(code, arena, statement_value(inner)->hash, inner);
        }
    }
    return calls_helper;
}

static uint32_t weight_lost(const Mapping *mapping, Side side, const Statement *statement)
{
    const StatementPair *pair = mapping->pair_of[side][statement->index];
    return statement->terms->weight * (uint32_t)(100 - (pair ? pair->likeness : 0)) / 100;
}

/* The weight, on both sides, that is lost only because `caller` keeps it in helpers. */
static uint32_t weight_in_helpers(Scorer *self, const Mapping *mapping, const Unit *caller)
{
    const Side side = caller->side;
    Arena scratch = {0};
    Table code = {0};
    uint32_t calls = 0;
    FOR_EACH (statement, mapping->body[side]->statements) {
        const uint32_t lost = weight_lost(mapping, side, statement);
        if (lost && add_helper_code(&code, &scratch, self, caller, statement))
            calls += lost;
    }
    uint32_t relocated = 0;
    FOR_EACH (statement, mapping->body[other_side(side)]->statements)
        if (code.used && table_first(&code, statement_value(statement)->hash))
            relocated += weight_lost(mapping, other_side(side), statement);
    arena_release(&scratch);
    return relocated ? relocated + MIN(calls, relocated) : 0;
}

/* What tells an entry to a class from its helpers. */
static unsigned role_of(Unit *unit)
{
    return is_test(unit) ? 0 : (unit_syntax(unit)->modifiers & MOD_ACCESS) + 1;
}

/* A short method's first call of an unpaired method of its class. Its `helper` is NULL if there is none. */
static HelperCall forwarded_call(const Comparison *self, Unit *unit)
{
    const Body *body = unit->body;
    for (uint32_t i = 0; i < body->statements.count && body->statements.count <= MOST_FORWARDING_STATEMENTS;
         i++) {
        const Term *call = statement_value(&body->statements.items[i]);
        const PointerList named = call->kind == NODE_CALL && !term_child(call, ROLE_RECEIVER)
                                      ? members_named(self, unit->owner, call->label)
                                      : (PointerList){0};
        for (uint32_t k = 0; k < MIN(named.count, MOST_OVERLOADS); k++) {
            Unit *helper = named.items[k];
            if (helper != unit && helper->kind == MEMBER_METHOD && unit_is_open(helper) &&
                call_fits(call->node, unit_syntax(helper)))
                return (HelperCall){.helper = helper, .caller = unit, .term = call};
        }
    }
    return (HelperCall){0};
}

/* Where two have one role, and just one forwards its work to a helper, maps the other to that helper. Else
 * NULL, as it is if those two are unlike. */
static const Mapping *map_forwarded(Scorer *self, Unit *before, Unit *after)
{
    const HelperCall calls[2] = {forwarded_call(self->comparison, before),
                                 forwarded_call(self->comparison, after)};
    if (!calls[BEFORE].helper == !calls[AFTER].helper)
        return NULL;
    const Side side = calls[BEFORE].helper ? BEFORE : AFTER;
    if (role_of(before) != role_of(after) || role_of(before) == role_of(calls[side].helper))
        return NULL;
    const Body *bodies[2] = {before->body, after->body};
    bodies[side] = unit_body(calls[side].helper);
    Mapping *mapping = mapping_new(self->arena, bodies[BEFORE], bodies[AFTER]);
    helper_call_bind_parameters(&calls[side], self->arena, &mapping->bindings.of[side]);
    mapping_fill(mapping, &self->aligner);
    return mapping_coverage(mapping).likeness >= FORWARDED_LIKENESS ? mapping : NULL;
}

static void add_string_clues(int *clues, Unit *before, Unit *after)
{
    Unit *const unit[2] = {before, after};
    uint32_t strings[2] = {0, 0}, shared = 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (statement, unit[side]->body->statements) {
            FOR_EACH_TERM (term, statement->terms) {
                strings[side] += term->kind == NODE_STRING;
                shared += term->kind == NODE_STRING &&
                          labels_have(unit_labels(unit[other_side(side)]), term->label);
            }
        }
    }
    clues[STRINGS] = portion(shared, strings[BEFORE] + strings[AFTER]);
}

void add_text_clues(int *clues, Scorer *self, Unit *before, Unit *after)
{
    const uint32_t weights[2] = {unit_body(before)->weight, unit_body(after)->weight};
    const Ngrams *old = unit_ngrams(before);
    const Ngrams *new = unit_ngrams(after);
    clues[SIZE] = portion(MIN(weights[BEFORE], weights[AFTER]), TELLING_WEIGHT);
    clues[BOTH_BODILESS] = whether(!weights[BEFORE] && !weights[AFTER]);
    clues[ONE_BODILESS] = whether(!weights[BEFORE] != !weights[AFTER]);
    clues[BOTH_ACCESSORS] = whether(is_accessor_body(before->body) && is_accessor_body(after->body));
    const int own_fields = sides_with_own_fields(self, before, after);
    clues[OTHER_FIELDS] = 50 * MAX(0, own_fields);
    clues[LONE_FIELDS] = whether(own_fields == 0 && before->owner->partner == after->owner);
    clues[LABELS] = labels_likeness(unit_labels(before), unit_labels(after));
    add_string_clues(clues, before, after);
    clues[NGRAMS] = labels_likeness(old->code, new->code);
    clues[NGRAMS_HELD] = labels_containment(old->code, new->code);
    const HashList all[2] = {ngrams_with_helpers(self, before), ngrams_with_helpers(self, after)};
    if (all[BEFORE].items != old->code.items || all[AFTER].items != new->code.items)
        clues[IN_HELPERS] = MAX(0, labels_likeness(all[BEFORE], all[AFTER]) - clues[NGRAMS]);
    clues[COMMENTS] = labels_likeness(old->comments, new->comments);
    clues[BARE_COMMENTS] = clues[BOTH_BODILESS] ? clues[COMMENTS] : 0;
    clues[OTHER_COMMENTS] = old->comments.count && new->comments.count ? 100 - clues[COMMENTS] : 0;
    clues[ANNOTATIONS] = old->annotation.count > 1 ? labels_likeness(old->annotation, new->annotation) : 0;
}

/* Raises the clues to what one way of reading the two bodies shows. */
static void raise_code_clues(int *clues, int likeness, uint64_t exact, uint64_t weight)
{
    clues[CODE] = MAX(clues[CODE], MIN(100, likeness));
    clues[EXACT] = MAX(clues[EXACT], portion(2 * exact, weight));
    clues[EXACT_SIZE] = MAX(clues[EXACT_SIZE], portion(exact, TELLING_WEIGHT));
    clues[MUCH_CODE] = clues[CODE] * clues[SIZE] / 100;
}

static void add_mapping_clues(int *clues, const Mapping *mapping, uint64_t in_helpers)
{
    const Coverage coverage = mapping_coverage(mapping);
    const uint64_t weight = (uint64_t)mapping->body[BEFORE]->weight + mapping->body[AFTER]->weight;
    raise_code_clues(clues, coverage.likeness + (int)(70 * in_helpers / weight), coverage.exact_weight,
                     weight);
}

static uint64_t equal_weight(const Body *before, const Body *after)
{
    Arena scratch = {0};
    Table hashes = {0};
    table_reserve(&hashes, &scratch, after->statements.count);
    FOR_EACH (statement, after->statements)
        table_add(&hashes, &scratch, statement->terms->hash, statement);
    uint64_t equal = 0;
    FOR_EACH (statement, before->statements)
        equal += table_first(&hashes, statement->terms->hash) ? statement->terms->weight : 0;
    arena_release(&scratch);
    return equal;
}

CodeOutlook code_outlook(Scorer *self, Unit *before, Unit *after)
{
    if (!before->body->weight || !after->body->weight)
        return (CodeOutlook){0};
    const uint64_t weight = (uint64_t)before->body->weight + after->body->weight;
    if (before->member->hash == after->member->hash)
        return (CodeOutlook){.equal = before->body->weight, .weight = weight};
    return (CodeOutlook){before->owner->partner == after->owner ? map_forwarded(self, before, after) : NULL,
                         weight_kept_by_receiver(self, before, after),
                         equal_weight(before->body, after->body), weight};
}

bool may_convince(const Scorer *self, const int *clues, Decision decision, const CodeOutlook *outlook)
{
    if (self->log->keeps_all || outlook->forwarded || outlook->kept)
        return true;
    int best[CLUE_COUNT];
    memcpy(best, clues, sizeof best);
    if (outlook->weight)
        raise_code_clues(best, 100, outlook->equal, outlook->weight);
    return points_of(self->log, decision, best) >= CONVINCING;
}

Mapping *add_code_clues(int *clues, Scorer *self, const CodeOutlook *outlook, Unit *before, Unit *after)
{
    if (!outlook->weight)
        return NULL;
    if (before->member->hash == after->member->hash) {
        raise_code_clues(clues, 100, before->body->weight, 2 * (uint64_t)before->body->weight);
        return NULL;
    }
    const Mapping *forwarded = outlook->forwarded;
    const uint32_t kept = outlook->kept;
    Mapping *mapping = map_units(self, before, after);
    add_mapping_clues(clues, mapping,
                      (uint64_t)weight_in_helpers(self, mapping, before) +
                          weight_in_helpers(self, mapping, after));
    if (forwarded && mapping_coverage(forwarded).likeness >= clues[CODE]) {
        clues[FORWARDS] = 100;
        add_mapping_clues(clues, forwarded, 0);
    }
    const int share = clues[RECEIVER_MOVED] = portion(kept, before->body->weight);
    raise_code_clues(clues, MIN(share, portion(kept, after->body->weight)), kept, outlook->weight);
    return mapping;
}
