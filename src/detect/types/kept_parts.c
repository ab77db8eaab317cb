#include "detect/types/kept_parts.h"

enum {
    FEW_PAIRS = 4096 /* of terms. Past these, a term that stayed as it was is tried with no other */
};

typedef struct PartCandidate {
    KeptPart part;
    uint32_t size;
    bool linked;
} PartCandidate;

typedef struct PartSearch {
    const Differ *differ;
    const Term *root[2];
    KeptPartList kept;
    bool is_large; /* see FEW_PAIRS */
} PartSearch;

const KeptPart *kept_part_at(KeptPartList kept, Side side, const Term *term)
{
    FOR_EACH (part, kept)
        if (part->term[side] == term)
            return part;
    return NULL;
}

bool is_kept_as(KeptPartList kept, const Term *a, const Term *b)
{
    const KeptPart *part = kept_part_at(kept, BEFORE, a);
    return part ? part->term[AFTER] == b : !a && !b;
}

static bool recurs_by_chance(const Term *term)
{
    return term_is_literal(term) && (term->kind != NODE_STRING || !term_words(term));
}

bool kept_code_crosses(KeptPartList kept, const Term *a, const Term *b)
{
    FOR_EACH (part, kept)
        if (term_within(a, part->term[BEFORE]) != term_within(b, part->term[AFTER]) &&
            !recurs_by_chance(part->term[BEFORE]))
            return true;
    return false;
}

static int compare_candidates(const void *left, const void *right)
{
    const PartCandidate *a = left, *b = right;
    if (a->size != b->size || a->linked != b->linked)
        return a->size != b->size ? ORDER(b->size, a->size) : ORDER(b->linked, a->linked);
    const Side side = a->part.term[BEFORE] != b->part.term[BEFORE] ? BEFORE : AFTER;
    return ORDER(a->part.term[side], b->part.term[side]);
}

static bool is_in_part(const PartSearch *self, Side side, const Term *term)
{
    FOR_EACH (part, self->kept)
        if (term_within(part->term[side], term))
            return true;
    return false;
}

static bool overlaps(const PartSearch *self, Side side, const Term *term)
{
    FOR_EACH (part, self->kept)
        if (term_within(part->term[side], term) || term_within(term, part->term[side]))
            return true;
    return false;
}

/* The term of the new side that `a` is linked to; else NULL. */
static const Term *counterpart(const PartSearch *self, const Term *a)
{
    const Link *link = table_first(&self->differ->links, pointer_key(a));
    return link && term_within(self->root[AFTER], link->term[AFTER]) ? link->term[AFTER] : NULL;
}

/* The only term that `a` is tried with; else NULL. */
static const Term *twin_of(const PartSearch *self, const Term *a)
{
    const Term *b = self->is_large ? counterpart(self, a) : NULL;
    return b && b->hash == a->hash ? b : NULL;
}

static bool are_same(const PartSearch *self, const Term *a, const Term *b)
{
    return (a->kind == b->kind || a->kind == NODE_NAME || b->kind == NODE_NAME || a->kind == NODE_LAMBDA ||
            b->kind == NODE_LAMBDA) &&
           terms_same(self->differ, a, b);
}

static void keep(PartSearch *self, const Term *a, const Term *b)
{
    LIST_PUSH(self->differ->aligner->arena, &self->kept, (KeptPart){{a, b}});
}

/* The largest go first, so that `x` is not taken out of a `size(x)` that is kept whole. */
static void keep_same_trees(PartSearch *self)
{
    Arena *arena = self->differ->aligner->arena;
    LIST(PartCandidate) candidates = {0};
    FOR_EACH_TERM (a, self->root[BEFORE]) {
        const Term *twin = twin_of(self, a);
        if (twin && a->size > 1)
            LIST_PUSH(arena, &candidates, (PartCandidate){{{a, twin}}, 2 * a->size, true});
        if (twin)
            continue;
        FOR_EACH_TERM (b, self->root[AFTER])
            if (a->size + b->size > 2 && are_same(self, a, b))
                LIST_PUSH(arena, &candidates,
                          (PartCandidate){{{a, b}}, a->size + b->size, are_linked(self->differ, a, b)});
    }
    LIST_SORT(&candidates, compare_candidates);
    FOR_EACH (each, candidates)
        if (!overlaps(self, BEFORE, each->part.term[BEFORE]) &&
            !overlaps(self, AFTER, each->part.term[AFTER]))
            keep(self, each->part.term[BEFORE], each->part.term[AFTER]);
}

static bool is_free_leaf(const PartSearch *self, Side side, const Term *term)
{
    return term->size == 1 && !is_in_part(self, side, term);
}

/* Those that are linked go first, which leaves few to try with each other. */
static void keep_same_leaves(PartSearch *self)
{
    FOR_EACH_TERM (a, self->root[BEFORE]) {
        const Term *b = is_free_leaf(self, BEFORE, a) ? counterpart(self, a) : NULL;
        if (b && is_free_leaf(self, AFTER, b) && are_same(self, a, b))
            keep(self, a, b);
    }
    LIST(const Term *) others = {0};
    FOR_EACH_TERM (b, self->root[AFTER])
        if (is_free_leaf(self, AFTER, b))
            LIST_PUSH(self->differ->aligner->arena, &others, b);
    for (const Term *a = self->root[BEFORE]; others.count && term_within(self->root[BEFORE], a); a++) {
        if (!is_free_leaf(self, BEFORE, a) || twin_of(self, a))
            continue;
        FOR_EACH (b, others)
            if (*b && are_same(self, a, *b)) {
                keep(self, a, g_steal_pointer(b));
                break;
            }
    }
}

static bool stands_alone(const PartSearch *self, const Term *a, const Term *b);

/* Whether each child of the one became the child in its place, in a way that needs no word about them. */
static bool children_stand_alone(const PartSearch *self, const Term *a, const Term *b, bool with_receiver)
{
    if (!same_head(a, b))
        return false;
    const Term *other = b + 1;
    FOR_EACH_SUBTERM (child, a) {
        if ((with_receiver || child->role != ROLE_RECEIVER) && !terms_same(self->differ, child, other) &&
            !stands_alone(self, child, other))
            return false;
        other += other->size;
    }
    return true;
}

/* Whether all that differs between the two makes mappings of its own. Code that is only put into a call, or
 * given one more, does not, and nor does a literal: that happens for the sake of the call around it. */
static bool stands_alone(const PartSearch *self, const Term *a, const Term *b)
{
    const Term *term[2] = {a, b};
    if (take_value(self->differ, term))
        return terms_related(self->differ, term[BEFORE], term[AFTER]) &&
               term[BEFORE]->kind == term[AFTER]->kind;
    if (kept_part_at(self->kept, BEFORE, a) || kept_part_at(self->kept, AFTER, b) ||
        kept_code_crosses(self->kept, a, b) || term_is_literal(a) || term_is_literal(b))
        return false;
    if (!leading_call(a) && !leading_call(b))
        return a->size > 1 && children_stand_alone(self, a, b, true);
    /* A variable or a constant in a call's place says nothing alone, unless that call was its getter. */
    if ((!term_holds_call(a) || !term_holds_call(b)) && a->size + b->size > 2 &&
        !common_operands(self->differ, a, b))
        return false;
    return terms_related(self->differ, a, b);
}

static bool is_renamed_call(const PartSearch *self, const Term *a, const Term *b)
{
    return a->kind == NODE_CALL && b->kind == NODE_CALL &&
           was_renamed(self->differ->edit->comparison, a->label, b->label);
}

/* Whether one call has an argument as it is that the other takes a part of, as `f(x)` and
 * `f(x.size())` do. What else changed in such calls likely makes up for it. */
static bool converts_argument(const PartSearch *self, const Term *a, const Term *b)
{
    FOR_EACH (part, self->kept) {
        const Node *const node[2] = {part->term[BEFORE]->node, part->term[AFTER]->node};
        for (Side side = BEFORE; side <= AFTER; side++) {
            const Node *call = (side == BEFORE ? a : b)->node, *other = node[other_side(side)];
            if (node[side]->role == ROLE_ARGUMENT && node[side]->parent == call &&
                other->role == ROLE_RECEIVER && other->parent->kind != NODE_INDEX &&
                other->parent->parent == (side == BEFORE ? b : a)->node)
                return true;
        }
    }
    return false;
}

/* The same for any link of two chains that have the same links. */
static bool chain_converts_argument(const PartSearch *self, const Term *a, const Term *b)
{
    for (; a && b && same_head(a, b); a = term_child(a, ROLE_RECEIVER), b = term_child(b, ROLE_RECEIVER))
        if (converts_argument(self, a, b))
            return true;
    return false;
}

/* Neighbours in a chain that both changed are one rewrite, unless one only follows a rename, or each only
 * has other values for its arguments. */
static bool may_leave_chain(const PartSearch *self, const Term *a, const Term *b)
{
    const Term *const *root = self->root;
    return a->role == ROLE_RECEIVER && b->role == ROLE_RECEIVER &&
           (is_renamed_call(self, root[BEFORE], root[AFTER]) || is_renamed_call(self, a, b) ||
            (same_head(root[BEFORE], root[AFTER]) && same_head(a, b)) ||
            children_stand_alone(self, root[BEFORE], root[AFTER], false) ||
            (children_stand_alone(self, a, b, false) && !chain_converts_argument(self, a, b)));
}

static bool is_rewritten_apart(const PartSearch *self, const Term *a, const Term *b, bool in_place)
{
    const Term *const call[2] = {leading_call(self->root[BEFORE]), leading_call(self->root[AFTER])};
    if (is_in_part(self, AFTER, b) || (a == self->root[BEFORE] && b == self->root[AFTER]))
        return false;
    /* A call that now is, or no longer is, an operand has moved as a whole. */
    const bool whole = (a == call[BEFORE] && !call[AFTER]) || (b == call[AFTER] && !call[BEFORE]);
    const bool same_call = term_is_call(a) && a->kind == b->kind &&
                           (name_equal(a->node->name, b->node->name) || is_renamed_call(self, a, b));
    if (!whole && (is_on_chain(call[BEFORE], a) || is_on_chain(call[AFTER], b)) &&
        !may_leave_chain(self, a, b))
        return false;
    /* A renamed call at the end of a chain became the one at the end, and not an earlier link. */
    const bool is_root = a == self->root[BEFORE] || b == self->root[AFTER];
    if (is_root ? !same_call || is_renamed_call(self, self->root[BEFORE], self->root[AFTER])
                : !same_call && !in_place)
        return false;
    return stands_alone(self, a, b);
}

static void keep_rewritten(PartSearch *self, const Term *a, const Term *b)
{
    uint32_t count = 0;
    FOR_EACH (part, self->kept)
        if (!term_within(a, part->term[BEFORE]) && !term_within(b, part->term[AFTER]))
            self->kept.items[count++] = *part;
    self->kept.count = count;
    keep(self, a, b);
}

/* What is compared or computed depends on the operator, as in `a.indexOf(x) < 0` and `a.find(x) == null`. */
static bool is_operation(const Term *term)
{
    return term->kind == NODE_BINARY && !is_junction(term->node);
}

/* The operand of `&&` or `||` in `root` that holds the term; else NULL. */
static const Term *clause_around(const Term *root, const Term *term)
{
    if (!is_junction(root->node))
        return NULL;
    FOR_EACH_SUBTERM (child, root)
        if (term_within(child, term))
            return is_junction(child->node) ? clause_around(child, term) : child;
    return NULL;
}

/* What `a` became, by the alignment; else NULL. A test becomes a whole test, as `a.isEmpty()` does `a.length
 * == 0`. */
static const Term *linked_term(const PartSearch *self, const Term *a)
{
    const Link *link = top_link(self->differ, a, self->root[AFTER]);
    if (!link)
        return NULL;
    const Term *clause = clause_around(self->root[AFTER], link->term[AFTER]);
    if (clause && a == clause_around(self->root[BEFORE], a) && is_operation(a) != is_operation(clause))
        return clause;
    return link->term[BEFORE] == a ? link->term[AFTER] : NULL;
}

/* Where the call around them changed its name too, only calls of one method are taken for each other. */
static void keep_rewritten_code(PartSearch *self)
{
    const Term *const *root = self->root;
    const bool is_converted = converts_argument(self, root[BEFORE], root[AFTER]);
    const bool head_stays = (root[BEFORE]->label == root[AFTER]->label && !is_converted) ||
                            is_renamed_call(self, root[BEFORE], root[AFTER]) ||
                            (!leading_call(root[BEFORE]) && !leading_call(root[AFTER]) &&
                             !is_operation(root[BEFORE]) && !is_operation(root[AFTER]));
    if (same_head(root[BEFORE], root[AFTER])) {
        const Term *b = root[AFTER] + 1;
        FOR_EACH_SUBTERM (a, root[BEFORE]) {
            if (!is_in_part(self, BEFORE, a) && is_rewritten_apart(self, a, b, !is_converted))
                keep_rewritten(self, a, b);
            b += b->size;
        }
    }
    FOR_EACH_TERM (a, root[BEFORE]) {
        if (is_in_part(self, BEFORE, a))
            continue;
        const Term *linked = linked_term(self, a);
        if (linked && is_rewritten_apart(self, a, linked, head_stays)) {
            keep_rewritten(self, a, linked);
            continue;
        }
        for (const Term *b = root[AFTER]; term_is_call(a) && term_within(root[AFTER], b); b++)
            if (b->kind == a->kind && is_rewritten_apart(self, a, b, false)) {
                keep_rewritten(self, a, b);
                break;
            }
    }
}

KeptPartList kept_parts(const Differ *self, const Term *a, const Term *b)
{
    const uint64_t pairs = (uint64_t)a->size * b->size;
    PartSearch search = {.differ = self, .root = {a, b}, .is_large = pairs > FEW_PAIRS};
    if (budget_spend(self->aligner->budget, pairs)) {
        keep_same_trees(&search);
        keep_same_leaves(&search);
        keep_rewritten_code(&search);
    }
    return search.kept;
}
