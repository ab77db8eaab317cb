#include "detect/types/edits.h"

#include "detect/types/lookalikes.h"
#include "detect/types/misleading.h"
#include "detect/types/whole_tests.h"

enum {
    MOST_BINDING_DEPTH = 2,
    FEW_PAIRS = 1 << 16, /* of terms. Past these, code is not sought in other places of a table or a chain */
};

const char *category_name(Category category)
{
    static const char *const names[] = {
        [EDIT_RENAME_VARIABLE] = "Rename Variable",
        [EDIT_SIMILAR_TYPE] = "Cascading Type Change (Similar)",
        [EDIT_DIFFERENT_TYPE] = "Cascading Type Change (Different)",
        [EDIT_ADD_OR_REMOVE_CALL] = "Add or Remove Method invocation",
        [EDIT_RENAME_CALL] = "Rename Method invocation",
        [EDIT_CALL_ARGUMENTS] = "Update argument list (Method invocation)",
        [EDIT_WRAP] = "Wrap or Un-wrap",
        [EDIT_RECEIVER] = "Modified Receiver",
        [EDIT_CAST] = "Cast",
        [EDIT_CREATION_TO_CALL] = "Convert Class instance creation to method invocation",
        [EDIT_CREATION_ARGUMENTS] = "Update argument list (Class Instance Creation)",
        [EDIT_CREATION] = "Update Class Instance Creation",
        [EDIT_INTRODUCE_LITERAL] = "Introduce Literal",
        [EDIT_NUMBER] = "Update Number Literal",
        [EDIT_STRING] = "Update String Literal",
        [EDIT_ANONYMOUS_CLASS] = "Update Anonymous class",
        [EDIT_OTHER] = "Other",
    };
    return names[category];
}

typedef struct EditWalk {
    Differ *differ;
    ExpressionEditList *edits;
    int depth;       /* of variables that gave way to their values */
    bool in_mapping; /* what is found only words a part of a mapping that is listed already */
} EditWalk;

static void compare(EditWalk self, const Term *a, const Term *b);

static void add_edit(EditWalk self, ExpressionEdit edit)
{
    /* The same code has another shape where the name that it calls became a variable. */
    const Term *a = edit.term[BEFORE], *b = edit.term[AFTER];
    if (a && b && a->node->hash == b->node->hash && term_is_call(a) && term_is_call(b) &&
        a->label != b->label)
        return;
    edit.is_invocation &= !self.in_mapping;
    LIST_PUSH(self.differ->aligner->arena, self.edits, edit);
}

static bool is_variable(const Term *term)
{
    return term->kind == NODE_NAME || term->kind == NODE_FIELD_ACCESS;
}

static bool is_plain_literal(const Term *term)
{
    return term->kind == NODE_NULL || term->kind == NODE_BOOLEAN || term->kind == NODE_STRING;
}

/* The side that has the other whole within it, with the kept term there; else NULL. */
static const Term *wrapped_term(KeptPartList kept, const Term *const term[2], Side *outer)
{
    for (*outer = BEFORE; *outer <= AFTER; (*outer)++) {
        const KeptPart *part = kept_part_at(kept, other_side(*outer), term[other_side(*outer)]);
        if (part && part->term[*outer] != term[*outer])
            return part->term[*outer];
    }
    return NULL;
}

/* EDIT_OTHER unless one side is the other with a cast or calls around it. */
static Category wrapping_category(KeptPartList kept, const Term *const term[2])
{
    Side side;
    const Term *inner = term[BEFORE] && term[AFTER] ? wrapped_term(kept, term, &side) : NULL;
    if (!inner || !term_within(term[side], inner))
        return EDIT_OTHER;
    if (term[side]->kind == NODE_CAST && term_child(term[side], ROLE_OPERAND) == inner)
        return EDIT_CAST;
    const Term *call = leading_call(term[side]);
    if (!call || call == inner)
        return EDIT_OTHER;
    return is_on_chain(call, inner) ? EDIT_ADD_OR_REMOVE_CALL : EDIT_WRAP;
}

/* What became of the arguments of two calls. A later one says more. */
typedef enum ArgumentChange {
    ARGUMENTS_KEPT,
    ARGUMENTS_RETOUCHED, /* a literal, a cast or an operator changed, or a call was made on one */
    ARGUMENTS_WRAPPED,
    ARGUMENTS_CHANGED,
} ArgumentChange;

static ArgumentChange argument_change(KeptPartList kept, const Term *a, const Term *b)
{
    if (is_kept_as(kept, a, b))
        return ARGUMENTS_KEPT;
    if (kept_code_crosses(kept, a, b))
        return ARGUMENTS_CHANGED;
    const Category wrapping = wrapping_category(kept, (const Term *[]){a, b});
    if (wrapping != EDIT_OTHER)
        return wrapping == EDIT_WRAP ? ARGUMENTS_WRAPPED : ARGUMENTS_RETOUCHED;
    const bool retouched =
        term_is_literal(a) ? a->kind == b->kind : !term_is_call(a) && a->size > 1 && same_head(a, b);
    return retouched ? ARGUMENTS_RETOUCHED : ARGUMENTS_CHANGED;
}

static ArgumentChange arguments_change(KeptPartList kept, const Term *a, const Term *b)
{
    ArgumentChange most = ARGUMENTS_KEPT;
    const Term *old = next_argument(a, NULL), *new = next_argument(b, NULL);
    for (; old && new; old = next_argument(a, old), new = next_argument(b, new)) {
        const ArgumentChange change = argument_change(kept, old, new);
        most = change > most ? change : most;
    }
    return old || new ? ARGUMENTS_CHANGED : most;
}

static Category calls_category(KeptPartList kept, const Term *a, const Term *b, ArgumentChange arguments)
{
    const Term *const receiver[2] = {term_child(a, ROLE_RECEIVER), term_child(b, ROLE_RECEIVER)};
    if (a->kind != b->kind)
        return EDIT_CREATION_TO_CALL;
    if (a->kind == NODE_NEW && !is_kept_as(kept, term_child(a, ROLE_TYPE), term_child(b, ROLE_TYPE)))
        return EDIT_DIFFERENT_TYPE;
    if (a->kind == NODE_NEW)
        return arguments == ARGUMENTS_WRAPPED ? EDIT_CREATION : EDIT_CREATION_ARGUMENTS;
    if (is_kept_as(kept, receiver[BEFORE], receiver[AFTER]))
        return a->label != b->label             ? EDIT_RENAME_CALL
               : arguments == ARGUMENTS_WRAPPED ? EDIT_WRAP
                                                : EDIT_CALL_ARGUMENTS;
    const bool chain_changed = receiver[BEFORE] && receiver[AFTER] &&
                               (term_is_call(receiver[BEFORE]) || term_is_call(receiver[AFTER])) &&
                               wrapping_category(kept, receiver) == EDIT_ADD_OR_REMOVE_CALL;
    return a->label != b->label || chain_changed ? EDIT_ADD_OR_REMOVE_CALL : EDIT_RECEIVER;
}

/* For a type change, `(int)n` says more than the call in which it stands. */
static void word_arguments(EditWalk self, KeptPartList kept, const Term *a, const Term *b)
{
    self.in_mapping = true;
    for (const Term *before = next_argument(a, NULL), *after = next_argument(b, NULL); before && after;
         before = next_argument(a, before), after = next_argument(b, after))
        if (!is_kept_as(kept, before, after))
            compare(self, before, after);
}

static void add_calls_edit(EditWalk self, ExpressionEdit edit)
{
    const Term *a = edit.term[BEFORE], *b = edit.term[AFTER];
    const ArgumentChange arguments = arguments_change(edit.kept, a, b);
    edit.category = calls_category(edit.kept, a, b, arguments);
    const bool only_arguments =
        edit.category == EDIT_CALL_ARGUMENTS || edit.category == EDIT_CREATION_ARGUMENTS;
    if (only_arguments && arguments == ARGUMENTS_RETOUCHED) {
        edit.is_adaptation = false;
        word_arguments(self, edit.kept, a, b);
    }
    /* Another type argument alone calls the same constructor in the same way. */
    if (edit.category == EDIT_DIFFERENT_TYPE && !arguments && !types_differ(self.differ, a->node, b->node))
        edit.is_invocation = false;
    add_edit(self, edit);
}

static Category plain_category(const Term *a, const Term *b)
{
    if (a->kind == b->kind && (a->kind == NODE_NUMBER || a->kind == NODE_STRING))
        return a->kind == NODE_NUMBER ? EDIT_NUMBER : EDIT_STRING;
    if (a->kind == NODE_TYPE && b->kind == NODE_TYPE)
        return EDIT_DIFFERENT_TYPE;
    if ((is_variable(a) && is_plain_literal(b)) || (is_variable(b) && is_plain_literal(a)))
        return EDIT_INTRODUCE_LITERAL;
    return EDIT_OTHER;
}

static bool rewrites_call(KeptPartList kept, Side side, const Term *whole)
{
    for (const Term *term = whole; term_within(whole, term); term++) {
        if (kept_part_at(kept, side, term))
            term += term->size - 1;
        else if (term_is_call(term))
            return true;
    }
    return false;
}

static void add_rewrite(EditWalk self, const Term *a, const Term *b, KeptPartList kept)
{
    ExpressionEdit edit = {.term = {a, b}, .kept = kept, .is_adaptation = true};
    Side outer;
    if (wrapped_term(kept, edit.term, &outer)) {
        /* A value that is now also stored is still the same value. */
        if (edit.term[outer]->kind == NODE_ASSIGN)
            return;
        edit.category = wrapping_category(kept, edit.term);
        edit.is_invocation = edit.category == EDIT_WRAP || edit.category == EDIT_ADD_OR_REMOVE_CALL;
    } else if (leading_call(a) || leading_call(b) ||
               (rewrites_call(kept, BEFORE, a) && rewrites_call(kept, AFTER, b))) {
        edit.is_invocation = related_in_place(self.differ, a, b);
        edit.is_replacement = !terms_related(self.differ, a, b);
        if (term_is_call(a) && term_is_call(b)) {
            add_calls_edit(self, edit);
            return;
        }
        edit.category = EDIT_ADD_OR_REMOVE_CALL;
    } else if (is_variable(a) && is_variable(b)) {
        return;
    } else {
        edit.category = plain_category(a, b);
        edit.is_replacement = !kept.count && edit.category == EDIT_OTHER;
    }
    add_edit(self, edit);
}

/* Whether all that differs is in kept code, or is one variable for another. */
static bool has_no_edit(const Differ *differ, KeptPartList kept, const Term *a, const Term *b)
{
    if (is_kept_as(kept, a, b) || is_other_variable(differ, a, b))
        return true;
    if (a->size == 1 || !same_head(a, b))
        return false;
    const Term *other = b + 1;
    FOR_EACH_SUBTERM (child, a) {
        if (!has_no_edit(differ, kept, child, other))
            return false;
        other += other->size;
    }
    return true;
}

/* The child of `b` that holds what `child` is linked to, or NULL. Links keep their order, so it is not before
 * `first`. */
static const Term *linked_child(const Differ *differ, const Term *child, const Term *b, const Term *first)
{
    const Link *link = top_link(differ, child, b);
    for (const Term *other = first; link && term_within(b, other); other += other->size)
        if (term_within(other, link->term[AFTER]))
            return other;
    return NULL;
}

/* Two statements or operators of one kind are compared child by child. */
static void compare_children(EditWalk self, const Term *a, const Term *b, KeptPartList kept)
{
    const bool in_place = same_head(a, b);
    const Term *other = b + 1;
    FOR_EACH_SUBTERM (child, a) {
        const Term *partner = in_place ? other : linked_child(self.differ, child, b, other);
        other = in_place ? other + other->size : partner ? partner : other;
        if (partner && !kept_code_crosses(kept, child, partner)) {
            compare(self, child, partner);
            continue;
        }
        FOR_EACH (inner, kept)
            if (term_within(child, inner->term[BEFORE]))
                compare(self, inner->term[BEFORE], inner->term[AFTER]);
    }
}

static bool holds_parts(const Term *term)
{
    return term->kind < NODE_NAME || term->kind == NODE_ASSIGN || term->kind == NODE_BINARY ||
           term->kind == NODE_ARRAY_INITIALIZER || term->kind == NODE_NEW_ARRAY;
}

static bool differ_only_in_receivers(const Differ *differ, const Term *a, const Term *b)
{
    if (!same_head(a, b))
        return false;
    const Term *other = b + 1;
    FOR_EACH_SUBTERM (child, a) {
        if (child->role != ROLE_RECEIVER && !terms_same(differ, child, other))
            return false;
        other += other->size;
    }
    return true;
}

/* Drops the calls at the end of two chains that play no part in the edit, in one pass however many they are.
 */
static void skip_same_links(const Differ *differ, const Term **a, const Term **b)
{
    for (const Term *before = *a, *after = *b;
         before && before->kind == NODE_CALL && differ_only_in_receivers(differ, before, after);
         before = term_child(before, ROLE_RECEIVER), after = term_child(after, ROLE_RECEIVER)) {
        *a = before;
        *b = after;
    }
}

static void compare(EditWalk self, const Term *a, const Term *b)
{
    Differ *differ = self.differ;
    if (terms_same(differ, a, b))
        return;
    skip_same_links(differ, &a, &b);
    /* A variable that stands for an expression is no edit, but its value may have been edited on the way. */
    const Term *value[2] = {a, b};
    if (take_value(differ, value)) {
        if (self.depth++ < MOST_BINDING_DEPTH && value[BEFORE]->kind == value[AFTER]->kind) {
            differ_add_links(differ, align_links(differ->aligner, NULL, value[BEFORE], value[AFTER]));
            compare(self, value[BEFORE], value[AFTER]);
        }
        return;
    }
    if (a->kind == NODE_TYPE && b->kind == NODE_TYPE && a->node->parent->kind == NODE_NEW_ARRAY &&
        b->node->parent->kind == NODE_NEW_ARRAY) {
        /* The type is the array's first child. */
        add_edit(self, (ExpressionEdit){.category = EDIT_DIFFERENT_TYPE,
                                        .term = {a - 1, b - 1},
                                        .kept = kept_parts(differ, a - 1, b - 1),
                                        .is_adaptation = true});
        return;
    }
    const bool same_kind = a->kind == b->kind && a->size > 1 && !term_is_call(a);
    const bool by_children =
        same_kind &&
        (same_head(a, b) || (holds_parts(a) && (a->label == b->label || a->kind == NODE_ASSIGN)));
    /* No code can cross where a statement has just one part. */
    const bool has_one_part = same_kind && a->kind < NODE_NAME && a->size == 1 + a[1].size && same_head(a, b);
    if (has_one_part || ((uint64_t)a->size * b->size > FEW_PAIRS &&
                         (by_children || differ_only_in_receivers(differ, a, b)))) {
        compare_children(self, a, b, (KeptPartList){0});
        return;
    }
    const KeptPartList kept = kept_parts(differ, a, b);
    if (by_children) {
        compare_children(self, a, b, kept);
        return;
    }
    if (!has_no_edit(differ, kept, a, b))
        add_rewrite(self, a, b, kept);
    if (!self.in_mapping)
        FOR_EACH (part, kept)
            compare(self, part->term[BEFORE], part->term[AFTER]);
}

/* As where an assignment became a call of a setter. */
static bool is_setter_of(const Term *assignment, const Term *call)
{
    const Term *argument = call->kind == NODE_CALL ? next_argument(call, NULL) : NULL;
    if (assignment->node->kind != NODE_ASSIGN || !argument)
        return false;
    const Term *target = term_child(assignment, ROLE_LEFT);
    return (term_words(target) & term_words(call)) || target->kind == NODE_INDEX;
}

static void compare_statements(EditWalk self, const StatementPair *pair)
{
    const Term *a = pair->statement[BEFORE]->terms, *b = pair->statement[AFTER]->terms;
    const Term *const value[2] = {statement_value(pair->statement[BEFORE]),
                                  statement_value(pair->statement[AFTER])};
    const Link *link = top_link(self.differ, a, b);
    if (!link)
        return;
    const Term *whole[2];
    if (find_replaced_wrapper(whole, self.differ, pair)) {
        add_edit(self, (ExpressionEdit){.category = EDIT_ADD_OR_REMOVE_CALL,
                                        .term = {whole[BEFORE], whole[AFTER]},
                                        .kept = kept_parts(self.differ, whole[BEFORE], whole[AFTER]),
                                        .is_invocation = true});
        return;
    }
    const bool by_setter = a->kind != b->kind && (is_setter_of(a, b) || is_setter_of(b, a));
    if (pair->partial) {
        if (link->term[BEFORE]->kind == link->term[AFTER]->kind)
            compare(self, link->term[BEFORE], link->term[AFTER]);
    } else if (!by_setter && !use_values_alike(self.differ, pair->statement)) {
        /* From `x = f(a)` to `use(f(a))`, the statement was replaced and its call was not rewritten. */
        if (is_same_call(self.differ, value[BEFORE], value[AFTER]))
            compare(self, value[BEFORE], value[AFTER]);
    } else if (by_setter || a->kind == b->kind) {
        compare(self, a, b);
    } else if (value[BEFORE]->kind >= NODE_NAME && value[AFTER]->kind >= NODE_NAME) {
        compare(self, value[BEFORE], value[AFTER]);
    }
}

/* Widens the mappings that are pieces of a larger edit, and drops those that are none. */
static void complete_edits(EditedStatement *self, const Table *paired)
{
    bool is_widened = false;
    FOR_EACH (each, self->edits) {
        if (!each->is_invocation)
            continue;
        if (widen_tests(each->term, &self->differ, self->pair)) {
            each->kept = kept_parts(&self->differ, each->term[BEFORE], each->term[AFTER]);
            each->category = EDIT_ADD_OR_REMOVE_CALL;
        }
        if (find_pieces(each->pieces, &self->differ, paired, self->pair, each->term, each->kept)) {
            each->is_invocation = !is_widened;
            each->is_adaptation &= !is_widened;
            is_widened = true;
        } else {
            each->is_invocation = !is_no_rewrite(&self->differ, self->pair, each->term, each->kept);
        }
    }
}

EditedStatement statement_edits(Differ differ, const Table *paired, const StatementPair *pair)
{
    EditedStatement self = {.differ = differ, .pair = pair};
    const EditWalk walk = {.differ = &self.differ, .edits = &self.edits};
    self.differ.crowded = is_crowded(&self.differ, pair);
    differ_add_links(&self.differ, pair->links);
    if (differ.known[BEFORE])
        compare(walk, differ.known[BEFORE], differ.known[AFTER]);
    else if (!is_doubtful(&self.differ, pair))
        compare_statements(walk, pair);
    complete_edits(&self, paired);
    add_lookalikes(&self);
    return self;
}
