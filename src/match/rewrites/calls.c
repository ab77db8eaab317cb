/* Calls that were rewritten so far that no alignment pairs their statements: `assertEquals(3, total)` and
 * `assertThat(total).isEqualTo(3)` differ in shape, and `save()` and `persist()` in all that they have. Such
 * statements are paired by what they work on, and by their place. */
#include "match/rewrites/searches.h"

#include <glib.h>

enum {
    LEAST_SHARE = 50,
    LONE_SHARE = 25,   /* for statements between the same two neighbours */
    MOST_DISTANCE = 16 /* in statements, from where it is expected */
};

typedef struct CallCandidate {
    const ChangedStatement *changed[2];
    int share;
    int distance;
} CallCandidate;

typedef LIST(CallCandidate) CallCandidateList;

/* The names of an expression's own chain are how it is written, and the rest is what it works on. */
static bool is_operand(const Term *root, const Term *term)
{
    for (const Term *link = root; link && link->kind == NODE_CALL; link = term_child(link, ROLE_RECEIVER))
        if (link == term)
            return false;
    return term->size == 1 || term->kind == NODE_CALL || term->kind == NODE_FIELD_ACCESS;
}

static bool has_label(const MemberEdit *edit, Side side, const Term *term, const Term *other)
{
    FOR_EACH_TERM (each, other) {
        const Term *before = side == BEFORE ? term : each, *after = side == BEFORE ? each : term;
        if (before->label == after->label || was_renamed(edit->comparison, before->label, after->label) ||
            (before->kind == NODE_NAME && after->kind == NODE_NAME && edit_same(edit, before, after)))
            return true;
    }
    return false;
}

static bool continues_chain(const Term *whole, const Term *start)
{
    while (whole && whole->hash != start->hash)
        whole = term_child(whole, ROLE_RECEIVER);
    return whole;
}

/* From 0 to 100: how many of their operands both have. Calling the same method counts as one more. A chain
 * that only gained or lost calls at its end has enough, and so has a value that one method still gives. */
static int shared_operands(const MemberEdit *edit, const Term *const root[2])
{
    const Name name[2] = {root[BEFORE]->node->name, root[AFTER]->node->name};
    const bool same_method = term_is_call(root[BEFORE]) && root[AFTER]->kind == root[BEFORE]->kind &&
                             (name_equal(name[BEFORE], name[AFTER]) ||
                              was_renamed(edit->comparison, name[BEFORE].hash, name[AFTER].hash));
    int all = 2 * same_method, shared = all;
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH_TERM (term, root[side])
            if (is_operand(root[side], term)) {
                all++;
                shared += has_label(edit, side, term, root[other_side(side)]);
            }
    const bool one_chain =
        continues_chain(root[BEFORE], root[AFTER]) || continues_chain(root[AFTER], root[BEFORE]);
    const bool one_value = same_method && root[BEFORE]->role != ROLE_ROOT;
    return MAX(all ? 100 * shared / all : 0, one_chain || one_value ? LEAST_SHARE : 0);
}

static bool is_open(const MemberEdit *edit, const ChangedStatement *changed, const Table *taken)
{
    return !changed->pair && changed->unit == edit->pair->code.unit[changed->unit->side] &&
           !table_first(taken, pointer_key(changed->statement)) && term_holds_call(changed->statement->terms);
}

/* Both are only called, or returned, or tested, or assigned to one variable. */
static bool have_one_role(const MemberEdit *edit, const Statement *old, const Statement *new)
{
    if (!statements_of_one_kind(old, new) ||
        (old->terms->kind == NODE_ASSIGN) != (new->terms->kind == NODE_ASSIGN))
        return false;
    return old->terms->kind != NODE_ASSIGN ||
           edit_same(edit, term_child(old->terms, ROLE_LEFT), term_child(new->terms, ROLE_LEFT));
}

/* Where the statement would be on the new side, by the nearest paired one before it. */
static int expected_index(const Mapping *mapping, const Statement *old)
{
    for (uint32_t back = 1; back <= old->index; back++) {
        const StatementPair *pair = mapping->pair_of[BEFORE][old->index - back];
        if (pair)
            return (int)(pair->statement[AFTER]->index + back);
    }
    return (int)old->index;
}

static bool are_alone_in_place(const Mapping *mapping, const Statement *old, const Statement *new)
{
    for (int step = -1; step <= 1; step += 2) {
        const int64_t i = (int64_t)old->index + step, j = (int64_t) new->index + step;
        const bool ends[2] = {i < 0 || i == mapping->body[BEFORE]->statements.count,
                              j < 0 || j == mapping->body[AFTER]->statements.count};
        if (ends[BEFORE] || ends[AFTER]
                ? ends[BEFORE] != ends[AFTER]
                : !mapping->pair_of[BEFORE][i] || mapping->pair_of[BEFORE][i] != mapping->pair_of[AFTER][j])
            return false;
    }
    return true;
}

static void add_candidates(CallCandidateList *out, const MemberEdit *edit, const ChangedStatement *old,
                           const Table *taken)
{
    const Mapping *mapping = edit->pair->code.mapping;
    if (!budget_spend(edit->aligner->budget, old->statement->index + edit->changed[AFTER].count))
        return;
    const int expected = expected_index(mapping, old->statement);
    FOR_EACH (new, edit->changed[AFTER]) {
        const int distance = abs((int)new->statement->index - expected);
        if (distance > MOST_DISTANCE || !have_one_role(edit, old->statement, new->statement) ||
            !is_open(edit, new, taken))
            continue;
        const Term *const root[2] = {statement_value(old->statement), statement_value(new->statement)};
        if (!budget_spend(edit->aligner->budget, (uint64_t)root[BEFORE]->size * root[AFTER]->size))
            return;
        const int share = shared_operands(edit, root);
        const int least =
            are_alone_in_place(mapping, old->statement, new->statement) ? LONE_SHARE : LEAST_SHARE;
        if (share >= least && is_at_site(mapping, AFTER, new->statement, old->statement))
            LIST_PUSH(edit->aligner->arena, out, (CallCandidate){{old, new}, share, distance});
    }
}

static int compare_candidates(const void *left, const void *right)
{
    const CallCandidate *a = left, *b = right;
    if (a->share != b->share || a->distance != b->distance)
        return a->share != b->share ? ORDER(b->share, a->share) : ORDER(a->distance, b->distance);
    const Side side = a->changed[BEFORE] != b->changed[BEFORE] ? BEFORE : AFTER;
    return ORDER(a->changed[side], b->changed[side]);
}

static void take(Table *taken, const MemberEdit *edit, const CodeRewrite *rewrite)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (site, rewrite->sites[side])
            table_add(taken, edit->aligner->arena, pointer_key(site->statement), site);
}

void find_rewritten_calls(const MemberEdit *edit)
{
    Table taken = {0};
    FOR_EACH (rewrite, edit->pair->rewrites)
        take(&taken, edit, rewrite);
    CallCandidateList candidates = {0};
    FOR_EACH (old, edit->changed[BEFORE])
        if (is_open(edit, old, &taken))
            add_candidates(&candidates, edit, old, &taken);
    LIST_SORT(&candidates, compare_candidates);
    FOR_EACH (each, candidates) {
        if (!is_open(edit, each->changed[BEFORE], &taken) || !is_open(edit, each->changed[AFTER], &taken))
            continue;
        add_rewrite(edit, REWRITE_CALL, changed_site(each->changed[BEFORE]),
                    changed_site(each->changed[AFTER]));
        take(&taken, edit, &edit->pair->rewrites.items[edit->pair->rewrites.count - 1]);
    }
}
