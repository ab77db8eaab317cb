/* A call that stands in the place of other statements, or the reverse. It is their rewrite if it does their
 * work, or if the commit makes the same exchange elsewhere. */
#include "detect/types/callees.h"
#include "detect/types/runs.h"

enum {
    SHORT_RUN = 6 /* statements. More have a call's operands by chance */
};

/* An exchange for which nothing speaks but its place. */
typedef struct Exchange {
    StraySearch *search;
    RunSearch place;
    BlockRun run;
    uint64_t key; /* of the calls on both sides */
} Exchange;

static const Statement *partner_of(const RunSearch *self, const Statement *statement)
{
    const StatementPair *pair = self->own->pair_of[self->side][statement->index];
    return pair ? pair->statement[other_side(self->side)] : NULL;
}

/* Tells the branches of an `if` apart. */
static NodeRole branch_role(const Statement *statement)
{
    const Node *node = whole_node(statement);
    return node->role == ROLE_STATEMENT ? node->parent->role : node->role;
}

/* The first of the other side's statements in the block that answers to the caller's; else NULL. */
static const Statement *block_start(const RunSearch *self)
{
    const Body *body = self->own->body[other_side(self->side)];
    if (!self->caller->parent)
        return body->statements.count ? body->statements.items : NULL;
    const Statement *parent = partner_of(self, self->caller->parent);
    for (const Statement *each = parent ? parent + 1 : NULL; each && each < end_of(parent);
         each = end_of(each))
        if (branch_role(each) == branch_role(self->caller))
            return each;
    return NULL;
}

/* The other side's statements between the partners of the caller's neighbours. */
static BlockRun run_in_place(const RunSearch *self)
{
    const Body *own = self->own->body[self->side], *other = self->own->body[other_side(self->side)];
    const Statement *above = sibling_of(own, self->caller, -1), *below = sibling_of(own, self->caller, 1);
    if ((above && !partner_of(self, above)) || (below && !partner_of(self, below)))
        return (BlockRun){0};
    const Statement *end = below ? partner_of(self, below) : NULL;
    BlockRun run = {.first = above ? sibling_of(other, partner_of(self, above), 1) : block_start(self)};
    const Statement *each = run.first;
    for (; each && each != end; each = sibling_of(other, each, 1)) {
        if (end_of(each) - run.first > LONGEST_RUN)
            return (BlockRun){0};
        run.last = each;
    }
    return run.last && each == end && !run_stays(self, run) ? run : (BlockRun){0};
}

static bool run_holds(BlockRun run, const Term *term)
{
    for (const Statement *each = run.first; each < end_of(run.last); each++)
        if (term_count(each->terms, term->hash))
            return true;
    return false;
}

/* Whether the call works on no variable but the run's, and on enough of what the run did. */
static bool has_operands_of(const Differ *differ, const RunSearch *self, BlockRun run)
{
    const Term *call = statement_value(self->caller);
    uint32_t shared = 0;
    uint64_t last = 0;
    FOR_EACH_TERM (term, call) {
        if ((term->kind != NODE_NAME && term->kind != NODE_FIELD_ACCESS) || term->hash == last ||
            term_names_class(differ, self->side, term))
            continue;
        if (!run_holds(run, term))
            return false;
        last = term->hash;
        shared++;
    }
    for (const Statement *each = run.first; shared == 1 && each < end_of(run.last); each++)
        shared += calls_share_word(call, each->terms);
    return shared > 1;
}

static bool rewrites_statement(const Differ *differ, const RunSearch *self, const Statement *other)
{
    const Term *call = statement_value(self->caller), *value = statement_value(other);
    const Term *old = self->side == BEFORE ? call : value, *new = self->side == BEFORE ? value : call;
    return calls_share_word(old, new) || is_factory_for(differ, self->side, call, value) ||
           (!other->descendants && terms_related(differ, old, new)) ||
           delegates(differ, self->side, call, value);
}

static bool does_work_of(const Differ *differ, const RunSearch *self, BlockRun run)
{
    if (is_one_expression(run))
        return rewrites_statement(differ, self, run.first);
    if (end_of(run.last) - run.first <= SHORT_RUN && has_operands_of(differ, self, run))
        return true;
    const Term *call = statement_value(self->caller);
    const Declaration *callee = callee_of(differ, self->side, call);
    int balance = 0;
    for (const Statement *each = run.first; callee && each < end_of(run.last); each++)
        balance += calls_made(differ, callee, call, each->terms);
    return balance > 0;
}

/* The one statement of the run whose value calls the same method; else NULL. */
static const Statement *sole_namesake(BlockRun run, const Term *call)
{
    const Statement *found = NULL;
    uint32_t count = 0;
    for (const Statement *each = run.first; each < end_of(run.last); each++) {
        const Term *value = statement_value(each);
        if (!statement_is_control(each) && term_is_call(value) &&
            name_equal(value->node->name, call->node->name)) {
            found = each;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static bool declares_used_variable(const Statement *statement)
{
    return statement_variable(statement) && statement_variable(statement)->uses.count;
}

/* A variable that only one of them fills holds a part of the work, whose rest is where it is used. */
static bool end_alike(const Statement *caller, BlockRun run)
{
    if (is_one_expression(run))
        return declares_used_variable(caller) == declares_used_variable(run.first);
    bool assigns = false;
    for (const Statement *each = run.first; each < end_of(run.last); each++)
        assigns |= each->terms->kind == NODE_ASSIGN;
    return assigns || !declares_used_variable(caller);
}

static bool set_other_variables(const Differ *differ, const RunSearch *self, const Statement *other)
{
    const Statement *statement[2] = {other, other};
    statement[self->side] = self->caller;
    return other->terms->kind == NODE_ASSIGN && self->caller->terms->kind == NODE_ASSIGN &&
           !statement_variable(other) && !statement_variable(self->caller) &&
           !use_values_alike(differ, statement);
}

static void note_exchange(StraySearch *search, const RunSearch *self, BlockRun run)
{
    TypeAnalysis *analysis = search->analysis;
    Arena *arena = analysis->detector->arena;
    uint64_t key = hash_combine(self->side, leading_call(statement_value(self->caller))->node->name.hash);
    for (const Statement *each = run.first; each < end_of(run.last); each++)
        key = hash_combine(key, statement_value(each)->node->name.hash);
    Exchange *exchange = arena_copy(arena, &(Exchange){search, *self, run, key}, sizeof(Exchange));
    LIST_PUSH(arena, &analysis->exchanges, exchange);
}

static void compare_place(StraySearch *search, const ChangedStatement *changed)
{
    const Mapping *own = search->edit->pair->code.mapping;
    const RunSearch self = {own, own, changed->unit->side, changed->statement};
    if (self.caller->descendants || statement_is_control(self.caller) ||
        !leading_call(statement_value(self.caller)) || !is_open(search, self.side, self.caller))
        return;
    const BlockRun run = run_in_place(&self);
    if (!run.first)
        return;
    for (const Statement *each = run.first; each < end_of(run.last); each++)
        if (!is_open(search, other_side(self.side), each) ||
            !budget_spend(search->differ.aligner->budget,
                          (uint64_t)self.caller->terms->size * each->terms->size))
            return;
    const Statement *namesake = sole_namesake(run, statement_value(self.caller));
    if (set_other_variables(&search->differ, &self, namesake ? namesake : run.last))
        return;
    if (namesake) {
        add_run(search, &self, (BlockRun){namesake, namesake});
        return;
    }
    if (!end_alike(self.caller, run))
        return;
    if (does_work_of(&search->differ, &self, run))
        add_run(search, &self, run);
    else
        note_exchange(search, &self, run);
}

void compare_places(StraySearch *search)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (changed, search->edit->changed[side])
            if (changed->unit == search->differ.unit[side])
                compare_place(search, changed);
}

void add_repeated_exchanges(TypeAnalysis *self)
{
    Table alike = {0};
    FOR_EACH (each, self->exchanges)
        table_add(&alike, self->detector->arena, (*each)->key, *each);
    FOR_EACH (each, self->exchanges)
        if (table_all(&alike, (*each)->key).count > 1)
            add_run((*each)->search, &(*each)->place, (*each)->run);
}
