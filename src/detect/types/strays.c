/* Rewritten calls that no pair of statements shows, because the code around them was rebuilt. */
#include "detect/types/analyser.h"

typedef struct StrayCall {
    const ChangedStatement *changed;
    const Term *call;
} StrayCall;

typedef struct StraySearch {
    TypeAnalysis *analysis;
    const MemberEdit *edit;
    Table mapped;    /* by Term: it lies within a mapping */
    Table hashes[2]; /* of the calls in changed statements */
} StraySearch;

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

static bool is_mapped(const StraySearch *self, const Term *term)
{
    return table_first(&self->mapped, pointer_key(term));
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

/* Compares two terms of the member's own statements. */
static void add_pair(StraySearch *self, const Statement *const statement[2], const Term *old, const Term *new)
{
    TypeAnalysis *analysis = self->analysis;
    Arena *arena = analysis->detector->arena;
    if (is_mapped(self, old) || is_mapped(self, new))
        return;
    const StatementPair pair = {.statement = {statement[BEFORE], statement[AFTER]},
                                .links = align_links(&analysis->aligner, NULL, old, new),
                                .partial = true};
    LIST_PUSH(arena, &analysis->edited,
              statement_edits(&analysis->aligner, self->edit, self->edit->pair->code.unit,
                              arena_copy(arena, &pair, sizeof pair)));
    mark_mapped(self, analysis->edited.count - 1);
}

static void compare_strays(StraySearch *self, const StrayCall *old, const StrayCall *new)
{
    const Differ differ = {
        .aligner = &self->analysis->aligner, .edit = self->edit, .unit = self->edit->pair->code.unit};
    if (is_own(self, old) && is_own(self, new) && changed_linked(old->changed, old->call) != new->call &&
        is_rewrite(&differ, old->call, new->call))
        add_pair(self, (const Statement *[]){old->changed->statement, new->changed->statement}, old->call,
                 new->call);
}

/* A call that is all of a helper's code is paired with that code, but it also gave way to the helper's call.
 */
static void compare_with_helper_call(StraySearch *self, const Relocation *relocation)
{
    const Side side = relocation->side, source = other_side(side);
    const Mapping *own = self->edit->pair->code.mapping, *moved = relocation->code.mapping;
    if (relocation->caller != self->edit->pair->code.unit[side] || relocation->calls.count != 1 ||
        moved->body[side]->statements.count != 1 || moved->pairs.count != 1 || moved->pairs.items[0]->partial)
        return;
    const Statement *statement[2];
    statement[source] = moved->pairs.items[0]->statement[source];
    statement[side] = body_statement_at(own->body[side], relocation->calls.items[0]);
    if (!statement[side])
        return;
    const Term *const value[2] = {statement_value(statement[BEFORE]), statement_value(statement[AFTER])};
    if (value[side]->node == relocation->calls.items[0] && value[source]->kind == NODE_CALL &&
        value[source]->label == statement_value(moved->pairs.items[0]->statement[side])->label)
        add_pair(self, statement, value[BEFORE], value[AFTER]);
}

void find_stray_calls(TypeAnalysis *self, const MemberEdit *edit, uint32_t first_edited)
{
    StraySearch search = {.analysis = self, .edit = edit};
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
    FOR_EACH (relocation, edit->pair->relocations)
        compare_with_helper_call(&search, *relocation);
}
