/* Statements that gave way to one call, which has their code in a helper or in a lambda; or the reverse. */
#include "detect/types/runs.h"

static bool is_in_caller(const RunSearch *self, const StatementPair *pair)
{
    return node_contains(self->caller->node, pair->statement[self->side]->node);
}

/* The pair that shows where a statement of the run went; else NULL. */
static const StatementPair *taken_pair(const RunSearch *self, const Statement *statement)
{
    const StatementPair *pair = self->inner->pair_of[other_side(self->side)][statement->index];
    return pair && (self->inner != self->own || is_in_caller(self, pair)) ? pair : NULL;
}

bool run_stays(const RunSearch *self, BlockRun run)
{
    for (const Statement *each = run.first; each < end_of(run.last); each++) {
        const StatementPair *pair = self->own->pair_of[other_side(self->side)][each->index];
        if (pair && !is_in_caller(self, pair))
            return true;
    }
    return false;
}

/* The statement with those around it that went with it, as a `try` or a loop may. */
static const Statement *outermost_gone(const RunSearch *self, const Statement *statement)
{
    for (const Statement *parent = statement->parent;
         parent && parent->descendants < LONGEST_RUN && !run_stays(self, (BlockRun){parent, parent}) &&
         (statement_is_control(parent) || taken_pair(self, parent));
         parent = parent->parent)
        statement = parent;
    return statement;
}

/* Whether only an operand of the statement's value was taken. */
static bool takes_operand(const RunSearch *self, const StatementPair *pair)
{
    const Side source = other_side(self->side);
    if (!pair->partial)
        return false;
    FOR_EACH (link, pair->links)
        if (link->term[source] == statement_value(pair->statement[source]))
            return false;
    return true;
}

/* `first` is NULL unless what the call took is a short run, of which it took most. */
static BlockRun find_run(const RunSearch *self)
{
    const Side source = other_side(self->side);
    BlockRun run = {0};
    uint32_t taken = 0;
    FOR_EACH (pair, self->inner->pairs) {
        const Statement *statement = (*pair)->statement[source];
        if (!taken_pair(self, statement))
            continue;
        if (++taken > LONGEST_RUN || takes_operand(self, *pair))
            return (BlockRun){0};
        statement = outermost_gone(self, statement);
        run.first = !run.first || statement < run.first ? statement : run.first;
        run.last = !run.last || end_of(statement) > end_of(run.last) ? statement : run.last;
    }
    const StatementPair *own = self->own->pair_of[self->side][self->caller->index];
    if (run.first && own && own->statement[source] == end_of(run.last))
        run.last = own->statement[source];
    else if (run.first && own && end_of(own->statement[source]) == run.first)
        run.first = own->statement[source];
    if (!run.first || whole_node(run.first)->parent != whole_node(run.last)->parent)
        return (BlockRun){0};
    const int64_t length = end_of(run.last) - run.first;
    return length <= LONGEST_RUN && length <= 2 * (int64_t)taken + 3 && !run_stays(self, run) ? run
                                                                                              : (BlockRun){0};
}

/* A variable in the header of a loop or a `try` is no statement by itself. */
static bool stands_in_block(const Statement *statement)
{
    const Node *node = whole_node(statement);
    return statement->node->kind != NODE_VARIABLE ||
           (node->kind == NODE_LOCALS && node->role == ROLE_STATEMENT);
}

/* The statement with the call that speaks for the run: the last of those that are least nested. */
static const Statement *leading_statement(BlockRun run)
{
    const Statement *found = NULL;
    for (const Statement *each = run.first; each < end_of(run.last); each++)
        if (leading_call(statement_value(each)) && (!found || each->depth <= found->depth))
            found = each;
    return found;
}

static bool is_in_lambda(const RunSearch *self, const Statement *statement)
{
    const StatementPair *pair = self->own->pair_of[other_side(self->side)][statement->index];
    return pair && pair->statement[self->side] != self->caller;
}

void add_run(StraySearch *search, const RunSearch *self, BlockRun run)
{
    const Side side = self->side, source = other_side(side);
    const Statement *statement[2];
    statement[side] = self->caller;
    statement[source] = is_one_expression(run) ? run.first : leading_statement(run);
    if (!statement[source] || !term_holds_call(statement_value(statement[source])))
        return;
    if (is_one_expression(run) && !is_in_lambda(self, run.first)) {
        add_stray_pair(search, statement, statement_value(statement[BEFORE]),
                       statement_value(statement[AFTER]));
    } else if (!is_mapped(search, statement_value(self->caller)) && stands_in_block(run.first) &&
               stands_in_block(self->caller)) {
        StatementSpan pieces[2] = {0};
        if (!is_one_expression(run)) {
            pieces[side] = (StatementSpan){whole_node(self->caller), whole_node(self->caller)};
            pieces[source] = (StatementSpan){whole_node(run.first), whole_node(run.last)};
        }
        add_whole_rewrite(search, statement, pieces);
    }
}

/* `caller` is NULL unless the helper's one call is the value of a statement of its host. */
static RunSearch helper_search(const Relocation *relocation)
{
    const Side side = relocation->side;
    RunSearch search = {relocation->host->code.mapping, relocation->code.mapping, side, NULL};
    if (relocation->caller != relocation->host->code.unit[side] || relocation->calls.count != 1)
        return search;
    const Statement *caller = body_statement_at(unit_body(relocation->caller), relocation->calls.items[0]);
    if (caller && !statement_is_control(caller) &&
        statement_value(caller)->node == relocation->calls.items[0])
        search.caller = caller;
    return search;
}

const Statement *swapped_call(const Relocation *relocation)
{
    const RunSearch search = helper_search(relocation);
    const BlockRun run = search.caller ? find_run(&search) : (BlockRun){0};
    return run.first && is_one_expression(run) && term_holds_call(statement_value(run.first)) ? run.first
                                                                                              : NULL;
}

/* Whether the run has a call that the other side lacks. A loop whose calls all stay is only another loop. */
static bool loses_call(const StraySearch *search, const RunSearch *self, BlockRun run)
{
    for (const Statement *each = run.first; each < end_of(run.last); each++) {
        const StatementPair *pair = edit_pair_of(search->edit, other_side(self->side), each);
        if ((!pair || pair->statement[self->side] == self->caller) && term_holds_call(each->terms))
            return true;
    }
    return false;
}

static bool is_wrapped_as_it_was(const RunSearch *self, const Statement *statement)
{
    const StatementPair *pair = taken_pair(self, statement);
    return self->side == AFTER && self->caller->descendants == 1 && pair &&
           statement_value(statement)->hash == statement_value(pair->statement[AFTER])->hash;
}

/* As `thrown.expect(Bad.class);` does before the code that is now in `assertThrows(Bad.class, ...)`. */
static bool prepares_wrapper(const StraySearch *search, const RunSearch *self, const Statement *statement,
                             BlockRun run)
{
    if (edit_pair_of(search->edit, other_side(self->side), statement) ||
        whole_node(statement)->parent != whole_node(run.first)->parent ||
        end_of(run.last) - statement > LONGEST_RUN || statement->terms->kind != NODE_CALL)
        return false;
    FOR_EACH_SUBTERM (argument, statement->terms)
        if (argument->role == ROLE_ARGUMENT && term_count(self->caller->terms, argument->hash))
            return true;
    return false;
}

static void compare_wrapper(StraySearch *search, const ChangedStatement *changed)
{
    const Mapping *own = search->edit->pair->code.mapping;
    const RunSearch self = {own, own, changed->unit->side, changed->statement};
    if ((changed->pair && changed_partner(changed)->descendants) || !self.caller->descendants ||
        statement_is_control(self.caller) || statement_value(self.caller)->kind != NODE_CALL ||
        !budget_spend(search->differ.aligner->budget, 1 + own->pairs.count / 8))
        return;
    BlockRun run = find_run(&self);
    while (run.first && run.first->index && prepares_wrapper(search, &self, run.first - 1, run))
        run.first--;
    if (run.first &&
        (is_one_expression(run) ? is_wrapped_as_it_was(&self, run.first) : loses_call(search, &self, run)))
        add_run(search, &self, run);
}

void compare_runs(StraySearch *search)
{
    FOR_EACH (relocation, search->edit->pair->relocations) {
        const RunSearch self = helper_search(*relocation);
        const BlockRun run = self.caller ? find_run(&self) : (BlockRun){0};
        if (run.first)
            add_run(search, &self, run);
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (changed, search->edit->changed[side])
            if (changed->unit == search->differ.unit[side])
                compare_wrapper(search, changed);
}
