/* Rewritten calls that no pair of statements shows, because the code around them was rebuilt. */
#include "detect/types/strays.h"

enum {
    FEW_EXTRACTED = 3 /* statements. More are no call that was rewritten, but a piece of code */
};

typedef struct StrayCall {
    const ChangedStatement *changed;
    const Term *call;
} StrayCall;

typedef LIST(StrayCall) StrayCallList;

/* Marks the terms of the mappings from that index of `edited` on. */
static void mark_mapped(StraySearch *self, uint32_t first)
{
    TypeAnalysis *analysis = self->analysis;
    for (uint32_t i = first; i < analysis->edited.count; i++)
        FOR_EACH (edit, analysis->edited.items[i].edits)
            for (Side side = BEFORE; side <= AFTER && edit->is_invocation; side++)
                if (budget_spend(analysis->aligner.budget, edit->term[side]->size))
                    FOR_EACH_TERM (term, edit->term[side])
                        table_add(&self->mapped, analysis->detector->arena, pointer_key(term), term);
}

static bool calls_constructor(const Term *call)
{
    return call->kind == NODE_CALL &&
           (name_is(call->node->name, "this") || name_is(call->node->name, "super"));
}

static StrayCallList changed_calls(StraySearch *self, Side side)
{
    Arena *arena = self->analysis->detector->arena;
    StrayCallList calls = {0};
    FOR_EACH (changed, self->edit->changed[side])
        FOR_EACH_TERM (term, changed->statement->terms)
            if (term_is_call(term) && term->node->name.text) {
                LIST_PUSH(arena, &calls, (StrayCall){changed, term});
                table_add(&self->hashes[side], arena, term->hash, term);
            }
    return calls;
}

static bool is_own(const StraySearch *self, const StrayCall *stray)
{
    const Unit *unit = stray->changed->unit;
    return unit == self->edit->pair->code.unit[unit->side];
}

/* A constructor calls at most one other, so `this(...)` and `super(...)` count as one name. */
static uint64_t name_key(const StraySearch *self, const StrayCall *stray)
{
    return calls_constructor(stray->call) && is_own(self, stray) ? 0 : stray->call->node->name.hash;
}

/* By name_key, the calls that are in no mapping, and that the other side does not have as they are. */
static Table index_strays(const StraySearch *self, Side side, StrayCallList calls)
{
    Table strays = {0};
    FOR_EACH (each, calls)
        if (!is_mapped(self, each->call) && !table_first(&self->hashes[other_side(side)], each->call->hash))
            table_add(&strays, self->analysis->detector->arena, name_key(self, each), each);
    return strays;
}

/* The method that is called on its result; else no name. */
static Name next_link(const Term *call)
{
    return call->role == ROLE_RECEIVER ? call->node->parent->name : (Name){0};
}

/* A link is only a piece of the rewrite if the chain goes on in another way. */
static bool is_rewrite(const Differ *differ, const Term *old, const Term *new)
{
    return calls_constructor(old) ||
           (next_link(old).hash == next_link(new).hash && is_same_call(differ, old, new));
}

void add_stray_pair(StraySearch *self, const Statement *const statement[2], const Term *old, const Term *new)
{
    TypeAnalysis *analysis = self->analysis;
    Arena *arena = analysis->detector->arena;
    if (is_mapped(self, old) || is_mapped(self, new))
        return;
    const StatementPair pair = {.statement = {statement[BEFORE], statement[AFTER]},
                                .links = align_links(&analysis->aligner, NULL, old, new),
                                .partial = true};
    Differ differ = self->differ;
    differ.known[BEFORE] = old;
    differ.known[AFTER] = new;
    LIST_PUSH(arena, &analysis->edited,
              statement_edits(differ, &analysis->paired, arena_copy(arena, &pair, sizeof pair)));
    mark_mapped(self, analysis->edited.count - 1);
}

static void compare_strays(StraySearch *self, const StrayCall *old, const StrayCall *new)
{
    if (is_own(self, old) && is_own(self, new) && changed_linked(old->changed, old->call) != new->call &&
        is_rewrite(&self->differ, old->call, new->call))
        add_stray_pair(self, (const Statement *[]){old->changed->statement, new->changed->statement},
                       old->call, new->call);
}

static bool is_plain_call(const Statement *statement)
{
    return !statement_is_control(statement) && leading_call(statement_value(statement));
}

/* Of the statements that a helper took or gave, the last whose value is a call. NULL unless they are a few
 * in a row. With an `if` or a loop among them, a helper's result could stand for any part. */
static const Statement *relocated_call(const Relocation *relocation, bool has_result)
{
    const Side source = other_side(relocation->side);
    const Statement *last = NULL, *call = NULL;
    int count = 0;
    FOR_EACH (pair, relocation->code.mapping->pairs) {
        const Statement *statement = (*pair)->statement[source];
        if (last && statement <= last + last->descendants) {
            if (!call && statement->parent == last && statement_is_control(last) && is_plain_call(statement))
                call = statement;
            continue;
        }
        count += 1 + (statement_is_control(statement) ? (int)statement->descendants : 0);
        if ((*pair)->partial || (has_result && statement_is_control(statement)) || count > FEW_EXTRACTED ||
            (last && statement != last + last->descendants + 1))
            return NULL;
        last = statement;
        call = is_plain_call(statement) ? statement : call;
    }
    return call;
}

bool find_helper_swap(const Statement *out[2], const Relocation *relocation)
{
    const Side side = relocation->side, source = other_side(side);
    if (relocation->caller != relocation->host->code.unit[side] || relocation->calls.count != 1)
        return false;
    out[source] =
        relocated_call(relocation, relocation->calls.items[0]->parent->kind != NODE_EXPRESSION_STATEMENT);
    out[side] = body_statement_at(unit_body(relocation->caller), relocation->calls.items[0]);
    return out[source] && out[side] && statement_value(out[side])->node == relocation->calls.items[0];
}

void find_stray_calls(TypeAnalysis *self, const MemberEdit *edit, uint32_t first_edited)
{
    StraySearch search = {
        .analysis = self, .edit = edit, .differ = differ_of(self, edit, edit->pair->code.unit)};
    mark_mapped(&search, first_edited);
    const StrayCallList calls[2] = {changed_calls(&search, BEFORE), changed_calls(&search, AFTER)};
    const Table strays[2] = {index_strays(&search, BEFORE, calls[BEFORE]),
                             index_strays(&search, AFTER, calls[AFTER])};
    FOR_EACH (call, calls[BEFORE]) {
        const PointerList old = table_all(&strays[BEFORE], name_key(&search, call));
        const PointerList new = table_all(&strays[AFTER], name_key(&search, call));
        if (old.count == 1 && new.count == 1 && old.items[0] == call &&
            budget_spend(self->aligner.budget, call->changed->statement->terms->size))
            compare_strays(&search, call, new.items[0]);
    }
    FOR_EACH (relocation, edit->pair->relocations) {
        const Statement *swap[2];
        if (find_helper_swap(swap, *relocation))
            add_stray_pair(&search, swap, statement_value(swap[BEFORE]), statement_value(swap[AFTER]));
    }
    compare_clauses(&search);
}
