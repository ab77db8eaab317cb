/* Kotlin's lexemes. The text must end in a NUL and hold no other, and its lines must end in LF. */
#pragma once

#include "lang/syntax/tokens.h"

/* A string is one lexeme, with the code in its templates. A label belongs to its keyword, as in `return@run`
 * and `this@Shop`, and `outer@` is a symbol. */
Lexeme kotlin_lexeme_at(const char *text, uint32_t offset);
/* Of a first line that starts with `#!`, which is a comment; else 0. */
uint32_t shebang_length(const char *text);
/* Modifiers and the other soft keywords are names. */
TokenKind kotlin_word_kind(const char *text, Lexeme word);
/* Just past the bracket that closes the one at `offset`, or 0. Other kinds of bracket are not counted. */
uint32_t kotlin_skip_brackets(const char *text, uint32_t offset);
/* Here templates are taken apart: "a $b ${c}" is the literal `"a $`, then `b`, the literal ` $`, then `{`,
 * `c`, `}` and the literal `"`. So a literal that ends in `$` is always continued. */
Tokens kotlin_tokens(Arena *arena, const char *text, uint32_t length);
