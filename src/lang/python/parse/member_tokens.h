/* A member's tokens, which differ from its lexemes in three ways. A docstring that other statements follow is
 * left out, as a comment is. Adjacent strings are one token, whose hash ignores the kind of quotes. An
 * f-string is cut into pieces around the tokens of its holes: `f"a{`, `x`, `}b"`. */
#pragma once

#include "lang/python/scan/lexer.h"

Tokens python_tokens(Arena *arena, const char *text, uint32_t length);

/* Whether it is a piece of an f-string that a hole follows, or that follows a hole. */
bool token_opens_hole(const char *text, const Token *token);
bool token_closes_hole(const char *text, const Token *token);
/* As bracket_step, with holes as brackets. */
int token_nesting_step(const Tokens *tokens, uint32_t index);
/* Whether it is the last of its physical line. */
bool token_ends_line(const Tokens *tokens, uint32_t index);
