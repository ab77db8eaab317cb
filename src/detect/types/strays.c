/* Rewritten calls that no pair of statements shows, because the code around them was rebuilt. */
#include "detect/types/strays.h"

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
                        if (!is_mapped(self, term))
                            table_add(&self->mapped, self->scratch, pointer_key(term), term);
}

static bool calls_constructor(const Term *call)
{
    return call->kind == NODE_CALL &&
           (name_is(call->node->name, "this") || name_is(call->node->name, "super"));
}

static StrayCallList changed_calls(StraySearch *self, Side side)
{
    Arena *arena = self->scratch;
    StrayCallList calls = {0};
    FOR_EACH (changed, self->edit->changed[side])
        FOR_EACH_TERM (term, changed->statement->terms)
            if (term_is_call(term) && term->node->name.text)
                LIST_PUSH(arena, &calls, (StrayCall){changed, term});
    table_reserve(&self->hashes[side], arena, calls.count);
    FOR_EACH (each, calls)
        if (!table_first(&self->hashes[side], each->call->hash))
            table_add(&self->hashes[side], arena, each->call->hash, each);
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
            table_add(&strays, self->scratch, name_key(self, each), each);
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

/* The two terms, as a pair of statements of which nothing else is compared. */
static const StatementPair *known_pair(Differ *differ, const Statement *const statement[2], const Term *old,
                                       const Term *new)
{
    const StatementPair pair = {.statement = {statement[BEFORE], statement[AFTER]},
                                .links = align_links(differ->aligner, NULL, old, new),
                                .partial = true};
    differ->known[BEFORE] = old;
    differ->known[AFTER] = new;
    return arena_copy(differ->aligner->arena, &pair, sizeof pair);
}

static void add_edited(StraySearch *self, EditedStatement edited)
{
    LIST_PUSH(self->analysis->detector->arena, &self->analysis->edited, edited);
    mark_mapped(self, self->analysis->edited.count - 1);
}

void add_stray_pair(StraySearch *self, const Statement *const statement[2], const Term *old, const Term *new)
{
    if (is_mapped(self, old) || is_mapped(self, new))
        return;
    Differ differ = self->differ;
    const StatementPair *pair = known_pair(&differ, statement, old, new);
    add_edited(self, statement_edits(differ, &self->analysis->paired, pair));
}

void add_whole_rewrite(StraySearch *self, const Statement *const statement[2], const StatementSpan pieces[2])
{
    const Term *old = statement_value(statement[BEFORE]), *new = statement_value(statement[AFTER]);
    EditedStatement edited = {.differ = self->differ};
    edited.pair = known_pair(&edited.differ, statement, old, new);
    LIST_PUSH(self->analysis->detector->arena, &edited.edits,
              (ExpressionEdit){.category = EDIT_ADD_OR_REMOVE_CALL,
                               .term = {old, new},
                               .kept = kept_parts(&edited.differ, old, new),
                               .pieces = {pieces[BEFORE], pieces[AFTER]},
                               .is_invocation = true});
    add_edited(self, edited);
}

bool is_open(const StraySearch *self, Side side, const Statement *statement)
{
    FOR_EACH_TERM (term, statement->terms)
        if (is_mapped(self, term))
            return false;
    const StatementPair *pair = edit_pair_of(self->edit, side, statement);
    const Term *call = leading_call(statement_value(statement));
    return (!pair || (pair == self->edit->pair->code.mapping->pair_of[side][statement->index] &&
                      !terms_same(&self->differ, statement_value(pair->statement[BEFORE]),
                                  statement_value(pair->statement[AFTER])))) &&
           !(call && table_first(&self->hashes[other_side(side)], call->hash));
}

static void compare_strays(StraySearch *self, const StrayCall *old, const StrayCall *new)
{
    if (is_own(self, old) && is_own(self, new) && changed_linked(old->changed, old->call) != new->call &&
        is_rewrite(&self->differ, old->call, new->call))
        add_stray_pair(self, (const Statement *[]){old->changed->statement, new->changed->statement},
                       old->call, new->call);
}

static void compare_namesakes(StraySearch *self)
{
    const StrayCallList calls[2] = {changed_calls(self, BEFORE), changed_calls(self, AFTER)};
    const Table old_strays = index_strays(self, BEFORE, calls[BEFORE]);
    if (!old_strays.used)
        return;
    const Table new_strays = index_strays(self, AFTER, calls[AFTER]);
    FOR_EACH (call, calls[BEFORE]) {
        const PointerList old = table_all(&old_strays, name_key(self, call));
        const PointerList new = table_all(&new_strays, name_key(self, call));
        if (old.count == 1 && new.count == 1 && old.items[0] == call &&
            budget_spend(self->differ.aligner->budget, call->changed->statement->terms->size))
            compare_strays(self, call, new.items[0]);
    }
}

void find_stray_calls(TypeAnalysis *self, const MemberEdit *edit, uint32_t first_edited)
{
    Arena scratch = {0};
    StraySearch *search = ARENA_NEW(self->detector->arena, StraySearch);
    *search = (StraySearch){.analysis = self,
                            .edit = edit,
                            .differ = differ_of(self, edit, edit->pair->code.unit),
                            .scratch = &scratch};
    const uint32_t exchanges = self->exchanges.count;
    mark_mapped(search, first_edited);
    /* Code that only went into a helper or a lambda has changed on one side alone. */
    const bool have_both_changed = edit->changed[BEFORE].count && edit->changed[AFTER].count;
    if (have_both_changed)
        compare_namesakes(search);
    compare_runs(search);
    if (have_both_changed) {
        compare_rows(search);
        compare_clauses(search);
        compare_places(search);
    }
    /* An exchange goes on with the search later. */
    search->scratch = self->detector->arena;
    if (self->exchanges.count > exchanges)
        arena_adopt(search->scratch, &scratch);
    arena_release(&scratch);
}
