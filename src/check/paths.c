/* Keeps the paths of a proof few. After each event, a state forgets what no later code can ask about, and its
 * unknowns are numbered anew. Paths then meet again in equal states, and so do the rounds of a loop. To put
 * an unknown in the place of a value, or to drop a fact, only makes more to prove. */
#include "check/proof.h"

enum {
    PRECISE_VISITS = 24, /* of one place, after which values that both sides hold become unknowns */
    PRECISE_FACTS = 6,   /* visits with the same values, after which only their shared facts are kept */
};

const Fact *fact_new(Proof *self, Formula *formula, Formula *value, const Fact *earlier)
{
    return arena_copy(self->arena, &(Fact){formula, value, earlier}, sizeof(Fact));
}

Formula *value_by(Proof *self, const Fact *facts, Formula *formula)
{
    for (; facts && budget_spend(&self->budget, 1); facts = facts->earlier)
        if (facts->formula == formula)
            return facts->value;
    return formula;
}

typedef struct Generaliser {
    Proof *proof;
    const PathState *state;
    bool widens, widens_literals;
    bool is_closed; /* it gives out no more unknowns */
    uint32_t unknowns;
    const Fact *facts; /* in the new terms */
} Generaliser;

static bool is_forgotten(const Generaliser *self, Formula *formula)
{
    const uint32_t round = self->proof->generalisations;
    const bool is_shared = formula->held_in[BEFORE] == round && formula->held_in[AFTER] == round;
    if (formula->operation.kind == FORMULA_OBJECT)
        return value_by(self->proof, self->state->owed[BEFORE], formula) == formula &&
               value_by(self->proof, self->state->owed[AFTER], formula) == formula;
    return formula->operation.kind == FORMULA_UNKNOWN ||
           WRITING(formula->operation.effects & EFFECT_READS) & self->state->written ||
           (is_shared && (formula->count ? self->widens : self->widens_literals));
}

/* NULL if it would need a new unknown, and there are no more. */
static Formula *image_of(Generaliser *self, Formula *formula)
{
    Proof *proof = self->proof;
    if (formula->imaged_in == proof->generalisations)
        return formula->image;
    Formula *image = NULL;
    if (is_forgotten(self, formula)) {
        image = self->is_closed ? NULL : formula_unknown(&proof->formulas, self->unknowns++);
        if (image && formula->operation.kind == FORMULA_OBJECT && formula_is_never_null(formula))
            self->facts = fact_new(proof, formula_is_null(&proof->formulas, image),
                                   formula_truth(&proof->formulas, false), self->facts);
    } else if (!self->is_closed || formula->operation.kind != FORMULA_OBJECT) {
        Formula **operands = ARENA_ARRAY(proof->arena, Formula *, formula->count);
        uint32_t count = 0;
        while (count < formula->count && (operands[count] = image_of(self, formula->operands[count])))
            count++;
        image =
            count < formula->count ? NULL : formula_of(&proof->formulas, formula->operation, operands, count);
    }
    formula->imaged_in = proof->generalisations;
    formula->image = image;
    return image;
}

static const Fact *image_of_facts(Generaliser *self, const Fact *facts, const Fact *images, bool of_objects)
{
    for (; facts; facts = facts->earlier) {
        if ((facts->formula->operation.kind == FORMULA_OBJECT) != of_objects)
            continue;
        Formula *formula = image_of(self, facts->formula);
        Formula *value = formula ? image_of(self, facts->value) : NULL;
        if (value && !formula->operation.is_constant)
            images = fact_new(self->proof, formula, value, images);
    }
    return images;
}

/* What a side has relied on may not be forgotten until the other has too. */
static const Fact *image_of_debts(Generaliser *self, const Fact *owed)
{
    const Fact *images = NULL;
    for (; owed; owed = owed->earlier)
        if (owed->formula->operation.kind != FORMULA_OBJECT &&
            value_by(self->proof, self->state->facts, owed->formula) != owed->value)
            images = fact_new(self->proof, image_of(self, owed->formula), owed->value, images);
    return images;
}

/* A field gives back what was written to it. */
static void learn_field(Generaliser *self, const Formula *store)
{
    Formula *images[2] = {NULL, NULL};
    for (uint32_t i = 0; i < store->count; i++)
        if (i == COUNT_OF(images) || !(images[i] = image_of(self, store->operands[i])))
            return;
    Operation read = store->operation;
    read.label = 0;
    read.effects &= ~EFFECT_ACTS;
    self->facts = fact_new(self->proof, formula_of(&self->proof->formulas, read, images, store->count - 1),
                           images[store->count - 1], self->facts);
}

/* Returns a hash of the places and values. */
static uint64_t generalise(Generaliser *self, PathState *state, uint64_t key)
{
    const uint32_t round = ++self->proof->generalisations;
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (Register i = 0; i < REGISTER_COUNT; i++) {
            Formula **value = &state->registers[side][i];
            *value = registers_hold(&state->at[side]->live, i) ? *value : NULL;
            if (*value)
                (*value)->held_in[side] = round;
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (Register i = 0; i < REGISTER_COUNT; i++) {
            Formula **value = &state->registers[side][i];
            if (*value) {
                *value = image_of(self, *value);
                key = hash_combine(hash_combine(key, side * REGISTER_COUNT + i), (*value)->id);
            }
        }
    }
    const Fact *owed[2] = {image_of_debts(self, state->owed[BEFORE]),
                           image_of_debts(self, state->owed[AFTER])};
    self->is_closed = true;
    for (Side side = BEFORE; side <= AFTER; side++) {
        owed[side] = image_of_facts(self, state->owed[side], owed[side], true);
        for (const Fact *fact = owed[side]; fact; fact = fact->earlier)
            key += hash_combine(side, fact->formula->id);
    }
    if (state->store)
        learn_field(self, state->store);
    state->facts = image_of_facts(self, state->facts, self->facts, false);
    state->owed[BEFORE] = owed[BEFORE];
    state->owed[AFTER] = owed[AFTER];
    state->written = 0;
    state->store = NULL;
    state->calls = NULL;
    state->unknowns = self->unknowns;
    return key;
}

static bool all_hold(Proof *self, const Fact *wanted, const Fact *facts)
{
    while (wanted && value_by(self, facts, wanted->formula) == wanted->value)
        wanted = wanted->earlier;
    return !wanted;
}

static const Fact *shared_facts(Proof *self, const Fact *some, const Fact *others)
{
    const Fact *shared = NULL;
    for (; some; some = some->earlier)
        if (value_by(self, others, some->formula) == some->value)
            shared = fact_new(self, some->formula, some->value, shared);
    return shared;
}

bool is_new_state(Proof *self, PathState *state, bool starts_round)
{
    const uint64_t places = hash_combine(pointer_key(state->at[BEFORE]), pointer_key(state->at[AFTER]));
    const bool is_crowded = table_all(&self->visits_of_places, places).count >= PRECISE_VISITS;
    Generaliser generaliser = {self, state, .widens = starts_round || is_crowded,
                               .widens_literals = is_crowded};
    const uint64_t key = generalise(&generaliser, state, places);
    const PointerList visits = table_all(&self->visits, key);
    FOR_EACH (visit, visits)
        if (all_hold(self, ((const Fact *)*visit)->earlier, state->facts))
            return false;
    if (visits.count >= PRECISE_FACTS)
        state->facts =
            shared_facts(self, state->facts, ((const Fact *)visits.items[visits.count - 1])->earlier);
    table_add(&self->visits, self->arena, key, fact_new(self, NULL, NULL, state->facts));
    if (!visits.count)
        table_add(&self->visits_of_places, self->arena, places, self);
    return true;
}
