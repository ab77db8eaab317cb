/* The last search for rewritten calls: what is left on the two sides of one place is paired, where that is
 * clear. */
#include "detect/types/strays.h"

enum {
    SMALL_GAP = 10 /* statements, with the two that are paired around them */
};

/* A value or a test that is whole by itself: no call or operator works on it but `&&` or `||`. */
typedef struct Clause {
    const Term *term;
    const Statement *statement;
    const StatementPair *pair; /* or NULL, and then `gap` is its place among the other side's statements */
    StatementRun gap;
} Clause;

typedef LIST(Clause) ClauseList;

/* Whether it has a call, for which neither a mapping nor a call of the other side accounts. */
static bool is_unexplained(const StraySearch *self, const ChangedStatement *changed, const Term *whole)
{
    const Term *call = NULL;
    FOR_EACH_TERM (term, whole) {
        if (is_mapped(self, term))
            return false;
        call = !call && term_is_call(term) ? term : call;
    }
    const Term *linked = call ? changed_linked(changed, call) : NULL;
    return call && !(linked && linked->label == call->label) &&
           !table_first(&self->hashes[other_side(changed->unit->side)], call->hash);
}

/* A statement that is paired with a lambda's body has only given that lambda some of its code, and so has
 * `x = f(a)` to `use(f(a))`. */
static const StatementPair *whole_pair(const Differ *differ, const StatementPair *pair)
{
    if (!pair)
        return NULL;
    const Statement *old = pair->statement[BEFORE], *new = pair->statement[AFTER];
    const bool is_inlined = statement_variable(old) && !use_values_alike(differ, pair->statement) &&
                            statement_value(old)->label != statement_value(new)->label;
    return !is_inlined && (old->node->role == ROLE_BODY) == (new->node->role == ROLE_BODY) ? pair : NULL;
}

static void add_clauses(ClauseList *out, const StraySearch *self, const ChangedStatement *changed,
                        const Term *term)
{
    if (term->kind < NODE_NAME || term->kind == NODE_ASSIGN || term->kind == NODE_CONDITIONAL ||
        is_junction(term->node)) {
        FOR_EACH_SUBTERM (child, term)
            add_clauses(out, self, changed, child);
        return;
    }
    if (!is_unexplained(self, changed, term))
        return;
    const Mapping *mapping = self->edit->pair->code.mapping;
    Clause clause = {term, changed->statement, .pair = whole_pair(&self->differ, changed->pair)};
    if (!clause.pair &&
        budget_spend(self->differ.aligner->budget, mapping->body[changed->unit->side]->statements.count / 64))
        clause.gap = site_run(mapping, changed->unit->side, changed->statement);
    if (clause.gap.end - clause.gap.first <= SMALL_GAP)
        LIST_PUSH(self->scratch, out, clause);
}

static ClauseList unexplained_clauses(const StraySearch *self, Side side)
{
    ClauseList clauses = {0};
    FOR_EACH (changed, self->edit->changed[side])
        if (changed->unit == self->differ.unit[side] &&
            budget_spend(self->differ.aligner->budget, changed->statement->terms->size))
            add_clauses(&clauses, self, changed, changed->statement->terms);
    return clauses;
}

static bool share_place(const Clause *old, const Clause *new)
{
    if (old->pair && new->pair)
        return old->pair == new->pair;
    /* A test may have joined the condition of a neighbour that has a partner, or have left it. */
    if ((old->pair || new->pair) &&
        (old->statement->node->kind != NODE_IF || new->statement->node->kind != NODE_IF))
        return false;
    return (old->pair || run_has(old->gap, new->statement->index)) &&
           (new->pair || run_has(new->gap, old->statement->index));
}

/* As `throw new Error("no name")` and `fail("no name")`. */
static bool reports_alike(const Clause *old, const Clause *new)
{
    return !statement_is_control(old->statement) && !statement_is_control(new->statement) &&
           share_sentence(old->term, new->term);
}

/* As `Type.parse(text)` and `Type.get(text)`. */
static bool differ_only_in_names(const Term *a, const Term *b)
{
    if (a->kind != NODE_CALL || b->kind != NODE_CALL || a->size != b->size || !term_child(a, ROLE_RECEIVER) ||
        !term_child(a, ROLE_ARGUMENT))
        return false;
    FOR_EACH_SUBTERM (child, a)
        if (child->hash != b[child - a].hash)
            return false;
    return true;
}

/* How much speaks for the one having become the other; 0 if too little does. */
static uint32_t kinship(const Differ *differ, const Clause *before, const Clause *after)
{
    if (!share_place(before, after) ||
        !budget_spend(differ->aligner->budget, (uint64_t)before->term->size * after->term->size))
        return 0;
    const Statement *const statement[2] = {before->statement, after->statement};
    const uint32_t shared = common_operands(differ, before->term, after->term);
    if (!shared && before->pair != after->pair)
        return 0;
    const bool share_word = calls_share_word(before->term, after->term);
    const bool is_related =
        statements_of_one_kind(before->statement, after->statement) && use_values_alike(differ, statement)
            ? related_in_place(differ, before->term, after->term)
            : before->statement->depth >= after->statement->depth && shared &&
                  (share_word || (shared > 1 && terms_related(differ, before->term, after->term)));
    return is_related || reports_alike(before, after) || differ_only_in_names(before->term, after->term)
               ? 1 + shared + 2 * share_word
               : 0;
}

/* The one of the other side's clauses that is more akin to `own` than any other; else NULL. */
static const Clause *best_partner(const Differ *differ, Side side, const Clause *own, ClauseList others)
{
    const Clause *best = NULL;
    uint32_t most = 0;
    if (!budget_spend(differ->aligner->budget, others.count / 16))
        return NULL;
    FOR_EACH (other, others) {
        const uint32_t found = side == BEFORE ? kinship(differ, own, other) : kinship(differ, other, own);
        if (found >= most)
            best = found > most ? other : NULL;
        most = found > most ? found : most;
    }
    return best;
}

void compare_clauses(StraySearch *self)
{
    ClauseList clauses[2] = {unexplained_clauses(self, BEFORE)};
    if (clauses[BEFORE].count)
        clauses[AFTER] = unexplained_clauses(self, AFTER);
    FOR_EACH (old, clauses[BEFORE]) {
        const Clause *partner = best_partner(&self->differ, BEFORE, old, clauses[AFTER]);
        if (partner && best_partner(&self->differ, AFTER, partner, clauses[BEFORE]) == old)
            add_stray_pair(self, (const Statement *[]){old->statement, partner->statement}, old->term,
                           partner->term);
    }
}
