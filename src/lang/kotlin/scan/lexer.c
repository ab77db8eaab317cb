#include "lang/kotlin/scan/lexer.h"

#include "base/text.h"

#include <glib.h>

enum {
    DEEPEST_TEMPLATE = 16, /* a string that lies in more templates is taken for unclosed */
    LONGEST_TYPE = 200,    /* bytes */
};

static const char *word_end(const char *at)
{
    while (is_identifier_byte(*at))
        at++;
    return at;
}

static const char *number_end(const char *at)
{
    const bool is_hexadecimal = at[0] == '0' && g_ascii_tolower(at[1]) == 'x';
    at = word_end(at);
    if (*at == '.' && g_ascii_isdigit(at[1]))
        at = word_end(at + 1);
    if (!is_hexadecimal && g_ascii_tolower(at[-1]) == 'e' && (*at == '+' || *at == '-'))
        at = word_end(at + 1);
    return at;
}

/* Block comments nest. NULL if it is not closed. */
static const char *comment_end(const char *at)
{
    if (at[1] == '/')
        return at + strcspn(at, "\n");
    uint32_t depth = 1;
    const char *rest = at + 2;
    for (at = strchr(rest, '/'); at; at = strchr(at + 1, '/')) {
        if (at > rest && at[-1] == '*') {
            rest = at + 1;
            if (--depth == 0)
                break;
        } else if (at[1] == '*') {
            rest = at + 2;
            depth++;
        }
    }
    return at ? rest : NULL;
}

/* Of a character or a name in backticks. NULL if its line does not close it. */
static const char *quoted_end(const char *at)
{
    const char quote = *at;
    for (at++; *at && *at != '\n'; at++) {
        if (*at == quote)
            return at + 1;
        at += quote == '\'' && *at == '\\' && at[1] && at[1] != '\n';
    }
    return NULL;
}

typedef struct Quotes {
    bool is_raw;
    size_t dollars; /* how many start a template: as many as stand before the string, and at least one */
} Quotes;

/* Moves `*at` from the dollars or quotes that open a string to its content. */
static Quotes open_string(const char **at)
{
    const size_t dollars = strspn(*at, "$");
    const bool is_raw = (*at)[dollars + 1] == '"' && (*at)[dollars + 2] == '"';
    *at += dollars + (is_raw ? 3 : 1);
    return (Quotes){is_raw, MAX(dollars, 1)};
}

typedef enum StringStop {
    STOP_CLOSED,
    STOP_TEMPLATE,
    STOP_UNCLOSED
} StringStop;

/* Moves `*place` past the closing quotes or the next template's dollars. */
static StringStop pass_content(const char **place, Quotes quotes)
{
    for (const char *at = *place;;) {
        *place = at += strcspn(at, quotes.is_raw ? "\"$" : "\"$\\\n");
        if (!*at || *at == '\n')
            return STOP_UNCLOSED;
        if (*at == '\\') {
            at += at[1] && at[1] != '\n' ? 2 : 1;
            continue;
        }
        const bool is_quote = *at == '"';
        const size_t run = is_quote && !quotes.is_raw ? 1 : strspn(at, is_quote ? "\"" : "$");
        *place = at += run;
        if (is_quote && (!quotes.is_raw || run >= 3))
            return STOP_CLOSED;
        if (!is_quote && run >= quotes.dollars &&
            (*at == '{' || (is_identifier_byte(*at) && !g_ascii_isdigit(*at))))
            return STOP_TEMPLATE;
    }
}

static const char *brackets_end(const char *at, int templates);

/* An unclosed string ends with its line, or with the text if it is raw or a template is unclosed. */
static const char *string_end(const char *at, int templates, bool *closed)
{
    const Quotes quotes = open_string(&at);
    StringStop stop = pass_content(&at, quotes);
    for (; stop == STOP_TEMPLATE; stop = pass_content(&at, quotes)) {
        const char *end = *at == '{' ? brackets_end(at, templates + 1) : at;
        at = end ? end : at + strlen(at);
    }
    *closed = stop == STOP_CLOSED;
    return at;
}

static const char *brackets_end(const char *at, int templates)
{
    const char *stops = "{}\"'`/$";
    if (*at != '{')
        stops = *at == '(' ? "()\"'`/$" : "[]\"'`/$";
    bool closed = false;
    uint32_t depth = 0;
    while (at && templates <= DEEPEST_TEMPLATE && *(at += strcspn(at, stops))) {
        const size_t dollars = *at == '$' ? strspn(at, "$") : 0;
        if (*at == stops[0] || *at == stops[1]) {
            depth = *at++ == stops[0] ? depth + 1 : depth - 1;
            if (!depth)
                return at;
        } else if (at[dollars] == '"') {
            at = string_end(at, templates, &closed);
        } else if (*at == '/') {
            at = at[1] == '/' || at[1] == '*' ? comment_end(at) : at + 1;
        } else {
            const char *end = dollars ? at + dollars : quoted_end(at);
            at = end ? end : at + strcspn(at, "\n");
        }
    }
    return NULL;
}

uint32_t kotlin_skip_brackets(const char *text, uint32_t offset)
{
    const char *end = brackets_end(text + offset, 0);
    return end ? (uint32_t)(end - text) : 0;
}

/* Whether the `>` of a `>=` ends a type, as in `val names: List<String>= f()`: what could be one leads back
 * to a colon, to `typealias`, or to the start of the text. */
static bool closes_type(const char *text, const char *end)
{
    int angles = 1, parentheses = 0;
    for (const char *at = end; at > text;) {
        const char byte = *--at, previous = at > text ? at[-1] : ' ';
        parentheses += (byte == ')') - (byte == '(');
        angles += parentheses ? 0 : (byte == '>' && previous != '-') - (byte == '<');
        if (!angles && !parentheses && (byte == ':' || g_str_has_prefix(at, "typealias ")))
            return previous != '?' && previous != ':';
        const char *marks = parentheses ? " ?.*@`-&<>(),:=\"" : angles ? " ?.*@`-&<>(,\n" : " ?.@`-&<>(";
        if (end - at > LONGEST_TYPE || angles < 0 || parentheses < 0 || (byte == '&' && previous == '&') ||
            !(is_identifier_byte(byte) || strchr(marks, byte)))
            return false;
    }
    return !angles && !parentheses;
}

/* Zero for a character that Kotlin does not use. */
static uint32_t symbol_length(const char *text, const char *at)
{
    switch (*at) {
    case '.':
        return at[1] == '.' ? 2U + (at[2] == '<') : 1;
    case '?':
        return 1U + (at[1] == '.' || (at[1] == ':' && at[2] != ':'));
    case ':':
    case '&':
    case '|':
        return 1U + (at[1] == at[0]);
    case '+':
    case '-':
        return 1U + (at[1] == at[0] || at[1] == '=' || (at[0] == '-' && at[1] == '>'));
    case '!':
        if (at[1] == 'i' && (at[2] == 'n' || at[2] == 's') && !is_identifier_byte(at[3]))
            return 3;
        return at[1] == '=' ? 2U + (at[2] == '=') : 1U + (at[1] == '!');
    case '=':
        return at[1] == '=' ? 2U + (at[2] == '=') : 1;
    case '>':
        return 1U + (at[1] == '=' && at[2] != '=' && !closes_type(text, at));
    case '<':
    case '*':
    case '/':
    case '%':
        return 1U + (at[1] == '=');
    default:
        return strchr("(){}[];,@", *at) != NULL;
    }
}

/* Stops at a comment that is not closed. */
static const char *skip_layout(const char *at, const char **documentation)
{
    for (;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\f')
            at++;
        const char *end = at[0] == '/' && (at[1] == '/' || at[1] == '*') ? comment_end(at) : NULL;
        if (!end)
            return at;
        if (at[1] == '*' && at[2] == '*' && at[3] != '/')
            *documentation = at;
        at = end;
    }
}

static bool word_among(const char *word, size_t length, const char *const *words)
{
    for (; *words; words++)
        if (**words == *word && strncmp(*words, word, length) == 0 && !(*words)[length])
            return true;
    return false;
}

static const char *const labelled_keywords[] = {"return", "this", "break", "continue", "super", NULL};

/* A name may hold dollars, though a template's name does not. */
static const char *name_end(const char *text, const char *at, LexemeKind *kind)
{
    const char *end = at;
    while (is_identifier_byte(*end) || (*end == '$' && end[1] != '"'))
        end++;
    *kind = LEXEME_WORD;
    if (*end != '@' || (at > text && at[-1] == '@'))
        return end;
    if (word_among(at, (size_t)(end - at), labelled_keywords)) {
        const char *quoted = end[1] == '`' ? quoted_end(end + 1) : NULL;
        return quoted ? quoted : word_end(end + 1);
    }
    *kind = LEXEME_SYMBOL;
    return end + 1;
}

static bool is_conflict_marker(const char *text, const char *at)
{
    return at > text && at[-1] == '\n' &&
           (g_str_has_prefix(at, "<<<<<<<") || g_str_has_prefix(at, "=======") ||
            g_str_has_prefix(at, ">>>>>>>"));
}

uint32_t shebang_length(const char *text)
{
    return text[0] == '#' && text[1] == '!' ? (uint32_t)strcspn(text, "\n") : 0;
}

Lexeme kotlin_lexeme_at(const char *text, uint32_t offset)
{
    const char *documentation = NULL;
    const char *at = skip_layout(text + (offset ? offset : shebang_length(text)), &documentation);
    const size_t dollars = *at == '$' ? strspn(at, "$") : 0;
    const char *end = at;
    LexemeKind kind = LEXEME_BAD;
    if (!*at) {
        kind = LEXEME_END;
    } else if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1]))) {
        kind = LEXEME_LITERAL;
        end = number_end(at);
    } else if (at[dollars] == '"') {
        bool closed = false;
        end = string_end(at, 0, &closed);
        kind = closed ? LEXEME_LITERAL : LEXEME_BAD;
    } else if (is_identifier_byte(*at) || dollars) {
        end = name_end(text, at, &kind);
    } else if (*at == '\'' || *at == '`') {
        end = quoted_end(at);
        if (end)
            kind = *at == '`' ? LEXEME_WORD : LEXEME_LITERAL;
        else
            end = at + strcspn(at, "\n");
    } else if (at[0] == '/' && at[1] == '*') {
        end = at + strlen(at);
    } else if (at[1] == at[0] && is_conflict_marker(text, at)) {
        end = at + strcspn(at, "\n");
    } else {
        const uint32_t length = symbol_length(text, at);
        kind = length ? LEXEME_SYMBOL : LEXEME_BAD;
        end = at + MAX(length, 1);
    }
    return (Lexeme){kind, (uint32_t)(at - text), (uint32_t)(end - text),
                    (uint32_t)((documentation ? documentation : at) - text)};
}

TokenKind kotlin_word_kind(const char *text, Lexeme word)
{
    static const char *const keywords[] = {
        "val", "fun",   "if",       "return",    "this",    "var",       "else", "is",    "in",
        "as",  "class", "object",   "when",      "for",     "while",     "try",  "throw", "super",
        "do",  "break", "continue", "interface", "package", "typealias", NULL};
    static const char *const literals[] = {"null", "true", "false", NULL};
    const char *at = text + word.start;
    if (!g_ascii_islower(*at))
        return TOKEN_IDENTIFIER;
    const char *label = memchr(at, '@', word.end - word.start);
    if (label || word_among(at, word.end - word.start, keywords))
        return TOKEN_KEYWORD;
    return word_among(at, word.end - word.start, literals) ? TOKEN_LITERAL : TOKEN_IDENTIFIER;
}

typedef struct Tokenizer {
    const char *text;
    GArray *tokens;
    bool has_bad;
} Tokenizer;

static void add_token(Tokenizer *self, const char *start, const char *end, TokenKind kind)
{
    const uint32_t length = (uint32_t)(end - start);
    const Token token = {hash_bytes(start, length), (uint32_t)(start - self->text), length, kind};
    g_array_append_val(self->tokens, token);
}

static void add_tokens(Tokenizer *self, uint32_t offset, uint32_t end);

/* The string is closed. */
static void add_string(Tokenizer *self, const char *start)
{
    const char *at = start;
    const Quotes quotes = open_string(&at);
    for (; pass_content(&at, quotes) == STOP_TEMPLATE; start = at) {
        add_token(self, start, at, TOKEN_LITERAL);
        const char *end = *at == '{' ? brackets_end(at, 0) : word_end(at);
        const Lexeme code = {.start = (uint32_t)(at - self->text), .end = (uint32_t)(end - self->text)};
        if (*at == '{')
            add_tokens(self, code.start, code.end);
        else
            add_token(self, at, end, lexeme_is(self->text, code, "this") ? TOKEN_KEYWORD : TOKEN_IDENTIFIER);
        at = end;
    }
    add_token(self, start, at, TOKEN_LITERAL);
}

static void add_tokens(Tokenizer *self, uint32_t offset, uint32_t end)
{
    while (offset < end) {
        Lexeme lexeme = kotlin_lexeme_at(self->text, offset);
        const char *start = self->text + lexeme.start;
        if (lexeme.start >= end || lexeme.kind == LEXEME_END)
            break;
        if (lexeme.end > end)
            lexeme = (Lexeme){LEXEME_BAD, lexeme.start, end, 0};
        offset = lexeme.end;
        self->has_bad |= lexeme.kind == LEXEME_BAD;
        if (lexeme.kind == LEXEME_LITERAL && (*start == '"' || *start == '$'))
            add_string(self, start);
        else if (lexeme.kind == LEXEME_WORD)
            add_token(self, start, self->text + offset, kotlin_word_kind(self->text, lexeme));
        else
            add_token(self, start, self->text + offset,
                      lexeme.kind == LEXEME_LITERAL ? TOKEN_LITERAL : TOKEN_SYMBOL);
    }
}

Tokens kotlin_tokens(Arena *arena, const char *text, uint32_t length)
{
    g_autoptr(GArray) tokens = g_array_sized_new(FALSE, FALSE, sizeof(Token), length / 4 + 16);
    Tokenizer self = {.text = text, .tokens = tokens};
    add_tokens(&self, 0, length);
    const Token last = {.start = length, .kind = TOKEN_SYMBOL};
    g_array_append_val(tokens, last);
    return (Tokens){text, arena_copy(arena, tokens->data, tokens->len * sizeof(Token)), tokens->len - 1,
                    .has_bad = self.has_bad};
}
