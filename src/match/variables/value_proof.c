#include "match/variables/value_proof.h"

#include "match/pairs/scope.h"
#include "match/pairs/signature.h"
#include "match/variables/variable_traits.h"
#include "model/call.h"

enum {
    EDITED_LIKENESS = 80
};

const Term *term_uncast(const Term *term)
{
    const Term *operand = term->kind == NODE_CAST ? term_child(term, ROLE_OPERAND) : NULL;
    return operand ? operand : term;
}

int naming_likeness(const Naming *self, const Term *own, const Term *other)
{
    const Bindings bindings = {{self->edit->values[BEFORE], self->edit->values[AFTER]}};
    return align_likeness_from(self->edit->aligner, &bindings, self->side, own, other);
}

static bool is_simple(const Term *term)
{
    return term->size == 1 && term->kind != NODE_CALL;
}

/* The terms of a lambda or an anonymous class leave out its code, some of which must be paired. */
static bool has_same_code(const Naming *self, const Term *spelled)
{
    const Node *code = node_child(self->value->node, ROLE_BODY);
    if (!code || self->value->node->hash == spelled->node->hash)
        return true;
    const Statement *holder = self->definition->statement;
    FOR_EACH_NESTED (inner, holder) {
        const StatementPair *pair = edit_pair_of(self->edit, self->side, inner);
        if (pair && node_contains(spelled->node, pair->statement[other_side(self->side)]->node))
            return true;
    }
    return false;
}

static bool is_value_spelled(const Naming *self, const Term *spelled, bool in_place)
{
    const Term *value = self->value;
    /* `int[] a = {1}` is spelled `new int[] {1}`. */
    const Term *elements = spelled->kind == NODE_NEW_ARRAY ? term_child(spelled, ROLE_INITIALIZER) : NULL;
    if (elements && elements->hash == value->hash)
        return true;
    const bool akin = spelled->kind == value->kind && (spelled->labels & value->labels);
    const bool also_named = term_variable(spelled) && !term_variable(value);
    return (spelled->hash == value->hash ||
            ((in_place || akin) && !also_named && edit_same_from(self->edit, self->side, value, spelled))) &&
           has_same_code(self, spelled);
}

/* Whether `longer`, on the other side, is the same call with more arguments. */
static bool adds_arguments(const MemberEdit *edit, Side side, const Term *call, const Term *longer)
{
    if ((call->kind != NODE_CALL && call->kind != NODE_NEW) || call->kind != longer->kind ||
        call->label != longer->label)
        return false;
    const Term *next = call + 1;
    FOR_EACH_SUBTERM (child, longer) {
        if (term_within(call, next) && next->role == child->role && edit_same_from(edit, side, next, child))
            next += next->size;
        else if (child->role != ROLE_ARGUMENT)
            return false;
    }
    return !term_within(call, next);
}

/* Whether a statement that uses the variable has an argument which its value lacks. */
static bool is_given_argument_later(const Naming *self, const Term *longer)
{
    FOR_EACH_SUBTERM (argument, longer)
        if (!term_count(self->value, argument->hash))
            FOR_EACH (user, self->users)
                if (budget_spend(self->edit->aligner->budget, (*user)->terms->size) &&
                    term_count((*user)->terms, argument->hash))
                    return true;
    return false;
}

/* Statements that then fill the variable with something else do the work of the arguments that it lacks. */
static bool differ_in_arguments(const Naming *self, const Term *spelled)
{
    bool filled = false;
    FOR_EACH (read, self->reads)
        filled |= use_fills(*read);
    return adds_arguments(self->edit, other_side(self->side), spelled, self->value) ||
           (adds_arguments(self->edit, self->side, self->value, spelled) &&
            (!filled || is_given_argument_later(self, spelled)));
}

static bool has_operands_from(const Naming *self, const Term *whole, const Term *next)
{
    FOR_EACH_SUBTERM (operand, self->value) {
        if (!term_within(whole, next) || !budget_spend(self->edit->aligner->budget, 1) ||
            !edit_same_from(self->edit, self->side, operand, next))
            return false;
        next += next->size;
    }
    return true;
}

/* `a + b + c` is one node, which spells `a + b` for a variable that is then added to. */
static bool is_run_of_operands(const Naming *self, const Term *spelled)
{
    if (self->value->kind != NODE_BINARY || spelled->kind != NODE_BINARY ||
        self->value->label != spelled->label || !naming_is_used_as(self, spelled + 1))
        return false;
    FOR_EACH_SUBTERM (first, spelled)
        if (has_operands_from(self, spelled, first))
            return true;
    return false;
}

/* Whether the two call the same method or constructor, and differ in little else. */
static bool is_edited(const Naming *self, const Term *spelled)
{
    return term_is_call(spelled) && spelled->kind == self->value->kind &&
           name_equal(spelled->node->name, self->value->node->name) &&
           naming_likeness(self, self->value, spelled) >= EDITED_LIKENESS && has_same_code(self, spelled);
}

bool naming_is_overwritten(const Naming *self)
{
    const Node *initializer = self->variable->initializer;
    uint32_t values = initializer && (initializer->kind != NODE_NULL || self->value->node == initializer);
    FOR_EACH (use, self->variable->uses)
        values += use_is_write(*use);
    return values > 1;
}

bool naming_is_used_as(const Naming *self, const Term *spelled)
{
    const uint64_t duty = use_duty(spelled->node);
    FOR_EACH (read, self->reads)
        if (use_duty(*read) == duty)
            return true;
    return false;
}

bool naming_is_stored_in(const Naming *self, const Term *target)
{
    FOR_EACH (user, self->users) {
        const Term *left = (*user)->terms->kind == NODE_ASSIGN ? term_child((*user)->terms, ROLE_LEFT) : NULL;
        if (left && left->hash == target->hash && !term_variable(left) && !term_variable(target))
            return true;
    }
    return false;
}

static bool is_first_value(const Naming *self)
{
    const Traits traits = traits_of(self->edit->aligner->arena, self->definition->unit->body, self->variable);
    return traits.value && term_uncast(traits.value) == self->value;
}

/* Whether the variable is built up, as by `+=`. */
static bool accumulates(const Variable *variable)
{
    FOR_EACH (use, variable->uses)
        if (use_is_write(*use) && !name_is((*use)->parent->name, "="))
            return true;
    return false;
}

static bool is_captured(const Node *use, const Variable *variable)
{
    for (const Node *node = use; node && node != variable->scope; node = node->parent)
        if (node->kind == NODE_LAMBDA || node->kind == NODE_CLASS_BODY)
            return true;
    return false;
}

/* Java's lambdas cannot read a variable that is assigned again. A copy for them gives no value a name. */
static bool is_copy_for_capture(const Naming *self)
{
    if (self->side == BEFORE || !self->copies_written || self->variable->initializer != self->value->node)
        return false;
    FOR_EACH (use, self->variable->uses)
        if (!is_captured(*use, self->variable))
            return false;
    return true;
}

static uint32_t count_writes(const Variable *variable)
{
    uint32_t count = 0;
    FOR_EACH (use, variable->uses)
        count += use_is_write(*use);
    return count;
}

/* Whether the variable saves another from an assignment that only its side has. */
static bool is_saved_copy(const Naming *self, const Term *spelled)
{
    const Variable *original = term_variable(self->value), *other = term_variable(spelled);
    if (!self->copies_written || !other || !self->variable->uses.count ||
        !budget_spend(self->edit->aligner->budget, original->uses.count + other->uses.count) ||
        count_writes(original) <= count_writes(other))
        return false;
    const Node *last_use = self->variable->uses.items[self->variable->uses.count - 1];
    FOR_EACH (use, original->uses)
        if (use_is_write(*use) && self->value->node < *use && *use < last_use)
            return true;
    return false;
}

/* Whether the value is the call of a method whose result has another type on the other side. */
static bool calls_retyped_method(const Naming *self)
{
    const Comparison *comparison = self->edit->comparison;
    const PointerList named = table_all(&comparison->units_by_name[self->side], self->value->label);
    if (self->value->kind != NODE_CALL || !budget_spend(self->edit->aligner->budget, named.count))
        return false;
    FOR_EACH (each, named) {
        const Unit *callee = *each;
        const UnitPair *pair = callee->pairs.count ? callee->pairs.items[0] : NULL;
        if (!pair || pair->unchanged)
            continue;
        const Name before = unit_syntax(pair->code.unit[BEFORE])->type;
        const Name after = unit_syntax(pair->code.unit[AFTER])->type;
        if (!before.text || !after.text || types_agree(comparison, before, after))
            continue;
        const Scope call = {self->definition->unit->member, self->value->node};
        FOR_EACH (member, resolve_target(comparison->resolver[self->side], call)->members)
            if (*member == callee->member)
                return true;
    }
    return false;
}

/* Whether the variable is null unless a branch gives it the value, and is read after that branch. */
static bool is_optional_result(const Naming *self)
{
    const Node *initializer = self->variable->initializer;
    const Statement *branch = self->definition->statement->parent;
    while (branch && branch->node->kind != NODE_IF)
        branch = branch->parent;
    if (!initializer || initializer->kind != NODE_NULL || !branch ||
        node_contains(branch->node, self->variable->node))
        return false;
    FOR_EACH (use, self->variable->uses)
        if (!use_is_write(*use) && node_contains(branch->node, *use))
            return false;
    return true;
}

/* The hash of the type that an expression is cast to, or 0. */
static uint64_t cast_of(const Node *node)
{
    while (node->parent->kind == NODE_PARENTHESES)
        node = node->parent;
    const Node *type = node->parent->kind == NODE_CAST ? node_child(node->parent, ROLE_TYPE) : NULL;
    return type ? type->tokens[0].hash : 0;
}

/* A name or a literal is anywhere by chance. A flag, a counter, a result or a working copy only starts from
 * one. Where a name is cast, the cast is the value, and no chance. */
static bool is_chance(const Naming *self, const Term *spelled, bool in_place)
{
    const uint64_t cast = cast_of(self->value->node);
    return is_simple(self->value) &&
           ((!in_place && !cast && !(term_is_literal(spelled) && naming_is_used_as(self, spelled))) ||
            naming_is_overwritten(self) || (cast && cast != cast_of(spelled->node)));
}

/* Whether the expression is passed to a method that only its side has, for a parameter that the variable
 * stands in for. The value then has a name on both sides. */
static bool is_parameter_value(const Naming *self, Spelling spelling)
{
    const MemberEdit *edit = self->edit;
    const Node *argument = spelling.term->node, *call = argument->parent;
    if (argument->role != ROLE_ARGUMENT || call->kind != NODE_CALL)
        return false;
    uint32_t position = 0;
    FOR_EACH_CHILD (child, call)
        position += child < argument && child->role == ROLE_ARGUMENT;
    const Class *class = edit_unit_of(edit, other_side(self->side), spelling.statement)->owner;
    const PointerList callees = members_named(edit->comparison, class, call->name.hash);
    FOR_EACH (each, callees) {
        Unit *callee = (Unit *)*each;
        const Variable *parameter =
            callee->pairs.count ? NULL : argument_parameter(argument, position, unit_syntax(callee));
        const bool is_inlined = callee->relocated && callee->side == BEFORE;
        if (parameter && (is_inlined || name_equal(parameter->name, self->variable->name)))
            return true;
    }
    return false;
}

bool naming_has_twin(const Naming *self)
{
    FOR_EACH (changed, self->holders[other_side(self->side)]) {
        const Variable *variable = statement_variable(changed->statement);
        if (variable && variable->initializer && !is_simple(self->value) &&
            is_value_spelled(self, term_uncast(statement_value(changed->statement)), false))
            return true;
    }
    return false;
}

static ValueProof compare_value(const Naming *self, const Term *spelled, bool in_place)
{
    if (is_value_spelled(self, spelled, in_place) || (!in_place && is_run_of_operands(self, spelled)))
        return PROOF_SAME;
    if (in_place && differ_in_arguments(self, spelled))
        return PROOF_OTHER_ARGUMENTS;
    return in_place && is_edited(self, spelled) ? PROOF_EDITED : PROOF_NONE;
}

ValueProof prove_spelling(const Naming *self, Spelling spelling)
{
    const Term *spelled = spelling.term;
    const bool in_place = spelling.place == PLACE_OF_USE;
    /* A call that is made for its effect is no value. */
    if (spelled->node->parent->kind == NODE_EXPRESSION_STATEMENT)
        return PROOF_NONE;
    const ValueProof proof = compare_value(self, spelled, in_place);
    if (proof == PROOF_NONE ||
        !budget_spend(self->edit->aligner->budget, self->reads.count + self->variable->uses.count))
        return PROOF_NONE;
    /* An accumulator only starts from its value, and stands for something else where it is used. So does a
     * result that took the place of an early return. */
    const bool was_returned = spelled->node->parent->kind == NODE_RETURN;
    if (!in_place && (accumulates(self->variable) || (was_returned && is_optional_result(self))))
        return PROOF_NONE;
    /* Where the expression is only a later one of several values, the variable does new work. */
    if ((naming_is_overwritten(self) && !(proof == PROOF_SAME && is_first_value(self))) ||
        is_copy_for_capture(self) || is_chance(self, spelled, in_place) || is_parameter_value(self, spelling))
        return PROOF_NONE;
    /* Where neither its place nor its use is the expression's, only the very text shows that it is the value.
     */
    if (!in_place && !naming_is_used_as(self, spelled) && !is_run_of_operands(self, spelled) &&
        (naming_is_overwritten(self) || spelled->hash != self->value->hash))
        return PROOF_NONE;
    /* The same text may stand for another value. */
    if (is_saved_copy(self, spelled) || (!naming_is_used_as(self, spelled) && calls_retyped_method(self)))
        return PROOF_NONE;
    return proof;
}
