/* A line break ends a statement if the statement is complete there, and the next line cannot continue it. */
#include "lang/kotlin/scan/phrases.h"

#include <glib.h>

bool starts_accessor(const Phrases *self, uint32_t index)
{
    const uint32_t word = pass_modifiers(self, index, NULL);
    if (!phrase_is(self, word, "get") && !phrase_is(self, word, "set"))
        return false;
    if (!phrase_is(self, word + 1, "("))
        return word > index;
    const uint32_t after = phrase_next(self, word + 1);
    const char *text = self->tokens->text;
    const bool has_parameter =
        text[kotlin_lexeme_at(text, self->tokens->items[word + 1].start + 1).start] != ')';
    return has_parameter == phrase_is(self, word, "set") &&
           (phrase_is(self, after, "=") || phrase_is(self, after, "{") || phrase_is(self, after, ":"));
}

bool starts_backing_field(const Phrases *self, uint32_t index)
{
    return phrase_is(self, index, "field") &&
           (phrase_is(self, index + 1, "=") || phrase_is(self, index + 1, ":"));
}

typedef struct Ending {
    const Phrases *phrases;
    Head head;
    bool is_complete;
    bool takes_operand;  /* though it is complete, as after `return` */
    uint32_t open_loops; /* `do`s that have not had their `while` */
} Ending;

static bool continues(const Ending *self, uint32_t index)
{
    const Phrases *phrases = self->phrases;
    const char symbol = token_symbol(phrases->tokens, index);
    if (symbol && symbol != '@')
        return strchr(".?&|={,", symbol) || phrase_is(phrases, index, ":");
    /* These two are names as well. */
    if (phrase_is(phrases, index, "where"))
        return self->head.kind != HEAD_NONE && phrase_is(phrases, index + 2, ":");
    if (phrase_is(phrases, index, "by"))
        return self->head.kind != HEAD_NONE && !phrase_is(phrases, index + 1, ".") &&
               !phrase_is(phrases, index + 1, "?.") && !phrase_is(phrases, index + 1, "=");
    return phrase_is(phrases, index, "as") || phrase_is(phrases, index, "catch") ||
           phrase_is(phrases, index, "finally") || (self->open_loops && phrase_is(phrases, index, "while"));
}

static uint32_t pass_keyword(Ending *self, uint32_t index)
{
    const Phrases *phrases = self->phrases;
    const bool ends_loop = self->open_loops && self->is_complete && phrase_is(phrases, index, "while");
    self->open_loops += phrase_is(phrases, index, "do");
    self->open_loops -= ends_loop;
    self->takes_operand = phrase_is_keyword(phrases, index, "return");
    self->is_complete =
        ends_loop || self->takes_operand || phrase_is(phrases, index - 1, "::") ||
        phrase_is_keyword(phrases, index, "this") || phrase_is_keyword(phrases, index, "super") ||
        phrase_is_keyword(phrases, index, "break") || phrase_is_keyword(phrases, index, "continue");
    const bool has_condition = phrase_is(phrases, index, "if") || phrase_is(phrases, index, "while") ||
                               phrase_is(phrases, index, "for");
    if (phrase_is(phrases, index, "as") && phrase_is(phrases, index + 1, "?"))
        return index + 2;
    return has_condition ? phrase_next(phrases, index + 1) : index + 1;
}

static uint32_t pass_phrase(Ending *self, uint32_t index)
{
    const Phrases *phrases = self->phrases;
    const TokenKind kind = phrases->tokens->items[index].kind;
    const uint32_t next = phrase_next(phrases, index);
    if (kind == TOKEN_KEYWORD)
        return pass_keyword(self, index);
    if (kind == TOKEN_IDENTIFIER) /* after an operand, it is an infix function */
        self->is_complete = !self->is_complete || self->takes_operand;
    else if (!phrase_is_type_arguments(phrases, index) && !phrase_is(phrases, index, "++") &&
             !phrase_is(phrases, index, "--"))
        self->is_complete = kind == TOKEN_LITERAL || next > index + 1 || phrase_is(phrases, index, "?") ||
                            phrase_is(phrases, index, "!!");
    self->takes_operand = false;
    return phrase_is(phrases, index, "@") ? pass_annotation(phrases, index) : next;
}

/* Passes a declaration's name and primary constructor, or else a statement's annotations. */
static uint32_t pass_head(Ending *self, uint32_t index, uint32_t end)
{
    const Phrases *phrases = self->phrases;
    self->is_complete = self->head.kind != HEAD_NONE && self->head.kind != HEAD_ALIAS;
    if (self->head.kind == HEAD_NONE) {
        while (phrase_is(phrases, index, "@"))
            index = pass_annotation(phrases, index);
        return index;
    }
    const uint32_t constructor =
        self->head.kind == HEAD_TYPE ? head_constructor(phrases, &self->head, end) : end;
    if (constructor == end)
        return phrase_next(phrases, self->head.name);
    return phrase_next(phrases, phrase_find(phrases, pass_modifiers(phrases, constructor, NULL), end, "("));
}

static bool takes_accessor(const Ending *self, uint32_t index)
{
    const Phrases *phrases = self->phrases;
    return self->is_complete && self->head.kind == HEAD_PROPERTY && starts_accessor(phrases, index) &&
           (self->head.modifiers & MOD_VAR ||
            phrase_is(phrases, pass_modifiers(phrases, index, NULL), "get"));
}

static uint32_t find_end(const Phrases *self, uint32_t index, uint32_t end)
{
    Ending ending = {.phrases = self, .head = head_at(self, index)};
    const bool is_typed = ending.head.kind == HEAD_PROPERTY && phrase_is(self, ending.head.name + 1, ":");
    const uint32_t type_end = is_typed ? pass_type(self, ending.head.name + 2) : end;
    bool has_condition = false;
    for (index = pass_head(&ending, index, end); index < end;) {
        const bool has_semicolon = phrase_is(self, index, ";");
        const uint32_t next = index + has_semicolon;
        const bool takes_else =
            has_condition && phrase_is(self, next, "else") && !phrase_is(self, next + 1, "->");
        const bool may_end = has_semicolon || (ending.is_complete && phrase_starts_line(self, index));
        if (takes_accessor(&ending, next)) {
            index = pass_modifiers(self, next, NULL) + 1;
            continue;
        }
        if (index == type_end && starts_backing_field(self, index)) {
            index++;
            continue;
        }
        if (may_end && !takes_else && (has_semicolon || !continues(&ending, index)))
            break;
        /* Members may share a line. */
        if (ending.is_complete && phrase_is(self, index - 1, "}") && head_at(self, index).kind != HEAD_NONE)
            break;
        has_condition |= phrase_is(self, index, "if");
        index = pass_phrase(&ending, index);
    }
    return MIN(index, end);
}

uint32_t pass_statement(const Phrases *self, uint32_t index, uint32_t end)
{
    const uint32_t found = find_end(self, index, end);
    return index < end ? MAX(found, index + 1) : end;
}

TokenRange statement_from(const Phrases *self, uint32_t index, uint32_t end)
{
    while (index < end && phrase_is(self, index, ";"))
        index++;
    return (TokenRange){index, pass_statement(self, index, end)};
}
