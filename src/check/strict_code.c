/* Walks two versions of a member side by side. */
#include "check/strict.h"

#include <glib.h>
#include <string.h>

enum {
    LOOKAHEAD = 32 /* statements, in which one that stayed is looked for */
};

typedef struct CodeWalk {
    StrictCheck *check;
    Arena arena;
    const Member *member[2];
    Table partners[2]; /* by Variable */
    Table strays;      /* see find_strays */
    bool has_strays;
} CodeWalk;

/* Goes through a node's own tokens and its children. */
typedef struct ItemCursor {
    const char *text;
    const Node *node;
    const Node *next_child;
    const Token *next_token;
    /* The item; both are NULL at the end. */
    const Node *child;
    const Token *token;
} ItemCursor;

static const char *text_of(const Member *member)
{
    return member->owner->file->text + member->offset;
}

static char symbol_of(const char *text, const Token *token)
{
    return token->kind == TOKEN_SYMBOL && token->length == 1 ? text[token->start] : '\0';
}

/* What is left of these shows in the tree. */
static bool is_layout(const ItemCursor *self, const Token *token)
{
    const Node *node = self->node;
    const char symbol = symbol_of(self->text, token);
    const bool is_last = token + 1 == node->tokens + node->token_count;
    const bool is_tuple = node->kind == NODE_ARRAY_INITIALIZER && name_is(node->name, "(");
    if (symbol == ',')
        return is_tuple ||
               (!is_last && symbol_of(self->text, token + 1) && strchr(")]}", self->text[token[1].start]));
    return symbol == ';' ? node->kind == NODE_BLOCK : is_tuple && (symbol == '(' || symbol == ')');
}

static bool next_item(ItemCursor *self)
{
    const Node *node = self->node;
    self->child = NULL;
    self->token = NULL;
    while (!self->child && !self->token) {
        if (self->next_child < node + node->size && self->next_child->tokens <= self->next_token) {
            self->child = self->next_child;
            self->next_child += self->child->size;
            self->next_token = MAX(self->next_token, self->child->tokens + self->child->token_count);
        } else if (self->next_token == node->tokens + node->token_count) {
            return false;
        } else if (!is_layout(self, self->next_token++)) {
            self->token = self->next_token - 1;
        }
    }
    return true;
}

/* Advances both. Returns whether either has an item. */
static bool next_items(ItemCursor *old, ItemCursor *new)
{
    const bool has_old = next_item(old);
    return next_item(new) || has_old;
}

static ItemCursor items_of(const Member *member, const Node *node)
{
    return (ItemCursor){text_of(member), node, node + 1, node->tokens, NULL, NULL};
}

static bool names_variable(const Node *node, const Token *token)
{
    return (node->kind == NODE_NAME || node->kind == NODE_VARIABLE) && node->variable &&
           token->hash == node->name.hash &&
           (node->variable->kind != VARIABLE_FIELD || node_class_body(node));
}

static void add_stray(CodeWalk *self, uint64_t name)
{
    table_add(&self->strays, &self->arena, name, self);
}

/* The words that may mean a variable, though no node says so: in an import, a type or a string's template. */
static void find_strays(CodeWalk *self, const Member *member)
{
    FOR_EACH_NODE (node, member_syntax(member)->node) {
        for (ItemCursor at = items_of(member, node); next_item(&at);) {
            const Token *token = at.token;
            if (token && token->kind == TOKEN_IDENTIFIER && !names_variable(node, token) &&
                node->kind != NODE_NAMED_ARGUMENT && !node_child(node, ROLE_RECEIVER))
                add_stray(self, token->hash);
            const char *text = token && token->kind == TOKEN_LITERAL ? at.text + token->start : NULL;
            const bool is_template =
                text && (memchr(text, '{', token->length - 1) || memchr(text, '$', token->length));
            for (uint32_t i = 0, start = 0; is_template && i <= token->length; i++) {
                if (i < token->length && (g_ascii_isalnum(text[i]) || text[i] == '_' || text[i] & 0x80))
                    continue;
                add_stray(self, hash_bytes(text + start, i - start));
                start = i + 1;
            }
        }
    }
}

static bool is_stray(CodeWalk *self, Name name)
{
    if (!self->has_strays)
        for (Side side = BEFORE; side <= AFTER; side++)
            find_strays(self, self->member[side]);
    self->has_strays = true;
    return table_first(&self->strays, name.hash);
}

/* Kotlin declares `it` in a lambda that has no parameters. */
static bool may_be_hidden_by_implicit(const Variable *variable)
{
    for (uint32_t i = 0; name_is(variable->name, "it") && i < variable->uses.count; i++)
        for (const Node *node = variable->uses.items[i]; !node_contains(node, variable->node);
             node = node->parent)
            if (node->kind == NODE_LAMBDA && !node_child(node, ROLE_PARAMETER))
                return true;
    return false;
}

static NameDoubt rename_doubt(CodeWalk *self, const Variable *const variable[2])
{
    static const char *const reflection[] = {"locals", "vars", "eval", "exec", "dir"};
    const Member *member = self->member[AFTER];
    const bool is_parameter = variable[AFTER]->kind == VARIABLE_PARAMETER;
    const bool is_dynamic = member_language(member)->is_dynamic;
    bool is_reflected = false;
    for (size_t i = 0; is_dynamic && i < COUNT_OF(reflection); i++)
        is_reflected |= is_stray(self, name_of(reflection[i]));
    for (Side side = BEFORE; side <= AFTER; side++) {
        is_reflected |= is_stray(self, variable[side]->name) ||
                        (!is_dynamic && may_be_hidden_by_implicit(variable[side])) ||
                        strict_is_delegated(self->member[side], variable[side]);
    }
    if (is_reflected)
        return (NameDoubt){"the renamed variable may also be used by its name, in a text or otherwise",
                           NO_REFACTORING};
    if (variable[AFTER]->kind == VARIABLE_FIELD ||
        (is_dynamic && member->kind != MEMBER_METHOD && !variable[AFTER]->scope->parent &&
         member->kind != MEMBER_CONSTRUCTOR))
        return (NameDoubt){"other code can see the renamed variable", RENAME_VARIABLE};
    if (is_parameter && variable[AFTER]->node->parent->parent)
        return (NameDoubt){"a call of the nested function may name the parameter", RENAME_PARAMETER};
    return (NameDoubt){is_parameter ? strict_hidden_users(self->check, AFTER, member) : NULL,
                       RENAME_PARAMETER};
}

static NameDoubt variable_doubt(CodeWalk *self, const Variable *const variable[2])
{
    const Variable *partner = table_first(&self->partners[BEFORE], pointer_key(variable[BEFORE]));
    if (partner ? partner != variable[AFTER]
                : table_first(&self->partners[AFTER], pointer_key(variable[AFTER])) != NULL)
        return (NameDoubt){"a name in it stands for another variable", NO_REFACTORING};
    if (partner)
        return (NameDoubt){0};
    for (Side side = BEFORE; side <= AFTER; side++)
        table_add(&self->partners[side], &self->arena, pointer_key(variable[side]),
                  variable[other_side(side)]);
    return name_equal(variable[BEFORE]->name, variable[AFTER]->name) ? (NameDoubt){0}
                                                                     : rename_doubt(self, variable);
}

static void add_difference(const CodeWalk *self, ChangeKind kind, NameDoubt doubt, const Node *const node[2])
{
    Place place[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        if (node[side])
            place[side] = place_of_node(self->member[side], node[side], !node[other_side(side)]);
    const bool in_header =
        kind == KIND_STATEMENT && node[BEFORE] && place[BEFORE].node->kind == NODE_DECLARATION;
    if (!doubt.reason && node[BEFORE] && node[AFTER] &&
        g_str_equal(code_at_place(self->check->checker->arena, place[BEFORE]),
                    code_at_place(self->check->checker->arena, place[AFTER])))
        doubt = (NameDoubt){"its parts are arranged otherwise", NO_REFACTORING};
    checker_add(self->check->checker, in_header ? KIND_DECLARATION : kind,
                doubt.reason ? doubt.type : NO_REFACTORING, place[BEFORE], place[AFTER], doubt.reason);
}

static Difference *last_difference(const CodeWalk *self)
{
    const DifferenceList listed = self->check->checker->differences;
    return &listed.items[listed.count - 1];
}

/* Returns false if they cannot be the same, whatever they stand for. */
static bool compare_tokens(CodeWalk *self, const Node *const node[2], const Token *const token[2])
{
    const bool is_kept = token[BEFORE]->hash == token[AFTER]->hash;
    const TokenKind kind = token[BEFORE]->kind;
    const bool is_variable = names_variable(node[BEFORE], token[BEFORE]);
    if (kind != token[AFTER]->kind ||
        (!is_kept && (kind != TOKEN_IDENTIFIER || is_variable != names_variable(node[AFTER], token[AFTER]))))
        return false;
    NameDoubt doubt = {0};
    if (is_variable != names_variable(node[AFTER], token[AFTER]))
        doubt = (NameDoubt){"a name in it stands for other code", NO_REFACTORING};
    else if (is_variable)
        doubt = variable_doubt(self, (const Variable *[]){node[BEFORE]->variable, node[AFTER]->variable});
    else if (token[BEFORE] == member_syntax(self->member[BEFORE])->name_token &&
             self->member[BEFORE]->kind != MEMBER_INITIALIZER)
        return token[AFTER] == member_syntax(self->member[AFTER])->name_token;
    else if (!is_kept && !table_first(&self->check->old_names, token[BEFORE]->hash) &&
             !table_first(&self->check->keywords, token[BEFORE]->hash))
        return false;
    else if (kind == TOKEN_IDENTIFIER || kind == TOKEN_LITERAL)
        doubt = strict_use_doubt(self->check, &(TokenUse){{{self->member[BEFORE], node[BEFORE]},
                                                           {self->member[AFTER], node[AFTER]}},
                                                          {token[BEFORE], token[AFTER]}});
    if (doubt.reason) {
        add_difference(self, is_kept ? KIND_MEANING : KIND_STATEMENT, doubt, node);
        last_difference(self)->cause = is_kept && !is_variable ? token[BEFORE]->hash : 0;
    }
    return true;
}

/* Parentheses around a whole value, element or argument group nothing. */
static const Node *without_parentheses(const Node *node)
{
    const NodeKind holder = node->parent ? node->parent->kind : NODE_BLOCK;
    /* A string with `{(a)=}` in it prints them. */
    const bool is_element = (holder == NODE_ARRAY_INITIALIZER && !name_is(node->parent->name, "f")) ||
                            (holder == NODE_BINARY && name_is(node->parent->name, ":"));
    const bool is_whole = is_element || holder == NODE_CONDITIONAL || node->role == ROLE_BODY ||
                          holder < NODE_NAME || holder == NODE_VARIABLE || holder == NODE_NAMED_ARGUMENT ||
                          node->role == ROLE_ARGUMENT || node->role == ROLE_RIGHT;
    return is_whole ? node_unwrap(node) : node;
}

/* Equal for statements whose own code differs at most in renames. */
static uint64_t statement_key(const CodeWalk *self, const Node *statement)
{
    uint64_t key = 1;
    for (const Node *node = statement; node < statement + statement->size;) {
        const bool is_nested = node != statement && node_is_statement(node);
        const bool is_variable = node->kind == NODE_VARIABLE || (node->kind == NODE_NAME && node->variable);
        const bool may_change = is_variable || node->kind == NODE_NAMED_ARGUMENT ||
                                table_first(&self->check->renamed, node->name.hash);
        if (!is_nested && node->kind != NODE_PARENTHESES)
            key = hash_combine(key + node->kind, may_change ? 0 : node->name.hash);
        node += is_nested ? node->size : 1;
    }
    return key;
}

static void compare_blocks(CodeWalk *self, const Node *const block[2]);
static bool compare_nodes(CodeWalk *self, const Node *before, const Node *after);

/* One of them may be NULL. */
static void compare_statements(CodeWalk *self, const Node *const node[2])
{
    if (!node[BEFORE] || !node[AFTER])
        add_difference(self, node[AFTER] ? KIND_ADDED_STATEMENT : KIND_REMOVED_STATEMENT, (NameDoubt){0},
                       node);
    else if (!compare_nodes(self, node[BEFORE], node[AFTER]))
        add_difference(self, KIND_STATEMENT, (NameDoubt){0}, node);
}

static bool is_else_if(const Node *node)
{
    return node && node->kind == NODE_IF && node->role == ROLE_ELSE;
}

/* Whether it is an `else if` that the other side's chain does not have in this place. */
static bool is_extra_branch(const CodeWalk *self, const Node *node, const Node *other)
{
    if (!is_else_if(node) || !is_else_if(other))
        return is_else_if(node);
    const Node *next = node_child(node, ROLE_ELSE);
    const uint64_t key = statement_key(self, other);
    return next && statement_key(self, next) == key && statement_key(self, node) != key;
}

/* Either may be NULL. Returns whether it listed a branch that only one side has. */
static bool compare_branches(CodeWalk *self, const Node *before, const Node *after)
{
    const Node *node[2] = {before, after};
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (!is_extra_branch(self, node[side], node[other_side(side)]))
            continue;
        const Node *lone[2] = {NULL, NULL};
        lone[side] = node[side];
        compare_statements(self, lone);
        last_difference(self)->place[side].end =
            self->member[side]->offset + node_end(node_child(node[side], ROLE_THEN));
        node[side] = node_child(node[side], ROLE_ELSE);
        compare_branches(self, node[BEFORE], node[AFTER]);
        return true;
    }
    if (before || after)
        compare_statements(self, node);
    return !before != !after;
}

/* From the cursor's item on. */
static const Node *take_statement(ItemCursor *self)
{
    while (!(self->child && node_is_statement(self->child)))
        if (!next_item(self))
            return NULL;
    return g_steal_pointer(&self->child);
}

/* The bodies, `else`s and `catch`es that follow a difference. Returns whether one side has one more. */
static bool compare_clauses(CodeWalk *self, ItemCursor *old, ItemCursor *new)
{
    bool has_lone = false;
    for (const Node *before = take_statement(old), *after = take_statement(new); before || after;) {
        const bool takes_old = !before || !after || before->role == after->role || after->role != ROLE_CATCH;
        const bool takes_new = !before || !after || before->role == after->role || !takes_old;
        has_lone |= compare_branches(self, takes_old ? before : NULL, takes_new ? after : NULL);
        before = takes_old ? take_statement(old) : before;
        after = takes_new ? take_statement(new) : after;
    }
    return has_lone;
}

/* Returns whether their own code is the same. Nested statements get entries of their own. */
static bool compare_nodes(CodeWalk *self, const Node *before, const Node *after)
{
    const Node *const node[2] = {without_parentheses(before), without_parentheses(after)};
    if (node[BEFORE]->kind != node[AFTER]->kind || before->role != after->role)
        return false;
    if (node[BEFORE]->kind == NODE_BLOCK) {
        compare_blocks(self, node);
        return true;
    }
    ItemCursor old = items_of(self->member[BEFORE], node[BEFORE]),
               new = items_of(self->member[AFTER], node[AFTER]);
    bool is_same =
        node[BEFORE]->kind != NODE_ARRAY_INITIALIZER || name_equal(node[BEFORE]->name, node[AFTER]->name);
    bool is_past_header = false;
    while (is_same && next_items(&old, &new)) {
        if (old.child && new.child && node_is_statement(old.child) && old.child->role == new.child->role) {
            if (node[BEFORE]->kind == NODE_SWITCH && old.child->role == ROLE_STATEMENT) {
                compare_blocks(self, node);
                return true;
            }
            compare_branches(self, old.child, new.child);
            is_past_header = true;
        } else {
            is_same = old.child ? new.child &&compare_nodes(self, old.child, new.child)
                                : old.token &&new.token &&compare_tokens(
                                      self, node, (const Token *[]){old.token, new.token});
        }
    }
    return is_same || (compare_clauses(self, &old, &new) && is_past_header);
}

typedef struct KeyedStatement {
    const Node *node;
    uint64_t key;
} KeyedStatement;

typedef LIST(KeyedStatement) KeyedStatementList;

/* How many statements of each side come before the nearest two with one key; all of them if there are none.
 * The bodies of all cases have one key, and so are no landmark. */
static void find_gap(uint32_t gap[2], const KeyedStatementList rest[2])
{
    for (uint32_t distance = 0; distance < LOOKAHEAD; distance++)
        for (gap[BEFORE] = 0, gap[AFTER] = distance; gap[BEFORE] <= distance; gap[BEFORE]++, gap[AFTER]--)
            if (gap[BEFORE] < rest[BEFORE].count && gap[AFTER] < rest[AFTER].count &&
                rest[BEFORE].items[gap[BEFORE]].key == rest[AFTER].items[gap[AFTER]].key &&
                (!distance || rest[AFTER].items[gap[AFTER]].node->kind != NODE_BLOCK))
                return;
    for (Side side = BEFORE; side <= AFTER; side++)
        gap[side] = MIN(rest[side].count, LOOKAHEAD);
}

static void compare_blocks(CodeWalk *self, const Node *const block[2])
{
    KeyedStatementList rest[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH_CHILD (child, block[side])
            if (child->kind != NODE_EMPTY &&
                (block[side]->kind == NODE_BLOCK || child->role == ROLE_STATEMENT))
                LIST_PUSH(&self->arena, &rest[side], (KeyedStatement){child, statement_key(self, child)});
    while (rest[BEFORE].count || rest[AFTER].count) {
        uint32_t gap[2];
        find_gap(gap, rest);
        if (!gap[BEFORE] && !gap[AFTER])
            gap[BEFORE] = gap[AFTER] = 1;
        for (uint32_t i = 0; i < MAX(gap[BEFORE], gap[AFTER]); i++) {
            const Node *const node[2] = {i < gap[BEFORE] ? rest[BEFORE].items[i].node : NULL,
                                         i < gap[AFTER] ? rest[AFTER].items[i].node : NULL};
            compare_statements(self, node);
        }
        for (Side side = BEFORE; side <= AFTER; side++)
            rest[side] = (KeyedStatementList){rest[side].items + gap[side], rest[side].count - gap[side], 0};
    }
}

/* A variable whose name no other has is its namesake's partner, wherever it is met first. */
static void pair_namesakes(CodeWalk *self, const Node *const root[2])
{
    Table named[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH_NODE (node, root[side])
            if (node->kind == NODE_VARIABLE)
                table_add(&named[side], &self->arena, node->name.hash, node->variable);
    FOR_EACH_NODE (node, root[BEFORE])
        if (node->kind == NODE_VARIABLE && table_all(&named[BEFORE], node->name.hash).count == 1 &&
            table_all(&named[AFTER], node->name.hash).count == 1)
            variable_doubt(self,
                           (const Variable *[]){node->variable, table_first(&named[AFTER], node->name.hash)});
}

void strict_compare_code(StrictCheck *self, const Member *before, const Member *after)
{
    CodeWalk walk = {.check = self, .member = {before, after}};
    const Node *const root[2] = {member_syntax(before)->node, member_syntax(after)->node};
    pair_namesakes(&walk, root);
    if (!compare_nodes(&walk, root[BEFORE], root[AFTER]))
        add_difference(&walk, KIND_DECLARATION, (NameDoubt){0}, root);
    arena_release(&walk.arena);
}
