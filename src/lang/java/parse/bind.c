/* Makes the final nodes of a draft, its variables and declarations, and binds each name to its variable. */
#include "lang/java/conventions/conventions.h"
#include "lang/java/parse/draft.h"

#include <glib.h>

enum {
    BUCKETS = 128
};

typedef struct Visible {
    Variable *variable;
    uint32_t previous; /* in the same bucket, counted from 1 */
} Visible;

typedef struct Binder {
    const Draft *draft;
    Arena *arena;
    Node *nodes;
    const Variable **variables; /* in source order */
    uint32_t variable_count;
    LIST(Visible) visible;
    uint32_t newest[BUCKETS];
    DeclarationList roots;
    bool has_error;
    const char *limit;
} Binder;

/* A polynomial over the tokens' hashes gives each node's hash in one step, however deep the tree. */
static Node *make_nodes(const Draft *draft)
{
    const uint64_t base = 0x9e3779b97f4a7c15U;
    const Tokens *tokens = draft->tokens;
    uint64_t *sums = ARENA_ARRAY(draft->scratch, uint64_t, tokens->count + 2);
    uint64_t *powers = ARENA_ARRAY(draft->scratch, uint64_t, tokens->count + 2);
    powers[0] = 1;
    for (uint32_t i = 0; i <= tokens->count; i++) {
        sums[i + 1] = sums[i] * base + tokens->items[i].hash;
        powers[i + 1] = powers[i] * base;
    }
    Node *nodes = ARENA_ARRAY(draft->arena, Node, draft->nodes.count);
    for (uint32_t i = 0; i < draft->nodes.count; i++) {
        const DraftNode *from = &draft->nodes.items[i];
        Node *node = &nodes[i];
        node->name = from->name;
        node->hash = sums[from->end] - sums[from->first] * powers[from->end - from->first];
        node->tokens = &tokens->items[from->first];
        node->token_count = from->end - from->first;
        node->size = from->size;
        node->kind = from->kind;
        node->role = from->role;
        for (uint32_t child = i + 1; child < i + from->size; child += draft->nodes.items[child].size)
            nodes[child].parent = node;
    }
    return nodes;
}

static const DraftNode *drafted(const Binder *self, const Node *node)
{
    return &self->draft->nodes.items[node - self->nodes];
}

static Node *writable(const Binder *self, const Node *node)
{
    return &self->nodes[node - self->nodes];
}

/* Reads from `*index` on, and leaves it at the first token that is no modifier or annotation. */
static unsigned read_modifiers(const Tokens *tokens, uint32_t *index, uint32_t end)
{
    unsigned modifiers = 0;
    while (*index < end) {
        const Token *token = &tokens->items[*index];
        const unsigned modifier = modifier_named(tokens->text + token->start, token->length);
        if (modifier) {
            modifiers |= modifier;
            *index += 1;
        } else if (token_is(tokens, *index, "non") && token_is(tokens, *index + 1, "-")) {
            modifiers |= MOD_NON_SEALED;
            *index += 3;
        } else if (token_is(tokens, *index, "@") && !token_is(tokens, *index + 1, "interface")) {
            *index = tokens_skip_annotation(tokens, *index);
        } else {
            break;
        }
    }
    return modifiers;
}

/* `type` with the brackets that start at token `index`, and `ending`. */
static Name with_brackets(const Binder *self, Name type, uint32_t index, const char *ending)
{
    const Tokens *tokens = self->draft->tokens;
    uint32_t end = index;
    while (token_is(tokens, end, "[") || token_is(tokens, end, "]") || token_is(tokens, end, "@"))
        end = token_is(tokens, end, "@") ? tokens_skip_annotation(tokens, end) : end + 1;
    if (end == index && !*ending)
        return type;
    const Name brackets = tokens_join(self->draft->scratch, tokens, index, end);
    return name_of(arena_format(self->arena, "%s%s%s", type.text, brackets.text, ending));
}

static VariableKind variable_kind(const Node *node)
{
    if (!node->parent)
        return VARIABLE_FIELD;
    switch (node->parent->kind) {
    case NODE_LOCALS:
        return node->parent->role == ROLE_ROOT || node->parent->role == ROLE_MEMBER ? VARIABLE_FIELD
                                                                                    : VARIABLE_LOCAL;
    case NODE_DECLARATION:
        return node->role == ROLE_PARAMETER ? VARIABLE_PARAMETER : VARIABLE_FIELD;
    case NODE_TRY:
        return VARIABLE_LOCAL;
    case NODE_LAMBDA:
        return VARIABLE_LAMBDA;
    default:
        return VARIABLE_BOUND;
    }
}

static bool completes_abruptly(const Node *statement)
{
    while (statement && statement->kind == NODE_BLOCK)
        statement = node_child_at(statement, ROLE_STATEMENT, node_child_count(statement, ROLE_STATEMENT) - 1);
    return statement && (statement->kind == NODE_RETURN || statement->kind == NODE_THROW ||
                         statement->kind == NODE_BREAK || statement->kind == NODE_CONTINUE);
}

/* A pattern's variable outlives its statement where the code after it is reached only by a match. */
static const Node *pattern_scope(const Node *test)
{
    bool negated = false;
    const Node *node = test;
    while (node->parent && (node->parent->kind == NODE_PARENTHESES || node->parent->kind == NODE_BINARY ||
                            node->parent->kind == NODE_PREFIX)) {
        node = node->parent;
        negated ^= node->kind == NODE_PREFIX;
    }
    const Node *holder = node->parent;
    if (!holder || node->role != ROLE_CONDITION)
        return node;
    if (holder->kind == NODE_CASE)
        return holder->parent;
    const bool escapes = holder->kind == NODE_IF
                             ? completes_abruptly(node_child(holder, negated ? ROLE_THEN : ROLE_ELSE))
                             : negated && node_is_statement(holder);
    return escapes ? holder->parent : holder;
}

static const Node *variable_scope(const Node *node)
{
    const Node *parent = node->parent;
    if (!parent)
        return node;
    if (parent->kind == NODE_INSTANCE_OF)
        return pattern_scope(parent);
    return node->role == ROLE_VARIABLE || parent->kind == NODE_CASE
               ? (parent->parent ? parent->parent : parent)
               : parent;
}

/* Annotations come first among a node's children, and then its type. */
static const Node *read_annotations(const Binder *self, NodeList *out, const Node *holder)
{
    FOR_EACH_CHILD (child, holder) {
        if (child->role != ROLE_ANNOTATION)
            return child->role == ROLE_TYPE ? child : NULL;
        LIST_PUSH(self->arena, out, child);
    }
    return NULL;
}

static Variable *variable_of(Binder *self, const Node *node)
{
    if (node->variable)
        return (Variable *)node->variable;
    const Tokens *tokens = self->draft->tokens;
    const Node *holder = node->role == ROLE_VARIABLE ? node->parent : node;
    const uint32_t name = drafted(self, node)->name_token;
    uint32_t index = drafted(self, holder)->first;
    Variable *variable = ARENA_NEW(self->arena, Variable);
    *variable = (Variable){.name = node->name,
                           .node = node,
                           .initializer = node_child(node, ROLE_INITIALIZER),
                           .scope = variable_scope(node),
                           .modifiers = read_modifiers(tokens, &index, name),
                           .kind = variable_kind(node)};
    variable->type_node = read_annotations(self, &variable->annotations, holder);
    if (variable->type_node) {
        const bool is_varargs = token_is(tokens, name - 1, "...");
        variable->passing = is_varargs ? PASS_REST : PASS_PLAIN;
        variable->type = with_brackets(self, variable->type_node->name, name + 1, is_varargs ? "..." : "");
    }
    variable->is_inferred = !variable->type.text || name_is(variable->type, "var");
    writable(self, node)->variable = variable;
    return variable;
}

static void show(Binder *self, Variable *variable)
{
    uint32_t *newest = &self->newest[variable->name.hash % BUCKETS];
    LIST_PUSH(self->draft->scratch, &self->visible, (Visible){variable, *newest});
    *newest = self->visible.count;
}

/* Hides the newest variables for as long as their scopes lie within `node`. */
static void hide(Binder *self, const Node *node)
{
    while (self->visible.count) {
        const Visible *top = &self->visible.items[self->visible.count - 1];
        if (!node_contains(node, top->variable->scope))
            return;
        self->newest[top->variable->name.hash % BUCKETS] = top->previous;
        self->visible.count--;
    }
}

static void bind_name(Binder *self, const Node *node)
{
    const Node *parent = node->parent;
    if (!self->visible.items ||
        (node->role == ROLE_LEFT && parent->parent && parent->parent->kind == NODE_ANNOTATION))
        return;
    for (uint32_t at = self->newest[node->name.hash % BUCKETS]; at;
         at = self->visible.items[at - 1].previous) {
        Variable *variable = self->visible.items[at - 1].variable;
        if (name_equal(variable->name, node->name)) {
            writable(self, node)->variable = variable;
            LIST_PUSH(self->arena, &variable->uses, node);
            return;
        }
    }
}

/* The run of variables that `body` declares; they are the newest but for those of later siblings. */
static VariableList variables_in(const Binder *self, const Node *body, uint32_t first)
{
    uint32_t end = self->variable_count;
    while (first < end && !(body && node_contains(body, self->variables[first]->node)))
        first++;
    while (first < end && !node_contains(body, self->variables[end - 1]->node))
        end--;
    return (VariableList){self->variables + first, end - first, end - first};
}

static Declaration *new_declaration(Binder *self, const Node *named, MemberKind kind)
{
    Declaration *declaration = ARENA_NEW(self->arena, Declaration);
    *declaration = (Declaration){.kind = kind,
                                 .name = named->name,
                                 .node = named->role == ROLE_VARIABLE ? named->parent : named,
                                 .name_token = &self->draft->tokens->items[drafted(self, named)->name_token],
                                 .has_error = self->has_error,
                                 .limit = self->limit};
    if (!declaration->node->parent)
        LIST_PUSH(self->arena, &self->roots, declaration);
    return declaration;
}

static void declare_field(Binder *self, const Variable *field, uint32_t first_variable)
{
    Declaration *declaration = new_declaration(self, field->node, MEMBER_FIELD);
    declaration->modifiers = field->modifiers;
    declaration->annotations = field->annotations;
    declaration->type = field->type;
    declaration->type_node = field->type_node;
    declaration->body = field->initializer;
    declaration->field = field;
    declaration->variables = variables_in(self, field->initializer, first_variable);
    declaration->traits = java_traits(declaration);
}

static void read_type_parameters(const Binder *self, NameList *out, uint32_t index)
{
    const Tokens *tokens = self->draft->tokens;
    uint32_t depth = 0;
    bool expected = false;
    while (index < tokens->count && (depth || token_is(tokens, index, "<"))) {
        if (token_is(tokens, index, "@")) {
            index = tokens_skip_annotation(tokens, index);
            continue;
        }
        if (expected)
            LIST_PUSH(self->arena, out, token_name(self->arena, tokens, index));
        depth += token_is(tokens, index, "<");
        depth -= token_is(tokens, index, ">");
        expected = depth == 1 && (token_is(tokens, index, "<") || token_is(tokens, index, ","));
        index++;
    }
}

/* A method's result may have brackets after its parameters. */
static Name result_type(const Binder *self, const Declaration *method, uint32_t name)
{
    const uint32_t after_parameters = tokens_skip_annotation(self->draft->tokens, name - 1);
    return with_brackets(self, method->type_node->name, after_parameters, "");
}

static void declare(Binder *self, const Node *node, uint32_t first_variable)
{
    const Tokens *tokens = self->draft->tokens;
    const DraftNode *draft = drafted(self, node);
    const bool is_header = draft->member_kind == MEMBER_TYPE_HEADER;
    Declaration *declaration = new_declaration(self, node, draft->member_kind);
    uint32_t index = draft->first;
    declaration->modifiers =
        read_modifiers(tokens, &index, draft->name_token + (draft->member_kind == MEMBER_INITIALIZER));
    read_type_parameters(self, &declaration->type_parameters, is_header ? draft->name_token + 1 : index);
    declaration->type_node = read_annotations(self, &declaration->annotations, node);
    if (declaration->type_node)
        declaration->type = result_type(self, declaration, draft->name_token);
    FOR_EACH_CHILD (child, node) {
        if (child->role == ROLE_PARAMETER)
            LIST_PUSH(self->arena, &declaration->parameters, child->variable);
        else if (child->role == ROLE_VARIABLE)
            declaration->field = child->variable;
        else if (child->role == ROLE_THROWS)
            LIST_PUSH(self->arena, &declaration->thrown, child);
        else if (child->role == ROLE_BODY)
            declaration->body = child;
        else if (child->role == ROLE_SUPERTYPE && token_is(tokens, index, "class") &&
                 token_is(tokens, drafted(self, child)->first - 1, "extends"))
            declaration->superclass = child;
        else if (child->role == ROLE_SUPERTYPE)
            LIST_PUSH(self->arena, &declaration->interfaces, child);
    }
    declaration->variables = variables_in(self, declaration->body, first_variable);
    declaration->traits = java_traits(declaration);
    writable(self, node)->declaration = declaration;
}

/* A class's fields can be used above their declarations. */
static void show_fields(Binder *self, const Node *body)
{
    FOR_EACH_CHILD (member, body)
        FOR_EACH_CHILD (child, member)
            if (child->role == ROLE_VARIABLE)
                show(self, variable_of(self, child));
}

static void bind(Binder *self, const Node *node)
{
    if (node->kind == NODE_NAME) {
        bind_name(self, node);
        return;
    }
    Variable *variable = node->kind == NODE_VARIABLE ? variable_of(self, node) : NULL;
    if (variable) {
        self->variables[self->variable_count++] = variable;
        if (variable->kind != VARIABLE_FIELD && node->parent->kind != NODE_FOR_EACH)
            show(self, variable);
    } else if (node->kind == NODE_CLASS_BODY) {
        show_fields(self, node);
    }
    const uint32_t first_variable = self->variable_count;
    FOR_EACH_CHILD (child, node) {
        if (node->kind == NODE_FOR_EACH && child->role == ROLE_BODY)
            show(self, variable_of(self, node + 1));
        bind(self, child);
        /* Resources are closed before any catch clause runs. */
        if (node->kind == NODE_TRY && child->role == ROLE_BODY)
            hide(self, node);
    }
    hide(self, node);
    if (node->kind == NODE_DECLARATION)
        declare(self, node, first_variable);
    else if (variable && (!node->parent || (node->parent == self->nodes && self->nodes->kind == NODE_LOCALS)))
        declare_field(self, variable, first_variable);
}

DeclarationList draft_bind(const Draft *self, bool has_error, const char *limit)
{
    uint32_t variables = 0;
    FOR_EACH (node, self->nodes)
        variables += node->kind == NODE_VARIABLE;
    Binder binder = {.draft = self,
                     .arena = self->arena,
                     .nodes = make_nodes(self),
                     .variables = ARENA_ARRAY(self->arena, const Variable *, variables),
                     .has_error = has_error,
                     .limit = limit};
    bind(&binder, binder.nodes);
    return binder.roots;
}
