#include "lang/kotlin/scan/phrases.h"

#include <glib.h>

static const struct {
    const char *word;
    unsigned bit;
} modifier_words[] = {
    {"private", MOD_PRIVATE},
    {"override", MOD_OVERRIDE},
    {"internal", MOD_INTERNAL},
    {"public", MOD_PUBLIC},
    {"protected", MOD_PROTECTED},
    {"abstract", MOD_ABSTRACT},
    {"final", MOD_FINAL},
    {"sealed", MOD_SEALED},
    {"open", MOD_OPEN},
    {"data", MOD_DATA},
    {"inner", MOD_INNER},
    {"enum", MOD_ENUM},
    {"annotation", MOD_ANNOTATION},
    {"companion", MOD_COMPANION},
    {"const", MOD_CONST},
    {"vararg", MOD_VARARG},
    {"suspend", MOD_SUSPEND},
    {"external", MOD_NATIVE},
    {"inline", MOD_ANOTHER},
    {"lateinit", MOD_ANOTHER},
    {"operator", MOD_ANOTHER},
    {"infix", MOD_ANOTHER},
    {"tailrec", MOD_ANOTHER},
    {"value", MOD_ANOTHER},
    {"expect", MOD_ANOTHER},
    {"actual", MOD_ANOTHER},
    {"noinline", MOD_ANOTHER},
    {"crossinline", MOD_ANOTHER},
};

const char *kotlin_modifier_keyword(unsigned modifier)
{
    for (size_t i = 0; i < COUNT_OF(modifier_words) && modifier != MOD_ANOTHER; i++)
        if (modifier_words[i].bit == modifier)
            return modifier_words[i].word;
    return modifier == MOD_VAR ? "var" : NULL;
}

static unsigned modifier_at(const Tokens *tokens, uint32_t index)
{
#pragma GCC unroll 32 /* so that each comparison is with constants */
    for (size_t i = 0; i < COUNT_OF(modifier_words); i++)
        if (token_is(tokens, index, modifier_words[i].word))
            return modifier_words[i].bit;
    return 0;
}

static char last_byte(const Tokens *tokens, uint32_t index)
{
    return tokens->text[tokens->items[index].start + tokens->items[index].length - 1];
}

static bool is_of_kind(const Tokens *tokens, uint32_t index, TokenKind kind)
{
    return index < tokens->count && tokens->items[index].kind == kind;
}

bool phrase_is_keyword(const Phrases *self, uint32_t index, const char *keyword)
{
    if (!is_of_kind(self->tokens, index, TOKEN_KEYWORD))
        return false;
    const Token *token = &self->tokens->items[index];
    const char *text = self->tokens->text + token->start;
    const size_t length = strlen(keyword);
    return strncmp(text, keyword, length) == 0 && (token->length == length || text[length] == '@');
}

bool phrase_is_label(const Phrases *self, uint32_t index)
{
    return token_symbol(self->tokens, index) && self->tokens->items[index].length > 1 &&
           last_byte(self->tokens, index) == '@';
}

bool phrase_starts_line(const Phrases *self, uint32_t index)
{
    if (!index || index >= self->tokens->count)
        return true;
    const Token *token = &self->tokens->items[index];
    const uint32_t start = token[-1].start + token[-1].length;
    return memchr(self->tokens->text + start, '\n', token->start - start);
}

static bool may_be_in_type(const Tokens *tokens, uint32_t index)
{
    if (!token_symbol(tokens, index))
        return token_is_identifier(tokens, index) || token_is(tokens, index, "in");
    return (tokens->items[index].length == 1 && strchr("<>,.?*:&@()", token_symbol(tokens, index))) ||
           token_is(tokens, index, "->") || token_is(tokens, index, "?.");
}

/* Whether the dotted name that ends at `last` is the type of a cast or a test. */
static bool is_tested_type(const Tokens *tokens, uint32_t last)
{
    while (token_is(tokens, last - 1, ".") && token_is_identifier(tokens, last - 2))
        last -= 2;
    const uint32_t word = last - 1 - token_is(tokens, last - 1, "?");
    return token_is(tokens, word, "as") || token_is(tokens, word, "is") || token_is(tokens, word, "!is");
}

/* In `f(a < b, c > d)` they do not. */
static bool may_enclose_types(const Phrases *self, uint32_t open, uint32_t close)
{
    const Tokens *tokens = self->tokens;
    const uint32_t next = close + 1;
    if (is_of_kind(tokens, open - 1, TOKEN_KEYWORD) || phrase_starts_line(self, next))
        return true;
    if (!token_is_identifier(tokens, next))
        return !is_of_kind(tokens, next, TOKEN_LITERAL);
    return is_tested_type(tokens, open - 1) || modifier_at(tokens, next) & (MOD_ACCESS | MOD_INTERNAL) ||
           token_is(tokens, next, "by") || token_is(tokens, next, "where") || token_is(tokens, next, "get") ||
           token_is(tokens, next, "actual") || token_is(tokens, next, "constructor");
}

static void pair_brackets(const Tokens *tokens, uint32_t *closer)
{
    uint32_t open = UINT32_MAX;
    for (uint32_t i = 0; i < tokens->count; i++) {
        const int step = bracket_step(token_symbol(tokens, i));
        closer[i] = step > 0 ? open : i; /* until it closes: the bracket around it */
        if (step > 0)
            open = i;
        while ((step < 0 || i + 1 == tokens->count) && open != UINT32_MAX) {
            const uint32_t around = closer[open];
            closer[open] = i;
            open = around;
            if (i + 1 < tokens->count)
                break;
        }
    }
}

static bool is_continued(const Tokens *tokens, uint32_t index)
{
    return is_of_kind(tokens, index, TOKEN_LITERAL) && last_byte(tokens, index) == '$';
}

/* Backwards, so that each part of a string takes its end from the next. */
static void pair_strings(const Phrases *self, uint32_t *closer)
{
    for (uint32_t i = self->tokens->count; i-- > 0;)
        if (is_continued(self->tokens, i))
            closer[i] = phrase_next(self, phrase_next(self, i + 1)) - 1;
}

static void pair_angles(Arena *arena, const Phrases *self, uint32_t *closer)
{
    const Tokens *tokens = self->tokens;
    IndexList open = {0}; /* the `<` that may yet be closed, and the parentheses between them */
    for (uint32_t i = 1; i < tokens->count; i++) {
        const uint32_t top = open.count ? open.items[open.count - 1] : 0;
        if (top && token_is(tokens, i, "@")) { /* its arguments are no types */
            i = pass_annotation(self, i) - 1;
        } else if (token_is(tokens, i, "<")
                       ? !token_symbol(tokens, i - 1) && !is_of_kind(tokens, i - 1, TOKEN_LITERAL)
                       : top && token_is(tokens, i, "(")) {
            LIST_PUSH(arena, &open, i);
        } else if (top && token_is(tokens, i, ">") && token_is(tokens, top, "<") &&
                   may_enclose_types(self, top, i)) {
            closer[top] = i;
            open.count--;
        } else if (top && closer[top] == i) {
            open.count--;
        } else if (top &&
                   (!may_be_in_type(tokens, i) || strchr("<>)", tokens->text[tokens->items[i].start]))) {
            open.count = 0;
        }
    }
}

Phrases phrases_of(Arena *arena, const Tokens *tokens)
{
    uint32_t *closer = ARENA_ARRAY(arena, uint32_t, tokens->count + 1);
    const Phrases self = {tokens, closer};
    closer[tokens->count] = tokens->count;
    pair_brackets(tokens, closer);
    pair_strings(&self, closer);
    pair_angles(arena, &self, closer);
    return self;
}

uint32_t phrase_find(const Phrases *self, uint32_t index, uint32_t end, const char *text)
{
    while (index < end && !phrase_is(self, index, text))
        index = phrase_next(self, index);
    return MIN(index, end);
}

TokenRange item_from(const Phrases *self, uint32_t index, uint32_t end)
{
    while (index < end && phrase_is(self, index, ","))
        index++;
    uint32_t next = index;
    while (next < end && !phrase_is(self, next, ",")) {
        const bool lists_supertypes = phrase_is(self, next, "object") && phrase_is(self, next + 1, ":");
        next = lists_supertypes ? phrase_find(self, next, end, "{") : phrase_next(self, next);
    }
    return (TokenRange){index, MIN(next, end)};
}

/* `last` gets the index of the last part of a name such as `Map<K, V>?.first`. */
static uint32_t pass_dotted(const Phrases *self, uint32_t index, uint32_t *last)
{
    for (;; index++) {
        *last = index;
        index = phrase_next(self, index);
        if (phrase_is_type_arguments(self, index))
            index = phrase_next(self, index);
        while (phrase_is(self, index, "?"))
            index++;
        if (!phrase_is(self, index, ".") && !phrase_is(self, index, "?."))
            return index;
    }
}

uint32_t pass_annotation(const Phrases *self, uint32_t index)
{
    uint32_t last = 0;
    index = pass_dotted(self, index + (phrase_is(self, index + 2, ":") ? 3 : 1), &last);
    const Token *token = &self->tokens->items[index];
    const bool has_arguments =
        phrase_is(self, index, "(") && token->start == token[-1].start + token[-1].length;
    return has_arguments ? phrase_next(self, index) : index;
}

/* A modifier is a name like any other, unless a word or an annotation follows. */
uint32_t pass_modifiers(const Phrases *self, uint32_t index, unsigned *modifiers)
{
    const Tokens *tokens = self->tokens;
    for (size_t words = 0;;) {
        if (phrase_is(self, index, "@")) {
            index = pass_annotation(self, index);
            continue;
        }
        const bool is_context = phrase_is(self, index, "context") && phrase_is(self, index + 1, "(");
        const uint32_t next = is_context ? phrase_next(self, index + 1) : index + 1;
        const bool leads = token_is_identifier(tokens, next) || phrase_is(self, next, "@") ||
                           (is_of_kind(tokens, next, TOKEN_KEYWORD) && !phrase_is(self, next, "in"));
        const bool is_functional = phrase_is(self, index, "fun") && phrase_is(self, next, "interface");
        const unsigned modifier = is_context || is_functional ? MOD_ANOTHER
                                  : leads                     ? modifier_at(tokens, index)
                                                              : 0;
        if (!leads || !modifier || ++words > COUNT_OF(modifier_words))
            return index;
        if (modifiers)
            *modifiers |= modifier;
        index = next;
    }
}

uint32_t pass_type_modifiers(const Phrases *self, uint32_t index)
{
    for (;;) {
        if (phrase_is(self, index, "@"))
            index = pass_annotation(self, index);
        else if (phrase_is(self, index, "context") && phrase_is(self, index + 1, "("))
            index = phrase_next(self, index + 1);
        else if (phrase_is(self, index, "suspend") && !phrase_is(self, index + 1, ":"))
            index++;
        else
            return index;
    }
}

uint32_t pass_type(const Phrases *self, uint32_t index)
{
    for (;; index++) {
        uint32_t last = 0;
        index = pass_dotted(self, pass_type_modifiers(self, index), &last);
        if (!phrase_is(self, index, "&") && !(phrase_is(self, index, "->") && phrase_is(self, last, "(")))
            return index;
    }
}

Head head_at(const Phrases *self, uint32_t index)
{
    Head head = {0};
    const uint32_t keyword = pass_modifiers(self, index, &head.modifiers);
    uint32_t next = keyword + 1;
    head.keyword = head.receiver = head.name = keyword;
    const bool is_function = phrase_is(self, keyword, "fun");
    if (is_function || phrase_is(self, keyword, "val") || phrase_is(self, keyword, "var")) {
        head.receiver = phrase_is_type_arguments(self, next) ? phrase_next(self, next) : next;
        while (phrase_is(self, head.receiver, "@"))
            head.receiver = pass_annotation(self, head.receiver);
        pass_dotted(self, head.receiver, &head.name);
        if (token_is_identifier(self->tokens, head.name) || (!is_function && phrase_is(self, head.name, "(")))
            head.kind = is_function ? HEAD_FUNCTION : HEAD_PROPERTY;
        head.modifiers |= phrase_is(self, keyword, "var") ? MOD_VAR : 0;
    } else if (phrase_is(self, keyword, "class") || phrase_is(self, keyword, "interface") ||
               phrase_is(self, keyword, "object")) {
        const bool is_companion = head.modifiers & MOD_COMPANION;
        if (token_is_identifier(self->tokens, next) && !(is_companion && phrase_starts_line(self, next)))
            head.receiver = head.name = next;
        head.kind = head.name != keyword || is_companion ? HEAD_TYPE : HEAD_NONE;
    } else if (phrase_is(self, keyword, "typealias")) {
        head.kind = HEAD_ALIAS;
    } else if (phrase_is(self, keyword, "constructor") && phrase_is(self, next, "(")) {
        head.kind = HEAD_CONSTRUCTOR;
    } else if (phrase_is(self, keyword, "init") && phrase_is(self, next, "{")) {
        head.kind = HEAD_INITIALIZER;
    }
    return head;
}

uint32_t head_constructor(const Phrases *self, const Head *head, uint32_t end)
{
    const uint32_t next = head->name + 1;
    const uint32_t first = phrase_is_type_arguments(self, next) ? phrase_next(self, next) : next;
    const bool has = phrase_is(self, first, "(") || head_at(self, first).kind == HEAD_CONSTRUCTOR;
    return has && phrase_is(self, head->keyword, "class") ? MIN(first, end) : end;
}

uint32_t head_body(const Phrases *self, const Head *head, uint32_t end)
{
    uint32_t brace = phrase_find(self, head->name, end, "{");
    while (brace < end && phrase_next(self, brace) < end)
        brace = phrase_find(self, phrase_next(self, brace), end, "{");
    return brace;
}
