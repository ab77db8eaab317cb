#include "lang/java/grammar/grammar.h"

#include "base/table.h"

#include <glib.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_java_orchard(void);

static const struct {
    Syntax syntax;
    const char *types; /* the grammar's names */
} node_types[] = {
    {SYNTAX_IDENTIFIER, "identifier scoped_identifier underscore_pattern"},
    {SYNTAX_LITERAL, "decimal_integer_literal"},
    {SYNTAX_TYPE, "type_identifier scoped_type_identifier generic_type array_type annotated_type void_type "
                  "integral_type floating_point_type boolean_type wildcard catch_type"},
    {SYNTAX_THIS, "this"},
    {SYNTAX_SUPER, "super"},
    {SYNTAX_MODIFIERS, "modifiers"},
    {SYNTAX_ANNOTATION, "annotation marker_annotation"},
    {SYNTAX_ELEMENT_VALUE_PAIR, "element_value_pair"},
    {SYNTAX_ARGUMENTS, "argument_list annotation_argument_list"},
    {SYNTAX_TYPE_ARGUMENTS, "type_arguments"},
    {SYNTAX_DIMENSIONS, "dimensions"},
    {SYNTAX_DIMENSIONS_EXPRESSION, "dimensions_expr"},
    {SYNTAX_ARRAY_INITIALIZER, "array_initializer element_value_array_initializer"},
    {SYNTAX_CAST, "cast_expression"},
    {SYNTAX_ASSIGNMENT, "assignment_expression"},
    {SYNTAX_BINARY, "binary_expression"},
    {SYNTAX_INSTANCE_OF, "instanceof_expression"},
    {SYNTAX_LAMBDA, "lambda_expression"},
    {SYNTAX_TERNARY, "ternary_expression"},
    {SYNTAX_UNARY, "unary_expression update_expression"},
    {SYNTAX_ARRAY_CREATION, "array_creation_expression"},
    {SYNTAX_PARENTHESES, "parenthesized_expression"},
    {SYNTAX_CLASS_LITERAL, "class_literal"},
    {SYNTAX_OBJECT_CREATION, "object_creation_expression"},
    {SYNTAX_FIELD_ACCESS, "field_access"},
    {SYNTAX_ARRAY_ACCESS, "array_access"},
    {SYNTAX_INVOCATION, "method_invocation"},
    {SYNTAX_METHOD_REFERENCE, "method_reference"},
    {SYNTAX_SWITCH, "switch_expression"},
    {SYNTAX_SWITCH_GROUP, "switch_block_statement_group"},
    {SYNTAX_SWITCH_RULE, "switch_rule"},
    {SYNTAX_SWITCH_LABEL, "switch_label"},
    {SYNTAX_PATTERN, "pattern record_pattern_body"},
    {SYNTAX_TYPE_PATTERN, "type_pattern record_pattern_component"},
    {SYNTAX_RECORD_PATTERN, "record_pattern"},
    {SYNTAX_GUARD, "guard"},
    {SYNTAX_BLOCK, "block constructor_body"},
    {SYNTAX_EXPRESSION_STATEMENT, "expression_statement"},
    {SYNTAX_LABELED, "labeled_statement"},
    {SYNTAX_ASSERT, "assert_statement"},
    {SYNTAX_DO, "do_statement"},
    {SYNTAX_BREAK, "break_statement"},
    {SYNTAX_CONTINUE, "continue_statement"},
    {SYNTAX_RETURN, "return_statement"},
    {SYNTAX_YIELD, "yield_statement"},
    {SYNTAX_SYNCHRONIZED, "synchronized_statement"},
    {SYNTAX_THROW, "throw_statement"},
    {SYNTAX_TRY, "try_statement try_with_resources_statement"},
    {SYNTAX_CATCH, "catch_clause"},
    {SYNTAX_FINALLY, "finally_clause"},
    {SYNTAX_RESOURCES, "resource_specification"},
    {SYNTAX_RESOURCE, "resource"},
    {SYNTAX_IF, "if_statement"},
    {SYNTAX_WHILE, "while_statement"},
    {SYNTAX_FOR, "for_statement"},
    {SYNTAX_FOR_EACH, "enhanced_for_statement"},
    {SYNTAX_CONSTRUCTOR_INVOCATION, "explicit_constructor_invocation"},
    {SYNTAX_VARIABLES, "local_variable_declaration field_declaration constant_declaration"},
    {SYNTAX_DECLARATOR, "variable_declarator"},
    {SYNTAX_PARAMETERS, "formal_parameters inferred_parameters"},
    {SYNTAX_PARAMETER, "formal_parameter spread_parameter catch_formal_parameter"},
    {SYNTAX_TYPE_PARAMETERS, "type_parameters"},
    {SYNTAX_THROWS, "throws"},
    {SYNTAX_SUPERTYPES, "superclass super_interfaces extends_interfaces type_list"},
    {SYNTAX_PACKAGE, "package_declaration"},
    {SYNTAX_IMPORT, "import_declaration"},
    {SYNTAX_TYPE_DECLARATION, "class_declaration interface_declaration enum_declaration record_declaration "
                              "annotation_type_declaration"},
    {SYNTAX_TYPE_BODY, "class_body interface_body enum_body enum_body_declarations annotation_type_body"},
    {SYNTAX_ENUM_CONSTANT, "enum_constant"},
    {SYNTAX_METHOD, "method_declaration annotation_type_element_declaration"},
    {SYNTAX_CONSTRUCTOR, "constructor_declaration compact_constructor_declaration"},
    {SYNTAX_STATIC_INITIALIZER, "static_initializer"},
};

typedef struct SymbolUse {
    Syntax syntax;
    bool kept;
} SymbolUse;

/* The lists are reused from parse to parse. */
struct Grammar {
    TSParser *parser;
    SymbolUse *symbols;
    uint32_t symbol_count;
    Arena memory;
    Table remembered; /* trees, by the hash of their skeletons */
    Arena arena;
    LIST(char) skeleton;
    IndexList token_at; /* for each byte of the skeleton */
    LIST(SyntaxNode) nodes;
    IndexList open; /* the syntax nodes that the cursor is inside */
};

enum {
    REMEMBERED_BYTES = 16 << 20,
    KEPT_BYTES = 4 << 20 /* lists that one large member grew past this are let go */
};

static Syntax syntax_named(const char *type)
{
    const size_t length = strlen(type);
    for (size_t i = 0; i < COUNT_OF(node_types); i++)
        for (const char *at = node_types[i].types; *at; at += strspn(at, " ")) {
            const size_t word = strcspn(at, " ");
            if (word == length && memcmp(at, type, length) == 0)
                return node_types[i].syntax;
            at += word;
        }
    return SYNTAX_OTHER;
}

Grammar *grammar_new(void)
{
    const TSLanguage *language = tree_sitter_java_orchard();
    Grammar *self = g_new0(Grammar, 1);
    self->parser = ts_parser_new();
    if (!ts_parser_set_language(self->parser, language))
        g_error("the Java grammar does not suit this version of tree-sitter");
    self->symbol_count = ts_language_symbol_count(language);
    self->symbols = g_new0(SymbolUse, self->symbol_count);
    for (uint32_t i = 0; i < self->symbol_count; i++) {
        const char *type = ts_language_symbol_name(language, (TSSymbol)i);
        if (ts_language_symbol_type(language, (TSSymbol)i) == TSSymbolTypeRegular)
            self->symbols[i] = (SymbolUse){syntax_named(type),
                                           strcmp(type, "modifier") != 0 && strcmp(type, "visibility") != 0};
        else if (strcmp(type, ";") == 0)
            self->symbols[i] = (SymbolUse){SYNTAX_SEMICOLON, true};
    }
    return self;
}

void grammar_free(Grammar *self)
{
    ts_parser_delete(self->parser);
    arena_release(&self->arena);
    arena_release(&self->memory);
    g_free(self->symbols);
    g_free(self);
}

const SyntaxNode *syntax_part(const SyntaxNode *self, Syntax syntax)
{
    FOR_EACH_PART (part, self)
        if (part->syntax == syntax)
            return part;
    return NULL;
}

static void write_text(Grammar *self, const char *text, size_t length, uint32_t token)
{
    for (size_t i = 0; i < length; i++) {
        LIST_PUSH(&self->arena, &self->skeleton, text[i]);
        LIST_PUSH(&self->arena, &self->token_at, token);
    }
}

static bool starts_expression(const Tokens *tokens, uint32_t index)
{
    if (index >= tokens->count || tokens->items[index].kind != TOKEN_SYMBOL)
        return !token_is(tokens, index, "instanceof");
    return strchr("(!~+-", tokens->text[tokens->items[index].start]);
}

/* Whether a name may be a keyword where it stands. The grammar settles the cases that are left. */
static bool may_be_keyword(const Tokens *tokens, uint32_t i)
{
    const char *first = tokens->text + tokens->items[i].start;
    switch (*first) {
    case 'r':
        return token_is(tokens, i, "record") && token_is_identifier(tokens, i + 1) &&
               (token_is(tokens, i + 2, "(") || token_is(tokens, i + 2, "<"));
    case 'y':
        return token_is(tokens, i, "yield") && !token_is(tokens, i - 1, ".") &&
               starts_expression(tokens, i + 1);
    case 'w':
        return token_is(tokens, i, "when") &&
               (token_is_identifier(tokens, i - 1) || token_is(tokens, i - 1, ")"));
    case 's':
        return token_is(tokens, i, "sealed");
    case 'n':
        return token_is(tokens, i, "non") && token_is(tokens, i + 2, "sealed");
    case 'p':
        return token_is(tokens, i, "permits") && token_is_identifier(tokens, i + 1);
    case 'm':
        return token_is(tokens, i, "module") && token_is(tokens, i - 1, "import");
    default:
        return token_is(tokens, i, "_");
    }
}

static bool is_name(const Tokens *tokens, uint32_t i)
{
    if (tokens->items[i].kind == TOKEN_IDENTIFIER)
        return !may_be_keyword(tokens, i);
    /* Before Java 1.4 a method could be called `assert`. */
    return token_is(tokens, i, "assert") && (token_is(tokens, i - 1, ".") || token_is(tokens, i - 1, "void"));
}

static bool needs_space(const Tokens *tokens, uint32_t i)
{
    const Token *previous = &tokens->items[i - 1];
    const Token *token = &tokens->items[i];
    if (previous->kind == TOKEN_LITERAL && token_is(tokens, i, "."))
        return true;
    if (previous->kind != TOKEN_SYMBOL || token->kind != TOKEN_SYMBOL)
        return previous->kind != TOKEN_SYMBOL && token->kind != TOKEN_SYMBOL;
    return previous->start + previous->length < token->start &&
           !strchr("(){}[];,", tokens->text[previous->start]) &&
           !strchr("(){}[];,", tokens->text[token->start]);
}

/* The character that the parser sees in place of a token, or NUL where it sees the token itself. */
static char stand_in_for(const Tokens *tokens, uint32_t i)
{
    const Token *token = &tokens->items[i];
    if (token->kind == TOKEN_LITERAL)
        return '1';
    if (token->kind != TOKEN_SYMBOL)
        return is_name(tokens, i) ? 'x' : '\0';
    if (tokens->has_bad && (token->length > 4 || lexeme_at(tokens->text, token->start).kind == LEXEME_BAD))
        return '#'; /* lest it open a literal or a comment */
    return '\0';
}

static void write_token(Grammar *self, const Tokens *tokens, uint32_t i, uint32_t position)
{
    const Token *token = &tokens->items[i];
    const char stand_in = stand_in_for(tokens, i);
    if (position && needs_space(tokens, i))
        write_text(self, " ", 1, position);
    if (stand_in)
        write_text(self, &stand_in, 1, position);
    else
        write_text(self, tokens->text + token->start, token->length, position);
}

/* Tells skeletons apart without writing them. */
static uint64_t skeleton_key(const ParseRequest *request)
{
    const Tokens *tokens = request->tokens;
    uint64_t key = hash_combine(name_of(request->prefix).hash, name_of(request->suffix).hash);
    FOR_EACH (index, request->selection) {
        const unsigned char stand_in = (unsigned char)stand_in_for(tokens, *index);
        const bool spaced = index > request->selection.items && needs_space(tokens, *index);
        key = hash_combine(key, (stand_in ? stand_in : tokens->items[*index].hash) * 2 + spaced);
    }
    return key;
}

/* Returns how many tokens it stands for. */
static uint32_t write_skeleton(Grammar *self, const ParseRequest *request)
{
    const IndexList selection = request->selection;
    const uint32_t count = selection.count ? selection.count : request->tokens->count;
    if (self->arena.reserved > KEPT_BYTES) {
        arena_release(&self->arena);
        self->skeleton.capacity = self->token_at.capacity = self->nodes.capacity = self->open.capacity = 0;
    }
    self->skeleton.count = self->token_at.count = self->nodes.count = 0;
    write_text(self, request->prefix, strlen(request->prefix), 0);
    for (uint32_t i = 0; i < count; i++) {
        if (request->stand_in && i == request->elided_first) {
            const size_t head = strcspn(request->stand_in, "$") + 1;
            write_text(self, request->stand_in, head, i);
            i = request->elided_end - 1;
            write_text(self, request->stand_in + head, strlen(request->stand_in + head), i);
        } else {
            write_token(self, request->tokens, selection.count ? selection.items[i] : i, i);
        }
    }
    write_text(self, request->suffix, strlen(request->suffix), count - 1);
    return count;
}

static bool keeps_semicolons(Syntax syntax)
{
    return syntax == SYNTAX_BLOCK || syntax == SYNTAX_SWITCH_GROUP || syntax == SYNTAX_LABELED ||
           syntax == SYNTAX_IF || syntax == SYNTAX_WHILE || syntax == SYNTAX_DO || syntax == SYNTAX_FOR ||
           syntax == SYNTAX_FOR_EACH;
}

/* Returns whether the node has become a syntax node whose children are wanted. */
static bool add_node(Grammar *self, TSNode node)
{
    const TSSymbol symbol = ts_node_symbol(node);
    SymbolUse use = symbol < self->symbol_count ? self->symbols[symbol] : (SymbolUse){SYNTAX_ERROR, true};
    if (!use.kept)
        return false;
    if (use.syntax == SYNTAX_SEMICOLON &&
        !keeps_semicolons(self->nodes.items[self->open.items[self->open.count - 1]].syntax))
        return false;
    const uint32_t start = ts_node_start_byte(node);
    const uint32_t end = MIN(ts_node_end_byte(node), self->skeleton.count);
    if (start >= end) /* made up by error recovery */
        return false;
    if (self->skeleton.items[start] == '$')
        use.syntax = SYNTAX_ELIDED;
    LIST_PUSH(&self->arena, &self->nodes,
              (SyntaxNode){use.syntax, 1, self->token_at.items[start], self->token_at.items[end - 1] + 1});
    return use.syntax == SYNTAX_OTHER || use.syntax == SYNTAX_ERROR || use.syntax > SYNTAX_SUPER;
}

static void copy_tree(Grammar *self, TSNode root, uint32_t token_count)
{
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    LIST_PUSH(&self->arena, &self->nodes, (SyntaxNode){SYNTAX_OTHER, 1, 0, token_count});
    bool descend = true;
    do {
        if (descend && ts_tree_cursor_goto_first_child(&cursor)) {
            LIST_PUSH(&self->arena, &self->open, self->nodes.count - 1);
        } else {
            while (self->open.count && !ts_tree_cursor_goto_next_sibling(&cursor)) {
                const uint32_t closed = self->open.items[--self->open.count];
                self->nodes.items[closed].size = self->nodes.count - closed;
                ts_tree_cursor_goto_parent(&cursor);
            }
        }
        descend = self->open.count && add_node(self, ts_tree_cursor_current_node(&cursor));
    } while (self->open.count);
    ts_tree_cursor_delete(&cursor);
}

/* Returns false if it has an error. */
static bool parse_skeleton(Grammar *self, uint32_t token_count)
{
    TSTree *tree = ts_parser_parse_string(self->parser, NULL, self->skeleton.items, self->skeleton.count);
    const TSNode root = ts_tree_root_node(tree);
    const bool has_error = ts_node_has_error(root);
    copy_tree(self, root, token_count);
    ts_tree_delete(tree);
    return !has_error;
}

const SyntaxNode *grammar_parse(Grammar *self, const ParseRequest *request, bool *has_error)
{
    *has_error = !parse_skeleton(self, write_skeleton(self, request));
    return self->nodes.items;
}

const SyntaxNode *grammar_recall(Grammar *self, const ParseRequest *request)
{
    const uint64_t key = skeleton_key(request);
    const SyntaxNode *root = table_first(&self->remembered, key);
    if (!root && parse_skeleton(self, write_skeleton(self, request))) {
        root = arena_copy(&self->memory, self->nodes.items, self->nodes.count * sizeof(SyntaxNode));
        table_add(&self->remembered, &self->memory, key, root);
    }
    return root;
}

void grammar_trim(Grammar *self)
{
    if (self->memory.reserved <= REMEMBERED_BYTES)
        return;
    arena_release(&self->memory);
    self->remembered = (Table){0};
}
