#include "match/trees/term.h"

#include "match/trees/words.h"

typedef struct TermBuilder {
    Term *terms;
    uint32_t count;
} TermBuilder;

typedef struct TermSort {
    uint8_t weight; /* 0 for USUAL_WEIGHT */
    bool is_named;
} TermSort;

enum {
    USUAL_WEIGHT = 2
};

static const TermSort sorts[NODE_SPREAD + 1] = {
    [NODE_CALL] = {HEAVIEST_TERM, true},
    [NODE_METHOD_REFERENCE] = {HEAVIEST_TERM, true},
    [NODE_STRING] = {HEAVIEST_TERM, true},
    [NODE_NAME] = {4, true},
    [NODE_FIELD_ACCESS] = {4, true},
    [NODE_TYPE] = {4, true},
    [NODE_OPAQUE] = {4, false},
    [NODE_NUMBER] = {3, true},
    [NODE_CHARACTER] = {3, true},
    [NODE_BOOLEAN] = {3, true},
    [NODE_NULL] = {3, true},
    [NODE_THIS] = {3, true},
    [NODE_NEW] = {3, false},
    [NODE_SUPER] = {USUAL_WEIGHT, true},
    [NODE_NAMED_ARGUMENT] = {USUAL_WEIGHT, true},
    [NODE_CAST] = {1, false},
    [NODE_ASSIGN] = {1, false},
};

uint64_t term_find_words(const Term *self)
{
    const uint64_t words = words_of(spelling_of(self->node));
    atomic_store_explicit(&((Term *)self)->known_words, words, memory_order_relaxed);
    return words;
}

/* It is complete as a leaf. */
static inline Term *add_term(TermBuilder *self, const Node *node, NodeKind kind, NodeRole role,
                             uint64_t label)
{
    const TermSort sort = sorts[kind];
    const uint8_t weight = sort.weight ? sort.weight : USUAL_WEIGHT;
    Term *term = &self->terms[self->count++];
    term->node = node;
    term->label = label;
    term->hash = hash_combine(label, kind);
    term->labels = (uint64_t)sort.is_named << (label & 63);
    atomic_init(&term->known_words, sort.is_named ? UNKNOWN_WORDS : 0);
    term->size = 1;
    term->weight = term->own_weight = weight;
    term->is_variable = (kind == NODE_NAME) & (node->kind != NODE_FIELD_ACCESS) & (node->variable != NULL);
    term->kind = kind;
    term->role = role;
    return term;
}

static inline uint64_t label_of(NodeKind kind, Name name)
{
    return name.text ? name.hash : hash_combine(0, kind);
}

/* `child` is complete, and the last so far. */
static inline void adopt(Term *parent, const Term *child)
{
    parent->hash = hash_combine(parent->hash, child->hash + child->role);
    parent->labels |= child->labels;
    parent->size += child->size;
    parent->weight += child->weight;
}

static Term *add_node(TermBuilder *self, const Node *node, NodeRole role);

static Term *add_variable(TermBuilder *self, const Node *node, NodeRole role)
{
    const Variable *variable = node->variable;
    const uint64_t label = label_of(NODE_NAME, variable->name);
    if (!variable->type_node && !variable->initializer)
        return add_term(self, node, NODE_NAME, role, label);
    Term *assignment = add_term(self, node, NODE_ASSIGN, role, name_of("=").hash);
    if (variable->type_node) {
        Term *type =
            add_term(self, variable->type_node, NODE_TYPE, ROLE_TYPE, label_of(NODE_TYPE, variable->type));
        if (!name_equal(variable->type, type->node->name))
            atomic_init(&type->known_words, words_of(variable->type));
        adopt(assignment, type);
    }
    adopt(assignment, add_term(self, node, NODE_NAME, ROLE_LEFT, label));
    if (variable->initializer)
        adopt(assignment, add_node(self, variable->initializer, ROLE_RIGHT));
    return assignment;
}

/* `this`, or `Outer.this`. */
static bool is_self(const Node *node)
{
    return node->kind == NODE_THIS || (node->kind == NODE_FIELD_ACCESS && name_is(node->name, "this"));
}

static bool is_left_out(const Node *child)
{
    const NodeKind parent = child->parent->kind;
    if (child->role == ROLE_RECEIVER && is_self(child))
        return parent == NODE_CALL || parent == NODE_FIELD_ACCESS;
    return node_is_nested_code(child) || child->role == ROLE_ANNOTATION ||
           child->role == ROLE_TYPE_ARGUMENT || (parent == NODE_LOCALS && child->role == ROLE_TYPE);
}

static Term *add_node(TermBuilder *self, const Node *node, NodeRole role)
{
    const bool trails = node->kind == NODE_NAMED_ARGUMENT && !node->name.text; /* `f { }` is `f({ })` */
    if ((node->kind == NODE_EXPRESSION_STATEMENT || trails) && node->size > 1)
        node++;
    node = node_unwrap(node);
    if (node->kind == NODE_VARIABLE)
        return add_variable(self, node, role);
    const bool own_field = node->kind == NODE_FIELD_ACCESS && node->size > 1 && is_self(node + 1);
    const bool names_type =
        node->kind == NODE_NEW_ARRAY || (node->kind == NODE_NEW && node_child(node, ROLE_TYPE));
    const NodeKind kind = own_field ? NODE_NAME : node->kind;
    const uint64_t label =
        kind == NODE_OPAQUE ? node->hash : label_of(kind, names_type ? (Name){0} : node->name);
    Term *term = add_term(self, node, kind, role, label);
    FOR_EACH_CHILD (child, node)
        if (!is_left_out(child))
            adopt(term, add_node(self, child, child->role));
    return term;
}

static uint32_t most_terms(const Node *node)
{
    uint32_t count =
        node->kind == NODE_VARIABLE ? 3 : node->kind != NODE_EXPRESSION_STATEMENT || node->size == 1;
    for (const Node *each = node + 1; each < node + node->size;) {
        if (node_is_nested_code(each))
            each += each->size;
        else
            count += each++->kind == NODE_VARIABLE ? 3 : 1;
    }
    return count;
}

const Term *terms_of(Arena *arena, const Node *node)
{
    return add_node(&(TermBuilder){.terms = arena_reserve(arena, most_terms(node) * sizeof(Term))}, node,
                    ROLE_ROOT);
}

enum {
    MOST_SUBSTITUTED = 160,
    MOST_SUBSTITUTION_DEPTH = 4,
};

/* NULL if there is no room. */
static const Term *add_substituted(TermBuilder *self, const Term *term, NodeRole role, const Table *values,
                                   int depth)
{
    const Variable *used = term->node->kind == NODE_NAME ? term_variable(term) : NULL;
    const Term *value = table_first(values, used ? pointer_key(used) : pointer_key(term));
    if (value && depth < MOST_SUBSTITUTION_DEPTH)
        return add_substituted(self, value, role, values, depth + 1);
    if (self->count == MOST_SUBSTITUTED)
        return NULL;
    Term *copy = add_term(self, term->node, term->kind, role, term->label);
    atomic_init(&copy->known_words, term_words(term));
    FOR_EACH_SUBTERM (child, term) {
        const Term *added = add_substituted(self, child, child->role, values, depth);
        if (!added)
            return NULL;
        adopt(copy, added);
    }
    return copy;
}

const Term *terms_substituted(Arena *arena, const Term *root, const Table *values)
{
    Term terms[MOST_SUBSTITUTED];
    TermBuilder builder = {.terms = terms};
    if (!add_substituted(&builder, root, root->role, values, 0))
        return NULL;
    return arena_copy(arena, terms, builder.count * sizeof *terms);
}

const Term *term_child(const Term *self, NodeRole role)
{
    FOR_EACH_SUBTERM (child, self)
        if (child->role == role)
            return child;
    return NULL;
}

uint32_t term_count(const Term *self, uint64_t hash)
{
    uint32_t count = 0;
    FOR_EACH_TERM (each, self)
        count += each->hash == hash;
    return count;
}
