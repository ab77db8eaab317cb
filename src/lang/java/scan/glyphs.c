#include "lang/java/scan/glyphs.h"

/* clang-format off */
const char *const glyph_spellings[GLYPH_COUNT] = {
    ['('] = "(", [')'] = ")", ['{'] = "{", ['}'] = "}", ['['] = "[", [']'] = "]", [';'] = ";", [','] = ",",
    ['@'] = "@", ['?'] = "?", ['~'] = "~", ['.'] = ".", [':'] = ":", ['-'] = "-", ['+'] = "+", ['&'] = "&",
    ['|'] = "|", ['='] = "=", ['!'] = "!", ['*'] = "*", ['/'] = "/", ['%'] = "%", ['^'] = "^", ['<'] = "<",
    ['>'] = ">", ['#'] = "#", ['1'] = "1", ['x'] = "x",
    [GLYPH_LOOSE_ANGLE] = ">", ">=", "&&", "||", "::", "...", "->",
    [GLYPH_FIRST_COMPOUND] = "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=",
    [GLYPH_FIRST_OPERATOR] = "++", "--", "==", "!=", "<=", "<<",
    [GLYPH_FIRST_WORD] = "assert", "module", "non", "permits", "record", "sealed", "_", "when", "yield",
    [GLYPH_FIRST_KEYWORD] = "case", "catch", "default", "do", "else", "enum", "finally", "for", "if", "new",
    "return", "super", "switch", "synchronized", "this", "throw", "throws", "try", "while",
    [GLYPH_ACCESS] = "public", "int", "abstract", "break", "class", "continue", "extends", "final",
    "implements", "import", "instanceof", "interface", "native", "package", "static", "strictfp", "transient",
    "volatile",
};
/* clang-format on */

static bool starts_expression(const Tokens *tokens, uint32_t index)
{
    if (index >= tokens->count || tokens->items[index].kind != TOKEN_SYMBOL)
        return !token_is(tokens, index, "instanceof");
    return strchr("(!~+-", tokens->text[tokens->items[index].start]);
}

/* Whether a word may be a keyword where it stands. The grammar settles the cases that are left. */
static bool may_be_keyword(const Tokens *tokens, uint32_t i, uint8_t glyph)
{
    switch (glyph) {
    case GLYPH_ASSERT: /* before Java 1.4 a method could be called so */
        return !token_is(tokens, i - 1, ".") && !token_is(tokens, i - 1, "void");
    case GLYPH_RECORD:
        return token_is_identifier(tokens, i + 1) &&
               (token_is(tokens, i + 2, "(") || token_is(tokens, i + 2, "<"));
    case GLYPH_YIELD:
        return !token_is(tokens, i - 1, ".") && starts_expression(tokens, i + 1);
    case GLYPH_WHEN:
        return starts_expression(tokens, i + 1) &&
               (token_is_identifier(tokens, i - 1) || token_is(tokens, i - 1, ")"));
    case GLYPH_NON:
        return token_is(tokens, i + 2, "sealed");
    case GLYPH_PERMITS:
        return token_is_identifier(tokens, i + 1);
    case GLYPH_MODULE:
        return token_is(tokens, i - 1, "import");
    default:
        return true;
    }
}

static bool is_loose_angle(const Tokens *tokens, uint32_t i)
{
    const char next = token_symbol(tokens, i + 1);
    return (next == '>' || next == '=') && tokens->items[i + 1].start > tokens->items[i].start + 1;
}

void glyphs_settle(uint8_t *glyphs, const Tokens *tokens)
{
    for (uint32_t i = 0; i < tokens->count; i++)
        if (glyphs[i] >= GLYPH_FIRST_WORD && glyphs[i] < GLYPH_FIRST_KEYWORD &&
            !may_be_keyword(tokens, i, glyphs[i]))
            glyphs[i] = GLYPH_NAME;
    const uint8_t *end = glyphs + tokens->count;
    for (uint8_t *at = glyphs; (at = memchr(at, '>', (size_t)(end - at))); at++)
        if (is_loose_angle(tokens, (uint32_t)(at - glyphs)))
            *at = GLYPH_LOOSE_ANGLE;
}
