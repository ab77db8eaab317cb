#include "match/variables/value_likeness.h"

#include <glib.h>

typedef enum ValueClue {
#include "match/clues/value.def"
    CLUE_COUNT
} ValueClue;

enum {
    CROWD = 40,
    MOST_USERS = 4,
    FAR_APART = 50, /* in likeness */
};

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
    clues[USED_ALIKE] = whether(naming_is_used_as(self, spelling.term));
    for (uint32_t i = 0; i < MIN(self->users.count, MOST_USERS); i++) {
        const int likeness = naming_likeness(self, self->users.items[i]->terms, spelling.statement->terms);
        clues[LIKE_USER] = MAX(clues[LIKE_USER], likeness);
    }
}

/* Whether a statement that uses the variable is, with the value in its place, equal to the other. */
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
    FOR_EACH (changed, self->holders[side])
        if ((changed->statement->terms->labels & self->value->labels) == self->value->labels)
            count += term_count(changed->statement->terms, self->value->hash);
    return count;
}

static void examine_variable(int clues[CLUE_COUNT], const Naming *self)
{
    const MemberEdit *edit = self->edit;
    const Side other = other_side(self->side);
    const Variable *partner = table_first(&edit->partners[self->side], pointer_key(self->variable));
    clues[REPEATED] = whether(count_spellings(self, other) > 1);
    clues[STILL_SPELLED] = whether(count_spellings(self, self->side) > 1);
    clues[WAS_NAMED] = whether(naming_has_twin(self));
    clues[ASSIGNED] = whether(self->assignment->node->kind != NODE_VARIABLE);
    clues[OVERWRITTEN] = whether(naming_is_overwritten(self));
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
    const ValueProof proof = prove_spelling(self, spelling);
    const uint64_t changed = (uint64_t)self->holders[BEFORE].count + self->holders[AFTER].count;
    if (proof == PROOF_NONE || !budget_spend(edit->aligner->budget, 4 * changed))
        return 0;
    int clues[CLUE_COUNT] = {0};
    examine_place(clues, self, spelling);
    examine_users(clues, self, spelling);
    examine_variable(clues, self);
    clues[OTHER_ARGUMENTS] = whether(proof == PROOF_OTHER_ARGUMENTS);
    clues[EDITED] = whether(proof == PROOF_EDITED);
    if (proof != PROOF_SAME)
        clues[UNLIKE] =
            portion((uint64_t)(100 - naming_likeness(self, self->value, spelling.term)), FAR_APART);
    clues[STAGED] =
        whether(clues[STORED] && naming_is_stored_in(self, term_child(spelling.statement->terms, ROLE_LEFT)));
    clues[IS_VARIABLE] = whether(term_variable(spelling.term) != NULL);
    clues[PUT_BACK] = whether(proof == PROOF_SAME && !clues[PARTNERED] && !clues[HANDED_OVER] &&
                              is_put_back(self, spelling.statement));
    const Side other = other_side(self->side);
    Proposal proposal = {.side = self->side};
    proposal.of[self->side] = (Nominee){.unit = self->definition->unit, .variable = self->variable};
    proposal.of[other] =
        (Nominee){.unit = edit_unit_of(edit, other, spelling.statement), .expression = spelling.term->node};
    return weigh(edit->log, DECIDE_NAMED_VALUE, proposal, clues);
}
