#include "lang/java/scan/lexer.h"

#include "lang/java/scan/glyphs.h"

#include <glib.h>

enum {
    MARKER_LENGTH = 7, /* of git's conflict markers */
    RESERVED_SLOTS = 512
};

/* A word or a longer symbol that is no name. A free slot stands for any name. */
typedef struct ReservedWord {
    uint64_t hash;
    TokenKind kind;
    uint8_t glyph;
} ReservedWord;

static ReservedWord reserved_words[RESERVED_SLOTS];
static uint64_t symbol_hashes[UINT8_MAX + 1]; /* of each single character */

static ReservedWord *reserved_word(uint64_t hash)
{
    size_t index = hash % RESERVED_SLOTS;
    while (reserved_words[index].hash != hash && reserved_words[index].hash)
        index = (index + 1) % RESERVED_SLOTS;
    return &reserved_words[index];
}

static void reserve(const char *words, TokenKind kind, int glyph)
{
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] == ' '))
        *reserved_word(hash_bytes(words, length)) =
            (ReservedWord){hash_bytes(words, length), kind, (uint8_t)glyph};
}

__attribute__((constructor)) static void fill_tables(void)
{
    for (size_t slot = 0; slot < RESERVED_SLOTS; slot++)
        reserved_words[slot] = (ReservedWord){.kind = TOKEN_IDENTIFIER, .glyph = GLYPH_NAME};
    for (int glyph = GLYPH_AT_LEAST; glyph_spellings[glyph]; glyph++) {
        const bool is_keyword = glyph >= GLYPH_FIRST_KEYWORD || glyph == GLYPH_ASSERT;
        reserve(glyph_spellings[glyph], is_keyword ? TOKEN_KEYWORD : TOKEN_IDENTIFIER, glyph);
    }
    reserve("null true false", TOKEN_LITERAL, GLYPH_LITERAL);
    reserve("boolean byte char double float long short void", TOKEN_KEYWORD, GLYPH_PRIMITIVE);
    reserve("private protected", TOKEN_KEYWORD, GLYPH_ACCESS);
    for (size_t byte = 0; byte < COUNT_OF(symbol_hashes); byte++)
        symbol_hashes[byte] = hash_bytes(&(uint8_t){(uint8_t)byte}, 1);
}

static const struct {
    const char *word;
    unsigned bit;
} modifiers[] = {
    {"public", MOD_PUBLIC},     {"private", MOD_PRIVATE},           {"static", MOD_STATIC},
    {"final", MOD_FINAL},       {"protected", MOD_PROTECTED},       {"abstract", MOD_ABSTRACT},
    {"volatile", MOD_VOLATILE}, {"synchronized", MOD_SYNCHRONIZED}, {"transient", MOD_TRANSIENT},
    {"native", MOD_NATIVE},     {"strictfp", MOD_STRICTFP},         {"default", MOD_DEFAULT},
    {"sealed", MOD_SEALED},
};

const char *modifier_keyword(unsigned modifier)
{
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (modifiers[i].bit == modifier)
            return modifiers[i].word;
    return modifier == MOD_NON_SEALED ? "non-sealed" : NULL;
}

unsigned modifier_named(const char *word, size_t length)
{
    if (word[0] < 'a')
        return 0;
#pragma GCC unroll 16 /* so that each comparison is with constants */
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (length == strlen(modifiers[i].word) && memcmp(word, modifiers[i].word, length) == 0)
            return modifiers[i].bit;
    return 0;
}

/* Any byte outside ASCII counts as a letter, so that a name survives in whatever encoding. */
static const bool word_bytes[256] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true,
    ['_'] = true,         ['$'] = true,         [0x80 ... 0xff] = true,
};
/* Each is a token, whatever follows it. */
static const bool punctuation_bytes[256] = {
    ['('] = true, [')'] = true, ['{'] = true, ['}'] = true, ['['] = true, [']'] = true,
    [';'] = true, [','] = true, ['@'] = true, ['?'] = true, ['~'] = true};
static const bool space_bytes[256] = {[' '] = true, ['\n'] = true, ['\t'] = true, ['\f'] = true};

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline const char *word_end(const char *at)
{
    for (;; at++) {
        while (word_bytes[(unsigned char)*at])
            at++;
        if (at[0] != '\\' || at[1] != 'u')
            return at;
    }
}

static const char *number_end(const char *at)
{
    const char exponent = at[0] == '0' && g_ascii_tolower(at[1]) == 'x' ? 'p' : 'e';
    while (g_ascii_isalnum(*at) || *at == '_' || *at == '.' ||
           ((*at == '+' || *at == '-') && g_ascii_tolower(at[-1]) == exponent))
        at++;
    return at;
}

static const char *line_end(const char *at)
{
    return at + strcspn(at, "\n");
}

/* The last byte of the backslash at `at`, which may be spelled \u005c. */
static const char *backslash_end(const char *at)
{
    const char *digits = at + 1 + strspn(at + 1, "u");
    return digits > at + 1 && g_ascii_strncasecmp(digits, "005c", 4) == 0 ? digits + 3 : at;
}

/* An unclosed string ends with its line, and an unclosed text block with the text. */
static const char *quoted_end(const char *at, bool *closed)
{
    const char quote = *at;
    const bool block = quote == '"' && at[1] == '"' && at[2] == '"';
    for (at += block ? 3 : 1; *at && (block || *at != '\n'); at++) {
        if (*at == '\\') {
            at = backslash_end(at);
            if (at[1] == '\\')
                at = backslash_end(at + 1);
            else if (at[1] && at[1] != '\n')
                at++;
        } else if (*at == quote && (!block || (at[1] == '"' && at[2] == '"'))) {
            *closed = true;
            return at + (block ? 3 : 1);
        }
    }
    *closed = false;
    return at;
}

/* NULL if the comment is not closed. */
static const char *block_comment_end(const char *at)
{
    if (!at[2])
        return NULL;
    for (at = strchr(at + 3, '/'); at; at = strchr(at + 1, '/'))
        if (at[-1] == '*')
            return at + 1;
    return NULL;
}

static bool is_conflict_marker(const char *at)
{
    for (int i = 1; i < MARKER_LENGTH; i++)
        if (at[i] != at[0])
            return false;
    return at[-1] == '\n' && (at[MARKER_LENGTH] == ' ' || at[MARKER_LENGTH] == '\n');
}

/* Of an operator; zero for a character that Java does not use. */
static inline uint32_t symbol_length(const char *at)
{
    switch (*at) {
    case '.':
        return at[1] == '.' && at[2] == '.' ? 3 : 1;
    case ':':
        return at[1] == ':' ? 2 : 1;
    case '-':
        return at[1] == '-' || at[1] == '=' || at[1] == '>' ? 2 : 1;
    case '+':
    case '&':
    case '|':
        return at[1] == at[0] || at[1] == '=' ? 2 : 1;
    case '=':
    case '!':
    case '*':
    case '/':
    case '%':
    case '^':
        return at[1] == '=' ? 2 : 1;
    case '<':
        return at[1] == '<' ? 2U + (at[2] == '=') : 1U + (at[1] == '=');
    case '>':
        for (uint32_t i = 1; i <= 3 && at[i - 1] == '>'; i++)
            if (at[i] == '=')
                return i + 1;
        return 1;
    default:
        return 0;
    }
}

/* Stops at a comment that is not closed. */
static inline const char *skip_layout(const char *at, const char **javadoc)
{
    for (;;) {
        while (space_bytes[(unsigned char)*at])
            at++;
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
            return at;
        const char *end = at[1] == '/' ? line_end(at) : block_comment_end(at);
        if (!end)
            return at;
        if (at[1] == '*' && at[2] == '*' && at[3] != '/')
            *javadoc = at;
        at = end;
    }
}

__attribute__((always_inline)) static inline Lexeme next_lexeme(const char *text, uint32_t offset)
{
    const char *javadoc = NULL;
    const char *at = skip_layout(text + offset, &javadoc);
    const char *end = at;
    LexemeKind kind = LEXEME_BAD;
    if (punctuation_bytes[(unsigned char)*at]) {
        kind = LEXEME_SYMBOL;
        end = at + 1;
    } else if (!*at) {
        kind = LEXEME_END;
    } else if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        kind = LEXEME_LITERAL;
        end = number_end(at);
    } else if ((end = word_end(at)) > at) {
        kind = LEXEME_WORD;
    } else if (*at == '"' || *at == '\'') {
        bool closed = false;
        end = quoted_end(at, &closed);
        kind = closed ? LEXEME_LITERAL : LEXEME_BAD;
    } else if (at[0] == '/' && at[1] == '*') {
        end = at + strlen(at);
    } else if (at > text && at[1] == at[0] && strchr("<=>|", *at) && is_conflict_marker(at)) {
        end = line_end(at);
    } else {
        const uint32_t length = symbol_length(at);
        kind = length ? LEXEME_SYMBOL : LEXEME_BAD;
        end = at + MAX(length, 1);
    }
    return (Lexeme){kind, (uint32_t)(at - text), (uint32_t)(end - text),
                    (uint32_t)((javadoc ? javadoc : at) - text)};
}

Lexeme lexeme_at(const char *text, uint32_t offset)
{
    return next_lexeme(text, offset);
}

uint32_t skip_brackets(const char *text, uint32_t offset)
{
    const char *stops = "{}\"'/";
    if (text[offset] != '{')
        stops = text[offset] == '(' ? "()\"'/" : "[]\"'/";
    uint32_t depth = 1;
    bool closed = false;
    for (const char *at = text + offset + 1; at;) {
        at += strcspn(at, stops);
        if (!*at)
            break;
        if (*at == stops[0]) {
            depth++;
            at++;
        } else if (*at == stops[1]) {
            at++;
            if (--depth == 0)
                return (uint32_t)(at - text);
        } else if (*at != '/') {
            at = quoted_end(at, &closed);
        } else if (at[1] == '/') {
            at = line_end(at);
        } else {
            at = at[1] == '*' ? block_comment_end(at) : at + 1;
        }
    }
    return 0;
}

static inline const ReservedWord *sort_of_word(const char *text, Lexeme word, uint64_t hash)
{
    const ReservedWord *reserved = reserved_word(hash);
    if (reserved->glyph != GLYPH_ENUM)
        return reserved;
    /* Before Java 5 `enum` was a name like any other. */
    const Lexeme next = lexeme_at(text, word.end);
    return next.kind == LEXEME_WORD && !lexeme_is(text, next, "instanceof") ? reserved : reserved_word(0);
}

TokenKind word_kind(const char *text, Lexeme word)
{
    return sort_of_word(text, word, hash_bytes(text + word.start, word.end - word.start))->kind;
}

/* Of a text block's lines without their trailing space and shared indentation, which are no part of its
 * value. */
static uint64_t text_block_hash(const char *text, uint32_t length)
{
    g_autofree char *block = g_strndup(text, length);
    g_auto(GStrv) lines = g_strsplit(block, "\n", -1);
    /* An escape may hide a line break. */
    size_t shared = strstr(block, "\\u") ? 0 : SIZE_MAX;
    for (char **line = lines + 1; *line; line++)
        shared = *g_strchomp(*line) ? MIN(shared, strspn(*line, " \t")) : shared;
    uint64_t hash = name_of(g_strchomp(lines[0])).hash;
    for (char **line = lines + 1; *line; line++)
        hash = hash_combine(hash, name_of(**line ? *line + shared : "").hash);
    return hash;
}

static inline Token token_of(uint8_t *glyph, const char *text, Lexeme lexeme)
{
    const char *at = text + lexeme.start;
    const uint32_t length = lexeme.end - lexeme.start;
    if (lexeme.kind == LEXEME_SYMBOL && length == 1) {
        *glyph = (uint8_t)*at;
        return (Token){symbol_hashes[*glyph], lexeme.start, length, TOKEN_SYMBOL};
    }
    const bool is_block = lexeme.kind == LEXEME_LITERAL && strncmp(at, "\"\"\"", 3) == 0;
    const uint64_t hash = is_block ? text_block_hash(at, length) : hash_bytes(at, length);
    if (lexeme.kind == LEXEME_WORD) {
        const ReservedWord *sort = sort_of_word(text, lexeme, hash);
        *glyph = sort->glyph;
        return (Token){hash, lexeme.start, length, sort->kind};
    }
    *glyph = lexeme.kind == LEXEME_LITERAL  ? GLYPH_LITERAL
             : lexeme.kind == LEXEME_SYMBOL ? reserved_word(hash)->glyph
                                            : GLYPH_BAD;
    return (Token){hash, lexeme.start, length, lexeme.kind == LEXEME_LITERAL ? TOKEN_LITERAL : TOKEN_SYMBOL};
}

Tokens java_tokens(Arena *arena, const char *text, uint32_t length)
{
    Tokens tokens = {.text = text};
    size_t capacity = length / 4 + 16;
    Token *items = g_new(Token, capacity);
    uint8_t *glyphs = g_malloc(capacity);
    for (uint32_t offset = 0; offset < length;) {
        Lexeme lexeme = next_lexeme(text, offset);
        if (lexeme.start >= length || lexeme.kind == LEXEME_END)
            break;
        offset = lexeme.end = MIN(lexeme.end, length);
        tokens.has_bad |= lexeme.kind == LEXEME_BAD;
        if (tokens.count + 1 == capacity) {
            capacity *= 2;
            items = g_renew(Token, items, capacity);
            glyphs = g_realloc(glyphs, capacity);
        }
        items[tokens.count] = token_of(&glyphs[tokens.count], text, lexeme);
        tokens.count++;
    }
    items[tokens.count] = (Token){.start = length, .kind = TOKEN_SYMBOL};
    tokens.items = arena_copy(arena, items, (tokens.count + 1) * sizeof(Token));
    glyphs[tokens.count] = GLYPH_NONE;
    glyphs_settle(glyphs, &tokens);
    tokens.glyphs = arena_copy(arena, glyphs, tokens.count + 1);
    g_free(items);
    g_free(glyphs);
    return tokens;
}

uint32_t tokens_skip_annotation(const Tokens *self, uint32_t index)
{
    index += 2;
    while (token_is(self, index, "."))
        index += 2;
    if (token_is(self, index, "(")) {
        uint32_t depth = 0;
        do {
            depth += token_is(self, index, "(");
            depth -= token_is(self, index, ")");
        } while (++index < self->count && depth);
    }
    return MIN(index, self->count);
}

Name tokens_join(Arena *arena, const Tokens *self, uint32_t first, uint32_t end)
{
    if (end == first + 1)
        return token_name(arena, self, first);
    size_t size = 1;
    for (uint32_t i = first; i < end; i++)
        size += self->items[i].length + 2U;
    char *text = arena_alloc(arena, size);
    size_t length = 0;
    for (uint32_t i = first; i < end;) {
        if (token_is(self, i, "@")) {
            i = tokens_skip_annotation(self, i);
            continue;
        }
        const bool spaced =
            token_is(self, i, "extends") || token_is(self, i, "super") || token_is(self, i, "&");
        if (spaced)
            text[length++] = ' ';
        memcpy(text + length, self->text + self->items[i].start, self->items[i].length);
        length += self->items[i++].length;
        if (spaced)
            text[length++] = ' ';
    }
    return (Name){text, hash_bytes(text, length)};
}
