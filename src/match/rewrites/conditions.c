/* Conditions that were inverted, split, merged or made ternary. Each is taken apart into the simple tests
 * that `&&`, `||` and `!` join, and those are compared. */
#include "match/rewrites/branches.h"
#include "match/rewrites/searches.h"

#include <glib.h>

enum {
    PAIRED_LIKENESS = 80,
};

typedef enum Comparator {
    EQUAL_TO,
    LESS_THAN,
    MEMBER_OF,
    INSTANCE_OF
} Comparator;

/* A simple test. `a != b` is a negated `a == b`, `a >= b` a negated `a < b`, and `a > b` is `b < a`. */
typedef struct Atom {
    const Term *operand[2]; /* the second is NULL unless it is a comparison */
    Comparator relation;
    bool negated;
    bool matched; /* in the last overlap that was asked for */
    bool covered; /* by one of the parts that its condition is split into */
} Atom;

typedef enum ConditionForm {
    FORM_BRANCH, /* of an `if` or a loop */
    FORM_TERNARY,
    FORM_RESULT /* returned, so perhaps not boolean at all */
} ConditionForm;

typedef struct Condition {
    const ChangedStatement *changed;
    ConditionForm form;
    LIST(Atom) atoms;
    bool conjunction; /* its outermost operator is `&&`, once negations are pushed inward */
    bool kept;        /* the other side has it whole */
    bool inverted;
} Condition;

typedef LIST(Condition) ConditionList;

/* How many atoms of one condition another has. */
typedef struct SharedAtoms {
    uint32_t alike, opposite;
} SharedAtoms;

typedef struct Conditions {
    Arena *arena;
    const MemberEdit *edit;
    ConditionList of[2];
} Conditions;

static bool is_operator(const Term *term, NodeKind kind, const char *symbol)
{
    return term->kind == kind && name_is(term->node->name, symbol);
}

static Atom atom_of(const Term *term, bool negated)
{
    static const struct {
        const char *symbol;
        Comparator relation;
        bool swapped, negated;
    } comparisons[] = {
        {"==", EQUAL_TO, false, false},  {"!=", EQUAL_TO, false, true},  {"===", EQUAL_TO, false, false},
        {"!==", EQUAL_TO, false, true},  {"<", LESS_THAN, false, false}, {">=", LESS_THAN, false, true},
        {">", LESS_THAN, true, false},   {"<=", LESS_THAN, true, true},  {"in", MEMBER_OF, false, false},
        {"!in", MEMBER_OF, false, true},
    };
    const Term *type = term->kind == NODE_INSTANCE_OF ? term_child(term, ROLE_TYPE) : NULL;
    if (type)
        return (Atom){.operand = {term + 1, type},
                      .relation = INSTANCE_OF,
                      .negated = negated != name_is(term->node->name, "!is")};
    for (size_t i = 0; i < COUNT_OF(comparisons) && term->size > 2; i++) {
        const Term *const operand[2] = {term + 1, term + 1 + term[1].size};
        const bool swapped = comparisons[i].swapped;
        if (is_operator(term, NODE_BINARY, comparisons[i].symbol) && operand[1] < term + term->size)
            return (Atom){.operand = {operand[swapped], operand[!swapped]},
                          .relation = comparisons[i].relation,
                          .negated = negated != comparisons[i].negated};
    }
    return (Atom){.operand = {term}, .negated = negated};
}

static void add_atoms(Arena *arena, Condition *out, const Term *term, bool negated)
{
    const Atom atom = atom_of(term, negated);
    const bool all = is_operator(term, NODE_BINARY, "&&");
    if (is_operator(term, NODE_PREFIX, "!") && term->size > 1) {
        add_atoms(arena, out, term + 1, !negated);
    } else if (atom.operand[1] && atom.operand[1]->kind == NODE_BOOLEAN) {
        add_atoms(arena, out, atom.operand[0], atom.negated != name_is(atom.operand[1]->node->name, "false"));
    } else if (all || is_operator(term, NODE_BINARY, "||")) {
        FOR_EACH_SUBTERM (operand, term)
            add_atoms(arena, out, operand, negated);
        out->conjunction = all != negated;
    } else {
        LIST_PUSH(arena, &out->atoms, atom);
    }
}

static Condition condition_of(Arena *arena, const ChangedStatement *changed, const Term *term,
                              ConditionForm form)
{
    Condition condition = {.changed = changed, .form = form};
    add_atoms(arena, &condition, term, false);
    return condition;
}

static void add_conditions(Arena *arena, ConditionList *out, const ChangedStatement *changed)
{
    const Statement *statement = changed->statement;
    const Node *node = statement->node;
    const Term *value = statement_value(statement);
    if (statement_is_control(statement) && value->role == ROLE_CONDITION)
        LIST_PUSH(arena, out, condition_of(arena, changed, value, FORM_BRANCH));
    else if ((node->kind == NODE_RETURN || node->role == ROLE_BODY) && value->kind >= NODE_NAME &&
             value->kind != NODE_CONDITIONAL && !term_is_literal(value))
        LIST_PUSH(arena, out, condition_of(arena, changed, value, FORM_RESULT));
    FOR_EACH_TERM (term, statement->terms)
        if (term->kind == NODE_CONDITIONAL && term_child(term, ROLE_CONDITION))
            LIST_PUSH(arena, out,
                      condition_of(arena, changed, term_child(term, ROLE_CONDITION), FORM_TERNARY));
}

/* Statements that are paired already need only be much alike. */
static bool operands_match(const MemberEdit *edit, Side side, const Term *own, const Term *other, bool paired)
{
    if (edit_same_from(edit, side, own, other))
        return true;
    return paired && own->size > 1 && own->kind == other->kind && own->label == other->label &&
           align_likeness_from(edit->aligner, NULL, side, own, other) >= PAIRED_LIKENESS;
}

static bool atoms_match(const MemberEdit *edit, Side side, const Atom *own, const Atom *other, bool paired)
{
    if (own->relation != other->relation || !own->operand[1] != !other->operand[1])
        return false;
    if (!own->operand[1])
        return operands_match(edit, side, own->operand[0], other->operand[0], paired);
    for (int swapped = 0; swapped <= (own->relation == EQUAL_TO); swapped++)
        if (operands_match(edit, side, own->operand[0], other->operand[swapped], paired) &&
            operands_match(edit, side, own->operand[1], other->operand[!swapped], paired))
            return true;
    return false;
}

static bool are_paired(const Condition *a, const Condition *b)
{
    return a->changed && b->changed && changed_partner(a->changed) == b->changed->statement;
}

/* `own` is on `side`. */
static SharedAtoms overlap_of(const MemberEdit *edit, Side side, const Condition *own, const Condition *other)
{
    SharedAtoms overlap = {0, 0};
    if (!budget_spend(edit->aligner->budget, (uint64_t)own->atoms.count * other->atoms.count))
        return overlap;
    FOR_EACH (b, other->atoms)
        b->matched = false;
    FOR_EACH (a, own->atoms) {
        a->matched = false;
        FOR_EACH (b, other->atoms) {
            if (b->matched || !atoms_match(edit, side, a, b, are_paired(own, other)))
                continue;
            overlap.alike += a->negated == b->negated;
            overlap.opposite += a->negated != b->negated;
            a->matched = b->matched = true;
            break;
        }
    }
    return overlap;
}

static uint32_t shared_count(SharedAtoms overlap)
{
    return overlap.alike + overlap.opposite;
}

bool conditions_correspond(const MemberEdit *edit, const Term *before, const Term *after)
{
    const Condition old = condition_of(edit->aligner->arena, NULL, before, FORM_BRANCH);
    const Condition new = condition_of(edit->aligner->arena, NULL, after, FORM_BRANCH);
    return shared_count(overlap_of(edit, BEFORE, &old, &new)) == MAX(old.atoms.count, new.atoms.count);
}

static void mark_kept(const Conditions *self)
{
    FOR_EACH (old, self->of[BEFORE]) {
        FOR_EACH (new, self->of[AFTER]) {
            if (!new->kept && old->form == new->form && (old->atoms.count == new->atoms.count) &&
                overlap_of(self->edit, BEFORE, old, new).alike == old->atoms.count) {
                old->kept = new->kept = true;
                break;
            }
        }
    }
}

static bool are_other_flags(const Atom *old, const Atom *new)
{
    return !old->operand[1] && old->operand[0]->kind == NODE_NAME && new->operand[0]->kind == NODE_NAME &&
           old->operand[0]->label != new->operand[0]->label;
}

static bool is_negated(const Node *test)
{
    bool negated = false;
    for (const Node *outer = test->parent;; outer = outer->parent) {
        if (outer->kind == NODE_PREFIX && name_is(outer->name, "!"))
            negated = !negated;
        else if (outer->kind != NODE_PARENTHESES && outer->kind != NODE_BINARY)
            return negated;
    }
}

/* Whether the condition is a helper's result, which its caller turns round again. */
static bool is_negated_by_caller(const Conditions *self, const Condition *condition)
{
    if (condition->form == FORM_RESULT)
        FOR_EACH (each, self->edit->pair->relocations)
            if ((*each)->code.unit[(*each)->side] == condition->changed->unit &&
                is_negated((*each)->calls.items[0]))
                return true;
    return false;
}

static bool is_inverse(const Conditions *self, const Condition *old, const Condition *new)
{
    const bool paired = are_paired(old, new);
    if ((old->form == FORM_RESULT && new->form == FORM_RESULT && !paired) ||
        overlap_of(self->edit, BEFORE, old, new).opposite != old->atoms.count)
        return false;
    if (is_negated_by_caller(self, old) || is_negated_by_caller(self, new))
        return false;
    /* A loop has no branches to exchange. */
    if (statement_is_loop(old->changed->statement) || statement_is_loop(new->changed->statement) ||
        !exchanges_branches(self->edit, old->changed, new->changed))
        return false;
    /* A flag that took the opposite name still tests for the same. */
    if (old->atoms.count == 1 && are_other_flags(old->atoms.items, new->atoms.items))
        return false;
    if (old->atoms.count == new->atoms.count)
        return old->form != FORM_TERNARY && new->form != FORM_TERNARY &&
               (old->atoms.count == 1 || old->conjunction != new->conjunction);
    /* A comparison may be turned round as it joins a ternary's other tests. */
    return old->form == FORM_BRANCH && new->form == FORM_TERNARY && old->atoms.count == 1 &&
           old->atoms.items[0].operand[1];
}

/* In an inversion, every test has the opposite sense. Paired statements choose first. */
static void find_inversions(const Conditions *self, bool paired)
{
    FOR_EACH (old, self->of[BEFORE]) {
        FOR_EACH (new, self->of[AFTER]) {
            if (old->kept || old->inverted)
                break;
            if (new->kept || new->inverted || are_paired(old, new) != paired || !is_inverse(self, old, new))
                continue;
            old->inverted = new->inverted = true;
            add_rewrite(self->edit, REWRITE_INVERTED_CONDITION, changed_site(old->changed),
                        changed_site(new->changed));
        }
    }
}

/* Plain statements come first, then the longer conditions, and an inner `if` before the one that holds it. */
static int compare_parts(const void *left, const void *right)
{
    const Condition *a = left;
    const Condition *b = right;
    const Node *first = a->changed->statement->node;
    const Node *second = b->changed->statement->node;
    if (a->form != b->form)
        return ORDER(b->form, a->form);
    if (a->atoms.count != b->atoms.count)
        return ORDER(b->atoms.count, a->atoms.count);
    if (a->changed->unit != b->changed->unit)
        return ORDER(a->changed->unit->id, b->changed->unit->id);
    return node_end(first) != node_end(second) ? ORDER(node_end(first), node_end(second))
                                               : ORDER(node_start(second), node_start(first));
}

/* An `if` may have been, or become, several. A result may have taken in the guards before it. */
static bool may_have_parts(const Condition *whole)
{
    const NodeKind kind = whole->changed->statement->node->kind;
    return whole->atoms.count > 1 && !whole->kept && !whole->inverted && whole->form != FORM_TERNARY &&
           (kind == NODE_IF || kind == NODE_WHILE || kind == NODE_RETURN);
}

/* Returns false, and covers none, if one is covered already. */
static bool cover_matched_atoms(const Condition *whole)
{
    FOR_EACH (atom, whole->atoms)
        if (atom->matched && atom->covered)
            return false;
    FOR_EACH (atom, whole->atoms)
        atom->covered |= atom->matched;
    return true;
}

/* In a split or a merge, several conditions on one side each hold other tests of `whole`, and no more.
 */
static void find_parts(const Conditions *self, Side side, const Condition *whole)
{
    Arena *arena = self->arena;
    const Side other = other_side(side);
    ConditionList parts = {0};
    uint32_t covered = 0;
    bool branches = false;
    FOR_EACH (part, self->of[other]) {
        if (part->kept || part->form == FORM_TERNARY || part->atoms.count >= whole->atoms.count ||
            (part->form == FORM_RESULT && whole->form != FORM_RESULT))
            continue;
        const SharedAtoms shared = overlap_of(self->edit, side, whole, part);
        if (shared_count(shared) != part->atoms.count ||
            (whole->conjunction &&
             !governs_code(self->edit, whole->changed, part->changed, shared.alike, shared.opposite)) ||
            !cover_matched_atoms(whole))
            continue;
        covered += part->atoms.count;
        branches |= part->form == FORM_BRANCH;
        LIST_PUSH(arena, &parts, *part);
    }
    if (parts.count < 2 || !branches || 2 * covered < whole->atoms.count)
        return;
    LIST_SORT(&parts, compare_parts);
    CodeSiteList sites[2] = {{0}, {0}};
    LIST_PUSH(arena, &sites[side], changed_site(whole->changed));
    FOR_EACH (part, parts)
        LIST_PUSH(arena, &sites[other], changed_site(part->changed));
    add_rewrite_of_several(self->edit, side == BEFORE ? REWRITE_SPLIT_CONDITION : REWRITE_MERGED_CONDITIONS,
                           sites);
}

/* An `if` that keeps its tests was only edited, and no expression does what a `throw` did. */
static bool may_become_ternary(const Conditions *self, const Condition *old)
{
    const Statement *statement = old->changed->statement;
    const Statement *partner = changed_partner(old->changed);
    if (old->kept || old->form != FORM_BRANCH || statement->node->kind != NODE_IF ||
        (statement->descendants == 1 && statement[1].node->kind == NODE_THROW))
        return false;
    if (partner && partner->node->kind == NODE_IF && old->changed->pair->likeness >= PAIRED_LIKENESS)
        return false;
    FOR_EACH (new, self->of[AFTER])
        if (new->form == FORM_BRANCH && !new->kept && (!new->changed->pair || are_paired(old, new)) &&
            shared_count(overlap_of(self->edit, BEFORE, old, new)) == MIN(old->atoms.count, new->atoms.count))
            return false;
    return true;
}

/* Of the lost `if`s that a new ternary tests for, the likest to it became it. */
static void find_ternary(const Conditions *self, const Condition *ternary)
{
    Arena *arena = self->arena;
    const Condition *best = NULL;
    int best_likeness = 0;
    FOR_EACH (old, self->of[BEFORE]) {
        if (shared_count(overlap_of(self->edit, BEFORE, old, ternary)) != old->atoms.count ||
            !may_become_ternary(self, old) ||
            !budget_spend(self->edit->aligner->budget, old->changed->statement->node->token_count))
            continue;
        const int likeness = labels_likeness(node_labels(arena, old->changed->statement->node),
                                             node_labels(arena, ternary->changed->statement->node));
        if (likeness > best_likeness) {
            best = old;
            best_likeness = likeness;
        }
    }
    if (best)
        add_rewrite(self->edit, REWRITE_IF_TO_TERNARY, changed_site(best->changed),
                    changed_site(ternary->changed));
}

void find_condition_rewrites(const MemberEdit *edit)
{
    Conditions self = {.arena = edit->aligner->arena, .edit = edit};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (changed, edit->changed[side])
            add_conditions(self.arena, &self.of[side], changed);
        if (!self.of[side].count)
            return;
    }
    if (!budget_spend(edit->aligner->budget, (uint64_t)self.of[BEFORE].count * self.of[AFTER].count))
        return;
    mark_kept(&self);
    find_inversions(&self, true);
    find_inversions(&self, false);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (condition, self.of[side])
            if (may_have_parts(condition))
                find_parts(&self, side, condition);
    FOR_EACH (condition, self.of[AFTER])
        if (condition->form == FORM_TERNARY && !condition->kept)
            find_ternary(&self, condition);
}
