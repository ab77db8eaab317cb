/* Makes the final nodes of a draft, its variables and declarations, and binds each name to its variable. */
#include "lang/syntax/draft.h"

#include "base/table.h"

enum {
    BUCKETS = 128
};

typedef struct Visible {
    Variable *variable;
    uint32_t previous; /* in the same bucket, counted from 1 */
} Visible;

typedef struct Binder {
    const Draft *draft;
    const BindRules *rules;
    Arena *arena;
    Node *nodes;
    const uint32_t *declaring;  /* the indexes of the nodes ahead that declare something, then UINT32_MAX */
    const Variable **variables; /* in source order */
    uint32_t variable_count;
    LIST(Visible) visible;
    uint32_t newest[BUCKETS];
    Table hoisted; /* by their scopes: the variables that are visible in all of those */
    DeclarationList roots;
    bool has_error;
    const char *limit;
} Binder;

/* A polynomial over the tokens' hashes gives each node's hash in one step, however deep the tree. */
static Node *make_nodes(const Draft *draft)
{
    const uint64_t base = 0x9e3779b97f4a7c15U;
    const Tokens *tokens = draft->tokens;
    uint64_t *sums = arena_reserve(draft->scratch, 2 * (tokens->count + (size_t)2) * sizeof(uint64_t));
    uint64_t *powers = sums + tokens->count + 2;
    sums[0] = 0;
    powers[0] = 1;
    for (uint32_t i = 0; i <= tokens->count; i++) {
        sums[i + 1] = sums[i] * base + tokens->items[i].hash;
        powers[i + 1] = powers[i] * base;
    }
    Node *nodes = arena_reserve(draft->arena, draft->nodes.count * sizeof(Node));
    for (uint32_t i = 0; i < draft->nodes.count; i++) {
        const DraftNode *from = &draft->nodes.items[i];
        nodes[i] = (Node){.name = from->name,
                          .hash = sums[from->end] - sums[from->first] * powers[from->end - from->first],
                          .tokens = &tokens->items[from->first],
                          .parent = i ? &nodes[from->parent] : NULL,
                          .token_count = from->end - from->first,
                          .size = from->size,
                          .kind = from->kind,
                          .role = from->role};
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

static const Node *variable_scope(const Node *node)
{
    const Node *parent = node->parent;
    if (!parent)
        return node;
    return node->role == ROLE_VARIABLE || parent->kind == NODE_CASE
               ? (parent->parent ? parent->parent : parent)
               : parent;
}

/* Returns the type. */
static const Node *read_annotations(const Binder *self, NodeList *out, const Node *holder)
{
    FOR_EACH_CHILD (child, holder) {
        if (child->role == ROLE_TYPE)
            return child;
        if (child->role == ROLE_ANNOTATION)
            LIST_PUSH(self->arena, out, child);
        else if (child->role == ROLE_VARIABLE)
            break;
    }
    return NULL;
}

static Variable *variable_of(Binder *self, const Node *node)
{
    if (node->variable)
        return (Variable *)node->variable;
    const Node *holder = node->role == ROLE_VARIABLE ? node->parent : node;
    Variable *variable = ARENA_NEW(self->arena, Variable);
    *variable = (Variable){.name = node->name,
                           .node = node,
                           .initializer = node_child(node, ROLE_INITIALIZER),
                           .scope = variable_scope(node),
                           .kind = variable_kind(node)};
    variable->type_node = read_annotations(self, &variable->annotations, holder);
    if (!variable->type_node && holder != node)
        variable->type_node = node_child(node, ROLE_TYPE);
    if (variable->type_node)
        variable->type = variable->type_node->name;
    variable->is_inferred = !variable->type_node;
    self->rules->complete_variable(self->draft, variable, drafted(self, node)->name_token);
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
        if (name_equal(variable->name, node->name) &&
            (!self->rules->is_visible_at || self->rules->is_visible_at(variable, node))) {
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
    self->rules->complete_declaration(self->draft, declaration);
}

static void declare(Binder *self, const Node *node, uint32_t first_variable)
{
    Declaration *declaration = new_declaration(self, node, drafted(self, node)->member_kind);
    declaration->type_node = read_annotations(self, &declaration->annotations, node);
    if (declaration->type_node)
        declaration->type = declaration->type_node->name;
    FOR_EACH_CHILD (child, node) {
        if (child->role == ROLE_PARAMETER)
            LIST_PUSH(self->arena, &declaration->parameters, child->variable);
        else if (child->role == ROLE_VARIABLE)
            declaration->field = child->variable;
        else if (child->role == ROLE_THROWS)
            LIST_PUSH(self->arena, &declaration->thrown, child);
        else if (child->role == ROLE_BODY)
            declaration->body = child;
        else if (child->role == ROLE_SUPERTYPE)
            LIST_PUSH(self->arena, &declaration->interfaces, child);
    }
    declaration->variables = variables_in(self, declaration->body, first_variable);
    self->rules->complete_declaration(self->draft, declaration);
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

static void hoist_variables(Binder *self)
{
    FOR_EACH_NODE (node, self->nodes) {
        const Variable *variable = node->kind == NODE_VARIABLE ? variable_of(self, node) : NULL;
        if (variable)
            table_add(&self->hoisted, self->draft->scratch, pointer_key(variable->scope), variable);
    }
}

static void show_hoisted(Binder *self, const Node *scope)
{
    const PointerList variables = table_all(&self->hoisted, pointer_key(scope));
    FOR_EACH (variable, variables)
        show(self, *variable);
}

static void bind(Binder *self, const Node *node)
{
    const uint32_t index = (uint32_t)(node - self->nodes);
    if (*self->declaring >= index + node->size) {
        FOR_EACH_NODE (each, node)
            if (each->kind == NODE_NAME)
                bind_name(self, each);
        return;
    }
    self->declaring += *self->declaring == index;
    Variable *variable = node->kind == NODE_VARIABLE ? variable_of(self, node) : NULL;
    const bool hoists = self->rules->is_visible_at;
    const bool shows =
        variable && !hoists && variable->kind != VARIABLE_FIELD && node->parent->kind != NODE_FOR_EACH;
    if (variable)
        self->variables[self->variable_count++] = variable;
    else if (node->kind == NODE_CLASS_BODY)
        show_fields(self, node);
    if (hoists)
        show_hoisted(self, node);
    if (shows && !self->rules->shows_late)
        show(self, variable);
    const uint32_t first_variable = self->variable_count;
    FOR_EACH_CHILD (child, node) {
        if (node->kind == NODE_FOR_EACH && child->role == ROLE_BODY && !hoists)
            for (const Node *each = node + 1; each->role == ROLE_PARAMETER; each += each->size)
                show(self, variable_of(self, each));
        bind(self, child);
        /* Resources are closed before any catch clause runs. */
        if (node->kind == NODE_TRY && child->role == ROLE_BODY)
            hide(self, node);
    }
    hide(self, node);
    if (shows && self->rules->shows_late)
        show(self, variable);
    if (node->kind == NODE_DECLARATION)
        declare(self, node, first_variable);
    else if (variable && (!node->parent || (node->parent == self->nodes && self->nodes->kind == NODE_LOCALS)))
        declare_field(self, variable, first_variable);
}

DeclarationList draft_bind(const Draft *self, const BindRules *rules, bool has_error, const char *limit)
{
    uint32_t *declaring = arena_reserve(self->scratch, (self->nodes.count + 1) * sizeof(uint32_t));
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->nodes.count; i++) {
        declaring[count] = i;
        count += self->nodes.items[i].kind == NODE_VARIABLE || self->nodes.items[i].kind == NODE_DECLARATION;
    }
    declaring[count] = UINT32_MAX;
    Binder binder = {.draft = self,
                     .rules = rules,
                     .arena = self->arena,
                     .nodes = make_nodes(self),
                     .declaring = declaring,
                     .variables = arena_reserve(self->arena, count * sizeof(Variable *)),
                     .has_error = has_error,
                     .limit = limit};
    if (rules->is_visible_at)
        hoist_variables(&binder);
    bind(&binder, binder.nodes);
    return binder.roots;
}
