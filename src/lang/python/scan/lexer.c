#include "lang/python/scan/lexer.h"

#include "base/text.h"

#include <glib.h>

enum {
    TAB_STOP = 8,
    LONGEST_PREFIX = 2,
    DEEPEST_HOLE = 16, /* strings within the holes of strings */
};

static bool is_quote(char byte)
{
    return byte == '"' || byte == '\'' || byte == '`';
}

static const char *skip_layout(const char *at)
{
    for (;;) {
        while (g_ascii_isspace(*at))
            at++;
        if (*at == '#')
            at += strcspn(at, "\n");
        else if (at[0] == '\\' && at[1] == '\n')
            at += 2;
        else
            return at;
    }
}

const char *string_quote(const char *literal)
{
    const char *at = literal;
    while (at - literal < LONGEST_PREFIX && *at && strchr("rbuftRBUFT", *at))
        at++;
    return is_quote(*at) ? at : NULL;
}

typedef struct StringScan {
    const char *text;
    const char *at;
    Arena *arena; /* NULL unless the holes are wanted */
    TextSpanList holes;
} StringScan;

/* Where the string that opens with this quote starts, but not before `first`. */
static const char *prefix_before(const char *quote, const char *first)
{
    const char *start = quote;
    while (start > first && quote - start <= LONGEST_PREFIX && is_identifier_byte(start[-1]))
        start--;
    return string_quote(start) == quote ? start : quote;
}

static bool skip_string(StringScan *self, unsigned depth);

/* Stops at what ends the hole's expression. A format after that is text, and may have holes of its own. */
static bool skip_hole(StringScan *self, bool may_break, unsigned depth)
{
    const char *first = self->at;
    for (int brackets = 0; *self->at && (*self->at != '\n' || may_break || brackets);) {
        const char *at = self->at;
        if (is_quote(*at)) {
            self->at = prefix_before(at, first);
            if (depth == DEEPEST_HOLE || !skip_string(self, depth + 1))
                return false;
        } else if (strchr("=!<>", *at) && at[1] == '=') {
            self->at += 2;
        } else if (!brackets && strchr("}:!=", *at)) {
            if (self->arena && !depth && *at != '=')
                LIST_PUSH(self->arena, &self->holes,
                          (TextSpan){(uint32_t)(first - self->text), (uint32_t)(at - self->text)});
            return true;
        } else {
            brackets += bracket_step(*self->at++);
        }
    }
    return false;
}

static bool has_prefix_letter(const char *start, const char *quote, const char *letters)
{
    return quote > start && (strchr(letters, *start) || strchr(letters, quote[-1]));
}

/* From its prefix to past its closing quote. Returns false if it has none. */
static bool skip_string(StringScan *self, unsigned depth)
{
    const char *quote = string_quote(self->at);
    const bool has_holes = has_prefix_letter(self->at, quote, "ftFT");
    const bool is_raw = has_prefix_letter(self->at, quote, "rR");
    const size_t width = quote[1] == *quote && quote[2] == *quote ? 3 : 1;
    const char stops[] = {*quote, '\\', width == 1 ? '\n' : *quote, has_holes ? '{' : '\0', '\0'};
    for (self->at = quote + width;;) {
        const char *at = self->at += strcspn(self->at, stops);
        if (!*at || *at == '\n')
            return false;
        if (strncmp(at, quote, width) == 0) {
            self->at += width;
            return true;
        }
        self->at++;
        if (*at == '\\')
            self->at += !is_raw && at[1] == 'N' && at[2] == '{' ? 2 : at[1] && at[1] != '{';
        else if (*at == '{' && at[1] == '{')
            self->at++;
        else if (*at == '{' && !skip_hole(self, width > 1, depth))
            return false;
    }
}

TextSpanList string_holes(Arena *arena, const char *text, Lexeme string)
{
    StringScan scan = {.text = text, .at = text + string.start, .arena = arena};
    if (has_prefix_letter(scan.at, string_quote(scan.at), "ftFT"))
        skip_string(&scan, 0);
    return scan.holes;
}

static const char *skip_number(const char *at)
{
    const bool is_hex = at[0] == '0' && g_ascii_tolower(at[1]) == 'x';
    for (bool has_point = is_hex;; at++) {
        if (*at == '.' && !has_point)
            has_point = true;
        else if (!is_hex && g_ascii_tolower(*at) == 'e' && (at[1] == '+' || at[1] == '-'))
            at++;
        else if (!is_identifier_byte(*at))
            return at;
    }
}

/* 0 for a character that begins no symbol. */
static uint32_t symbol_length(const char *at)
{
    if (at[0] == '.')
        return at[1] == '.' && at[2] == '.' ? 3 : 1;
    if (strchr("()[]{},;~", at[0]))
        return 1;
    if ((at[0] == '-' || at[0] == '<') && at[1] == '>')
        return 2;
    const uint32_t length = at[1] == at[0] && strchr("*/<>", at[0]) ? 2 : 1;
    if (at[0] == '!')
        return at[1] == '=' ? 2 : 0;
    return strchr("+-*/%@&|^<>=:", at[0]) ? length + (at[length] == '=') : 0;
}

Lexeme python_lexeme_at(const char *text, uint32_t offset)
{
    const char *start = skip_layout(text + offset);
    const char *end = start;
    LexemeKind kind = LEXEME_END;
    if (string_quote(start)) {
        StringScan scan = {.at = start};
        kind = skip_string(&scan, 0) ? LEXEME_LITERAL : LEXEME_BAD;
        end = scan.at;
    } else if (g_ascii_isdigit(start[start[0] == '.'])) {
        kind = LEXEME_LITERAL;
        end = skip_number(start);
    } else if (is_identifier_byte(*start)) {
        kind = LEXEME_WORD;
        while (is_identifier_byte(*end))
            end++;
    } else if (*start) {
        const uint32_t length = symbol_length(start);
        kind = length ? LEXEME_SYMBOL : LEXEME_BAD;
        end += MAX(length, 1);
    }
    return (Lexeme){kind, (uint32_t)(start - text), (uint32_t)(end - text), (uint32_t)(start - text)};
}

static bool is_among(const char *text, Lexeme word, const char *const *words)
{
    for (; *words; words++)
        if (text[word.start] == **words && lexeme_is(text, word, *words))
            return true;
    return false;
}

/* Some words are names in one version of the language, so what follows them decides. */
static bool acts_as_keyword(const char *text, Lexeme word)
{
    static const char *const contextual[] = {"print", "exec", "await", "async", "type", NULL};
    static const char *const infixes[] = {"and", "or", "if", "else", "in", "is", "as", "for", "import", NULL};
    static const char *const after_async[] = {"def", "for", "with", NULL};
    if (!is_among(text, word, contextual) || (word.start && text[word.start - 1] == '.'))
        return false;
    const Lexeme next = python_lexeme_at(text, word.end);
    if (lexeme_is(text, word, "async"))
        return is_among(text, next, after_async);
    if (lexeme_is(text, word, "await"))
        return next.kind == LEXEME_SYMBOL ? text[next.start] == '(' : !is_among(text, next, infixes);
    if (line_ends_at(text, word.end) || lexeme_is(text, next, "not"))
        return !line_ends_at(text, word.end) && lexeme_is(text, word, "print");
    return next.kind == LEXEME_SYMBOL ? text[next.start] == '{' : !is_among(text, next, infixes);
}

TokenKind python_word_kind(const char *text, Lexeme word)
{
    static const char *const literals[] = {"None", "True", "False", NULL};
    static const char *const keywords[] = {
        "and",    "as",     "assert", "break",   "class", "continue", "def",    "del",
        "elif",   "else",   "except", "finally", "for",   "from",     "global", "if",
        "import", "in",     "is",     "lambda",  "not",   "nonlocal", "or",     "pass",
        "raise",  "return", "try",    "while",   "with",  "yield",    NULL};
    if (is_among(text, word, literals))
        return TOKEN_LITERAL;
    return is_among(text, word, keywords) || acts_as_keyword(text, word) ? TOKEN_KEYWORD : TOKEN_IDENTIFIER;
}

bool line_ends_at(const char *text, uint32_t offset)
{
    const char *at = text + offset;
    while (*at == ' ' || *at == '\t' || *at == '\f' || (at[0] == '\\' && at[1] == '\n'))
        at += 1 + (*at == '\\');
    return !*at || *at == '\n' || *at == '#';
}

uint32_t indent_before(const char *text, uint32_t offset)
{
    uint32_t start = offset, indent = 0;
    while (start && (text[start - 1] == ' ' || text[start - 1] == '\t'))
        start--;
    for (; start < offset; start++)
        indent += text[start] == '\t' ? TAB_STOP - indent % TAB_STOP : 1;
    return indent;
}

/* No bracket can hold one, so it ends a line whose bracket was left open. */
static bool starts_definition(const char *at)
{
    at += strspn(at, " \t");
    return g_str_has_prefix(at, "def ") || g_str_has_prefix(at, "class ") ||
           g_str_has_prefix(at, "async def ");
}

LogicalLine logical_line_at(const char *text, uint32_t offset)
{
    const char *start = skip_layout(text + offset);
    const char *at = start, *end = start;
    LogicalLine line = {.start = (uint32_t)(start - text)};
    for (int brackets = 0;;) {
        const char *plain = at;
        at += strcspn(at, "\n#\"'`()[]{}\\;:");
        for (const char *last = at; last > plain && end < last; last--)
            end = g_ascii_isspace(last[-1]) ? end : last;
        if (!*at || (*at == '\n' && (brackets <= 0 || starts_definition(at + 1)))) {
            line.hides_code |= brackets > 0 && !*at;
            break;
        }
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (*at == '\n' || (at[0] == '\\' && at[1] == '\n')) {
            at += 1 + (*at == '\\');
        } else if (is_quote(*at)) {
            StringScan scan = {.at = prefix_before(at, plain)};
            line.hides_code |= !skip_string(&scan, 0) && memchr(at, '\n', (size_t)(scan.at - at));
            end = at = scan.at;
        } else {
            brackets += bracket_step(*at);
            line.has_semicolon |= *at == ';';
            if (*at == ':' && !brackets && !line.colon)
                line.colon = (uint32_t)(at - text);
            end = ++at;
        }
    }
    line.end = (uint32_t)(end - text);
    return line;
}
