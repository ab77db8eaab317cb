#include "lang/syntax/parser.h"

#include "base/shared_table.h"
#include "base/table.h"

#include <glib.h>
#include <tree_sitter/api.h>

typedef struct SymbolUse {
    Syntax syntax;
    SyntaxShape shape;
} SymbolUse;

/* Left to itself, tree-sitter exits with status 1 when memory runs out, which reads as a failed gate. */
__attribute__((constructor)) static void allocate_with_glib(void)
{
    ts_set_allocator(g_malloc, g_malloc0_n, g_realloc, g_free);
}

/* The lists are reused from parse to parse. */
struct Parser {
    const Grammar *grammar;
    TSParser *parser;
    SymbolUse *symbols;
    uint32_t symbol_count;
    uint64_t steps_left;
    size_t is_cancelled; /* as tree-sitter wants its flag */
    Arena memory;
    Table remembered; /* trees, by the hash of their skeletons */
    Arena arena;
    LIST(char) skeleton;
    IndexList token_at; /* for each byte of the skeleton */
    LIST(SyntaxNode) nodes;
    IndexList open; /* the syntax nodes that the cursor is inside */
};

enum {
    STEPS_PER_BYTE = 200,
    COMMON_BYTES = 8 << 20,
    REMEMBERED_BYTES = 16 << 20,
    KEPT_BYTES = 4 << 20 /* lists that one large member grew past this are let go */
};

static SymbolUse symbol_use(const Grammar *grammar, const char *type, bool is_token)
{
    const size_t length = strlen(type);
    for (const SyntaxTypes *row = grammar->types; row < grammar->types + grammar->type_count; row++)
        for (const char *at = row->types; *at && is_token == (row->shape == SHAPE_TOKEN);
             at += strspn(at, " ")) {
            const size_t word = strcspn(at, " ");
            if (word == length && memcmp(at, type, length) == 0)
                return (SymbolUse){row->syntax, row->shape};
            at += word;
        }
    return (SymbolUse){SYNTAX_OTHER, is_token ? SHAPE_DROPPED : SHAPE_TREE};
}

/* The log is the one place where tree-sitter shows its steps, and a timeout would differ between machines. */
static void count_step(void *parser, G_GNUC_UNUSED TSLogType type, G_GNUC_UNUSED const char *message)
{
    Parser *self = parser;
    self->is_cancelled |= self->steps_left-- == 0;
}

Parser *parser_new(const Grammar *grammar)
{
    const TSLanguage *language = grammar->language();
    Parser *self = g_new0(Parser, 1);
    self->grammar = grammar;
    self->parser = ts_parser_new();
    if (!ts_parser_set_language(self->parser, language))
        g_error("a grammar does not suit this version of tree-sitter");
    if (grammar->may_stall) {
        ts_parser_set_logger(self->parser, (TSLogger){self, count_step});
        ts_parser_set_cancellation_flag(self->parser, &self->is_cancelled);
    }
    self->symbol_count = ts_language_symbol_count(language);
    self->symbols = g_new0(SymbolUse, self->symbol_count);
    for (uint32_t i = 0; i < self->symbol_count; i++)
        self->symbols[i] = symbol_use(grammar, ts_language_symbol_name(language, (TSSymbol)i),
                                      ts_language_symbol_type(language, (TSSymbol)i) != TSSymbolTypeRegular);
    return self;
}

void parser_free(void *parser)
{
    Parser *self = parser;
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

static void write_text(Parser *self, const char *text, size_t length, uint32_t token)
{
    for (size_t i = 0; i < length; i++) {
        LIST_PUSH(&self->arena, &self->skeleton, text[i]);
        LIST_PUSH(&self->arena, &self->token_at, token);
    }
}

static void write_token(Parser *self, const Tokens *tokens, uint32_t i, uint32_t position)
{
    const SkeletonToken written = self->grammar->skeleton_token(tokens, i);
    if (position && written.on_new_line)
        write_text(self, "\n", 1, position - 1);
    for (uint32_t space = 0; position && space < written.spaces; space++)
        write_text(self, " ", 1, position);
    if (written.stand_in)
        write_text(self, written.stand_in, strlen(written.stand_in), position);
    else
        write_text(self, tokens->text + tokens->items[i].start, tokens->items[i].length, position);
}

/* Tells skeletons apart without writing them. */
static uint64_t skeleton_key(const Parser *self, const ParseRequest *request)
{
    const Tokens *tokens = request->tokens;
    uint64_t key = hash_combine(pointer_key(self->grammar), pointer_key(request->prefix));
    key = hash_combine(key, pointer_key(request->suffix));
    FOR_EACH (index, request->selection) {
        const SkeletonToken written = self->grammar->skeleton_token(tokens, *index);
        const uint64_t text = written.stand_in ? (uintptr_t)written.stand_in : tokens->items[*index].hash;
        const uint64_t layout =
            index > request->selection.items ? written.spaces * 2U + written.on_new_line : 0;
        key = hash_combine(key, text + (layout << 48));
    }
    return key;
}

/* Returns how many tokens it stands for. */
static uint32_t write_skeleton(Parser *self, const ParseRequest *request)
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

/* Returns whether the node has become a syntax node whose children are wanted. */
static bool add_node(Parser *self, TSNode node)
{
    const TSSymbol symbol = ts_node_symbol(node);
    SymbolUse use =
        symbol < self->symbol_count ? self->symbols[symbol] : (SymbolUse){SYNTAX_ERROR, SHAPE_TREE};
    if (use.shape == SHAPE_DROPPED)
        return false;
    if (use.shape == SHAPE_TOKEN && self->grammar->keeps_token &&
        !self->grammar->keeps_token(self->nodes.items[self->open.items[self->open.count - 1]].syntax))
        return false;
    const uint32_t start = ts_node_start_byte(node);
    const uint32_t end = MIN(ts_node_end_byte(node), self->skeleton.count);
    if (start >= end) /* made up by error recovery */
        return false;
    if (self->skeleton.items[start] == '$')
        use = (SymbolUse){SYNTAX_ELIDED, SHAPE_LEAF};
    LIST_PUSH(&self->arena, &self->nodes,
              (SyntaxNode){use.syntax, 1, self->token_at.items[start], self->token_at.items[end - 1] + 1});
    return use.shape == SHAPE_TREE;
}

static void copy_tree(Parser *self, TSNode root, uint32_t token_count)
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
static bool parse_skeleton(Parser *self, uint32_t token_count)
{
    self->steps_left = (uint64_t)self->skeleton.count * STEPS_PER_BYTE;
    self->is_cancelled = false;
    TSTree *tree = ts_parser_parse_string(self->parser, NULL, self->skeleton.items, self->skeleton.count);
    if (!tree) {
        ts_parser_reset(self->parser);
        LIST_PUSH(&self->arena, &self->nodes, (SyntaxNode){SYNTAX_ERROR, 1, 0, token_count});
        return false;
    }
    const TSNode root = ts_tree_root_node(tree);
    const bool has_error = ts_node_has_error(root);
    copy_tree(self, root, token_count);
    ts_tree_delete(tree);
    return !has_error;
}

const SyntaxNode *parser_run(Parser *self, const ParseRequest *request, bool *has_error)
{
    *has_error = !parse_skeleton(self, write_skeleton(self, request));
    return self->nodes.items;
}

/* The first trees of a process include the commonest. All its parsers share those, and never forget them. */
static struct {
    SharedTable trees;
    pthread_mutex_t lock; /* guards the arena */
    Arena arena;
} common = {.trees.lock = PTHREAD_MUTEX_INITIALIZER, .lock = PTHREAD_MUTEX_INITIALIZER};

const void *parser_find(const Parser *self, uint64_t key)
{
    const void *tree = shared_table_find(&common.trees, key);
    return tree ? tree : table_first(&self->remembered, key);
}

const void *parser_keep(Parser *self, uint64_t key, const void *tree, size_t size)
{
    const void *kept = NULL;
    lock_eagerly(&common.lock);
    if (common.arena.reserved + size <= COMMON_BYTES)
        kept = shared_table_add(&common.trees, &common.arena, key, arena_copy(&common.arena, tree, size));
    pthread_mutex_unlock(&common.lock);
    if (!kept) {
        kept = arena_copy(&self->memory, tree, size);
        table_add(&self->remembered, &self->memory, key, kept);
    }
    return kept;
}

const SyntaxNode *parser_recall(Parser *self, const ParseRequest *request)
{
    static const SyntaxNode failure = {.syntax = SYNTAX_ERROR, .size = 1};
    const uint64_t key = skeleton_key(self, request);
    const SyntaxNode *root = parser_find(self, key);
    if (!root) {
        root = parse_skeleton(self, write_skeleton(self, request)) ? self->nodes.items : &failure;
        root = parser_keep(self, key, root, root->size * sizeof *root);
    }
    return root->syntax == SYNTAX_ERROR ? NULL : root;
}

void parser_trim(Parser *self)
{
    if (self->memory.reserved <= REMEMBERED_BYTES)
        return;
    arena_release(&self->memory);
    self->remembered = (Table){0};
}
