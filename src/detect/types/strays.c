/* Rewritten calls that no pair of statements shows, because the code around them was rebuilt. */
#include "detect/types/analyser.h"

enum {
    FEW_EXTRACTED = 3, /* statements. More are no call that was rewritten, but a piece of code */
    SMALL_GAP = 8      /* statements, with the two that are paired around them */
};

typedef struct StrayCall {
    const ChangedStatement *changed;
    const Term *call;
} StrayCall;

typedef struct StraySearch {
    TypeAnalysis *analysis;
    const MemberEdit *edit;
    Differ differ;   /* of its own statements */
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

/* Compares two terms of the member's own statements, of which the one became the other. */
static void add_pair(StraySearch *self, const Statement *const statement[2], const Term *old, const Term *new)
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
        add_pair(self, (const Statement *[]){old->changed->statement, new->changed->statement}, old->call,
                 new->call);
}

/* The last of the statements that a helper took or gave, if they are a few plain ones in a row; else NULL. */
static const Statement *last_relocated(const Relocation *relocation)
{
    const Side source = other_side(relocation->side);
    const Mapping *moved = relocation->code.mapping;
    const Statement *last = NULL;
    int count = 0;
    FOR_EACH (pair, moved->pairs) {
        const Statement *statement = (*pair)->statement[source];
        if (last && statement <= last + last->descendants)
            continue;
        if ((*pair)->partial || statement_is_control(statement) || ++count > FEW_EXTRACTED ||
            (last && statement != last + last->descendants + 1))
            return NULL;
        last = statement;
    }
    return last;
}

bool find_helper_swap(const Statement *out[2], const Relocation *relocation)
{
    const Side side = relocation->side, source = other_side(side);
    if (relocation->caller != relocation->host->code.unit[side] || relocation->calls.count != 1)
        return false;
    out[source] = last_relocated(relocation);
    out[side] = body_statement_at(unit_body(relocation->caller), relocation->calls.items[0]);
    return out[source] && out[side] && statement_value(out[side])->node == relocation->calls.items[0] &&
           leading_call(statement_value(out[source]));
}

/* Whether no mapping and no call of the other side accounts for the first call in the term. */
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

/* A clause is a value or a test that is whole by itself: no call or operator works on it but `&&` or `||`. */
static void add_clauses(StrayCallList *out, const StraySearch *self, const ChangedStatement *changed,
                        const Term *term)
{
    if (term->kind < NODE_NAME || term->kind == NODE_ASSIGN || term->kind == NODE_CONDITIONAL ||
        is_junction(term->node)) {
        FOR_EACH_SUBTERM (child, term)
            add_clauses(out, self, changed, child);
    } else if (is_unexplained(self, changed, term)) {
        LIST_PUSH(self->analysis->detector->arena, out, (StrayCall){changed, term});
    }
}

static StrayCallList unexplained_clauses(const StraySearch *self, Side side)
{
    StrayCallList clauses = {0};
    FOR_EACH (changed, self->edit->changed[side])
        if (changed->unit == self->differ.unit[side] &&
            budget_spend(self->differ.aligner->budget, changed->statement->terms->size))
            add_clauses(&clauses, self, changed, changed->statement->terms);
    return clauses;
}

/* A statement that is paired with a lambda's body has only given that lambda some of its code. */
static const StatementPair *whole_pair(const ChangedStatement *changed)
{
    const StatementPair *pair = changed->pair;
    return pair && (pair->statement[BEFORE]->node->role == ROLE_BODY) ==
                       (pair->statement[AFTER]->node->role == ROLE_BODY)
               ? pair
               : NULL;
}

/* Their statements are partners, or have none and lie in one small gap between those that have. */
static bool share_place(const StraySearch *self, const StrayCall *old, const StrayCall *new)
{
    if (whole_pair(old->changed) || whole_pair(new->changed))
        return old->changed->pair == new->changed->pair;
    const Mapping *mapping = self->edit->pair->code.mapping;
    const StatementRun gap[2] = {site_run(mapping, AFTER, new->changed->statement),
                                 site_run(mapping, BEFORE, old->changed->statement)};
    return budget_spend(self->differ.aligner->budget, mapping->body[BEFORE]->statements.count / 8) &&
           run_has(gap[BEFORE], old->changed->statement->index) &&
           run_has(gap[AFTER], new->changed->statement->index) &&
           gap[BEFORE].end - gap[BEFORE].first <= SMALL_GAP && gap[AFTER].end - gap[AFTER].first <= SMALL_GAP;
}

static bool may_have_become(const StraySearch *self, const StrayCall *old, const StrayCall *new)
{
    const Differ *differ = &self->differ;
    const Statement *const statement[2] = {old->changed->statement, new->changed->statement};
    if (!budget_spend(differ->aligner->budget, 1) || !share_place(self, old, new) ||
        !budget_spend(differ->aligner->budget, (uint64_t)old->call->size * new->call->size))
        return false;
    if (statements_of_one_kind(statement[BEFORE], statement[AFTER]) && use_values_alike(differ, statement))
        return related_in_place(differ, old->call, new->call);
    return statement[BEFORE]->depth == statement[AFTER]->depth && calls_share_word(old->call, new->call) &&
           have_common_operand(differ, old->call, new->call);
}

/* The only one of the other side's clauses that may be the partner of `own`; else NULL. */
static const StrayCall *only_partner(const StraySearch *self, Side side, const StrayCall *own,
                                     StrayCallList others)
{
    const StrayCall *found = NULL;
    FOR_EACH (other, others) {
        if (!(side == BEFORE ? may_have_become(self, own, other) : may_have_become(self, other, own)))
            continue;
        if (found)
            return NULL;
        found = other;
    }
    return found;
}

static void compare_clauses(StraySearch *self)
{
    const StrayCallList clauses[2] = {unexplained_clauses(self, BEFORE), unexplained_clauses(self, AFTER)};
    FOR_EACH (old, clauses[BEFORE]) {
        const StrayCall *new = only_partner(self, BEFORE, old, clauses[AFTER]);
        if (new &&only_partner(self, AFTER, new, clauses[BEFORE]))
            add_pair(self, (const Statement *[]){old->changed->statement, new->changed->statement}, old->call,
                     new->call);
    }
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
            add_pair(&search, swap, statement_value(swap[BEFORE]), statement_value(swap[AFTER]));
    }
    compare_clauses(&search);
}
