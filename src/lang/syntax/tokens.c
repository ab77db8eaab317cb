#include "lang/syntax/tokens.h"

#include <glib.h>

Tokens tokens_read(Arena *arena, const Lexer *lexer, const char *text, uint32_t length)
{
    Tokens tokens = {.text = text};
    size_t capacity = length / 4 + 16;
    Token *items = g_new(Token, capacity);
    for (uint32_t offset = 0; offset < length;) {
        Lexeme lexeme = lexer->lexeme_at(text, offset);
        if (lexeme.start >= length || lexeme.kind == LEXEME_END)
            break;
        offset = lexeme.end = MIN(lexeme.end, length);
        TokenKind kind = lexeme.kind == LEXEME_LITERAL ? TOKEN_LITERAL : TOKEN_SYMBOL;
        if (lexeme.kind == LEXEME_WORD)
            kind = lexer->word_kind(text, lexeme);
        tokens.has_bad |= lexeme.kind == LEXEME_BAD;
        if (tokens.count + 1 == capacity) {
            capacity *= 2;
            items = g_renew(Token, items, capacity);
        }
        const uint32_t size = lexeme.end - lexeme.start;
        items[tokens.count++] = (Token){hash_bytes(text + lexeme.start, size), lexeme.start, size, kind};
    }
    items[tokens.count] = (Token){.start = length, .kind = TOKEN_SYMBOL};
    tokens.items = arena_copy(arena, items, (tokens.count + 1) * sizeof(Token));
    g_free(items);
    return tokens;
}

Name token_name(Arena *arena, const Tokens *self, uint32_t index)
{
    const Token *token = &self->items[index];
    return (Name){arena_text(arena, self->text + token->start, token->length), token->hash};
}

bool tokens_balance(const Tokens *self)
{
    int64_t depth = 0;
    for (uint32_t i = 0; i < self->count && depth >= 0; i++)
        depth += bracket_step(token_symbol(self, i));
    return !self->has_bad && depth == 0;
}
