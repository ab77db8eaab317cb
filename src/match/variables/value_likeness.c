#include "match/variables/value_likeness.h"

#include "match/variables/variable_traits.h"

#include <glib.h>

typedef enum ValueClue {
#include "match/clues/value.def"
    CLUE_COUNT
} ValueClue;

enum {
    LEAST_LIKENESS = 50,
    CLOSE_LIKENESS = 80,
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

static bool is_branch(const Naming *self, const Term *spelled)
{
    if (self->value->kind == NODE_CONDITIONAL)
        FOR_EACH_SUBTERM (branch, self->value)
            if (branch->role != ROLE_CONDITION && edit_same_from(self->edit, self->side, branch, spelled))
                return true;
    return false;
}

static bool have_same_head(const Term *a, const Term *b)
{
    return a->kind == b->kind && (a->kind == NODE_CALL || a->kind == NODE_NEW) &&
           name_equal(a->node->name, b->node->name);
}

/* `own` is on the variable's side. */
static int likeness_of(const Naming *self, const Term *own, const Term *other)
{
    const Bindings bindings = {{self->edit->values[BEFORE], self->edit->values[AFTER]}};
    return align_likeness_from(self->edit->aligner, &bindings, self->side, own, other);
}

static int value_likeness(const Naming *self, const Term *spelled, bool in_place)
{
    const Term *value = self->value;
    /* The terms of lambdas leave out their code. */
    if (value->kind == NODE_LAMBDA && !in_place)
        return whether(value->node->hash == spelled->node->hash);
    /* `int[] a = {1}` is spelled `new int[] {1}`. */
    const Term *elements = spelled->kind == NODE_NEW_ARRAY ? term_child(spelled, ROLE_INITIALIZER) : NULL;
    if (spelled->hash == value->hash || (elements && elements->hash == value->hash))
        return 100;
    const bool akin = spelled->kind == value->kind && (spelled->labels & value->labels);
    const bool also_named = term_variable(spelled) && !term_variable(value);
    if ((in_place || akin) && !also_named && edit_same_from(self->edit, self->side, value, spelled))
        return 100;
    const bool comparable =
        in_place ? spelled->labels & value->labels : akin && spelled->label == value->label;
    return comparable && !is_simple(spelled) && !is_simple(value) ? likeness_of(self, value, spelled) : 0;
}

/* False if the two have too little in common to be weighed. */
static bool compare_values(int clues[CLUE_COUNT], const Naming *self, const Term *spelled, bool in_place)
{
    const int likeness = value_likeness(self, spelled, in_place);
    clues[SAME] = whether(likeness == 100);
    clues[LIKENESS] = likeness;
    clues[SAME_HEAD] = whether(likeness == 100 || have_same_head(self->value, spelled));
    clues[IS_VARIABLE] = whether(term_variable(spelled) != NULL);
    if (in_place && likeness < 100) {
        clues[BRANCH] = whether(is_branch(self, spelled));
        /* A value that is made from a mere name is new, and was not taken out of the name's place. */
        clues[WITHIN] =
            whether(!clues[BRANCH] && !is_simple(spelled) && term_count(self->value, spelled->hash));
    }
    return likeness >= LEAST_LIKENESS || (in_place && clues[SAME_HEAD]) || clues[BRANCH] || clues[WITHIN];
}

static void examine_place(int clues[CLUE_COUNT], const Naming *self, Spelling spelling)
{
    const Statement *statement = spelling.statement;
    const Statement *rival = changed_partner(self->definition);
    const bool whole =
        !statement_is_control(statement) && spelling.term == term_uncast(statement_value(statement));
    const bool assigns = statement->terms->kind == NODE_ASSIGN;
    const bool dropped =
        spelling.term == statement->terms && statement->node->kind == NODE_EXPRESSION_STATEMENT;
    clues[AT_USE] = whether(spelling.place == PLACE_OF_USE);
    clues[IN_DEFINITION] = whether(spelling.place == PLACE_DEFINITION);
    clues[UNPAIRED] = whether(spelling.place == PLACE_UNPAIRED);
    clues[ELSEWHERE] = whether(spelling.place == PLACE_ELSEWHERE);
    clues[STORED] = whether(whole && assigns && !clues[AT_USE]);
    clues[DROPPED] = whether(dropped);
    clues[RETURNED] = whether(whole && !assigns && !dropped);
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
    const bool loses_arguments = self->value->kind == NODE_CALL && clues[SAME_HEAD] &&
                                 node_child_count(self->value->node, ROLE_ARGUMENT) <
                                     node_child_count(spelling.term->node, ROLE_ARGUMENT);
    const uint64_t duty = use_duty(spelling.term->node);
    FOR_EACH (read, self->reads) {
        clues[USED_ALIKE] |= whether(use_duty(*read) == duty);
        clues[FILLED] |= whether(loses_arguments && use_fills(*read));
    }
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

/* A flag, a counter or a result starts from a literal, and does not name it. */
static bool only_starts_from_value(const Naming *self)
{
    FOR_EACH (use, self->variable->uses)
        if (term_is_literal(self->value) && use_is_write(*use) && (*use)->parent != self->assignment->node)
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
            value_likeness(self, term_uncast(statement_value(changed->statement)), false) >= CLOSE_LIKENESS)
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
    if (!compare_values(clues, self, spelling.term, spelling.place == PLACE_OF_USE) ||
        !budget_spend(edit->aligner->budget, self->reads.count + 4 * (uint64_t)(edit->changed[BEFORE].count +
                                                                                edit->changed[AFTER].count)))
        return 0;
    examine_place(clues, self, spelling);
    examine_users(clues, self, spelling);
    /* A name or a literal is anywhere by chance. */
    if ((is_simple(self->value) && !clues[AT_USE] && !clues[USED_ALIKE]) || only_starts_from_value(self))
        return 0;
    examine_variable(clues, self);
    clues[PUT_BACK] = whether(clues[SAME] && !clues[PARTNERED] && !clues[HANDED_OVER] &&
                              is_put_back(self, spelling.statement));
    const Side other = other_side(self->side);
    Proposal proposal = {.side = self->side};
    proposal.of[self->side] = (Nominee){.unit = self->definition->unit, .variable = self->variable};
    proposal.of[other] =
        (Nominee){.unit = edit_unit_of(edit, other, spelling.statement), .expression = spelling.term->node};
    return weigh(edit->log, DECIDE_NAMED_VALUE, proposal, clues);
}
