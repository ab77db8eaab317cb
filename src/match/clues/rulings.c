#include "match/clues/rulings.h"

/* The pairs that stand, in the terms of proposals. */
typedef struct StandingPairs {
    Arena *arena;
    Table wanted;               /* by nominee_key: those that the log names */
    LIST(const Unit *) members; /* those of these that are weighed as members */
    Table units;                /* by Unit: those that hold a variable of these */
    Table holders;              /* by nominee_key: each Proposal that stands and has that nominee */
    Table exact;                /* by proposal_key */
} StandingPairs;

static uint64_t nominee_key(Relation relation, const Nominee *nominee)
{
    const uint64_t holder = nominee->class ? pointer_key(nominee->class) : pointer_key(nominee->unit);
    return hash_combine(hash_combine(relation, holder), pointer_key(nominee->variable));
}

/* The expressions that a variable may name are one proposal. */
static uint64_t proposal_key(Relation relation, const Proposal *proposal)
{
    return relation == RELATES_VALUE ? nominee_key(relation, &proposal->of[proposal->side])
                                     : rename_key(nominee_key(relation, &proposal->of[BEFORE]),
                                                  nominee_key(relation, &proposal->of[AFTER]));
}

static Relation relation_of(const Weighing *weighing)
{
    return scorecard_of(weighing->decision)->relation;
}

static void want(StandingPairs *self, Relation relation, const Nominee *nominee)
{
    const uint64_t key = nominee_key(relation, nominee);
    if (table_first(&self->wanted, key))
        return;
    table_add(&self->wanted, self->arena, key, self);
    if (relation == RELATES_MEMBERS)
        LIST_PUSH(self->arena, &self->members, nominee->unit);
    else if (relation == RELATES_VARIABLES)
        table_add(&self->units, self->arena, pointer_key(nominee->unit), self);
}

static void add_standing(StandingPairs *self, Relation relation, Proposal proposal)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const uint64_t key = nominee_key(relation, &proposal.of[side]);
        if (!table_first(&self->wanted, key))
            continue;
        table_add(&self->holders, self->arena, key, arena_copy(self->arena, &proposal, sizeof proposal));
        table_add(&self->exact, self->arena, proposal_key(relation, &proposal), self);
    }
}

static void add_variables(StandingPairs *self, const CodePair *code)
{
    const uint64_t key = pointer_key(code->unit[BEFORE]), other = pointer_key(code->unit[AFTER]);
    const bool is_wanted = table_first(&self->units, key) || table_first(&self->units, other);
    for (uint32_t i = 0; is_wanted && i < code->variables.count; i++) {
        const VariablePair *pair = &code->variables.items[i];
        Proposal proposal = propose_units(code->unit[BEFORE], code->unit[AFTER]);
        for (Side side = BEFORE; side <= AFTER; side++)
            proposal.of[side].variable = pair->binding[side].variable;
        add_standing(self, RELATES_VARIABLES, proposal);
    }
    FOR_EACH (value, code->values) {
        Proposal proposal = {.side = value->side};
        proposal.of[value->side] =
            (Nominee){.unit = value->binding.unit, .variable = value->binding.variable};
        add_standing(self, RELATES_VALUE, proposal);
    }
}

static void add_all_standing(StandingPairs *self, const Comparison *comparison)
{
    FOR_EACH (class, comparison->classes[BEFORE])
        if ((*class)->partner)
            add_standing(self, RELATES_CLASSES,
                         (Proposal){.of = {{.class = *class}, {.class = (*class)->partner}}});
    FOR_EACH (unit, self->members)
        FOR_EACH (pair, (*unit)->pairs)
            add_standing(self, RELATES_MEMBERS,
                         propose_units((*pair)->code.unit[BEFORE], (*pair)->code.unit[AFTER]));
    FOR_EACH (each, comparison->relocations)
        add_standing(self, RELATES_HELPER,
                     propose_units((*each)->code.unit[BEFORE], (*each)->code.unit[AFTER]));
    FOR_EACH (code, comparison->code)
        add_variables(self, *code);
}

static void rule(Ruling *ruling, const StandingPairs *standing)
{
    const Proposal *proposal = &ruling->weighing->proposal;
    const Relation relation = relation_of(ruling->weighing);
    ruling->stands = table_first(&standing->exact, proposal_key(relation, proposal));
    /* A method may have many helpers and a helper many callers, so those are no rivals. */
    if (ruling->stands || relation == RELATES_HELPER || relation == RELATES_VALUE)
        return;
    const Proposal *rival = table_first(&standing->holders, nominee_key(relation, &proposal->of[BEFORE]));
    rival = rival ? rival : table_first(&standing->holders, nominee_key(relation, &proposal->of[AFTER]));
    if (rival)
        ruling->rival = *rival;
}

RulingList comparison_rulings(const Comparison *self)
{
    if (!self->log.weighings.count)
        return (RulingList){0};
    Arena scratch = {0};
    StandingPairs standing = {.arena = &scratch};
    Table known = {0};
    RulingList rulings = {.items = ARENA_ARRAY(self->arena, Ruling, self->log.weighings.count)};
    FOR_EACH (each, self->log.weighings) {
        const Weighing *weighing = *each;
        const uint64_t key = proposal_key(relation_of(weighing), &weighing->proposal);
        Ruling *ruling = table_first(&known, key);
        if (!ruling) {
            ruling = &rulings.items[rulings.count++];
            table_add(&known, &scratch, key, ruling);
            for (Side side = BEFORE; side <= AFTER; side++)
                want(&standing, relation_of(weighing), &weighing->proposal.of[side]);
        }
        if (!ruling->weighing || weighing->score > ruling->weighing->score)
            ruling->weighing = weighing;
    }
    add_all_standing(&standing, self);
    FOR_EACH (ruling, rulings)
        rule(ruling, &standing);
    arena_release(&scratch);
    return rulings;
}
