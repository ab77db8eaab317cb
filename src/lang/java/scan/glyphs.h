/* All that the grammar needs to know of a token, in one byte. Code with the same glyphs has the same tree. */
#pragma once

#include "lang/syntax/tokens.h"

/* A symbol of one character is its own glyph. Keywords and longer symbols that have no name here follow the
 * last of these. */
enum {
    GLYPH_NONE = 0, /* after the last token */
    GLYPH_BAD = '#',
    GLYPH_LITERAL = '1',
    GLYPH_NAME = 'x',

    GLYPH_LOOSE_ANGLE = 128, /* a `>` that only layout keeps from the `>` or `=` after it */
    GLYPH_AT_LEAST,
    GLYPH_AND,
    GLYPH_OR,
    GLYPH_COLONS,
    GLYPH_ELLIPSIS,
    GLYPH_ARROW,
    GLYPH_FIRST_COMPOUND, /* the assignments with an operator */
    GLYPH_FIRST_OPERATOR = GLYPH_FIRST_COMPOUND + 11,

    GLYPH_FIRST_WORD = GLYPH_FIRST_OPERATOR + 6,
    /* Keywords in some places, and names in others. */
    GLYPH_ASSERT = GLYPH_FIRST_WORD,
    GLYPH_MODULE,
    GLYPH_NON,
    GLYPH_PERMITS,
    GLYPH_RECORD,
    GLYPH_SEALED,
    GLYPH_UNDERSCORE,
    GLYPH_WHEN,
    GLYPH_YIELD,

    GLYPH_FIRST_KEYWORD,
    GLYPH_CASE = GLYPH_FIRST_KEYWORD,
    GLYPH_CATCH,
    GLYPH_DEFAULT,
    GLYPH_DO,
    GLYPH_ELSE,
    GLYPH_ENUM,
    GLYPH_FINALLY,
    GLYPH_FOR,
    GLYPH_IF,
    GLYPH_NEW,
    GLYPH_RETURN,
    GLYPH_SUPER,
    GLYPH_SWITCH,
    GLYPH_SYNCHRONIZED,
    GLYPH_THIS,
    GLYPH_THROW,
    GLYPH_THROWS,
    GLYPH_TRY,
    GLYPH_WHILE,
    GLYPH_ACCESS,    /* `public`, `protected` or `private` */
    GLYPH_PRIMITIVE, /* any such type, or `void` */

    GLYPH_COUNT = UINT8_MAX + 1
};

/* NULL for a byte that is no glyph. */
extern const char *const glyph_spellings[GLYPH_COUNT];

static inline bool glyph_is_word(uint8_t glyph)
{
    return glyph == GLYPH_NAME || glyph == GLYPH_LITERAL || glyph >= GLYPH_FIRST_WORD;
}

static inline bool glyph_is_assignment(uint8_t glyph)
{
    return glyph == '=' || (glyph >= GLYPH_FIRST_COMPOUND && glyph < GLYPH_FIRST_OPERATOR);
}

/* Mends the glyphs that depend on the tokens around them. */
void glyphs_settle(uint8_t *glyphs, const Tokens *tokens);
