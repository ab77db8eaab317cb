#include "detect/types/whole_tests.h"

#include <string.h>

/* NULL for the statement's root. */
static const Term *term_around(const Statement *statement, const Term *term)
{
    for (const Term *around = term; around > statement->terms;)
        if (term_within(--around, term))
            return around;
    return NULL;
}

static bool is_comparison(const Term *term)
{
    if (!term || term->kind != NODE_BINARY)
        return false;
    const char *symbol = term->node->name.text;
    return strpbrk(symbol, "=<>") && !strstr(symbol, "<<") && !strstr(symbol, ">>");
}

/* The term, or the comparison or negation that it stands in. */
static const Term *whole_test(const Statement *statement, const Term *term)
{
    const Term *around = term_around(statement, term);
    return around && (is_comparison(around) || around->kind == NODE_PREFIX) ? around : term;
}

/* Whether the one term is compared with something, where the other is a test by itself or is compared in
 * another way. */
static bool is_compared_anew(const Term *around, const Term *other, const Term *around_other)
{
    if (!is_comparison(around) || !around_other || is_comparison(other))
        return false;
    if (is_comparison(around_other))
        return around->label != around_other->label;
    return other->role == ROLE_CONDITION || is_junction(around_other->node) ||
           around_other->kind == NODE_PREFIX;
}

static uint32_t joined_tests(const Statement *statement)
{
    uint32_t count = 0;
    FOR_EACH_TERM (term, statement->terms)
        count += term > statement->terms && is_junction(term->node->parent);
    return count;
}

/* Whether the test has a variable of `edited`, and the other statement has neither it nor any of its calls.
 */
static bool is_lone_test(const Differ *self, Side side, const Term *test, const Term *edited,
                         const Statement *other)
{
    FOR_EACH_TERM (term, other->terms)
        if (term->hash == test->hash || (term->kind == NODE_CALL && term_mentions(test, term->label)))
            return false;
    FOR_EACH_TERM (term, test)
        if (term->kind == NODE_NAME && term_mentions(edited, term->label) &&
            !term_names_class(self, side, term))
            return true;
    return false;
}

/* The `&&` or `||` that joins the term to a test which only its side has; else NULL. */
static const Term *lone_junction(const Differ *self, Side side, const StatementPair *pair, const Term *term)
{
    const Statement *own = pair->statement[side], *other = pair->statement[other_side(side)];
    const Term *test = whole_test(own, term), *junction = term_around(own, test);
    if (!junction || !is_junction(junction->node) || joined_tests(own) <= joined_tests(other) ||
        !budget_spend(self->aligner->budget, (uint64_t)junction->size * (other->terms->size + term->size)))
        return NULL;
    FOR_EACH_SUBTERM (sibling, junction)
        if ((sibling == test + test->size || sibling + sibling->size == test) &&
            is_lone_test(self, side, sibling, term, other))
            return junction;
    return NULL;
}

bool widen_tests(const Term *term[2], const Differ *self, const StatementPair *pair)
{
    const Term *const found[2] = {term[BEFORE], term[AFTER]};
    const Term *around[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Term *root = pair->statement[side]->terms;
        if (!term_within(root, found[side]) || !budget_spend(self->aligner->budget, root->size / 16))
            return false;
        around[side] = term_around(pair->statement[side], found[side]);
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        if (is_compared_anew(around[side], found[other_side(side)], around[other_side(side)]))
            term[side] = around[side];
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Side other = other_side(side);
        const Term *junction = lone_junction(self, side, pair, term[side]);
        if (!junction)
            continue;
        const Term *test = whole_test(pair->statement[other], term[other]);
        const Term *its_junction = term_around(pair->statement[other], test);
        term[side] = junction;
        term[other] = its_junction && its_junction->label == junction->label ? its_junction : test;
        break;
    }
    return term[BEFORE] != found[BEFORE] || term[AFTER] != found[AFTER];
}
