#include "lang/kotlin/outline/builder.h"

enum {
    LONGEST_LINE = 1000 /* bytes that are searched for a line's start */
};

typedef struct Skimmer {
    const char *text;
    Arena *arena;
    LIST(Token) tokens;
    bool by_layout;
    bool in_header;       /* of a type, whose brackets are entered */
    bool in_parameters;   /* of a header */
    uint32_t open_bodies; /* of types */
    uint32_t declaration; /* where the latest keyword of one lies */
    bool has_bad;
    bool is_lost;
} Skimmer;

static size_t indentation(const char *text, uint32_t offset)
{
    for (int i = 0; i < LONGEST_LINE && offset && text[offset - 1] != '\n'; i++)
        offset--;
    size_t width = 0;
    while (width < LONGEST_LINE && (text[offset + width] == ' ' || text[offset + width] == '\t'))
        width++;
    return width;
}

/* A body that does not close on its first line ends with the bracket on the next line that is no further in
 * than its declaration, or else before that line. */
static uint32_t end_by_layout(const Skimmer *self, uint32_t open)
{
    const char *text = self->text;
    const size_t margin = indentation(text, self->declaration);
    uint32_t end = open + 1;
    int64_t depth = 1;
    bool on_first_line = true;
    for (Lexeme at = kotlin_lexeme_at(text, end); at.kind != LEXEME_END; at = kotlin_lexeme_at(text, end)) {
        const bool starts_line = memchr(text + end, '\n', at.start - end);
        const int step = bracket_step(text[at.start]);
        if (starts_line && at.kind != LEXEME_BAD && indentation(text, at.start) <= margin)
            return step < 0 && indentation(text, at.start) == margin ? at.end : end;
        on_first_line &= !starts_line;
        depth += step;
        end = at.end;
        if (on_first_line && !depth)
            break;
    }
    return end;
}

static void add(Skimmer *self, uint32_t start, uint32_t end, TokenKind kind)
{
    LIST_PUSH(self->arena, &self->tokens, (Token){.start = start, .length = end - start, .kind = kind});
}

static void add_word(Skimmer *self, Lexeme word)
{
    const char *text = self->text;
    add(self, word.start, word.end, kotlin_word_kind(text, word));
    const bool is_type = lexeme_is(text, word, "class") || lexeme_is(text, word, "interface") ||
                         lexeme_is(text, word, "object");
    const bool is_member = lexeme_is(text, word, "fun") || lexeme_is(text, word, "val") ||
                           lexeme_is(text, word, "var") || lexeme_is(text, word, "init");
    if ((is_type || is_member) && !self->in_parameters && (!word.start || text[word.start - 1] != ':')) {
        self->in_header = is_type;
        self->declaration = word.start;
    }
}

/* Returns where to go on. */
static uint32_t add_opener(Skimmer *self, uint32_t start)
{
    const char bracket = self->text[start];
    if (self->in_header && !self->in_parameters && bracket != '[') {
        self->in_header = self->in_parameters = bracket == '(';
        self->open_bodies += bracket == '{';
        add(self, start, start + 1, TOKEN_SYMBOL);
        return start + 1;
    }
    if (self->by_layout && bracket == '{' && !self->in_parameters) {
        const uint32_t end = end_by_layout(self, start);
        add(self, start, end, TOKEN_LITERAL); /* it may have no closing brace */
        return end;
    }
    const uint32_t end = kotlin_skip_brackets(self->text, start);
    self->is_lost |= !end;
    if (end) {
        add(self, start, start + 1, TOKEN_SYMBOL);
        add(self, end - 1, end, TOKEN_SYMBOL);
    }
    return end;
}

static void add_closer(Skimmer *self, uint32_t start)
{
    const char bracket = self->text[start];
    self->is_lost |= self->in_parameters ? bracket != ')' : bracket != '}' || !self->open_bodies;
    self->open_bodies -= !self->in_parameters;
    self->in_header = self->in_parameters;
    self->in_parameters = false;
    if (!self->is_lost)
        add(self, start, start + 1, TOKEN_SYMBOL);
}

static void skim(Skimmer *self)
{
    uint32_t offset = 0;
    while (!self->is_lost) {
        const Lexeme at = kotlin_lexeme_at(self->text, offset);
        const int step = bracket_step(self->text[at.start]);
        if (at.kind == LEXEME_END)
            break;
        offset = at.end;
        if (step > 0)
            offset = add_opener(self, at.start);
        else if (step < 0)
            add_closer(self, at.start);
        else if (at.kind == LEXEME_WORD)
            add_word(self, at);
        else
            add(self, at.start, at.end, at.kind == LEXEME_SYMBOL ? TOKEN_SYMBOL : TOKEN_LITERAL);
        self->has_bad |= at.kind == LEXEME_BAD;
    }
    self->is_lost |= self->in_parameters || self->open_bodies;
    add(self, offset, offset, TOKEN_SYMBOL);
}

Tokens declaring_tokens(Arena *arena, const char *text)
{
    Skimmer self = {.text = text, .arena = arena};
    skim(&self);
    if (self.is_lost) {
        self = (Skimmer){.text = text, .arena = arena, .by_layout = true};
        skim(&self);
    }
    return (Tokens){text, self.tokens.items, self.tokens.count - 1, .has_bad = self.has_bad || self.is_lost};
}
