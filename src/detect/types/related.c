/* Whether new code is a rewrite of the old code in its place, or has only taken that place. */
#include "detect/types/callees.h"

#include "match/trees/words.h"

#include <string.h>

enum {
    LIKE_NAMES = 50,
    HABIT = 3,       /* how often one name must have replaced another for that to be a rule of the commit */
    SURROUNDINGS = 3 /* statements, each way */
};

/* What an expression works on: its variables, constants and literals, but not the classes that it calls. */
static bool is_operand(const Differ *self, Side side, const Term *term)
{
    return term->size == 1 && term->kind != NODE_TYPE && term->kind != NODE_SUPER && !term_is_call(term) &&
           !(term->role == ROLE_RECEIVER && term_names_class(self, side, term));
}

/* Whether something is done with its result. */
static bool is_value(const Term *term)
{
    return term->role != ROLE_ROOT || term->node->role == ROLE_INITIALIZER;
}

static bool is_reworded_text(const Term *a, const Term *b)
{
    return a->kind == NODE_STRING && b->kind == NODE_STRING &&
           name_likeness(spelling_of(a->node), spelling_of(b->node)) >= LIKE_NAMES;
}

typedef struct Operands {
    uint32_t all, kept;
    uint32_t kept_arguments; /* those kept that its chain of calls is not made on */
    uint32_t lost_literals;
} Operands;

/* The operands of `own`, and how many of them `other` has too. */
static Operands count_operands(const Differ *self, Side side, const Term *own, const Term *other)
{
    Operands count = {0};
    for (const Term *term = own; term_within(own, term);) {
        bool found = false;
        for (const Term *each = other; !found && term_within(other, each); each++)
            found = is_reworded_text(term, each) ||
                    (side == BEFORE ? terms_same(self, term, each) : terms_same(self, each, term));
        count.kept_arguments += found && !is_on_chain(leading_call(own), term) && term->kind != NODE_TYPE &&
                                !term_names_class(self, side, term);
        count.lost_literals += !found && term_is_literal(term);
        for (const Term *end = term + (found ? term->size : 1); term < end; term++) {
            /* A call that is kept is an operand of the calls around it. */
            const bool counts = is_operand(self, side, term) || (found && term_is_call(term));
            count.all += counts;
            count.kept += counts && found;
        }
    }
    return count;
}

/* One side may drop operands or add some, but where both have their own, most must be kept. Two values are
 * tied by what is done with them, so that `s.equals("")` and `s.length() > 0` may differ in literals. */
static bool share_operands(Operands before, Operands after, bool are_values)
{
    const bool one_whole = before.kept + (are_values ? before.lost_literals : 0) == before.all ||
                           after.kept + (are_values ? after.lost_literals : 0) == after.all;
    return before.kept && (one_whole || 2 * (before.kept + after.kept) > before.all + after.all);
}

static Name called_name(const Term *term)
{
    const Term *call = leading_call(term);
    return term_is_literal(term) ? (Name){0} : (call ? call : term)->node->name;
}

static bool call_one_method(const Differ *self, const Term *a, const Term *b)
{
    const Name before = called_name(a), after = called_name(b);
    return before.text && after.text &&
           (name_equal(before, after) || was_renamed(self->edit->comparison, before.hash, after.hash));
}

static bool have_like_names(const Term *a, const Term *b)
{
    /* Classes that serve one purpose often share just a word, as exceptions and maps do. */
    const int least = a->kind == NODE_NEW && b->kind == NODE_NEW ? 1 : LIKE_NAMES;
    return called_name(a).text && called_name(b).text &&
           name_likeness(called_name(a), called_name(b)) >= least;
}

static bool is_telling(uint32_t word)
{
    static const char *const common[] = {"get", "set", "is", "to", "of", "as", "with", "new", "assert"};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        if (word == word_hash(name_of(common[i]), 0))
            return false;
    return true;
}

bool names_share_word(Name a, Name b)
{
    for (uint32_t i = 0; (words_of(a) & words_of(b)) && i < word_count(a); i++)
        for (uint32_t j = 0; j < word_count(b); j++)
            if (word_hash(a, i) == word_hash(b, j) && is_telling(word_hash(a, i)))
                return true;
    return false;
}

/* A call that both have as it is says nothing of the calls around it. */
bool calls_share_word(const Term *a, const Term *b)
{
    FOR_EACH_TERM (before, a)
        for (const Term *after = b; term_is_call(before) && term_within(b, after); after++)
            if (term_is_call(after) && before->hash != after->hash &&
                names_share_word(before->node->name, after->node->name))
                return true;
    return false;
}

uint32_t common_operands(const Differ *self, const Term *a, const Term *b)
{
    return count_operands(self, BEFORE, a, b).kept;
}

bool share_argument(const Differ *self, const Term *a, const Term *b)
{
    return count_operands(self, BEFORE, a, b).kept_arguments;
}

bool is_factory_for(const Differ *self, Side side, const Term *call, const Term *creation)
{
    const Term *receiver = term_child(call, ROLE_RECEIVER);
    return creation->kind == NODE_NEW && receiver && name_equal(receiver->node->name, creation->node->name) &&
           term_names_class(self, side, receiver);
}

/* As `Optional.empty()` and `Optional.of(x)`. */
static bool call_one_class(const Differ *self, const Term *a, const Term *b)
{
    const Term *before = term_child(a, ROLE_RECEIVER), *after = term_child(b, ROLE_RECEIVER);
    return term_is_call(a) && term_is_call(b) && before && after && before->hash == after->hash &&
           term_names_class(self, BEFORE, before);
}

/* Whether a receiver or an argument of the one call is in the other, as it was or rewritten. */
static bool have_related_parts(const Differ *self, const Term *a, const Term *b)
{
    FOR_EACH_SUBTERM (before, a) {
        if (before->role == ROLE_RECEIVER && term_names_class(self, BEFORE, before))
            continue;
        FOR_EACH_SUBTERM (after, b)
            if (terms_same(self, before, after) || is_reworded_text(before, after) ||
                (before->size + after->size > 2 && terms_related(self, before, after)))
                return true;
    }
    return false;
}

bool has_moved(const Differ *self, Side side, const Term *call)
{
    const ChangedStatementList others = self->edit->changed[other_side(side)];
    if (!term_is_call(call) || !budget_spend(self->aligner->budget, 1 + others.count / 8))
        return false;
    FOR_EACH (changed, others) {
        const Term *terms = changed->statement->terms;
        if (changed->pair || (terms->labels & call->labels) != call->labels)
            continue;
        FOR_EACH_TERM (term, terms)
            if (term->hash == call->hash)
                return true;
    }
    return false;
}

bool is_same_call(const Differ *self, const Term *a, const Term *b)
{
    if (!call_one_method(self, a, b) || !budget_spend(self->aligner->budget, (uint64_t)a->size * b->size))
        return false;
    const Operands before = count_operands(self, BEFORE, a, b), after = count_operands(self, AFTER, b, a);
    const bool have_arguments = term_child(a, ROLE_ARGUMENT) && term_child(b, ROLE_ARGUMENT);
    return share_operands(before, after, false) && (!have_arguments || before.kept_arguments);
}

static bool has_only_lost_literals(const Differ *self, Side side, const Term *own, const Term *other)
{
    const Operands count = count_operands(self, side, own, other);
    return count.lost_literals == count.all;
}

bool terms_related(const Differ *self, const Term *a, const Term *b)
{
    const bool is_statement = !is_value(a) || !is_value(b);
    const bool one_method = call_one_method(self, a, b);
    if (one_method && !(self->crowded && is_statement))
        return true;
    if (!budget_spend(self->aligner->budget, (uint64_t)a->size * b->size))
        return false;
    if (one_method)
        return has_only_lost_literals(self, BEFORE, a, b) || has_only_lost_literals(self, AFTER, b, a) ||
               have_related_parts(self, a, b);
    if ((is_statement || a->kind == NODE_NULL || b->kind == NODE_NULL) &&
        (has_moved(self, BEFORE, a) || has_moved(self, AFTER, b)))
        return false;
    if (is_factory_for(self, BEFORE, a, b) || is_factory_for(self, AFTER, b, a))
        return true;
    const Operands before = count_operands(self, BEFORE, a, b);
    const bool are_named_alike = have_like_names(a, b);
    if (are_named_alike && (before.kept || !before.all || a->size == 1 || b->size == 1))
        return true;
    if (!are_named_alike && before.all && !before.kept)
        return false;
    const Operands after = count_operands(self, AFTER, b, a);
    if (are_named_alike && !after.all)
        return true;
    /* Many calls are made on one object, so that it takes a clear place to tell which became which. */
    if (self->crowded && !before.kept_arguments && !after.kept_arguments &&
        substitution_count(self->edit->comparison, called_name(a), called_name(b)) < HABIT)
        return false;
    if (!before.all && !after.all)
        return leading_call(a) && leading_call(b);
    return share_operands(before, after, !is_statement);
}

bool share_sentence(const Term *a, const Term *b)
{
    FOR_EACH_TERM (term, a)
        if (term->kind == NODE_STRING && strchr(term->node->name.text, ' ') &&
            word_count(spelling_of(term->node)) > 1 && term_mentions(b, term->label))
            return true;
    return false;
}

/* Whether two calls give the value that is returned, compared or put into one variable, and no arguments tell
 * them apart. */
static bool give_one_value(const Term *a, const Term *b)
{
    const Node *before = a->node->parent, *after = b->node->parent;
    if (!before || !after || !leading_call(a) || !leading_call(b) ||
        (term_child(a, ROLE_ARGUMENT) && term_child(b, ROLE_ARGUMENT)))
        return false;
    if (a->role == ROLE_RIGHT && b->role == ROLE_RIGHT)
        return a[-1].hash == b[-1].hash && a[-1].role == ROLE_LEFT;
    return before->kind == after->kind &&
           (before->kind == NODE_RETURN ||
            (before->kind == NODE_BINARY && !is_junction(before) && name_equal(before->name, after->name)));
}

bool related_in_place(const Differ *self, const Term *a, const Term *b)
{
    if ((a == self->known[BEFORE] && b == self->known[AFTER]) || terms_related(self, a, b))
        return true;
    if (has_moved(self, BEFORE, a) || has_moved(self, AFTER, b) ||
        !budget_spend(self->aligner->budget, (uint64_t)a->size * b->size))
        return false;
    if (share_sentence(a, b) || delegates(self, AFTER, b, a) || delegates(self, BEFORE, a, b))
        return true;
    if (self->crowded)
        return false;
    if (give_one_value(a, b) || call_one_class(self, a, b))
        return true;
    const bool are_values = is_value(a) && is_value(b);
    const Operands operands = count_operands(self, BEFORE, a, b);
    if (calls_share_word(a, b))
        return operands.kept || are_values;
    return are_values && (operands.kept_arguments ||
                          (a->kind == NODE_NEW && (term_is_call(b) || b->kind == NODE_NEW_ARRAY)));
}

/* The object or the function with which the chain of a statement's value begins. */
static uint64_t chain_start(const Statement *statement)
{
    const Term *term = statement_value(statement);
    while (term_child(term, ROLE_RECEIVER))
        term = term_child(term, ROLE_RECEIVER);
    return term->label;
}

static bool are_rivals(const Statement *a, const Statement *b)
{
    return statement_is_control(a) || chain_start(a) == chain_start(b) ||
           statement_value(a)->label == statement_value(b)->label;
}

bool is_crowded(const Differ *self, const StatementPair *pair)
{
    int strangers = 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Body *body = unit_body(self->unit[side]);
        const Statement *own = pair->statement[side];
        for (int step = -1; step <= 1; step += 2) {
            int64_t index = step < 0 ? own->index : own->index + own->descendants;
            for (int left = SURROUNDINGS; left && (index += step) >= 0 && index < body->statements.count;
                 left--) {
                const Statement *neighbour = &body->statements.items[index];
                const StatementPair *paired = edit_pair_of(self->edit, side, neighbour);
                if (paired && paired->likeness == 100)
                    break;
                if (!paired && neighbour->node->kind == own->node->kind &&
                    (are_rivals(neighbour, own) || ++strangers > 1))
                    return true;
            }
        }
    }
    return false;
}

/* Whether it changed places with another call of its method. */
static bool is_displaced(const Differ *self, const StatementPair *pair)
{
    const Body *body = unit_body(self->unit[BEFORE]);
    const Statement *old = pair->statement[BEFORE], *new = pair->statement[AFTER];
    for (int step = -1; step <= 1; step += 2) {
        int64_t index = step < 0 ? old->index : old->index + old->descendants;
        for (int left = SURROUNDINGS; left && (index += step) >= 0 && index < body->statements.count;
             left--) {
            const StatementPair *near = edit_pair_of(self->edit, BEFORE, &body->statements.items[index]);
            if (!near || near->partial || near->statement[BEFORE]->parent != old->parent ||
                near->statement[AFTER]->parent != new->parent ||
                !node_contains(self->unit[AFTER]->syntax->node, near->statement[AFTER]->node))
                continue;
            if ((near->statement[AFTER]->index < new->index) != (step < 0) && near->likeness < 100 &&
                statement_value(near->statement[BEFORE])->label == statement_value(old)->label)
                return true;
        }
    }
    return false;
}

bool is_doubtful(const Differ *self, const StatementPair *pair)
{
    const Term *a = pair->statement[BEFORE]->terms, *b = pair->statement[AFTER]->terms;
    const bool displaced = is_displaced(self, pair);
    if (pair->partial || !(displaced || self->crowded) ||
        !budget_spend(self->aligner->budget, (uint64_t)a->size * b->size))
        return false;
    const Operands before = count_operands(self, BEFORE, a, b);
    if (before.kept == before.all)
        return false;
    const Operands after = count_operands(self, AFTER, b, a);
    return after.kept != after.all && (displaced || 2 * (before.kept + after.kept) < before.all + after.all);
}

bool use_values_alike(const Differ *self, const Statement *const statement[2])
{
    const Term *a = statement[BEFORE]->terms, *b = statement[AFTER]->terms;
    if (a->kind == NODE_ASSIGN && b->kind == NODE_ASSIGN) {
        const Term *const target[2] = {term_child(a, ROLE_LEFT), term_child(b, ROLE_LEFT)};
        return target[BEFORE]->size > 1 || target[AFTER]->size > 1 ||
               terms_same(self, target[BEFORE], target[AFTER]) ||
               is_other_variable(self, target[BEFORE], target[AFTER]);
    }
    if (statement_is_control(statement[BEFORE]) || statement_is_control(statement[AFTER]))
        return statement_is_control(statement[BEFORE]) && statement_is_control(statement[AFTER]) &&
               (a->kind == NODE_FOR_EACH) == (b->kind == NODE_FOR_EACH);
    const bool is_dropped[2] = {
        statement[BEFORE]->node->kind == NODE_EXPRESSION_STATEMENT && a->kind != NODE_ASSIGN,
        statement[AFTER]->node->kind == NODE_EXPRESSION_STATEMENT && b->kind != NODE_ASSIGN};
    return is_dropped[BEFORE] == is_dropped[AFTER];
}
