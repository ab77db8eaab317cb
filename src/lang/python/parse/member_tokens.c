#include "lang/python/parse/member_tokens.h"

#include <glib.h>

typedef struct TokenReader {
    const char *text;
    Arena scratch;
    LIST(Token) tokens;
    int64_t nesting;
    bool has_bad;
} TokenReader;

bool token_opens_hole(const char *text, const Token *token)
{
    return token->kind == TOKEN_LITERAL && text[token->start + token->length - 1] == '{';
}

bool token_closes_hole(const char *text, const Token *token)
{
    return token->kind == TOKEN_LITERAL && strchr("}:!", text[token->start]);
}

int token_nesting_step(const Tokens *tokens, uint32_t index)
{
    const Token *token = &tokens->items[index];
    return bracket_step(token_symbol(tokens, index)) + token_opens_hole(tokens->text, token) -
           token_closes_hole(tokens->text, token);
}

bool token_ends_line(const Tokens *tokens, uint32_t index)
{
    return index + 1 == tokens->count ||
           line_ends_at(tokens->text, tokens->items[index].start + tokens->items[index].length);
}

static Token *last_token(const TokenReader *self)
{
    return self->tokens.count ? &self->tokens.items[self->tokens.count - 1] : NULL;
}

static void add_token(TokenReader *self, TextSpan span, TokenKind kind, uint64_t hash)
{
    LIST_PUSH(&self->scratch, &self->tokens, (Token){hash, span.start, span.end - span.start, kind});
}

static void read_span(TokenReader *self, TextSpan span);

typedef struct StringStyle {
    bool is_raw, is_formatted;
    uint64_t kind; /* 0 for plain text; else which of bytes, Python 2's Unicode and the like */
} StringStyle;

static StringStyle style_of(const char *prefix, const char *quote)
{
    StringStyle style = {.kind = *quote == '`'};
    for (; prefix < quote; prefix++) {
        const char letter = g_ascii_tolower(*prefix);
        style.is_raw |= letter == 'r';
        style.is_formatted |= letter == 'f' || letter == 't';
        style.kind |= letter == 'r' || letter == 'f' ? 0 : UINT64_C(1) << (letter - 'a' + 1);
    }
    return style;
}

/* Goes on with the hash of a string, as if an f-string spelled it with no escaped quotes. So it is the same
 * wherever a formatter splits the string, and whichever quotes it chooses. */
static uint64_t hash_content(uint64_t hash, StringStyle style, const char *at, const char *end)
{
    enum {
        ESCAPED = 256,
        KIND = 2 * ESCAPED
    };
    bool is_open = false; /* an octal escape, which a digit of the next string would prolong */
    for (; at < end; at++) {
        const bool escapes = *at == '\\' && !style.is_raw && at + 1 < end && !strchr("{}", at[1]);
        at += escapes;
        const uint64_t unit =
            (unsigned char)*at + KIND * style.kind + (escapes && !strchr("\\'\"", *at) ? ESCAPED : 0);
        hash = hash_combine(hash, unit);
        if (!style.is_formatted && strchr("{}", *at))
            hash = hash_combine(hash, unit);
        is_open = g_ascii_isdigit(*at) && (escapes || is_open);
    }
    return is_open ? hash_combine(hash, ESCAPED) : hash;
}

/* `continues` joins its first piece to the string before it. */
static void add_string(TokenReader *self, Lexeme string, bool continues)
{
    const char *text = self->text;
    const char *quote = string_quote(text + string.start);
    const uint32_t width = quote[1] == *quote && quote[2] == *quote ? 3 : 1;
    const StringStyle style = style_of(text + string.start, quote);
    const TextSpanList holes = string_holes(&self->scratch, text, string);
    TextSpan piece = {string.start, 0}, content = {(uint32_t)(quote - text) + width, 0};
    for (uint32_t i = 0; i <= holes.count; i++) {
        piece.end = i < holes.count ? holes.items[i].start : string.end;
        content.end = i < holes.count ? piece.end : piece.end - width;
        Token *last = continues && i == 0 ? last_token(self) : NULL;
        const uint64_t hash = hash_content(last ? last->hash : hash_combine(TOKEN_LITERAL, style.kind), style,
                                           text + content.start, text + content.end);
        if (last)
            *last = (Token){hash, last->start, piece.end - last->start, TOKEN_LITERAL};
        else
            add_token(self, piece, TOKEN_LITERAL, hash);
        if (i == holes.count)
            break;
        self->nesting++;
        read_span(self, holes.items[i]);
        self->nesting--;
        piece.start = content.start = holes.items[i].end;
    }
}

static bool is_followed_docstring(TokenReader *self, Lexeme string, uint32_t end)
{
    const char *text = self->text;
    const Token *colon = last_token(self);
    if (self->nesting || !colon || text[colon->start] != ':' || colon->kind != TOKEN_SYMBOL ||
        !line_ends_at(text, colon->start + 1) || !line_ends_at(text, string.end))
        return false;
    const uint32_t next = python_lexeme_at(text, string.end).start;
    return next < end && indent_before(text, next) == indent_before(text, string.start) &&
           !string_holes(&self->scratch, text, string).count;
}

static void read_span(TokenReader *self, TextSpan span)
{
    const char *text = self->text;
    bool after_string = false;
    for (uint32_t offset = span.start; offset < span.end;) {
        Lexeme lexeme = python_lexeme_at(text, offset);
        if (lexeme.start >= span.end || lexeme.kind == LEXEME_END)
            return;
        const bool is_string =
            lexeme.kind == LEXEME_LITERAL && lexeme.end <= span.end && string_quote(text + lexeme.start);
        const bool continues = after_string && (self->nesting || !line_ends_at(text, offset));
        offset = lexeme.end = MIN(lexeme.end, span.end);
        after_string = is_string && !is_followed_docstring(self, lexeme, span.end);
        if (after_string)
            add_string(self, lexeme, continues);
        if (is_string)
            continue;
        const TokenKind kind = lexeme.kind == LEXEME_WORD      ? python_word_kind(text, lexeme)
                               : lexeme.kind == LEXEME_LITERAL ? TOKEN_LITERAL
                                                               : TOKEN_SYMBOL;
        self->has_bad |= lexeme.kind == LEXEME_BAD;
        self->nesting += bracket_step(text[lexeme.start]);
        add_token(self, (TextSpan){lexeme.start, lexeme.end}, kind,
                  hash_bytes(text + lexeme.start, lexeme.end - lexeme.start));
    }
}

Tokens python_tokens(Arena *arena, const char *text, uint32_t length)
{
    TokenReader self = {.text = text};
    self.tokens.capacity = length / 4 + 1;
    self.tokens.items = ARENA_ARRAY(&self.scratch, Token, self.tokens.capacity);
    read_span(&self, (TextSpan){0, length});
    add_token(&self, (TextSpan){length, length}, TOKEN_SYMBOL, 0);
    const Tokens tokens = {text, arena_copy(arena, self.tokens.items, self.tokens.count * sizeof(Token)),
                           self.tokens.count - 1, .has_bad = self.has_bad};
    arena_release(&self.scratch);
    return tokens;
}
