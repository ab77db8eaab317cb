#include "detect/types/edits.h"

enum {
    MOST_BINDING_DEPTH = 2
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

/* What became of the code in one place, for the call that holds it. Bits, so that several can be joined. */
typedef enum PartChange {
    KEPT = 0,           /* the same, or changed only in ways that have their own edits further in */
    RETOUCHED = 1 << 0, /* a literal, cast or operator changed, which has an edit of its own */
    WRAPPED = 1 << 1,   /* put into a call's arguments, or taken out */
    CHAINED = 1 << 2,   /* a call on it was added or removed */
    REPLACED = 1 << 3,
    RESHAPED = 1 << 4, /* of a list: an item was added, removed or moved */
} PartChange;

typedef struct Differ {
    TypeAnalysis *analysis;
    Arena *arena;
    const CodePair *code;
    const Term *root[2];
    const Link **link_of; /* by the index of the old term */
    ExpressionEditList *edits;
    int depth;
} Differ;

static PartChange compare(const Differ *self, const Term *a, const Term *b);

static bool within(const Term *whole, const Term *term)
{
    return (uintptr_t)term >= (uintptr_t)whole && (uintptr_t)term < (uintptr_t)(whole + whole->size);
}

static Differ differ_over(Differ self, const Term *a, const Term *b, LinkList links)
{
    self.root[BEFORE] = a;
    self.root[AFTER] = b;
    self.link_of = ARENA_ARRAY(self.arena, const Link *, a->size);
    FOR_EACH (link, links)
        if (within(a, link->term[BEFORE]) && within(b, link->term[AFTER]))
            self.link_of[link->term[BEFORE] - a] = link;
    return self;
}

/* The outermost link between the two subtrees, or NULL. */
static const Link *top_link(const Differ *self, const Term *a, const Term *b)
{
    FOR_EACH_TERM (term, a) {
        const Link *link = self->link_of[term - self->root[BEFORE]];
        if (link && within(b, link->term[AFTER]))
            return link;
    }
    return NULL;
}

static bool is_call(const Term *term)
{
    return term->kind == NODE_CALL || term->kind == NODE_NEW;
}

static bool is_variable(const Term *term)
{
    return term->kind == NODE_NAME || term->kind == NODE_FIELD_ACCESS;
}

static ExpressionEdit *add_edit(const Differ *self, Category category, const Term *a, const Term *b)
{
    const bool about_calls =
        category >= EDIT_ADD_OR_REMOVE_CALL && category <= EDIT_CREATION && category != EDIT_CAST;
    /* A change that only shows in an argument is the mapping of the call around it. */
    const bool in_argument =
        a->role == ROLE_ARGUMENT && b->role == ROLE_ARGUMENT && !(is_call(a) && is_call(b));
    LIST_PUSH(self->arena, self->edits,
              (ExpressionEdit){.category = category,
                               .node = {a->node, b->node},
                               .reach = {a, b},
                               .is_invocation = about_calls && !in_argument,
                               .is_adaptation = true});
    return &self->edits->items[self->edits->count - 1];
}

/* Whether two names mean one variable, renamed. */
static bool is_rename(const Differ *self, const Term *a, const Term *b)
{
    const Comparison *comparison = self->analysis->detector->comparison;
    const Binding before = term_binding(comparison, self->code->unit[BEFORE], a);
    const Binding after = term_binding(comparison, self->code->unit[AFTER], b);
    if (!before.variable || !after.variable)
        return false;
    const VariablePair *pair = variable_pair_of(self->code, BEFORE, before.variable);
    if (pair && pair->binding[AFTER].variable == after.variable)
        return true;
    return !term_variable(a) && !term_variable(b) && unit_partner(before.unit) == after.unit;
}

static bool is_plain_literal(const Term *term)
{
    return term->kind == NODE_NULL || term->kind == NODE_BOOLEAN || term->kind == NODE_STRING;
}

/* Unlike code in the same place. */
static PartChange replace(const Differ *self, const Term *a, const Term *b)
{
    Category category = EDIT_OTHER;
    if (is_variable(a) && is_variable(b) && (a->kind == NODE_NAME || b->kind == NODE_NAME))
        return REPLACED;
    if (is_call(a) && is_call(b))
        category = a->kind == b->kind ? (a->kind == NODE_NEW ? EDIT_CREATION : EDIT_ADD_OR_REMOVE_CALL)
                                      : EDIT_CREATION_TO_CALL;
    else if ((a->kind == NODE_CALL && is_variable(b)) || (b->kind == NODE_CALL && is_variable(a)))
        category = EDIT_ADD_OR_REMOVE_CALL;
    else if ((is_variable(a) && is_plain_literal(b)) || (is_variable(b) && is_plain_literal(a)))
        category = EDIT_INTRODUCE_LITERAL;
    add_edit(self, category, a, b);
    return REPLACED;
}

/* One side has code around what the link joins. */
static PartChange compare_wrapped(const Differ *self, const Term *a, const Term *b, const Link *link)
{
    const Side side = link->term[BEFORE] == a ? AFTER : BEFORE;
    const Term *outer = side == BEFORE ? a : b;
    const Term *step = outer + 1;
    while (!within(step, link->term[side]))
        step += step->size;
    PartChange outcome = RETOUCHED;
    const Term *const *inner = link->term;
    const bool other_class =
        inner[BEFORE]->kind == NODE_NEW && !name_equal(inner[BEFORE]->node->name, inner[AFTER]->node->name);
    if ((inner[BEFORE] != a && inner[AFTER] != b) || link->kind == LINK_REPLACED || other_class)
        return replace(self, a, b);
    if (outer->kind == NODE_CAST) {
        add_edit(self, EDIT_CAST, a, b);
    } else if (!is_call(outer)) {
        add_edit(self, EDIT_OTHER, a, b);
        outcome = REPLACED;
    } else if (step->role == ROLE_RECEIVER) {
        add_edit(self, EDIT_ADD_OR_REMOVE_CALL, a, b);
        outcome = CHAINED;
    } else {
        if (a->role != ROLE_ARGUMENT || b->role != ROLE_ARGUMENT)
            add_edit(self, EDIT_WRAP, a, b);
        outcome = WRAPPED;
    }
    compare(self, link->term[BEFORE], link->term[AFTER]);
    return outcome;
}

/* A variable that stands for an expression is no edit, but its value may have been edited on the way. */
static PartChange compare_bound(const Differ *self, const Term *a, const Term *b)
{
    const Bindings *bindings = &self->code->mapping->bindings;
    const Term *term[2] = {a, b};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Term *value = table_first(&bindings->of[side], pointer_key(term_variable(term[side])));
        /* An argument that is bound to a parameter lies in another member. */
        if (value && node_contains(self->code->unit[side]->syntax->node, value->node))
            term[side] = value;
    }
    if (self->depth >= MOST_BINDING_DEPTH || term[BEFORE]->kind != term[AFTER]->kind ||
        term[BEFORE]->size == 1 || (term[BEFORE] == a && term[AFTER] == b))
        return KEPT;
    Differ inner = differ_over(*self, term[BEFORE], term[AFTER],
                               align_links(&self->analysis->aligner, bindings, term[BEFORE], term[AFTER]));
    inner.depth++;
    compare(&inner, term[BEFORE], term[AFTER]);
    return KEPT;
}

typedef LIST(const Term *) TermList;

static TermList arguments_of(Arena *arena, const Term *call)
{
    TermList arguments = {0};
    FOR_EACH_SUBTERM (child, call)
        if (child->role == ROLE_ARGUMENT)
            LIST_PUSH(arena, &arguments, child);
    return arguments;
}

typedef enum ArgumentBond {
    EQUAL_AND_LINKED,
    EQUAL,
    LINKED
} ArgumentBond;

static bool corresponds(const Differ *self, const Term *a, const Term *b, ArgumentBond bond)
{
    const bool equal =
        a->hash == b->hash || (a->kind == NODE_NAME && b->kind == NODE_NAME && is_rename(self, a, b));
    return (equal || bond == LINKED) && (bond == EQUAL || top_link(self, a, b));
}

/* An alignment keeps order, so arguments that moved are found by being equal. */
static PartChange compare_arguments(const Differ *self, SourceList *sources, const Term *a, const Term *b)
{
    const TermList before = arguments_of(self->arena, a);
    const TermList after = arguments_of(self->arena, b);
    bool *taken = ARENA_ARRAY(self->arena, bool, before.count);
    while (sources->count < after.count)
        LIST_PUSH(self->arena, sources, NO_SOURCE);
    for (ArgumentBond bond = EQUAL_AND_LINKED; bond <= LINKED; bond++)
        for (uint32_t j = 0; j < after.count; j++)
            for (uint32_t i = 0; i < before.count && sources->items[j] == NO_SOURCE; i++)
                if (!taken[i] && corresponds(self, before.items[i], after.items[j], bond)) {
                    taken[i] = true;
                    sources->items[j] = (int32_t)i;
                }
    PartChange outcome = before.count == after.count ? KEPT : RESHAPED;
    for (uint32_t j = 0; j < after.count; j++) {
        const int32_t source = sources->items[j];
        if (source != (int32_t)j)
            outcome |= RESHAPED;
        if (source != NO_SOURCE)
            outcome |= compare(self, before.items[source], after.items[j]);
    }
    return outcome;
}

static PartChange compare_receivers(const Differ *self, const Term *a, const Term *b)
{
    const Term *before = term_child(a, ROLE_RECEIVER);
    const Term *after = term_child(b, ROLE_RECEIVER);
    if (before && after)
        return compare(self, before, after);
    return before == after ? KEPT : REPLACED;
}

static PartChange compare_calls(const Differ *self, const Term *a, const Term *b)
{
    const uint32_t start = self->edits->count;
    const bool receiver_replaced = compare_receivers(self, a, b) & REPLACED;
    /* The call's own edit says all that there is to say about a new receiver. */
    if (receiver_replaced)
        self->edits->count = start;
    SourceList sources = {0};
    const PartChange arguments = compare_arguments(self, &sources, a, b);
    Category category = arguments == WRAPPED ? EDIT_WRAP : EDIT_CALL_ARGUMENTS;
    if (a->kind != b->kind)
        category = EDIT_CREATION_TO_CALL;
    else if (a->label != b->label)
        category = receiver_replaced ? EDIT_ADD_OR_REMOVE_CALL : EDIT_RENAME_CALL;
    else if (receiver_replaced && !(arguments & RESHAPED))
        category = EDIT_RECEIVER;
    else if (!arguments)
        return KEPT;
    ExpressionEdit *edit = add_edit(self, category, a, b);
    edit->sources = sources;
    edit->is_adaptation = category != EDIT_CALL_ARGUMENTS || arguments != RETOUCHED;
    return KEPT;
}

/* A type that only lost its arguments to `<>`, or is qualified in another way, has not changed. */
static bool types_differ(const Differ *self, const Node *a, const Node *b)
{
    if (name_equal(a->name, b->name))
        return false;
    if (!types_spelled_alike(a->name.text, b->name.text))
        return true;
    Resolver *const *resolver = self->analysis->detector->comparison->resolver;
    return !resolved_types_equal(
        resolve_type(resolver[BEFORE], (Scope){self->code->unit[BEFORE]->member, a}, a->name.text),
        resolve_type(resolver[AFTER], (Scope){self->code->unit[AFTER]->member, b}, b->name.text));
}

static bool has_diamond(const Node *type)
{
    return type->token_count > 2 && type->tokens[type->token_count - 2].hash == name_of("<").hash;
}

static void compare_class_bodies(const Differ *self, const Term *a, const Term *b)
{
    const Node *before = node_child(a->node, ROLE_BODY);
    const Node *after = node_child(b->node, ROLE_BODY);
    if (before && after && before->hash != after->hash)
        LIST_PUSH(self->arena, self->edits,
                  (ExpressionEdit){
                      .category = EDIT_ANONYMOUS_CLASS, .node = {before, after}, .is_adaptation = true});
}

static PartChange compare_creations(const Differ *self, const Term *a, const Term *b)
{
    const Node *before = node_child(a->node, ROLE_TYPE);
    const Node *after = node_child(b->node, ROLE_TYPE);
    SourceList sources = {0};
    compare_receivers(self, a, b);
    const PartChange arguments = compare_arguments(self, &sources, a, b);
    const bool other_class = types_differ(self, a->node, b->node);
    if (other_class || (before && after && !has_diamond(before) && !has_diamond(after) &&
                        types_differ(self, before, after))) {
        ExpressionEdit *edit = add_edit(self, EDIT_DIFFERENT_TYPE, a, b);
        edit->sources = sources;
        edit->is_invocation = other_class;
    }
    if (arguments && !other_class) {
        ExpressionEdit *edit = add_edit(
            self, arguments & (RESHAPED | REPLACED | RETOUCHED) ? EDIT_CREATION_ARGUMENTS : EDIT_CREATION, a,
            b);
        edit->sources = sources;
        edit->is_adaptation = arguments != RETOUCHED;
    }
    return KEPT;
}

/* Two terms of one kind that is no call. */
static PartChange compare_parts(const Differ *self, const Term *a, const Term *b)
{
    PartChange outcome = KEPT;
    uint32_t unpaired = 0;
    FOR_EACH_SUBTERM (after, b)
        unpaired++;
    FOR_EACH_SUBTERM (before, a) {
        const Link *link = top_link(self, before, b);
        const Term *after = b + 1;
        while (link && within(b, after) && !within(after, link->term[AFTER]))
            after += after->size;
        if (!link || !within(b, after)) {
            outcome |= RESHAPED;
            continue;
        }
        unpaired--;
        if (before->kind != NODE_TYPE || after->kind != NODE_TYPE) {
            outcome |= compare(self, before, after);
        } else if (types_differ(self, before->node, after->node)) {
            ExpressionEdit *edit = add_edit(self, EDIT_DIFFERENT_TYPE, a, b);
            edit->node[BEFORE] = before->node;
            edit->node[AFTER] = after->node;
            outcome |= RETOUCHED;
        }
    }
    const bool is_expression = a->kind >= NODE_NAME && a->kind != NODE_ASSIGN && a->kind != NODE_LAMBDA;
    const bool both_written = a->node->kind == b->node->kind;
    if ((a->label != b->label && both_written && a->kind >= NODE_NAME) ||
        (is_expression && (unpaired || (outcome & RESHAPED)))) {
        add_edit(self, EDIT_OTHER, a, b);
        return REPLACED;
    }
    return is_expression && outcome ? (outcome & REPLACED ? REPLACED : RETOUCHED) : KEPT;
}

static PartChange compare(const Differ *self, const Term *a, const Term *b)
{
    if (a->hash == b->hash)
        return KEPT;
    const Link *link = top_link(self, a, b);
    if (link && link->kind == LINK_BOUND && link->term[BEFORE] == a && link->term[AFTER] == b)
        return compare_bound(self, a, b);
    if (a->kind == NODE_NAME && b->kind == NODE_NAME)
        return is_rename(self, a, b) ? KEPT : REPLACED;
    if (link && (link->term[BEFORE] != a || link->term[AFTER] != b))
        return compare_wrapped(self, a, b, link);
    if (link && is_call(a) && is_call(b))
        return a->kind == NODE_NEW && b->kind == NODE_NEW ? compare_creations(self, a, b)
                                                          : compare_calls(self, a, b);
    if (!link || a->kind != b->kind)
        return replace(self, a, b);
    if (!term_is_literal(a))
        return compare_parts(self, a, b);
    add_edit(self,
             a->kind == NODE_NUMBER   ? EDIT_NUMBER
             : a->kind == NODE_STRING ? EDIT_STRING
                                      : EDIT_OTHER,
             a, b);
    return RETOUCHED;
}

/* Statements of different kinds are compared by the values that they carry. */
static void compare_statements(const Differ *self, const StatementPair *pair)
{
    const Term *a = self->root[BEFORE];
    const Term *b = self->root[AFTER];
    const Link *link = top_link(self, a, b);
    if (!link)
        return;
    if (pair->partial) {
        if (link->term[BEFORE]->kind == link->term[AFTER]->kind)
            compare(self, link->term[BEFORE], link->term[AFTER]);
        return;
    }
    if (a->kind == b->kind && link->term[BEFORE] == a && link->term[AFTER] == b) {
        compare(self, a, b);
        return;
    }
    const Term *before = statement_value(pair->statement[BEFORE]);
    const Term *after = statement_value(pair->statement[AFTER]);
    link = top_link(self, before, after);
    if (!link || before->kind < NODE_NAME || after->kind < NODE_NAME)
        return;
    /* As where an assignment became a call of a setter. */
    if ((a->kind == NODE_ASSIGN && after == b && link->term[AFTER] != b) ||
        (b->kind == NODE_ASSIGN && before == a && link->term[BEFORE] != a)) {
        add_edit(self, EDIT_OTHER, a, b);
        compare(self, link->term[BEFORE], link->term[AFTER]);
    } else {
        compare(self, before, after);
    }
}

ExpressionEditList statement_edits(TypeAnalysis *analysis, const CodePair *code, const StatementPair *pair)
{
    ExpressionEditList edits = {0};
    const Term *a = pair->statement[BEFORE]->terms;
    const Term *b = pair->statement[AFTER]->terms;
    Differ differ = {.analysis = analysis, .arena = analysis->detector->arena, .code = code, .edits = &edits};
    if (a->hash != b->hash && pair->links.count &&
        budget_spend(analysis->aligner.budget, (uint64_t)a->size * b->size)) {
        differ = differ_over(differ, a, b, pair->links);
        compare_statements(&differ, pair);
    }
    FOR_EACH (link, pair->links)
        if (link->term[BEFORE]->kind == NODE_NEW && link->term[AFTER]->kind == NODE_NEW)
            compare_class_bodies(&differ, link->term[BEFORE], link->term[AFTER]);
    return edits;
}
