/* What Java's tokens and scope rules add to variables and declarations. */
#include "lang/java/parse/convert.h"
#include "lang/jvm/conventions.h"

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
static Name with_brackets(const Draft *self, Name type, uint32_t index, const char *ending)
{
    const Tokens *tokens = self->tokens;
    uint32_t end = index;
    while (token_is(tokens, end, "[") || token_is(tokens, end, "]") || token_is(tokens, end, "@"))
        end = token_is(tokens, end, "@") ? tokens_skip_annotation(tokens, end) : end + 1;
    if (end == index && !*ending)
        return type;
    const Name brackets = tokens_join(self->scratch, tokens, index, end);
    return name_of(arena_format(self->arena, "%s%s%s", type.text, brackets.text, ending));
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

static void read_type_parameters(const Draft *self, NameList *out, uint32_t index)
{
    const Tokens *tokens = self->tokens;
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
static Name result_type(const Draft *self, const Declaration *method, uint32_t name)
{
    const uint32_t after_parameters = tokens_skip_annotation(self->tokens, name - 1);
    return with_brackets(self, method->type_node->name, after_parameters, "");
}

static void complete_variable(const Draft *self, Variable *variable, uint32_t name)
{
    const Node *node = variable->node;
    uint32_t index = draft_first_token(self, node->role == ROLE_VARIABLE ? node->parent : node);
    variable->modifiers = read_modifiers(self->tokens, &index, name);
    if (node->parent && node->parent->kind == NODE_INSTANCE_OF)
        variable->scope = pattern_scope(node->parent);
    if (variable->type_node) {
        const bool is_varargs = token_is(self->tokens, name - 1, "...");
        variable->passing = is_varargs ? PASS_REST : PASS_PLAIN;
        variable->type = with_brackets(self, variable->type, name + 1, is_varargs ? "..." : "");
    }
    /* Lombok's `val` is a final `var`. */
    variable->is_inferred |= name_is(variable->type, "var") ||
                             (variable->kind == VARIABLE_LOCAL && name_is(variable->type, "val"));
}

static void complete_header(const Draft *self, Declaration *declaration)
{
    const Tokens *tokens = self->tokens;
    const uint32_t name = (uint32_t)(declaration->name_token - tokens->items);
    uint32_t index = draft_first_token(self, declaration->node);
    declaration->modifiers = read_modifiers(tokens, &index, name + (declaration->kind == MEMBER_INITIALIZER));
    read_type_parameters(self, &declaration->type_parameters,
                         declaration->kind == MEMBER_TYPE_HEADER ? name + 1 : index);
    if (declaration->type_node)
        declaration->type = result_type(self, declaration, name);
    NodeList *supertypes = &declaration->interfaces;
    if (supertypes->count && token_is(tokens, index, "class") &&
        token_is(tokens, draft_first_token(self, supertypes->items[0]) - 1, "extends")) {
        declaration->superclass = supertypes->items[0];
        *supertypes = (NodeList){supertypes->items + 1, supertypes->count - 1, supertypes->count - 1};
    }
}

static void complete_declaration(const Draft *self, Declaration *declaration)
{
    if (declaration->kind != MEMBER_FIELD)
        complete_header(self, declaration);
    declaration->traits = jvm_traits(declaration);
}

const BindRules java_bind_rules = {.complete_variable = complete_variable,
                                   .complete_declaration = complete_declaration};
