/* The parse cache. It takes a member apart into pieces: statements, cases, arguments and parameters. Without
 * their names, and with their blocks and lists emptied, nearly all pieces have been seen before, so
 * tree-sitter reads each shape once and the trees are put together here.
 *
 * Tokens only suggest where blocks, statements and lists are. A wrong guess cannot give a wrong tree: emptied
 * brackets must come back as a block, arguments or parameters, and a run of whole pieces has just one
 * reading. */
#include "lang/java/grammar/grammar.h"

enum {
    DEEPEST_PIECE = 64 /* deeper ones stay in the piece around them */
};

typedef struct Assembly {
    Arena *arena;
    Parser *parser;
    const Tokens *tokens;
    uint32_t *partner; /* for each bracket, the index of the other of its pair */
    LIST(SyntaxNode) nodes;
    /* Stacks, with a stretch for each piece that is being added. */
    IndexList kept;   /* token indexes */
    IndexList placed; /* for each of a piece's syntax nodes, its index in `nodes` */
} Assembly;

static void pair_brackets(Assembly *self)
{
    self->partner = ARENA_ARRAY(self->arena, uint32_t, self->tokens->count);
    uint32_t open = 0;
    for (uint32_t i = 0; i < self->tokens->count; i++) {
        const char symbol = token_symbol(self->tokens, i);
        if (bracket_step(symbol) > 0) {
            self->partner[i] = open; /* until it closes: the bracket around it */
            open = i;
        } else if (symbol == ')' || symbol == '}' || symbol == ']') {
            self->partner[i] = open;
            open = self->partner[open];
            self->partner[self->partner[i]] = i;
        }
    }
}

/* The index before the dotted, perhaps generic, names that end at `index`. */
static uint32_t before_names(const Tokens *tokens, uint32_t index)
{
    for (int depth = 0; index < tokens->count; index--) {
        const char symbol = token_symbol(tokens, index);
        depth += (symbol == '>') - (symbol == '<');
        if (depth < 0 || (symbol && !strchr(depth ? "<>.,?[]" : "<.", symbol)) ||
            (!depth && tokens->items[index].kind == TOKEN_KEYWORD))
            break;
    }
    return index;
}

/* As against the body of a class or an enum constant, or an array's initializer. A switch has a block. */
static bool opens_block(const Assembly *self, uint32_t brace)
{
    const Tokens *tokens = self->tokens;
    uint32_t before = brace - 1;
    if (!brace || token_is(tokens, before, "->"))
        return true;
    if (tokens->items[before].kind == TOKEN_KEYWORD)
        return !token_is(tokens, before, "default");
    if (tokens->items[before].kind == TOKEN_IDENTIFIER) {
        while (token_is_identifier(tokens, before) || token_symbol(tokens, before) == ',' ||
               token_symbol(tokens, before) == '.')
            before--;
        return token_is(tokens, before, "throws");
    }
    const char symbol = token_symbol(tokens, before);
    if (symbol != ')')
        return symbol == ':' || symbol == ';';
    const uint32_t name = self->partner[before] - 1;
    return !token_is(tokens, before_names(tokens, name), "new") && !token_is(tokens, name - 1, "record");
}

/* Just past the statement at `first`, or past several: a doubtful end is passed over. */
static uint32_t statement_end(const Assembly *self, uint32_t first, uint32_t limit)
{
    const Tokens *tokens = self->tokens;
    const bool compound = token_symbol(tokens, first) == '{' || token_is(tokens, first, "if") ||
                          token_is(tokens, first, "for") || token_is(tokens, first, "try") ||
                          token_is(tokens, first, "while") || token_is(tokens, first, "switch") ||
                          token_is(tokens, first, "synchronized");
    bool awaits_while = false;
    for (uint32_t i = first; i < limit;) {
        const char symbol = token_symbol(tokens, i);
        awaits_while |= token_is(tokens, i, "do");
        i = (bracket_step(symbol) > 0 ? self->partner[i] : i) + 1;
        const bool may_end = symbol == ';' || (symbol == '{' && compound && !token_symbol(tokens, i));
        if (may_end && !token_is(tokens, i, "else") && !token_is(tokens, i, "catch") &&
            !token_is(tokens, i, "finally") && !(awaits_while && token_is(tokens, i, "while")))
            return i;
    }
    return limit;
}

/* At the first label that follows a statement. */
static uint32_t case_end(const Assembly *self, uint32_t first, uint32_t limit)
{
    for (uint32_t i = first; i < limit;) {
        const char symbol = token_symbol(self->tokens, i);
        i = (bracket_step(symbol) > 0 ? self->partner[i] : i) + 1;
        if ((symbol == ';' || symbol == '{') &&
            (token_is(self->tokens, i, "case") || token_is(self->tokens, i, "default")))
            return i;
    }
    return limit;
}

/* Of a call or a method. An annotation's read otherwise, and `yield` and `when` may be keywords. */
static bool opens_list(const Tokens *tokens, uint32_t parenthesis)
{
    uint32_t name = parenthesis - 1;
    if (!token_is_identifier(tokens, name) || token_is(tokens, name, "yield") ||
        token_is(tokens, name, "when"))
        return false;
    while (token_symbol(tokens, name - 1) == '.' && token_is_identifier(tokens, name - 2))
        name -= 2;
    return token_symbol(tokens, name - 1) != '@';
}

/* At the comma after the item at `first`, or after several: one that may be in a type is passed over. */
static uint32_t item_end(const Assembly *self, uint32_t first, uint32_t limit)
{
    uint32_t angles = 0;
    for (uint32_t i = first; i < limit; i++) {
        const char symbol = token_symbol(self->tokens, i);
        if (symbol == ',' && !angles)
            return i;
        angles += symbol == '<';
        angles -= symbol == '>' && angles;
        if (bracket_step(symbol) > 0)
            i = self->partner[i];
    }
    return limit;
}

/* Pushes the tokens from `first` to `end` but for the insides of blocks and lists, and counts those. */
static uint32_t keep_tokens(Assembly *self, uint32_t first, uint32_t end, int depth)
{
    const Tokens *tokens = self->tokens;
    uint32_t emptied = 0;
    bool in_label = false; /* where only its insides tell a pattern from a call */
    for (uint32_t i = first; i < end; i++) {
        const char symbol = token_symbol(tokens, i);
        LIST_PUSH(self->arena, &self->kept, i);
        in_label =
            in_label ? !token_is(tokens, i, ":") && !token_is(tokens, i, "->") : token_is(tokens, i, "case");
        if (bracket_step(symbol) <= 0 || self->partner[i] == i + 1 || depth >= DEEPEST_PIECE)
            continue;
        if (symbol == '{' ? opens_block(self, i) : symbol == '(' && !in_label && opens_list(tokens, i)) {
            emptied++;
            i = self->partner[i] - 1;
        }
    }
    return emptied;
}

static bool fill(Assembly *self, SyntaxNode emptied, int depth);

/* Adds `count` syntax nodes of a piece whose tokens are kept from `base` on, and fills its emptied brackets.
 */
static bool add_nodes(Assembly *self, const SyntaxNode *piece, uint32_t count, uint32_t base,
                      uint32_t emptied, int depth)
{
    const uint32_t placed = self->placed.count;
    for (uint32_t i = 0; i < count; i++) {
        const SyntaxNode syntax = {piece[i].syntax, 1, self->kept.items[base + piece[i].first],
                                   self->kept.items[base + piece[i].end - 1] + 1};
        LIST_PUSH(self->arena, &self->placed, self->nodes.count);
        LIST_PUSH(self->arena, &self->nodes, syntax);
        const bool is_holder = syntax.syntax == SYNTAX_BLOCK || syntax.syntax == SYNTAX_SWITCH_BLOCK ||
                               syntax.syntax == SYNTAX_ARGUMENTS || syntax.syntax == SYNTAX_PARAMETERS;
        if (is_holder && piece[i].end - piece[i].first == 2 && syntax.end - syntax.first > 2) {
            emptied--;
            if (!fill(self, syntax, depth + 1))
                return false;
        }
    }
    LIST_PUSH(self->arena, &self->placed, self->nodes.count);
    const uint32_t *at = self->placed.items + placed;
    for (uint32_t i = 0; i < count; i++)
        self->nodes.items[at[i]].size = at[i + piece[i].size] - at[i];
    self->placed.count = placed;
    self->kept.count = base;
    return emptied == 0;
}

static const SyntaxNode *parse_kept(const Assembly *self, const char *prefix, const char *suffix,
                                    uint32_t base)
{
    const ParseRequest request = {.tokens = self->tokens,
                                  .prefix = prefix,
                                  .suffix = suffix,
                                  .selection = {self->kept.items + base, self->kept.count - base, 0}};
    return parser_recall(self->parser, &request);
}

/* The text around a piece, and the syntax node of that text which holds it. */
typedef struct Setting {
    const char *prefix, *suffix;
    Syntax holder;
} Setting;

static bool add_piece(Assembly *self, const Setting *setting, uint32_t first, uint32_t end, int depth)
{
    const uint32_t base = self->kept.count;
    const uint32_t emptied = keep_tokens(self, first, end, depth);
    const SyntaxNode *root = parse_kept(self, setting->prefix, setting->suffix, base);
    if (!root)
        return false;
    const SyntaxNode *holder = root;
    while (holder->syntax != setting->holder && holder + 1 < syntax_next(root))
        holder++;
    if (holder->syntax != setting->holder || syntax_next(holder) != syntax_next(root))
        return false;
    /* A receiver is allowed only in the first place, which every piece seems to have. */
    if (holder->syntax == SYNTAX_PARAMETERS && (holder->size == 1 || holder[1].syntax != SYNTAX_PARAMETER))
        return false;
    return add_nodes(self, holder + 1, holder->size - 1, base, emptied, depth);
}

/* The `else` of an `if` at `first`, where that surely is its own; else 0. */
static uint32_t own_else(const Assembly *self, uint32_t first, uint32_t end)
{
    const Tokens *tokens = self->tokens;
    if (!token_is(tokens, first, "if") || token_symbol(tokens, first + 1) != '(')
        return 0;
    uint32_t i = self->partner[first + 1] + 1;
    const bool is_simple = token_is(tokens, i, "return") ||
                           (token_is_identifier(tokens, i) && token_symbol(tokens, i + 1) != ':');
    while (is_simple && i < end && token_symbol(tokens, i) != ';')
        i = (bracket_step(token_symbol(tokens, i)) > 0 ? self->partner[i] : i) + 1;
    if (!is_simple && token_symbol(tokens, i) != '{')
        return 0;
    i = (is_simple ? i : self->partner[i]) + 1;
    return i + 1 < end && token_is(tokens, i, "else") ? i : 0;
}

/* Each branch of a chain of `else if`s is a piece, since whole chains seldom recur. */
static bool add_branches(Assembly *self, uint32_t first, uint32_t end, int depth)
{
    static const Setting block = {"{", "}", SYNTAX_BLOCK};
    const uint32_t word = depth < DEEPEST_PIECE ? own_else(self, first, end) : 0;
    const uint32_t head = self->nodes.count;
    if (!add_piece(self, &block, first, word ? word : end, depth))
        return false;
    if (!word)
        return true;
    const uint32_t tail = self->nodes.count;
    if (tail == head || head + self->nodes.items[head].size != tail ||
        !add_branches(self, word + 1, end, depth + 1) || tail == self->nodes.count)
        return false;
    self->nodes.items[head].size += self->nodes.items[tail].size;
    self->nodes.items[head].end = self->nodes.items[tail].end;
    return true;
}

static bool add_statements(Assembly *self, uint32_t first, uint32_t end, int depth)
{
    static const Setting constructor = {"class x{x(){", "}}", SYNTAX_BLOCK};
    for (uint32_t next = first; first < end; first = next) {
        next = statement_end(self, first, end);
        /* Only a constructor's body takes `this(...)` and `super(...)`. */
        const bool delegates =
            (token_is(self->tokens, first, "this") || token_is(self->tokens, first, "super")) &&
            token_is(self->tokens, first + 1, "(");
        if (!(delegates ? add_piece(self, &constructor, first, next, depth)
                        : add_branches(self, first, next, depth)))
            return false;
    }
    return true;
}

/* A switch has groups or rules, but not both. */
static bool add_cases(Assembly *self, uint32_t first, uint32_t end, int depth)
{
    static const Setting cases = {"{switch(x){", "}}", SYNTAX_SWITCH_BLOCK};
    const uint32_t leading = self->nodes.count;
    for (uint32_t next = first; first < end; first = next) {
        const uint32_t added = self->nodes.count;
        next = case_end(self, first, end);
        if (!add_piece(self, &cases, first, next, depth) || added == self->nodes.count ||
            self->nodes.items[added].syntax != self->nodes.items[leading].syntax)
            return false;
    }
    return true;
}

static bool add_items(Assembly *self, const Setting *setting, uint32_t first, uint32_t end, int depth)
{
    for (uint32_t comma = first; comma < end; first = comma + 1) {
        comma = item_end(self, first, end);
        if (comma == first || !add_piece(self, setting, first, comma, depth))
            return false;
    }
    return true;
}

static bool fill(Assembly *self, SyntaxNode emptied, int depth)
{
    static const Setting arguments = {"{x(", ");}", SYNTAX_ARGUMENTS};
    static const Setting parameters = {"class x{x x(", ");}", SYNTAX_PARAMETERS};
    const uint32_t first = emptied.first + 1, end = emptied.end - 1;
    if (emptied.syntax == SYNTAX_BLOCK)
        return add_statements(self, first, end, depth);
    if (emptied.syntax == SYNTAX_SWITCH_BLOCK)
        return add_cases(self, first, end, depth);
    return add_items(self, emptied.syntax == SYNTAX_ARGUMENTS ? &arguments : &parameters, first, end, depth);
}

const SyntaxNode *java_parse_cached(Arena *arena, Parser *parser, const ParseRequest *request)
{
    Assembly self = {.arena = arena, .parser = parser, .tokens = request->tokens};
    self.nodes.capacity = request->tokens->count + 8;
    self.nodes.items = arena_reserve(arena, self.nodes.capacity * sizeof(SyntaxNode));
    self.kept.capacity = request->tokens->count;
    self.kept.items = arena_reserve(arena, self.kept.capacity * sizeof(uint32_t));
    parser_trim(parser);
    pair_brackets(&self);
    const uint32_t emptied = keep_tokens(&self, 0, request->tokens->count, 0);
    const SyntaxNode *root = parse_kept(&self, request->prefix, request->suffix, 0);
    return root && add_nodes(&self, root, root->size, 0, emptied, 0) ? self.nodes.items : NULL;
}
