/* Python's tokens and logical lines, of versions 2 and 3. */
#pragma once

#include "lang/syntax/tokens.h"

/* See the fields of Language with these names. A string is one lexeme, with its prefix and any holes. */
Lexeme python_lexeme_at(const char *text, uint32_t offset);
TokenKind python_word_kind(const char *text, Lexeme word);

/* The quote that opens a literal, or NULL if it is no string. */
const char *string_quote(const char *literal);
/* The expressions in the holes of an f-string. One that prints itself, as in `{total=}`, counts as text. */
TextSpanList string_holes(Arena *arena, const char *text, Lexeme string);

/* Whether a line break that no backslash escapes comes before the next token. */
bool line_ends_at(const char *text, uint32_t offset);
/* Of the line that the token at `offset` begins. A tab goes to the next multiple of 8. */
uint32_t indent_before(const char *text, uint32_t offset);

/* One or more physical lines, joined by brackets or backslashes. */
typedef struct LogicalLine {
    uint32_t start, end; /* of its tokens; equal at the end of the text */
    uint32_t colon;      /* the first outside brackets, or 0 */
    bool has_semicolon;
    bool hides_code; /* a literal or a bracket that is never closed took in the lines after it */
} LogicalLine;

/* The line that starts with the first token at or after `offset`. */
LogicalLine logical_line_at(const char *text, uint32_t offset);
