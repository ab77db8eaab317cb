/* Like statements in a row, which their likeness does not tell apart. Where as many stand in the place on
 * each side, their order does. */
#include "detect/types/strays.h"

typedef LIST(const Statement *) StatementRow;

static bool is_as_it_was(const Mapping *mapping, Side side, uint32_t index)
{
    return mapping->pair_of[side][index] && mapping->pair_of[side][index]->likeness == 100;
}

/* The changed statements from `*index` on, without those in their lambdas. Moves `*index` past them. */
static StatementRow changed_row(const StraySearch *self, Side side, uint32_t *index)
{
    const Mapping *mapping = self->edit->pair->code.mapping;
    StatementRow row = {0};
    while (*index < mapping->body[side]->statements.count && !is_as_it_was(mapping, side, *index)) {
        const Statement *statement = &mapping->body[side]->statements.items[*index];
        LIST_PUSH(self->scratch, &row, statement);
        *index += 1 + (statement_is_control(statement) ? 0 : statement->descendants);
    }
    return row;
}

/* Whether the matcher took it for a statement of its level that reads otherwise. */
static bool is_paired_across(const StraySearch *self, Side side, const Statement *const statement[2])
{
    const StatementPair *pair = edit_pair_of(self->edit, side, statement[side]);
    const Statement *partner = pair ? pair->statement[other_side(side)] : NULL;
    const Statement *other = statement[other_side(side)];
    return partner && partner->depth == other->depth && partner->terms->hash != other->terms->hash;
}

static void compare_in_order(StraySearch *self, const Statement *old, const Statement *new)
{
    const Statement *const statement[2] = {old, new};
    const Term *a = statement_value(old), *b = statement_value(new);
    if (a->kind != NODE_CALL || b->kind != NODE_CALL || !statements_of_one_kind(old, new) ||
        !use_values_alike(&self->differ, statement) || !is_open(self, BEFORE, old) ||
        !is_open(self, AFTER, new) ||
        !budget_spend(self->differ.aligner->budget, (uint64_t)a->size * b->size))
        return;
    const bool is_unrivalled = a->label == b->label && (!is_paired_across(self, BEFORE, statement) ||
                                                        !is_paired_across(self, AFTER, statement));
    if (is_unrivalled || (terms_related(&self->differ, a, b) && share_argument(&self->differ, a, b)))
        add_stray_pair(self, statement, a, b);
}

void compare_rows(StraySearch *self)
{
    const Mapping *mapping = self->edit->pair->code.mapping;
    for (uint32_t index = 0; index < mapping->body[BEFORE]->statements.count; index++) {
        uint32_t other = index ? mapping->pair_of[BEFORE][index - 1]->statement[AFTER]->index + 1 : 0;
        const StatementRow before = changed_row(self, BEFORE, &index);
        const StatementRow after = before.count > 1 ? changed_row(self, AFTER, &other) : (StatementRow){0};
        for (uint32_t i = 0; before.count == after.count && i < before.count; i++)
            compare_in_order(self, before.items[i], after.items[i]);
    }
}
