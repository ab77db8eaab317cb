#include "match/statements/support.h"

#include <glib.h>

int content_likeness(const Mapping *mapping, Budget *budget, const Statement *a, const Statement *b)
{
    if (!a->descendants || !b->descendants || !budget_spend(budget, a->descendants))
        return 0;
    uint32_t shared = 0;
    for (uint32_t i = a->index + 1; i <= a->index + a->descendants; i++) {
        const StatementPair *pair = mapping->pair_of[BEFORE][i];
        shared += pair && pair->statement[AFTER] > b && pair->statement[AFTER] <= b + b->descendants;
    }
    return (int)(200 * shared / (a->descendants + b->descendants));
}

int uses_likeness(const Mapping *mapping, Budget *budget, const Variable *before, const Variable *after)
{
    enum {
        MOST_USES = 8
    };
    const uint32_t counts[2] = {MIN(before->uses.count, MOST_USES), MIN(after->uses.count, MOST_USES)};
    uint32_t shared = 0;
    for (uint32_t i = 0; i < counts[BEFORE] && budget_spend(budget, 4); i++) {
        const Statement *user = body_statement_at(mapping->body[BEFORE], before->uses.items[i]);
        const StatementPair *pair = user ? mapping->pair_of[BEFORE][user->index] : NULL;
        bool found = false;
        for (uint32_t k = 0; pair && !found && k < counts[AFTER]; k++)
            found = body_statement_at(mapping->body[AFTER], after->uses.items[k]) == pair->statement[AFTER];
        shared += found;
    }
    return shared ? (int)(100 * shared / MAX(counts[BEFORE], counts[AFTER])) : 0;
}

int partners_agreement(const Mapping *mapping, Budget *budget, const Statement *const statement[2])
{
    int agreement = 0, all = 0;
    for (Side side = BEFORE; side <= AFTER && mapping->partners[side].used; side++) {
        const Statement *other = statement[other_side(side)];
        FOR_EACH_TERM (term, statement[side]->terms) {
            const Variable *partner = table_first(&mapping->partners[side], pointer_key(term_variable(term)));
            if (partner && budget_spend(budget, other->terms->size / 8)) {
                agreement += term_mentions_as(other->terms, NODE_NAME, partner->name.hash) ? 1 : -1;
                all++;
            }
        }
    }
    return 100 * agreement / MAX(all, 2);
}
