#include "lang/syntax/tokens.h"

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
