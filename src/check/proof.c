#include "check/proof.h"

#include <glib.h>

enum {
    FORK_COST = 100,
    EVENT_COST = 50,
};

static Formula *operand(Proof *self, const PathState *state, Side side, uint32_t nth)
{
    const Operation *operation = &state->at[side]->operation;
    Formula *value = state->registers[side][state->at[side]->first + nth];
    /* A cast of its receiver only chooses the method, which is known. */
    if (value && !nth && operation->has_receiver && operation->kind == NODE_CALL &&
        operation->name->referent->member && value->operation.kind == NODE_CAST && value->count == 2)
        return value->operands[0];
    return value ? value : formula_of(&self->formulas, (Operation){.kind = NODE_EMPTY}, NULL, 0);
}

static Formula *apply(Proof *self, const PathState *state, Side side, Operation operation, uint32_t count)
{
    Formula *operands[REGISTER_COUNT];
    for (uint32_t i = 0; i < count; i++)
        operands[i] = operand(self, state, side, i);
    return formula_of(&self->formulas, operation, operands, count);
}

static Formula *success_of(Proof *self, Formula *value)
{
    return formula_of(&self->formulas, (Operation){.kind = FORMULA_SUCCEEDS}, &value, 1);
}

static void learn(Proof *self, PathState *state, Formula *formula, Formula *value)
{
    if (!formula->operation.is_constant && value_by(self, state->facts, formula) == formula)
        state->facts = fact_new(self, formula, value, state->facts);
}

static void learn_truth(Proof *self, PathState *state, Formula *condition, bool holds)
{
    learn(self, state, condition, formula_truth(&self->formulas, holds));
    for (uint32_t i = 0; holds && condition->count == 2 && i < 2; i++)
        if (condition == formula_is_null(&self->formulas, condition->operands[i]))
            learn(self, state, condition->operands[i], condition->operands[1 - i]);
}

static bool holds(Proof *self, const Fact *facts, const Fact *wanted)
{
    return value_by(self, facts, wanted->formula) == wanted->value;
}

static bool are_same(Proof *self, const PathState *state, Formula *a, Formula *b)
{
    if (a == b || a->operation.kind == FORMULA_OBJECT || b->operation.kind == FORMULA_OBJECT)
        return a == b;
    a = value_by(self, state->facts, a);
    b = value_by(self, state->facts, b);
    bool same = a->count == b->count && operations_agree(&self->formulas, &a->operation, &b->operation) &&
                budget_spend(&self->budget, 1);
    for (uint32_t i = 0; same && i < a->count; i++)
        same = are_same(self, state, a->operands[i], b->operands[i]);
    return a == b || same;
}

static bool is_event(const Operation *operation)
{
    return operation->effects & (EFFECT_ACTS | EFFECT_CHECKS | READS_WORLD);
}

static bool is_caught(const Instruction *instruction)
{
    return instruction->otherwise->kind != DO_EXIT;
}

/* What must be true for the side's operation not to fail, as far as that is not known. */
static const Fact *needs_of(Proof *self, const PathState *state, Side side)
{
    const Instruction *at = state->at[side];
    Fact needs[2] = {{0}, {0}};
    if (at->operation.has_receiver)
        needs[0] = (Fact){formula_is_null(&self->formulas, operand(self, state, side, 0)),
                          formula_truth(&self->formulas, false), NULL};
    const bool is_tested =
        at->operation.kind == NODE_CAST && at->count == 2 &&
        value_by(self, state->facts, apply(self, state, side, (Operation){.kind = NODE_INSTANCE_OF}, 2)) ==
            formula_truth(&self->formulas, true);
    if (at->operation.effects & EFFECT_THROWS && !is_event(&at->operation) && !is_tested)
        needs[1] = (Fact){success_of(self, apply(self, state, side, at->operation, at->count)),
                          formula_truth(&self->formulas, true), NULL};
    const Fact *open = NULL;
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].formula && !holds(self, state->facts, &needs[i]))
            open = fact_new(self, needs[i].formula, needs[i].value, open);
    return open;
}

/* Once both sides have relied on something, it is a fact: else both have failed. */
static void rely_on(Proof *self, PathState *state, Side side, Formula *formula, Formula *value)
{
    const Fact **theirs = &state->owed[other_side(side)];
    if (value_by(self, *theirs, formula) == formula) {
        state->owed[side] = fact_new(self, formula, value, state->owed[side]);
        return;
    }
    const Fact *rest = NULL;
    for (const Fact *fact = *theirs; fact; fact = fact->earlier)
        rest = fact->formula == formula ? rest : fact_new(self, fact->formula, fact->value, rest);
    *theirs = rest;
    learn(self, state, formula, value);
}

/* Making a plain object is no event, so each side's nth of one kind stands for the other's. */
static Formula *new_object(Proof *self, PathState *state, Side side, Formula *creation)
{
    const Operation *maker = &creation->operation;
    Operation nth = {.kind = FORMULA_OBJECT,
                     .roles = maker->kind == NODE_CALL && maker->name->referent->target};
    Formula *object = NULL;
    for (; !object || value_by(self, state->facts, object) != object ||
           value_by(self, state->owed[side], object) != object;
         nth.label++)
        object = formula_of(&self->formulas, nth, &creation, 1);
    rely_on(self, state, side, object, object->operands[0]);
    return object;
}

/* A call on an object of unknown type is no event, if the other side has made it knowing the type. */
static void borrow_effects(Proof *self, PathState *state, Side side)
{
    const Instruction *at = state->at[side];
    if (at->operation.kind != NODE_CALL || !at->operation.name->referent->open || !is_event(&at->operation))
        return;
    const Fact *known = state->calls;
    for (; known && budget_spend(&self->budget, 1); known = known->earlier) {
        bool is_same = known->formula->count == at->count &&
                       operations_agree(&self->formulas, &known->formula->operation, &at->operation);
        for (uint32_t i = 0; is_same && i < at->count; i++)
            is_same = known->formula->operands[i] == operand(self, state, side, i);
        if (is_same)
            break;
    }
    if (known) {
        Instruction *quiet = arena_copy(self->arena, at, sizeof *at);
        quiet->operation.effects = known->formula->operation.effects;
        state->at[side] = quiet;
    }
}

/* Returns false if the operation has to wait for the other side's. */
static bool compute(Proof *self, PathState *state, Side side)
{
    borrow_effects(self, state, side);
    const Instruction *at = state->at[side];
    const Fact *needs = needs_of(self, state, side);
    if (is_event(&at->operation) || (needs && is_caught(at)))
        return false;
    for (; needs; needs = needs->earlier)
        rely_on(self, state, side, needs->formula, needs->value);
    Formula *value = apply(self, state, side, at->operation, at->count);
    if (at->operation.kind == NODE_CALL)
        state->calls = fact_new(self, value, value, state->calls);
    if (at->operation.effects & EFFECT_FRESH)
        value = new_object(self, state, side, value);
    else if (at->operation.kind == NODE_NAME)
        value = value_by(self, state->facts, value);
    state->registers[side][at->target] = value;
    return true;
}

static void copy(Proof *self, PathState *state, Side side)
{
    const Instruction *at = state->at[side];
    Formula *value = operand(self, state, side, 0);
    if (at->watch && !registers_hold(&at->next->live, at->target) &&
        value->operation.kind != FORMULA_UNKNOWN && (at->watch == WATCH_ALL || !value->is_literal))
        state->unused[side] += hash_combine(0, value->id);
    state->registers[side][at->target] = value;
}

static void take_branch(Proof *self, PathState *state, Side side, bool holds)
{
    const Instruction *branch = state->at[side];
    state->at[side] = holds ? branch->next : branch->otherwise;
    if (!table_first(&self->taken[holds], pointer_key(branch)))
        table_add(&self->taken[holds], self->arena, pointer_key(branch), branch);
}

/* Runs one side up to its next event. At a choice it takes one way, and leaves the other in `paths`. */
static void run_to_event(Proof *self, GArray *paths, PathState *state, Side side)
{
    while (budget_spend(&self->budget, 1)) {
        const Instruction *at = state->at[side];
        if (at->kind == DO_BRANCH) {
            Formula *condition = value_by(self, state->facts, operand(self, state, side, 0));
            if (condition->operation.kind != NODE_BOOLEAN && budget_spend(&self->budget, FORK_COST)) {
                g_array_append_val(paths, *state);
                learn_truth(self, &g_array_index(paths, PathState, paths->len - 1), condition, false);
                take_branch(self, &g_array_index(paths, PathState, paths->len - 1), side, false);
                learn_truth(self, state, condition, true);
            }
            take_branch(self, state, side, condition != formula_truth(&self->formulas, false));
            continue;
        }
        if (at->kind == DO_COPY)
            copy(self, state, side);
        else if (at->kind != DO_OPERATION || !compute(self, state, side))
            return;
        state->at[side] = at->next;
    }
}

/* `() -> f()` may or may not return what the call gives. */
static bool exits_agree(Proof *self, const PathState *state)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const NodeKind own = state->at[side]->operation.kind;
        const NodeKind other = state->at[other_side(side)]->operation.kind;
        if (own == NODE_THROW && other != NODE_THROW)
            return false;
        if (own == NODE_LAMBDA && other != NODE_THROW &&
            operand(self, state, other_side(side), 0)->operation.kind == NODE_EMPTY)
            return true;
    }
    return are_same(self, state, operand(self, state, BEFORE, 0), operand(self, state, AFTER, 0));
}

static bool events_agree(Proof *self, const PathState *state)
{
    const Instruction *const *at = state->at;
    if (at[BEFORE]->kind != at[AFTER]->kind || state->unused[BEFORE] != state->unused[AFTER])
        return false;
    if (at[BEFORE]->kind == DO_EXIT)
        return exits_agree(self, state);
    bool agree = at[BEFORE]->count == at[AFTER]->count &&
                 is_event(&at[BEFORE]->operation) == is_event(&at[AFTER]->operation) &&
                 operations_agree(&self->formulas, &at[BEFORE]->operation, &at[AFTER]->operation);
    for (uint32_t i = 0; agree && i < at[BEFORE]->count; i++)
        agree = are_same(self, state, operand(self, state, BEFORE, i), operand(self, state, AFTER, i));
    return agree;
}

/* Whether no side may have failed where the other has not. An event fails on a null receiver before it acts,
 * and the steps of a loop may wait, since no code sees them.
 */
static bool owes_nothing(Proof *self, const PathState *state)
{
    const Instruction *at = state->at[BEFORE];
    const bool escapes = at->kind == DO_OPERATION && !is_caught(at) && !is_caught(state->at[AFTER]);
    const Fact *needs = escapes ? needs_of(self, state, BEFORE) : NULL;
    if (at->kind == DO_LOOP ||
        (escapes && at->operation.kind == NODE_FOR_EACH && !(at->operation.effects & EFFECT_ACTS)))
        return true;
    for (Side side = BEFORE; side <= AFTER; side++)
        for (const Fact *fact = state->owed[side]; fact; fact = fact->earlier)
            if (fact->formula->operation.kind != FORMULA_OBJECT && !holds(self, state->facts, fact) &&
                !holds(self, needs, fact))
                return false;
    return true;
}

static void fork_failure(Proof *self, GArray *paths, const PathState *state)
{
    PathState failed = *state;
    Formula *exception = formula_unknown(&self->formulas, failed.unknowns++);
    for (Side side = BEFORE; side <= AFTER; side++) {
        failed.registers[side][THROWN] = exception;
        failed.at[side] = state->at[side]->otherwise;
    }
    if (is_new_state(self, &failed, false))
        g_array_append_val(paths, failed);
}

/* Takes both sides through their operation, unless that only waited to have its failure compared. Returns
 * false if it surely fails. */
static bool pass_operation(Proof *self, GArray *paths, PathState *state)
{
    const Instruction *const at[2] = {state->at[BEFORE], state->at[AFTER]};
    const Operation *operation = &at[BEFORE]->operation;
    const Effects effects = operation->effects | at[AFTER]->operation.effects;
    const Fact *needs[2] = {needs_of(self, state, BEFORE), needs_of(self, state, AFTER)};
    state->written = effects & EFFECT_ACTS;
    if ((is_caught(at[BEFORE]) || is_caught(at[AFTER])) && (effects != READS_WORLD))
        fork_failure(self, paths, state);
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (const Fact *need = needs[side]; need; need = need->earlier) {
            learn(self, state, need->formula, need->value);
            if (!holds(self, state->facts, need))
                return false;
        }
    }
    if (!is_event(operation))
        return true;
    if (operation->kind == NODE_NAME && state->written && state->written != EFFECT_ACTS)
        state->store = apply(self, state, BEFORE, *operation, at[BEFORE]->count);
    /* Deferred code may run many times, so what it makes stands for nothing that was made before. */
    if (operation->kind == NODE_CLASS_BODY)
        state->owed[BEFORE] = state->owed[AFTER] = NULL;
    const bool checks_null =
        operation->kind == NODE_CALL && !state->written && effects & EFFECT_CHECKS &&
        !operation->name->referent->target &&
        is_among_words(operation->name->referent->name.text, "checkNotNull requireNonNull") &&
        at[BEFORE]->count && !is_primitive(operation->name->parts.items[0]->type);
    Formula *result = checks_null || (operation->name && is_append(operation->name))
                          ? operand(self, state, BEFORE, 0)
                          : formula_unknown(&self->formulas, state->unknowns++);
    if (checks_null || operation->kind == NODE_NEW || operation->kind == NODE_LAMBDA)
        learn_truth(self, state, formula_is_null(&self->formulas, result), false);
    for (Side side = BEFORE; side <= AFTER; side++) {
        state->registers[side][at[side]->target] = result;
        state->at[side] = at[side]->next;
    }
    return true;
}

/* A loop that a flag ends starts one more round than a loop that a jump leaves. No code sees that start. */
static bool starts_round_alone(PathState *state)
{
    const Side side = state->at[BEFORE]->kind == DO_LOOP ? BEFORE : AFTER;
    if (state->is_round_ahead || state->at[side]->kind != DO_LOOP ||
        state->at[other_side(side)]->kind == DO_LOOP)
        return false;
    state->at[side] = state->at[side]->next;
    state->is_round_ahead = true;
    return true;
}

/* To its end, or to a state that has been seen. */
static bool follow_path(Proof *self, GArray *paths, PathState *state)
{
    for (;;) {
        for (Side side = BEFORE; side <= AFTER; side++)
            run_to_event(self, paths, state, side);
        run_to_event(self, paths, state, BEFORE); /* see borrow_effects */
        if (starts_round_alone(state))
            continue;
        state->is_round_ahead = false;
        if (!budget_spend(&self->budget, EVENT_COST) || !events_agree(self, state) ||
            !owes_nothing(self, state))
            return false;
        const InstructionKind kind = state->at[BEFORE]->kind;
        const bool moves_on = kind == DO_LOOP || is_event(&state->at[BEFORE]->operation);
        if (kind == DO_EXIT)
            return true;
        state->unused[BEFORE] = state->unused[AFTER] = 0;
        if (kind == DO_OPERATION && !pass_operation(self, paths, state))
            return true;
        for (Side side = BEFORE; side <= AFTER && kind == DO_LOOP; side++)
            state->at[side] = state->at[side]->next;
        if (moves_on && !is_new_state(self, state, kind == DO_LOOP))
            return true;
    }
}

static void give_parameters(Proof *self, PathState *state, Program program[2], Form *const form[2])
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (part, form[side]->parts) {
            const Local *local = (*part)->role == ROLE_PARAMETER ? (*part)->local : NULL;
            if (local)
                state->registers[side][register_of(&program[side], local)] =
                    side == AFTER && local->partner
                        ? state->registers[BEFORE][register_of(&program[BEFORE], local->partner)]
                        : formula_unknown(&self->formulas, state->unknowns++);
        }
    }
}

static bool is_covered(const Proof *self, const Program *program)
{
    FOR_EACH (at, program->instructions)
        if ((*at)->kind == DO_BRANCH && !(table_first(&self->taken[true], pointer_key(*at)) &&
                                          table_first(&self->taken[false], pointer_key(*at))))
            return false;
    return true;
}

bool prove_same(FormDiff *diff, Rewriter rewriter[2], Form *const form[2], bool must_cover)
{
    Proof self = {.arena = diff->arena, .budget = {.left = MOST_PROOF_STEPS}};
    self.formulas = (Formulas){.diff = diff, .budget = &self.budget};
    g_autoptr(GArray) paths = g_array_new(false, false, sizeof(PathState));
    Program program[2];
    PathState state = {0};
    bool same = true;
    for (Side side = BEFORE; side <= AFTER && same; side++) {
        program[side] =
            (Program){.rewriter = &rewriter[side],
                      .budget = &self.budget,
                      .types_elements = rewriter[BEFORE].unrolled.count || rewriter[AFTER].unrolled.count};
        same = program_compile(&program[side], form[side]);
        state.at[side] = program[side].start;
    }
    if (same) {
        give_parameters(&self, &state, program, form);
        g_array_append_val(paths, state);
    }
    while (same && paths->len) {
        state = g_array_index(paths, PathState, paths->len - 1);
        g_array_set_size(paths, paths->len - 1);
        same = follow_path(&self, paths, &state);
    }
    same =
        same && (!must_cover || (is_covered(&self, &program[BEFORE]) && is_covered(&self, &program[AFTER])));
    return budget_spend(diff->budget, self.formulas.count ? MOST_PROOF_STEPS - self.budget.left : 1) &&
           same && !self.budget.exhausted;
}
