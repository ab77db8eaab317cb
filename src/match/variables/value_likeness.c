#include "match/variables/value_likeness.h"

#include "match/pairs/scope.h"
#include "match/variables/variable_traits.h"
#include "model/call.h"

#include <glib.h>

typedef enum ValueClue {
#include "match/clues/value.def"
    CLUE_COUNT
} ValueClue;

enum {
    CROWD = 40,
    MOST_USERS = 4,
};

const Term *term_uncast(const Term *term)
{
    const Term *operand = term->kind == NODE_CAST ? term_child(term, ROLE_OPERAND) : NULL;
    return operand ? operand : term;
}

static bool is_simple(const Term *term)
{
    return term->size == 1 && term->kind != NODE_CALL;
}

/* `own` is on the variable's side. */
static int likeness_of(const Naming *self, const Term *own, const Term *other)
{
    const Bindings bindings = {{self->edit->values[BEFORE], self->edit->values[AFTER]}};
    return align_likeness_from(self->edit->aligner, &bindings, self->side, own, other);
}

/* The terms of a lambda or an anonymous class leave out its code, some of which must be paired. */
static bool has_same_code(const Naming *self, const Term *spelled)
{
    const Node *code = node_child(self->value->node, ROLE_BODY);
    if (!code || self->value->node->hash == spelled->node->hash)
        return true;
    const Statement *holder = self->definition->statement;
    for (const Statement *inner = holder + 1; inner <= holder + holder->descendants; inner++) {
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

/* Statements that then fill the variable may do the work of the arguments that its value lacks. */
static bool differ_in_arguments(const Naming *self, const Term *spelled)
{
    bool filled = false;
    FOR_EACH (read, self->reads)
        filled |= use_fills(*read);
    return adds_arguments(self->edit, other_side(self->side), spelled, self->value) ||
           (!filled && adds_arguments(self->edit, self->side, self->value, spelled));
}

static bool is_overwritten(const Naming *self)
{
    const Node *initializer = self->variable->initializer;
    uint32_t values = initializer && (initializer->kind != NODE_NULL || self->value->node == initializer);
    FOR_EACH (use, self->variable->uses)
        values += use_is_write(*use);
    return values > 1;
}

static bool is_written(const Variable *variable)
{
    FOR_EACH (use, variable->uses)
        if (use_is_write(*use))
            return true;
    return false;
}

static bool is_cast(const Node *node)
{
    while (node->parent->kind == NODE_PARENTHESES)
        node = node->parent;
    return node->parent->kind == NODE_CAST;
}

/* A name or a literal is anywhere by chance. A flag, a counter or a result only starts from one, unless it
 * takes over that work from the name. Where a name is cast, the cast is the value. */
static bool is_chance(const Naming *self, const Term *spelled, const int clues[CLUE_COUNT])
{
    const Variable *name = term_variable(spelled);
    return is_simple(self->value) &&
           ((!clues[AT_USE] && !(clues[USED_ALIKE] && term_is_literal(spelled))) ||
            (clues[OVERWRITTEN] && (name ? !is_written(name) : term_is_literal(spelled))) ||
            (is_cast(self->value->node) && !is_cast(spelled->node)));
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

static void examine_place(int clues[CLUE_COUNT], const Naming *self, Spelling spelling)
{
    const Statement *statement = spelling.statement;
    const Statement *rival = changed_partner(self->definition);
    const bool whole =
        !statement_is_control(statement) && spelling.term == term_uncast(statement_value(statement));
    const bool assigns = statement->terms->kind == NODE_ASSIGN;
    clues[AT_USE] = whether(spelling.place == PLACE_OF_USE);
    clues[IN_DEFINITION] = whether(spelling.place == PLACE_DEFINITION);
    clues[UNPAIRED] = whether(spelling.place == PLACE_UNPAIRED);
    clues[ELSEWHERE] = whether(spelling.place == PLACE_ELSEWHERE);
    clues[STORED] = whether(whole && assigns && !clues[AT_USE]);
    clues[RETURNED] = whether(whole && !assigns);
    const CodePair *code = &self->edit->pair->code;
    clues[NEARBY] = whether(self->definition->unit == code->unit[self->side] &&
                            edit_unit_of(self->edit, other_side(self->side), statement) ==
                                code->unit[other_side(self->side)] &&
                            is_at_site(code->mapping, self->side, self->definition->statement, statement));
    clues[DEFINED_APART] =
        whether(rival && rival != statement && self->assignment == self->definition->statement->terms);
}

static void examine_users(int clues[CLUE_COUNT], const Naming *self, Spelling spelling)
{
    const uint64_t duty = use_duty(spelling.term->node);
    FOR_EACH (read, self->reads)
        clues[USED_ALIKE] |= whether(use_duty(*read) == duty);
    for (uint32_t i = 0; i < MIN(self->users.count, MOST_USERS); i++) {
        const int likeness = likeness_of(self, self->users.items[i]->terms, spelling.statement->terms);
        clues[LIKE_USER] = MAX(clues[LIKE_USER], likeness);
    }
}

/* The proof: a statement that uses the variable is, with the value in its place, equal to the other. */
static bool is_put_back(const Naming *self, const Statement *other)
{
    for (uint32_t i = 0; i < MIN(self->users.count, MOST_USERS); i++)
        if (statements_of_one_kind(self->users.items[i], other) &&
            edit_same_from(self->edit, self->side, self->users.items[i]->terms, other->terms))
            return true;
    return false;
}

/* How often a side's changed statements spell the value. */
static uint32_t count_spellings(const Naming *self, Side side)
{
    uint32_t count = 0;
    FOR_EACH (changed, self->edit->changed[side])
        if ((changed->statement->terms->labels & self->value->labels) == self->value->labels)
            count += term_count(changed->statement->terms, self->value->hash);
    return count;
}

static bool was_named(const Naming *self)
{
    FOR_EACH (changed, self->edit->changed[other_side(self->side)]) {
        const Variable *variable = statement_variable(changed->statement);
        if (variable && variable->initializer && !is_simple(self->value) &&
            is_value_spelled(self, term_uncast(statement_value(changed->statement)), false))
            return true;
    }
    return false;
}

static void examine_variable(int clues[CLUE_COUNT], const Naming *self)
{
    const MemberEdit *edit = self->edit;
    const Side other = other_side(self->side);
    const Variable *partner = table_first(&edit->partners[self->side], pointer_key(self->variable));
    clues[REPEATED] = whether(count_spellings(self, other) > 1);
    clues[STILL_SPELLED] = whether(count_spellings(self, self->side) > 1);
    clues[WAS_NAMED] = whether(was_named(self));
    clues[ASSIGNED] = whether(self->assignment->node->kind != NODE_VARIABLE);
    clues[IN_HEADER] = whether(self->assignment != self->definition->statement->terms);
    clues[HANDED_OVER] = whether(partner && partner->kind == VARIABLE_PARAMETER);
    clues[PARTNERED] = whether(partner && partner->kind != VARIABLE_FIELD && !clues[HANDED_OVER]);
    clues[IN_HELPER] = whether(self->definition->unit != edit->pair->code.unit[self->side]);
    clues[INLINED] = whether(self->side == BEFORE);
    clues[CROWDED] = portion(edit->changed[other].count, CROWD);
}

int score_spelling(const Naming *self, Spelling spelling)
{
    const MemberEdit *edit = self->edit;
    int clues[CLUE_COUNT] = {0};
    const Term *spelled = spelling.term;
    const bool in_place = spelling.place == PLACE_OF_USE;
    const bool same = is_value_spelled(self, spelled, in_place);
    /* A call that is made for its effect is no value. */
    if ((!same && !(in_place && differ_in_arguments(self, spelled))) ||
        spelled->node->parent->kind == NODE_EXPRESSION_STATEMENT ||
        !budget_spend(edit->aligner->budget, self->reads.count + 4 * (uint64_t)(edit->changed[BEFORE].count +
                                                                                edit->changed[AFTER].count)))
        return 0;
    examine_place(clues, self, spelling);
    examine_users(clues, self, spelling);
    clues[OVERWRITTEN] = whether(is_overwritten(self));
    if ((clues[OVERWRITTEN] && !same) || is_chance(self, spelled, clues) ||
        is_parameter_value(self, spelling))
        return 0;
    examine_variable(clues, self);
    clues[OTHER_ARGUMENTS] = whether(!same);
    clues[IS_VARIABLE] = whether(term_variable(spelled) != NULL);
    clues[PUT_BACK] =
        whether(same && !clues[PARTNERED] && !clues[HANDED_OVER] && is_put_back(self, spelling.statement));
    const Side other = other_side(self->side);
    Proposal proposal = {.side = self->side};
    proposal.of[self->side] = (Nominee){.unit = self->definition->unit, .variable = self->variable};
    proposal.of[other] =
        (Nominee){.unit = edit_unit_of(edit, other, spelling.statement), .expression = spelling.term->node};
    return weigh(edit->log, DECIDE_NAMED_VALUE, proposal, clues);
}
