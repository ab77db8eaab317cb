#include "match/variables/vetoes.h"

#include "match/pairs/scope.h"
#include "match/pairs/signature.h"
#include "match/trees/words.h"

enum {
    SAME_STEP = 80, /* the likeness of two values */
    LIKE_USE = 60,
    SOME_DUTIES = 25,
};

/* Between locals that have no types to go by, a place in common is too little. */
static bool share_only_place(const int clues[CLUE_COUNT], const Votes *votes)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Variable *variable = variable_on(votes, side);
        if (variable->type_node || variable->kind > VARIABLE_BOUND)
            return false;
    }
    return !clues[LINKED] && !clues[LIKE_VALUE] && !clues[SAME_DUTIES] && !clues[LIKE_NAME] && !clues[HABIT];
}

/* Whether the variable on `side` is an element of the other: its loop runs over that one's value. */
static bool is_element_of_other(const Votes *votes, Side side)
{
    const Traits *own = &votes->of[side]->traits, *other = &votes->of[other_side(side)]->traits;
    return own->value && other->value && own->value->hash == other->value->hash && own->declaration &&
           other->declaration && own->declaration->node->kind == NODE_FOR_EACH &&
           other->declaration->node->kind == NODE_VARIABLE &&
           !name_equal(variable_on(votes, BEFORE)->type, variable_on(votes, AFTER)->type);
}

/* Whether the variable on `side` is the counter or the iterator of a plain loop, and the other an element. */
static bool steps_to_other(const Votes *votes, Side side)
{
    const Variable *own = variable_on(votes, side), *other = variable_on(votes, other_side(side));
    return own->kind == VARIABLE_LOCAL && own->node->parent->role == ROLE_INITIALIZER &&
           other->kind == VARIABLE_BOUND && other->node->parent->kind == NODE_FOR_EACH && !own->is_inferred &&
           !other->is_inferred && !name_equal(own->type, other->type);
}

/* Whether the host keeps the variable under its name, and the helper has one of another type. */
static bool is_helpers_own(const District *district, const Votes *votes)
{
    const Side side = district->relocation->side;
    const Variable *own = variable_on(votes, side), *source = variable_on(votes, other_side(side));
    if (name_equal(own->type, source->type) || !name_equal(own->name, source->name))
        return false;
    const VariablePair *kept = variable_pair_of(&district->host->code, other_side(side), source);
    return kept && name_equal(kept->binding[side].variable->name, source->name);
}

bool have_other_roles(const District *district, const Votes *votes)
{
    return steps_to_other(votes, BEFORE) || steps_to_other(votes, AFTER) ||
           (district->relocation && is_helpers_own(district, votes));
}

bool are_element_and_collection(const Votes *votes)
{
    return is_element_of_other(votes, BEFORE) || is_element_of_other(votes, AFTER);
}

/* Whether the variable on `side` holds a step toward the other's value: `a.b()` of `a.b().c()`. */
static bool is_step_to_other(const Votes *votes, Side side)
{
    const Term *own = votes->of[side]->traits.value, *other = votes->of[other_side(side)]->traits.value;
    if (own && other && own->size > 1)
        while ((other = term_child(other, ROLE_RECEIVER)))
            if (other->hash == own->hash)
                return true;
    return false;
}

/* Variables that differ in name and in type are one only if they are given or put to the same things. */
static bool hold_other_things(const int clues[CLUE_COUNT], const Votes *votes)
{
    if (clues[LIKE_NAME] || clues[SAME_TYPE])
        return false;
    if (!clues[HABIT] && (is_step_to_other(votes, BEFORE) || is_step_to_other(votes, AFTER)))
        return true;
    const bool used_apart = !votes->seating.known && votes->uses.count && clues[BEST_USE] < LIKE_USE &&
                            !clues[LIKE_VALUE] && !clues[HABIT];
    return !clues[EQUAL_USES] && (used_apart || (clues[OTHER_VALUE] && !clues[SAME_DUTIES]));
}

/* The field that a call is made on, or NULL. */
static const Term *called_field(const Term *call)
{
    const Term *receiver = call && call->kind == NODE_CALL ? term_child(call, ROLE_RECEIVER) : NULL;
    return receiver && receiver->kind == NODE_NAME && !term_variable(receiver) ? receiver : NULL;
}

/* Whether the local on `side` is read from a holder and put back there, which so keeps the state. */
static bool is_working_copy(const District *district, const Votes *votes, Side side)
{
    const Term *holder = called_field(votes->of[side]->traits.value);
    if (holder && variable_is_written(variable_on(votes, side)))
        FOR_EACH (use, variable_on(votes, side)->uses) {
            const Statement *user = body_statement_at(district->code->mapping->body[side], *use);
            const Term *target =
                user && (*use)->parent == user->terms->node ? called_field(user->terms) : NULL;
            if (target && target->hash == holder->hash)
                return true;
        }
    return false;
}

/* Whether the local on `side` gets its value from a method of its class that reads the field. */
static bool is_read_through_method(const District *district, const Votes *votes, Side side)
{
    const Term *call = votes->of[side]->traits.value;
    if (!call || call->kind != NODE_CALL || term_child(call, ROLE_RECEIVER))
        return false;
    const PointerList callees =
        members_named(district->scorer->comparison, district->code->unit[side]->owner, call->label);
    FOR_EACH (callee, callees)
        if (member_mentions(((const Unit *)*callee)->member, variable_on(votes, other_side(side))->name))
            return true;
    return false;
}

/* Whether the local on `side` is a copy of the field, which has another name there. */
static bool copies_renamed_field(const Votes *votes, Side side)
{
    const Term *value = votes->of[side]->traits.value;
    const Unit *renamed = unit_partner(votes->of[other_side(side)]->binding.unit);
    return value && renamed && value->kind == NODE_NAME && value->label == renamed->name.hash;
}

/* A local has not taken a field's place if it only carries the field's value, or if the field is a constant
 * that stays. */
static bool field_keeps_its_place(const District *district, const Votes *votes, const int clues[CLUE_COUNT])
{
    const Variable *old = variable_on(votes, BEFORE);
    const bool was_constant = old->kind == VARIABLE_FIELD && old->initializer && old->modifiers & MOD_FINAL &&
                              variable_on(votes, AFTER)->kind != VARIABLE_PARAMETER;
    const Side local = old->kind == VARIABLE_FIELD ? AFTER : BEFORE;
    return (!clues[FIELD_ALONE] &&
            (clues[FIELD_STILL_USED] || was_constant || copies_renamed_field(votes, local) ||
             is_read_through_method(district, votes, local))) ||
           is_working_copy(district, votes, local);
}

/* Whether the value of the local on `side` is only a part of the other's. */
static bool is_part_of_other(const Votes *votes, Side side)
{
    const Term *own = votes->of[side]->traits.value, *other = votes->of[other_side(side)]->traits.value;
    return own && other && own->size > 1 && own->size < other->size && term_count(other, own->hash);
}

/* A lambda's parameter gets its value from the call that takes the lambda. */
static bool has_telling_value(const VariableCandidate *local)
{
    return local->binding.variable->kind == VARIABLE_LAMBDA ||
           (local->traits.value && !term_is_literal(local->traits.value));
}

/* Where no use of one local became a use of the other, their declarations must say that they are one. */
static bool share_only_declaration(const int clues[CLUE_COUNT], const Votes *votes)
{
    if (votes->uses.count || clues[UNUSED] || clues[BOTH_BOUND])
        return false;
    if (!clues[SAME_TYPE] && !clues[HABIT] &&
        (is_part_of_other(votes, BEFORE) || is_part_of_other(votes, AFTER)))
        return true;
    /* A word of the name does not make up for other values and other uses. */
    if (votes->of[BEFORE]->traits.value && votes->of[AFTER]->traits.value && !clues[SAME_NAME] &&
        !clues[HABIT] && !clues[SAME_DUTIES] && clues[LIKE_VALUE] < SAME_STEP)
        return true;
    return !clues[LIKE_NAME] && clues[SAME_DUTIES] < SOME_DUTIES && clues[LIKE_VALUE] < SAME_STEP &&
           (!clues[SAME_TYPE] ||
            (has_telling_value(votes->of[BEFORE]) && has_telling_value(votes->of[AFTER])));
}

static uint32_t count_fellows(const Variable *parameter)
{
    uint32_t count = 0;
    FOR_EACH_CHILD (child, parameter->node->parent)
        count += child->role == ROLE_PARAMETER;
    return count;
}

/* Lambdas with different numbers of parameters are given different things. */
static bool serve_other_lambdas(const int clues[CLUE_COUNT], const Votes *votes)
{
    return !votes->uses.count && !clues[LIKE_NAME] && !clues[SAME_DUTIES] &&
           count_fellows(variable_on(votes, BEFORE)) != count_fellows(variable_on(votes, AFTER));
}

/* Of two parameters that are used for nothing in common, one was removed and the other added. */
static bool share_only_seat(const int clues[CLUE_COUNT])
{
    return !clues[LIKE_NAME] && !clues[LIKE_TYPE] && !clues[LINKED] && !clues[HABIT] && !clues[UNUSED] &&
           !clues[SAME_DUTIES];
}

/* Parameters that changed places keep their types. */
static bool have_heirs_of_their_types(const int clues[CLUE_COUNT], const Votes *votes)
{
    return !clues[SAME_TYPE] && !clues[LIKE_NAME] && !clues[EQUAL_USES] &&
           (votes->of[BEFORE]->type_remains || votes->of[AFTER]->type_remains);
}

/* Any constructor or setter stores its parameter. That says nothing, unless the fields are one. */
static bool are_stored_apart(const District *district, const Votes *votes)
{
    FOR_EACH (use, votes->uses) {
        const Unit *field[2];
        for (Side side = BEFORE; side <= AFTER; side++) {
            const Term *store = (*use)->statement[side]->terms;
            const bool stores = store->kind == NODE_ASSIGN && store->size == 3 && !term_variable(store + 1);
            field[side] =
                stores
                    ? term_binding(district->scorer->comparison, district->code->unit[side], store + 1).unit
                    : NULL;
        }
        if (!field[BEFORE] || !field[AFTER] || unit_partner(field[BEFORE]) == field[AFTER])
            return false;
    }
    return votes->uses.count;
}

/* The parameter `endNodeId` became `endNode`, from which a local `endNodeId` is read. So it is still passed.
 */
static bool is_read_from_heir(const District *district, const Votes *votes, Side side)
{
    const Term *value = votes->of[side]->traits.value;
    if (value && !district->relocation)
        FOR_EACH_TERM (term, value) {
            const Variable *source = term_variable(term);
            if (source && source->kind == VARIABLE_PARAMETER &&
                name_likeness(source->name, variable_on(votes, side)->name) >= HEIRS_NAME &&
                !variables_named(district, other_side(side), source->name).count)
                return true;
        }
    return false;
}

bool are_told_apart(const District *district, const Votes *votes, const int clues[CLUE_COUNT])
{
    const VariableKind old = variable_on(votes, BEFORE)->kind, new = variable_on(votes, AFTER)->kind;
    if (share_only_place(clues, votes) || hold_other_things(clues, votes))
        return true;
    if ((old == VARIABLE_FIELD) != (new == VARIABLE_FIELD))
        return field_keeps_its_place(district, votes, clues);
    if (old != VARIABLE_PARAMETER && new != VARIABLE_PARAMETER)
        return share_only_declaration(clues, votes) ||
               (old == VARIABLE_LAMBDA && new == old &&serve_other_lambdas(clues, votes));
    if (old == new)
        return (!votes->companions && share_only_seat(clues)) || have_heirs_of_their_types(clues, votes) ||
               (!clues[HABIT] &&
                are_strangers(district->scorer->comparison, variable_on(votes, BEFORE),
                              variable_on(votes, AFTER)) &&
                are_stored_apart(district, votes));
    return clues[SAME_NAME] && is_read_from_heir(district, votes, old == VARIABLE_PARAMETER ? AFTER : BEFORE);
}
