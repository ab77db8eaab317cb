/* The tokens of a member or a file, in any language. */
#pragma once

#include "model/language.h"

#include <string.h>

static inline bool lexeme_is(const char *text, Lexeme lexeme, const char *spelling)
{
    return lexeme.end - lexeme.start == strlen(spelling) &&
           memcmp(text + lexeme.start, spelling, strlen(spelling)) == 0;
}

typedef struct Tokens {
    const char *text; /* what their offsets count from */
    const Token *items;
    uint32_t count;
    bool has_bad;          /* one of them was LEXEME_BAD */
    const uint8_t *glyphs; /* NULL, or for each token the language's own code for its sort */
} Tokens;

/* False past the last token. */
static inline bool token_is(const Tokens *self, uint32_t index, const char *text)
{
    return index < self->count && self->items[index].length == strlen(text) &&
           memcmp(self->text + self->items[index].start, text, strlen(text)) == 0;
}

static inline bool token_is_identifier(const Tokens *self, uint32_t index)
{
    return index < self->count && self->items[index].kind == TOKEN_IDENTIFIER;
}

/* The first character of a symbol; NUL for any other token, and past the last. */
static inline char token_symbol(const Tokens *self, uint32_t index)
{
    return index < self->count && self->items[index].kind == TOKEN_SYMBOL
               ? self->text[self->items[index].start]
               : '\0';
}

/* 1 for an opening bracket, -1 for a closing one, else 0. Angle brackets do not count. */
static inline int bracket_step(char symbol)
{
    return (symbol == '(' || symbol == '[' || symbol == '{') -
           (symbol == ')' || symbol == ']' || symbol == '}');
}

Name token_name(Arena *arena, const Tokens *self, uint32_t index);
/* Whether no token is bad, and each bracket has a partner of some kind. */
bool tokens_balance(const Tokens *self);
