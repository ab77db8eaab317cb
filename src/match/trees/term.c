#include "match/trees/term.h"

#include "match/trees/words.h"

typedef struct TermBuilder {
    Term *terms;
    uint32_t count;
} TermBuilder;

bool node_is_nested_code(const Node *node)
{
    switch (node->role) {
    case ROLE_STATEMENT:
    case ROLE_CATCH:
    case ROLE_FINALLY:
    case ROLE_BODY:
    case ROLE_MEMBER:
        return true;
    case ROLE_THEN:
    case ROLE_ELSE:
        return node->parent->kind == NODE_IF;
    default:
        return false;
    }
}

static uint8_t weight_of(NodeKind kind)
{
    switch (kind) {
    case NODE_CALL:
    case NODE_METHOD_REFERENCE:
    case NODE_STRING:
        return HEAVIEST_TERM;
    case NODE_NAME:
    case NODE_FIELD_ACCESS:
    case NODE_TYPE:
    case NODE_OPAQUE:
        return 4;
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_BOOLEAN:
    case NODE_NULL:
    case NODE_THIS:
    case NODE_NEW:
        return 3;
    case NODE_CAST:
    case NODE_ASSIGN:
        return 1;
    default:
        return 2;
    }
}

static bool is_named(NodeKind kind)
{
    return (kind >= NODE_NAME && kind <= NODE_CALL) || kind == NODE_TYPE || kind == NODE_METHOD_REFERENCE ||
           kind == NODE_NAMED_ARGUMENT;
}

static Term *open_term(TermBuilder *self, const Node *node, NodeKind kind, NodeRole role, Name name)
{
    Term *term = &self->terms[self->count++];
    *term = (Term){.node = node, .kind = kind, .role = role, .own_weight = weight_of(kind)};
    term->is_variable = kind == NODE_NAME && node->kind != NODE_FIELD_ACCESS && node->variable;
    term->label = name.text ? name.hash : hash_combine(0, kind);
    if (kind == NODE_OPAQUE)
        term->label = node->hash;
    if (is_named(kind)) {
        term->words = words_of(kind == NODE_STRING ? spelling_of(node) : name);
        term->labels = (uint64_t)1 << (term->label & 63);
    }
    return term;
}

static void close_term(const TermBuilder *self, Term *term)
{
    term->size = (uint32_t)(self->terms + self->count - term);
    term->hash = hash_combine(term->label, term->kind);
    term->weight = term->own_weight;
    FOR_EACH_SUBTERM (child, term) {
        term->hash = hash_combine(hash_combine(term->hash, child->role), child->hash);
        term->weight += child->weight;
        term->labels |= child->labels;
    }
}

static void add_node(TermBuilder *self, const Node *node, NodeRole role);

static void add_variable(TermBuilder *self, const Node *node, NodeRole role)
{
    const Variable *variable = node->variable;
    if (!variable->type_node && !variable->initializer) {
        close_term(self, open_term(self, node, NODE_NAME, role, variable->name));
        return;
    }
    Term *assignment = open_term(self, node, NODE_ASSIGN, role, name_of("="));
    if (variable->type_node)
        close_term(self, open_term(self, variable->type_node, NODE_TYPE, ROLE_TYPE, variable->type));
    close_term(self, open_term(self, node, NODE_NAME, ROLE_LEFT, variable->name));
    if (variable->initializer)
        add_node(self, variable->initializer, ROLE_RIGHT);
    close_term(self, assignment);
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

static void add_node(TermBuilder *self, const Node *node, NodeRole role)
{
    const bool trails = node->kind == NODE_NAMED_ARGUMENT && !node->name.text; /* `f { }` is `f({ })` */
    if ((node->kind == NODE_EXPRESSION_STATEMENT || trails) && node->size > 1)
        node++;
    node = node_unwrap(node);
    if (node->kind == NODE_VARIABLE) {
        add_variable(self, node, role);
        return;
    }
    const bool own_field = node->kind == NODE_FIELD_ACCESS && node->size > 1 && is_self(node + 1);
    const bool names_type =
        node->kind == NODE_NEW_ARRAY || (node->kind == NODE_NEW && node_child(node, ROLE_TYPE));
    Term *term =
        open_term(self, node, own_field ? NODE_NAME : node->kind, role, names_type ? (Name){0} : node->name);
    FOR_EACH_CHILD (child, node)
        if (!is_left_out(child))
            add_node(self, child, child->role);
    close_term(self, term);
}

static uint32_t most_terms(const Node *node)
{
    uint32_t count = 0;
    for (const Node *each = node; each < node + node->size;) {
        const bool skipped = each != node && node_is_nested_code(each);
        count += each->kind == NODE_VARIABLE ? 3 : !skipped;
        each += skipped ? each->size : 1;
    }
    return count;
}

const Term *terms_of(Arena *arena, const Node *node)
{
    TermBuilder builder = {.terms = arena_reserve(arena, most_terms(node) * sizeof(Term))};
    add_node(&builder, node, ROLE_ROOT);
    return builder.terms;
}

enum {
    MOST_SUBSTITUTED = 160,
    MOST_SUBSTITUTION_DEPTH = 4,
};

static bool add_substituted(TermBuilder *self, const Term *term, NodeRole role, const Table *values,
                            int depth)
{
    const Variable *used = term->node->kind == NODE_NAME ? term_variable(term) : NULL;
    const Term *value = table_first(values, used ? pointer_key(used) : pointer_key(term));
    if (value && depth < MOST_SUBSTITUTION_DEPTH)
        return add_substituted(self, value, role, values, depth + 1);
    if (self->count == MOST_SUBSTITUTED)
        return false;
    Term *copy = &self->terms[self->count++];
    *copy = *term;
    copy->role = role;
    copy->labels = is_named(term->kind) ? (uint64_t)1 << (term->label & 63) : 0;
    FOR_EACH_SUBTERM (child, term)
        if (!add_substituted(self, child, child->role, values, depth))
            return false;
    close_term(self, copy);
    return true;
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
