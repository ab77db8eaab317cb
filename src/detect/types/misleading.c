#include "detect/types/misleading.h"

static uint32_t changed_calls_named(const Differ *self, Side side, uint64_t label)
{
    uint32_t count = 0;
    FOR_EACH (changed, self->edit->changed[side]) {
        const Term *terms = changed->statement->terms;
        if (!budget_spend(self->aligner->budget, 1 + terms->size / 8))
            break;
        FOR_EACH_TERM (term, terms)
            count += term->kind == NODE_CALL && term->label == label;
    }
    return count;
}

/* Whether the one term is the other with a further call, which the other side makes elsewhere. */
static bool only_moves_call(const Differ *self, const Term *const term[2], KeptPartList kept)
{
    for (Side bare = BEFORE; bare <= AFTER; bare++) {
        const Side side = other_side(bare);
        const KeptPart *part = kept_part_at(kept, bare, term[bare]);
        if (part && term[side]->kind == NODE_CALL &&
            part->term[side] == term_child(term[side], ROLE_RECEIVER))
            return changed_calls_named(self, bare, term[side]->label) >=
                   changed_calls_named(self, side, term[side]->label);
    }
    return false;
}

/* Whether a new variable holds a part of the old expression, whose rest is to be found where that is used. */
static bool only_names_part(const Differ *self, const Statement *new, const Term *value, KeptPartList kept)
{
    return statement_value(new) == value && kept_part_at(kept, AFTER, value) &&
           edit_is_lone(self->edit, AFTER, statement_variable(new));
}

/* Whether the term of a helper says something else than its source only because it serves several callers: a
 * literal of the source is now passed to it, or other code of the source stayed around the helper's call. */
static bool only_serves_callers(const Differ *self, Side side, const Term *const term[2])
{
    const Term *source = term[other_side(side)];
    if (self->unit[side] == self->edit->pair->code.unit[side] ||
        !budget_spend(self->aligner->budget, (uint64_t)source->size * term[side]->size))
        return false;
    if (term_is_call(source) && !leading_call(term[side]) && term[side]->size > 1)
        return true;
    bool loses_literal = false, gains_variable = false;
    FOR_EACH_TERM (each, source)
        loses_literal |= term_is_literal(each) && !term_mentions(term[side], each->label);
    FOR_EACH_TERM (each, term[side])
        gains_variable |=
            edit_is_lone(self->edit, side, term_variable(each)) && !term_mentions(source, each->label);
    return loses_literal && gains_variable;
}

bool is_no_rewrite(const Differ *self, const StatementPair *pair, const Term *const term[2],
                   KeptPartList kept)
{
    return only_moves_call(self, term, kept) || only_serves_callers(self, BEFORE, term) ||
           only_serves_callers(self, AFTER, term) ||
           only_names_part(self, pair->statement[AFTER], term[AFTER], kept);
}

/* The added or removed statement whose lambda or anonymous class holds this one; else NULL. */
static const Statement *lone_wrapper(const Differ *self, Side side, const Statement *statement)
{
    const Statement *parent = statement->parent;
    return parent && !statement_is_control(parent) && !edit_pair_of(self->edit, side, parent) ? parent : NULL;
}

/* Whether an argument of `whole`, at any depth, is a rewrite of `call`, and `whole` is not. */
static bool is_passed_within(const Term *whole, const Term *call)
{
    if (call->kind != NODE_CALL || whole->label == call->label)
        return false;
    FOR_EACH_TERM (term, whole)
        if (term->kind == NODE_CALL && term->label == call->label && term->role == ROLE_ARGUMENT)
            return term->hash != call->hash;
    return false;
}

bool find_replaced_wrapper(const Term *out[2], const Differ *self, const StatementPair *pair)
{
    const Statement *const wrapper[2] = {lone_wrapper(self, BEFORE, pair->statement[BEFORE]),
                                         lone_wrapper(self, AFTER, pair->statement[AFTER])};
    if (pair->partial || !wrapper[BEFORE] == !wrapper[AFTER])
        return false;
    const Side side = wrapper[BEFORE] ? BEFORE : AFTER, bare = other_side(side);
    out[side] = statement_value(wrapper[side]);
    out[bare] = statement_value(pair->statement[bare]);
    return wrapper[side]->descendants == 1 && leading_call(out[side]) && leading_call(out[bare]) &&
           is_passed_within(out[bare], statement_value(pair->statement[side]));
}
