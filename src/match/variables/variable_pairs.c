/* Pairs the variables of two pieces of code: parameters that keep their names, then the variables whose
 * uses consistently became another's, or that are given and put to the same things. */
#include "match/rounds/rounds.h"
#include "match/statements/links.h"
#include "match/variables/variable_steps.h"
#include "match/variables/votes.h"
#include "model/language.h"

#include <glib.h>

enum {
    MOST_COMPANIONS = 4, /* variables that are new in one statement, or gone from it */
    MOST_NOMINEES =
        256, /* pairs of variables that no statement speaks for; beyond these, only unlinked ones nearby */
    NEARBY = 8,
    MOST_PARAMETERS = 256, /* beyond these, one meets only that in its own place */
};

typedef LIST(VariableCandidate *) VariableCandidateList;

typedef struct Election {
    District district;
    Arena *arena; /* is freed when the vote is over */
    Budget *budget;
    LIST(Votes *) all;
    Table by_pair;       /* all but each variable's first_votes */
    Table candidates[2]; /* by variable */
} Election;

static VariableCandidate *candidate_of(Election *self, Side side, Binding binding)
{
    VariableCandidate *candidate = table_first(&self->candidates[side], pointer_key(binding.variable));
    if (!candidate) {
        candidate = ARENA_NEW(self->arena, VariableCandidate);
        candidate->binding = binding;
        table_add(&self->candidates[side], self->arena, pointer_key(binding.variable), candidate);
    }
    return candidate;
}

static VariableCandidate *own_candidate(Election *self, Side side, const Variable *variable)
{
    return candidate_of(self, side, (Binding){variable, self->district.code->unit[side]});
}

/* Most variables keep their declarations, and are paired without this. */
static VariableCandidate *with_traits(Election *self, Side side, VariableCandidate *candidate)
{
    const Variable *variable = candidate->binding.variable;
    if (!candidate->traits_known && !is_class_field(candidate->binding) &&
        budget_spend(self->budget, variable->uses.count))
        candidate->traits = traits_of(self->arena, self->district.code->mapping->body[side], variable);
    candidate->traits_known = true;
    return candidate;
}

static Name name_in(const VariableCandidate *candidate)
{
    return candidate->binding.variable->name;
}

static Votes *votes_for(Election *self, VariableCandidate *before, VariableCandidate *after)
{
    if (before->first_votes && before->first_votes->of[AFTER] == after)
        return before->first_votes;
    const uint64_t key = rename_key(pointer_key(before), pointer_key(after));
    Votes *votes = table_first(&self->by_pair, key);
    if (!votes) {
        votes = ARENA_NEW(self->arena, Votes);
        *votes = (Votes){.of = {before, after}};
        if (before->first_votes)
            table_add(&self->by_pair, self->arena, key, votes);
        else
            before->first_votes = votes;
        LIST_PUSH(self->arena, &self->all, votes);
    }
    return votes;
}

static bool differ_only_in_variables(const StatementPair *pair)
{
    const Term *old = pair->statement[BEFORE]->terms, *new = pair->statement[AFTER]->terms;
    for (uint32_t i = 0; i < old->size && old->size == new->size; i++)
        if (old[i].kind != new[i].kind ||
            (old[i].label != new[i].label && !term_variable(old + i) && !term_variable(new + i)))
            return false;
    return old->size == new->size;
}

static void count_link(Election *self, const StatementPair *pair, Link link)
{
    const Term *const *term = link.term;
    if (!term[BEFORE]->is_variable && !term[AFTER]->is_variable)
        return;
    VariableCandidate *of[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Binding binding =
            term_binding(self->district.scorer->comparison, self->district.code->unit[side], term[side]);
        of[side] = binding.variable ? candidate_of(self, side, binding) : NULL;
        if (of[side]) {
            of[side]->linked++;
            of[side]->namesake += term[BEFORE]->hash == term[AFTER]->hash;
        }
    }
    if (!of[BEFORE] || !of[AFTER])
        return;
    Votes *votes = votes_for(self, of[BEFORE], of[AFTER]);
    votes->count++;
    if (term[BEFORE]->role == ROLE_LEFT && term[AFTER]->role == ROLE_LEFT)
        votes->definitions = MAX(votes->definitions, pair->likeness);
    if (term[BEFORE]->node->kind == NODE_VARIABLE && term[AFTER]->node->kind == NODE_VARIABLE) {
        votes->declarations = pair->likeness;
        return;
    }
    votes->best_use = MAX(votes->best_use, pair->likeness);
    if (votes->uses.count && votes->uses.items[votes->uses.count - 1] == pair)
        return;
    LIST_PUSH(self->arena, &votes->uses, pair);
    votes->equal_uses += pair->likeness == 100 || differ_only_in_variables(pair);
}

/* The variables of a statement that its partner does not name. */
static uint32_t list_companions(VariableCandidate *out[MOST_COMPANIONS], Election *self,
                                const StatementPair *pair, Side side)
{
    const Term *other = pair->statement[other_side(side)]->terms;
    uint32_t count = 0;
    FOR_EACH_TERM (term, pair->statement[side]->terms) {
        if (!term_variable(term) || count == MOST_COMPANIONS ||
            !budget_spend(self->budget, other->size / 4) || term_count(other, term->hash))
            continue;
        VariableCandidate *candidate = own_candidate(self, side, term_variable(term));
        for (uint32_t i = 0; candidate && i < count; i++)
            candidate = out[i] == candidate ? NULL : candidate;
        if (candidate)
            out[count++] = candidate;
    }
    return count;
}

/* A variable that was wrapped in a call, or that changed places, has no link to its successor. */
static void nominate_companions(Election *self, const StatementPair *pair)
{
    VariableCandidate *companions[2][MOST_COMPANIONS];
    const uint32_t before = list_companions(companions[BEFORE], self, pair, BEFORE);
    const uint32_t after = before ? list_companions(companions[AFTER], self, pair, AFTER) : 0;
    for (uint32_t i = 0; i < before; i++)
        for (uint32_t j = 0; j < after; j++)
            votes_for(self, companions[BEFORE][i], companions[AFTER][j])->companions = true;
}

static bool are_free(const Votes *votes)
{
    return !votes->of[BEFORE]->taken && !votes->of[AFTER]->taken;
}

static void elect(Election *self, const Votes *votes)
{
    if (!are_free(votes))
        return;
    Arena *arena = self->district.scorer->arena;
    const uint32_t count = votes->uses.count;
    const StatementPairList uses = {arena_copy(arena, votes->uses.items, count * sizeof(StatementPair *)),
                                    count, count};
    LIST_PUSH(arena, &self->district.code->variables,
              (VariablePair){{votes->of[BEFORE]->binding, votes->of[AFTER]->binding}, uses});
    /* A field may stand in for several locals. */
    for (Side side = BEFORE; side <= AFTER; side++)
        votes->of[side]->taken = !is_class_field(votes->of[side]->binding);
}

static VariableCandidateList free_candidates(Election *self, Side side, VariableList variables)
{
    VariableCandidateList free = {0};
    FOR_EACH (variable, variables)
        if (!own_candidate(self, side, *variable)->taken)
            LIST_PUSH(self->arena, &free, own_candidate(self, side, *variable));
    return free;
}

static uint32_t count_of_type(VariableCandidateList candidates, Name type)
{
    uint32_t count = 0;
    FOR_EACH (candidate, candidates)
        count += name_equal((*candidate)->binding.variable->type, type);
    return count;
}

/* Returns whether the type of each remains. */
static bool note_remaining_types(const VariableCandidateList left[2])
{
    bool all = true;
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (each, left[side]) {
            (*each)->type_remains = count_of_type(left[other_side(side)], (*each)->binding.variable->type);
            all &= (*each)->type_remains;
        }
    }
    return all;
}

/* Whether the parameter gives the field of its name a value, if there is such a field. */
static bool stands_for_field(const Election *self, Side side, const Variable *parameter)
{
    return parameter->declares_field || self->district.code->unit[side]->kind == MEMBER_CONSTRUCTOR;
}

/* Two parameters that stand for fields are one if their fields are. Two that declare them are else not. */
static void seat_by_fields(Election *self, VariableList before, VariableList after)
{
    const Comparison *comparison = self->district.scorer->comparison;
    const Class *owner = self->district.code->unit[BEFORE]->owner;
    FOR_EACH (old, before) {
        const Unit *field =
            stands_for_field(self, BEFORE, *old) ? class_field(comparison, owner, (*old)->name) : NULL;
        const Unit *partner = field ? unit_partner(field) : NULL;
        for (uint32_t i = 0; partner && partner->owner == field->owner->partner && i < after.count; i++)
            if (stands_for_field(self, AFTER, after.items[i]) &&
                name_equal(after.items[i]->name, partner->name))
                elect(self, votes_for(self, own_candidate(self, BEFORE, *old),
                                      own_candidate(self, AFTER, after.items[i])));
    }
}

/* Parameters that keep their names are one. Any two that are left may be, even if no statement says so. */
static void seat_parameters(Election *self, VariableList before, VariableList after)
{
    if (!budget_spend(self->budget, (uint64_t)before.count * after.count / 4))
        return;
    seat_by_fields(self, before, after);
    FOR_EACH (old, before)
        FOR_EACH (new, after)
            if (name_equal((*old)->name, (*new)->name))
                elect(self,
                      votes_for(self, own_candidate(self, BEFORE, *old), own_candidate(self, AFTER, *new)));
    const VariableCandidateList left[2] = {free_candidates(self, BEFORE, before),
                                           free_candidates(self, AFTER, after)};
    const uint32_t choices = left[BEFORE].count * left[AFTER].count;
    const bool is_crowded = before.count > MOST_PARAMETERS || after.count > MOST_PARAMETERS;
    const bool same_types = !is_crowded && budget_spend(self->budget, choices) && note_remaining_types(left);
    for (uint32_t i = 0; i < before.count && choices; i++) {
        const uint32_t end = is_crowded ? MIN(i + 1, after.count) : after.count;
        for (uint32_t j = is_crowded ? i : 0; j < end && budget_spend(self->budget, 8); j++) {
            if (before.items[i]->declares_field && after.items[j]->declares_field)
                continue;
            Votes *votes = votes_for(self, own_candidate(self, BEFORE, before.items[i]),
                                     own_candidate(self, AFTER, after.items[j]));
            const Name type = before.items[i]->type;
            votes->only_choice = choices == 1;
            votes->seating = (Seating){
                .known = true,
                .same_place = i == j,
                .same_place_from_end = before.count - i == after.count - j,
                .same_count = before.count == after.count,
                .same_types = same_types,
                .only_of_type = !is_crowded && name_equal(type, after.items[j]->type) &&
                                count_of_type(left[BEFORE], type) == 1 &&
                                count_of_type(left[AFTER], type) == 1,
            };
        }
    }
}

/* The locals that no link ties to a namesake, and that have not stayed in the host under their names. */
static VariableCandidateList lone_locals(Election *self, Side side)
{
    const Relocation *relocation = self->district.relocation;
    const CodePair *host = relocation && side != relocation->side ? &self->district.host->code : NULL;
    VariableCandidateList lone = {0};
    Table by_type = {0};
    FOR_EACH (variable, self->district.code->unit[side]->syntax->variables) {
        VariableCandidate *candidate = own_candidate(self, side, *variable);
        if (candidate->taken || candidate->namesake || is_class_field(candidate->binding) ||
            (host && !budget_spend(self->budget, host->variables.count / 8)))
            continue;
        const VariablePair *kept = host ? variable_pair_of(host, side, *variable) : NULL;
        if (kept && name_equal(kept->binding[other_side(side)].variable->name, (*variable)->name))
            continue;
        table_add(&by_type, self->arena, (*variable)->type.hash, candidate);
        candidate->rank = table_all(&by_type, (*variable)->type.hash).count;
        LIST_PUSH(self->arena, &lone, with_traits(self, side, candidate));
    }
    return lone;
}

/* A parameter may have become a local, or the reverse, in code that was rewritten beyond pairing. */
static void nominate_namesakes(Election *self, Side side, VariableCandidateList locals)
{
    const VariableCandidateList parameters =
        free_candidates(self, side, self->district.code->unit[side]->syntax->parameters);
    if (!budget_spend(self->budget, (uint64_t)parameters.count * locals.count / 4))
        return;
    FOR_EACH (parameter, parameters)
        FOR_EACH (local, locals)
            if (name_equal(name_in(*parameter), name_in(*local)))
                votes_for(self, side == BEFORE ? *parameter : *local, side == BEFORE ? *local : *parameter);
}

static void nominate_locals(Election *self)
{
    const VariableCandidateList before = lone_locals(self, BEFORE);
    const VariableCandidateList after = lone_locals(self, AFTER);
    const uint64_t choices = (uint64_t)before.count * after.count;
    nominate_namesakes(self, BEFORE, after);
    nominate_namesakes(self, AFTER, before);
    if (!budget_spend(self->budget, choices))
        return;
    FOR_EACH (old, before) {
        const int64_t place = (int64_t)(old - before.items) * after.count / before.count;
        FOR_EACH (new, after) {
            const bool unlinked = !(*old)->linked && !(*new)->linked;
            const bool near =
                choices <= MOST_NOMINEES || (unlinked && llabs(new - after.items - place) <= NEARBY);
            const bool plausible =
                name_equal(name_in(*old), name_in(*new)) ||
                (near && labels_likeness((*old)->traits.duties, (*new)->traits.duties) > 0);
            if (plausible || choices == 1)
                votes_for(self, *old, *new)->only_choice = choices == 1;
        }
    }
}

static int score_of(Election *self, const Votes *votes)
{
    for (Side side = BEFORE; side <= AFTER && !keeps_declaration(votes); side++)
        with_traits(self, side, votes->of[side]);
    return score_votes(&self->district, votes);
}

static void hold_vote(Election *self)
{
    RivalList rivals = {0};
    for (uint32_t i = 0; i < self->all.count; i++) {
        Votes *votes = self->all.items[i];
        const int score = are_free(votes) ? score_of(self, votes) : 0;
        if (score >= CONVINCING)
            LIST_PUSH(self->arena, &rivals, (Rival){.of = {votes}, .id = {i}, .score = score});
    }
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals)
        elect(self, rival->of[0]);
}

/* Whether the local on `side` has nothing but some of the work of the other variable, from its first value
 * on. */
static bool takes_a_turn(const Election *self, const Votes *votes, Side side)
{
    const VariableCandidate *own = votes->of[side], *other = votes->of[other_side(side)];
    const Variable *variable = own->binding.variable;
    if (own->taken || !other->taken || variable->kind > VARIABLE_BOUND ||
        other->binding.variable->kind > VARIABLE_BOUND || name_equal(name_in(own), name_in(other)) ||
        name_is(name_in(own), "_") || name_is(name_in(other), "_") || votes->count != own->linked ||
        2 * votes->equal_uses <= variable->uses.count)
        return false;
    const Mapping *mapping = self->district.code->mapping;
    const Statement *declaration = body_statement_at(mapping->body[side], variable->node);
    const StatementPair *pair = declaration ? mapping->pair_of[side][declaration->index] : NULL;
    if (!pair || !differ_only_in_variables(pair))
        return false;
    for (uint32_t i = 0; i < pair_link_count(pair); i++) {
        const Link link = pair_link(pair, i);
        if (term_variable(link.term[side]) == variable)
            return term_variable(link.term[other_side(side)]) == other->binding.variable;
    }
    return false;
}

/* Where nothing is declared, one name may serve for several things in turn. Each can be renamed alone. */
static void elect_reused_names(Election *self)
{
    FOR_EACH (each, self->all) {
        const Votes *votes = *each;
        for (Side side = BEFORE; side <= AFTER; side++) {
            if (!takes_a_turn(self, votes, side))
                continue;
            votes->of[other_side(side)]->taken = false;
            elect(self, votes);
        }
    }
}

/* A parameter that the other side has as `this` is none of its variables. */
static void withdraw_receivers(Election *self)
{
    Unit *const *unit = self->district.code->unit;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Variable *receiver =
            parameter_for_this(self->district.scorer->comparison, unit[side], unit[other_side(side)]);
        if (receiver)
            own_candidate(self, side, receiver)->taken = true;
    }
}

static void pair_in_code(Scorer *scorer, const CallIndex *calls, UnitPair *host, Relocation *relocation)
{
    CodePair *code = relocation ? &relocation->code : &host->code;
    int likeness = -1;
    Arena scratch = {0};
    Table by_name[2] = {{0}, {0}};
    Election self = {
        .district = {scorer, calls, host, relocation, code, &likeness, by_name},
        .arena = &scratch,
        .budget = scorer->aligner.budget,
    };
    const Declaration *before = unit_syntax(code->unit[BEFORE]);
    const Declaration *after = unit_syntax(code->unit[AFTER]);
    table_reserve(&self.candidates[BEFORE], &scratch, before->parameters.count + before->variables.count);
    table_reserve(&self.candidates[AFTER], &scratch, after->parameters.count + after->variables.count);
    FOR_EACH (pair, code->mapping->pairs) {
        for (uint32_t i = 0, count = pair_link_count(*pair); i < count; i++)
            count_link(&self, *pair, pair_link(*pair, i));
        if ((*pair)->likeness < 100)
            nominate_companions(&self, *pair);
    }
    if (!relocation) {
        withdraw_receivers(&self);
        seat_parameters(&self, before->parameters, after->parameters);
    }
    FOR_EACH (nested, code->nested)
        seat_parameters(&self, (*nested)->code.unit[BEFORE]->syntax->parameters,
                        (*nested)->code.unit[AFTER]->syntax->parameters);
    nominate_locals(&self);
    hold_vote(&self);
    if (member_language(code->unit[AFTER]->member)->is_dynamic)
        elect_reused_names(&self);
    arena_release(&scratch);
}

void pair_variables(Scorer *self, const CallIndex *calls, UnitPair *pair)
{
    pair_in_code(self, calls, pair, NULL);
    FOR_EACH (relocation, pair->relocations)
        pair_in_code(self, calls, pair, *relocation);
}
