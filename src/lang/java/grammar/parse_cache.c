/* The parse cache. Without their names and literals, most statements have been seen before, and their trees
 * are copied. A new one is put together from its frame and the pieces within it (pieces.h), which recur even
 * more, so tree-sitter reads little but new frames.
 *
 * A wrong guess at a piece cannot give a wrong tree. Emptied brackets must come back as a block or a list, a
 * stand-in as an expression or a statement, and a run of whole pieces has just one reading. But where the
 * grammar is itself ambiguous, as for `switch (x) {};`, a whole parse may choose otherwise. */
#include "lang/java/grammar/grammar.h"
#include "lang/java/grammar/pieces.h"

enum {
    DEEPEST_PIECE = 64,      /* deeper ones stay in the piece around them */
    LONGEST_REMEMBERED = 32, /* in tokens; longer pieces seldom recur */
};

/* A SyntaxNode as it is remembered. A tree's first node only holds the others. */
typedef struct SmallNode {
    uint16_t syntax, size, first, end;
} SmallNode;

/* The text around a piece, and the syntax node of that text which holds it. */
typedef struct Setting {
    const char *prefix, *suffix;
    Syntax holder;
} Setting;

static const Setting settings[] = {
    [PIECE_STATEMENT] = {"{", "}", SYNTAX_BLOCK},
    [PIECE_DELEGATION] = {"class x{x(){", "}}", SYNTAX_BLOCK},
    [PIECE_CASE] = {"{switch(x){", "}}", SYNTAX_SWITCH_BLOCK},
    [PIECE_EXPRESSION] = {"{x(", ");}", SYNTAX_ARGUMENTS},
    [PIECE_ELEMENT] = {"{x x={", "};}", SYNTAX_ARRAY_INITIALIZER},
    [PIECE_PARAMETER] = {"class x{x x(", ");}", SYNTAX_PARAMETERS},
};

typedef struct Assembly {
    Arena *arena;
    Parser *parser;
    Setting member; /* it has no holder, and its tree is kept whole */
    PieceSource source;
    LIST(SyntaxNode) nodes;
    int depth;
    uint8_t *glyphs; /* of the newest frame */
    /* Stacks, with a stretch for each piece that is being added. */
    uint32_t *starts; /* the free end of the frames' */
    IndexList placed; /* for each of a frame's syntax nodes, its index in `nodes` */
} Assembly;

static const Setting *setting_of(const Assembly *self, PieceKind kind)
{
    return kind == PIECE_MEMBER ? &self->member : &settings[kind];
}

static uint64_t key_of(const Setting *setting, const uint8_t *glyphs, uint32_t count)
{
    return hash_combine((uintptr_t)setting->prefix, hash_bytes(glyphs, count));
}

/* Keeps the `count` nodes as a tree whose tokens count from `base`. NULL nodes stand for an error. */
static const SmallNode *remember(const Assembly *self, uint64_t key, const SyntaxNode *nodes, uint32_t count,
                                 uint32_t base)
{
    SmallNode *tree = arena_reserve(self->arena, (count + 1) * sizeof *tree);
    tree[0] = (SmallNode){.syntax = nodes ? SYNTAX_OTHER : SYNTAX_ERROR, .size = (uint16_t)(count + 1)};
    for (uint32_t i = 0; i < count; i++)
        tree[i + 1] = (SmallNode){(uint16_t)nodes[i].syntax, (uint16_t)nodes[i].size,
                                  (uint16_t)(nodes[i].first - base), (uint16_t)(nodes[i].end - base)};
    return parser_keep(self->parser, key, tree, (count + 1) * sizeof *tree);
}

/* NULL unless it holds all that follows it. */
static const SyntaxNode *find_holder(const SyntaxNode *root, Syntax syntax)
{
    const SyntaxNode *holder = root;
    while (holder->syntax != syntax && holder + 1 < syntax_next(root))
        holder++;
    if (holder->syntax != syntax || syntax_next(holder) != syntax_next(root) || holder->size == 1)
        return NULL;
    /* A receiver is allowed only in the first place, which every piece seems to have. */
    return syntax == SYNTAX_PARAMETERS && holder[1].syntax != SYNTAX_PARAMETER ? NULL : holder;
}

static const SmallNode *frame_tree(const Assembly *self, const Setting *setting, const PieceFrame *frame)
{
    const uint64_t key = key_of(setting, frame->glyphs, frame->count);
    const SmallNode *known = parser_find(self->parser, key);
    if (known)
        return known;
    const Tokens tokens = {.count = frame->count, .glyphs = frame->glyphs};
    const ParseRequest request = {.tokens = &tokens, .prefix = setting->prefix, .suffix = setting->suffix};
    bool has_error = frame->count > UINT16_MAX;
    const SyntaxNode *root = has_error ? NULL : parser_run(self->parser, &request, &has_error);
    if (has_error || root->size >= UINT16_MAX)
        return remember(self, key, NULL, 0, 0);
    if (!setting->holder)
        return remember(self, key, root, root->size, 0);
    const SyntaxNode *holder = find_holder(root, setting->holder);
    return holder ? remember(self, key, holder + 1, holder->size - 1, 0) : remember(self, key, NULL, 0, 0);
}

static bool add_remembered(Assembly *self, const SmallNode *tree, uint32_t base)
{
    const uint32_t count = tree->size - 1U;
    while (self->nodes.count + count > self->nodes.capacity)
        self->nodes.items = list_make_room(self->arena, self->nodes.items, self->nodes.capacity,
                                           &self->nodes.capacity, sizeof(SyntaxNode));
    SyntaxNode *out = self->nodes.items + self->nodes.count;
    for (const SmallNode *node = tree + 1; node <= tree + count; node++)
        *out++ = (SyntaxNode){node->syntax, node->size, base + node->first, base + node->end};
    self->nodes.count += count;
    return tree->syntax != SYNTAX_ERROR;
}

static bool add_piece(Assembly *self, CodePiece piece);

static bool add_run(Assembly *self, CodePiece run)
{
    const bool has_commas = run.kind != PIECE_STATEMENT && run.kind != PIECE_CASE;
    const uint32_t leading = self->nodes.count;
    while (run.first < run.end) {
        const CodePiece piece = first_piece(&self->source, run);
        const uint32_t added = self->nodes.count;
        if (piece.first == piece.end || !add_piece(self, piece))
            return false;
        /* A switch has groups or rules, but not both. */
        if (run.kind == PIECE_CASE && self->nodes.items[added].syntax != self->nodes.items[leading].syntax)
            return false;
        if (has_commas && piece.end < run.end && self->source.glyphs[piece.end] != ',')
            return false;
        run.first = piece.end + has_commas;
    }
    return !has_commas || run.first > run.end || run.kind == PIECE_ELEMENT;
}

static bool add_single(Assembly *self, CodePiece piece)
{
    const uint32_t added = self->nodes.count;
    return add_piece(self, piece) && added + self->nodes.items[added].size == self->nodes.count;
}

/* The kind of the pieces between its brackets, or PIECE_MEMBER. */
static PieceKind kind_within(Syntax syntax)
{
    for (PieceKind kind = PIECE_STATEMENT; kind < COUNT_OF(settings); kind++)
        if (settings[kind].holder == syntax)
            return kind;
    return PIECE_MEMBER;
}

/* Adds a node of a frame, and fills it if it is a hole. A stand-in gives way to what it stands for. */
static bool add_framed(Assembly *self, const SmallNode *small, PieceFrame *frame, PieceKind kind)
{
    const SyntaxNode node = {small->syntax, 1, frame->starts[small->first], frame->starts[small->end]};
    const uint32_t glyphs = (uint32_t)small->end - small->first;
    const bool is_hole = node.end - node.first > glyphs;
    if (is_hole && (node.syntax == SYNTAX_LITERAL || node.syntax == SYNTAX_SEMICOLON)) {
        const CodePiece piece = {node.syntax == SYNTAX_LITERAL ? PIECE_EXPRESSION : PIECE_STATEMENT,
                                 node.first, node.end};
        frame->holes--;
        return piece.kind == PIECE_STATEMENT && kind == PIECE_CASE ? add_run(self, piece)
                                                                   : add_single(self, piece);
    }
    LIST_PUSH(self->arena, &self->nodes, node);
    const PieceKind within = is_hole && glyphs == 2 ? kind_within(node.syntax) : PIECE_MEMBER;
    if (within == PIECE_MEMBER)
        return true;
    frame->holes--;
    return add_run(self, (CodePiece){within, node.first + 1, node.end - 1});
}

static bool add_frame(Assembly *self, const SmallNode *tree, PieceFrame *frame, PieceKind kind)
{
    const uint32_t placed = self->placed.count;
    for (const SmallNode *node = tree + 1; node < tree + tree->size; node++) {
        LIST_PUSH(self->arena, &self->placed, self->nodes.count);
        if (!add_framed(self, node, frame, kind))
            return false;
    }
    LIST_PUSH(self->arena, &self->placed, self->nodes.count);
    const uint32_t *at = self->placed.items + placed;
    for (const SmallNode *node = tree + 1; node < tree + tree->size; node++, at++)
        if (node->syntax != SYNTAX_SEMICOLON)
            self->nodes.items[*at].size = at[node->size] - *at;
    self->placed.count = placed;
    return tree->syntax != SYNTAX_ERROR && frame->holes == 0;
}

static bool add_piece(Assembly *self, CodePiece piece)
{
    const Setting *setting = setting_of(self, piece.kind);
    const uint32_t length = piece.end - piece.first, added = self->nodes.count;
    const bool is_short = length <= LONGEST_REMEMBERED;
    const uint64_t key = is_short ? key_of(setting, self->source.glyphs + piece.first, length) : 0;
    const SmallNode *known = is_short ? parser_find(self->parser, key) : NULL;
    if (known)
        return add_remembered(self, known, piece.first);

    PieceFrame frame = {.glyphs = self->glyphs, .starts = self->starts};
    frame_piece(&frame, &self->source, piece, self->depth < DEEPEST_PIECE);
    const bool is_divided = frame.holes;
    self->starts += frame.count + 1;
    self->depth++;
    if (!add_frame(self, frame_tree(self, setting, &frame), &frame, piece.kind))
        return false;
    self->depth--;
    self->starts = frame.starts;
    if (is_short && is_divided)
        remember(self, key, self->nodes.items + added, self->nodes.count - added, piece.first);
    return true;
}

const SyntaxNode *java_parse_cached(Arena *arena, Parser *parser, const ParseRequest *request)
{
    const uint32_t count = request->tokens->count;
    Assembly self = {
        .arena = arena, .parser = parser, .member = {request->prefix, request->suffix, SYNTAX_OTHER}};
    if (request->tokens->has_bad || !piece_source_init(&self.source, arena, request->tokens))
        return NULL;
    self.nodes.capacity = count + 8;
    self.nodes.items = arena_reserve(arena, self.nodes.capacity * sizeof(SyntaxNode));
    self.glyphs = arena_reserve(arena, count);
    /* Frames that are open at once share no token, but each has a stand-in for the next, and an end. */
    self.starts = arena_reserve(arena, (count + 2 * (DEEPEST_PIECE + 1)) * sizeof(uint32_t));
    parser_trim(parser);
    return add_piece(&self, (CodePiece){PIECE_MEMBER, 0, count}) ? self.nodes.items : NULL;
}
