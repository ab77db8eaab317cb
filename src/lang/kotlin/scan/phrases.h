/* What Kotlin's tokens tell without a parse: where brackets close, what a declaration declares, and where a
 * statement ends, which no semicolon marks. The scan and the member parser both go by these. */
#pragma once

#include "lang/kotlin/scan/lexer.h"

enum {
    MOD_INTERNAL = MOD_LANGUAGES_OWN,
    MOD_OPEN = MOD_LANGUAGES_OWN << 1,
    MOD_OVERRIDE = MOD_LANGUAGES_OWN << 2,
    MOD_DATA = MOD_LANGUAGES_OWN << 3,
    MOD_INNER = MOD_LANGUAGES_OWN << 4,
    MOD_ENUM = MOD_LANGUAGES_OWN << 5,
    MOD_ANNOTATION = MOD_LANGUAGES_OWN << 6,
    MOD_COMPANION = MOD_LANGUAGES_OWN << 7,
    MOD_CONST = MOD_LANGUAGES_OWN << 8,
    MOD_VARARG = MOD_LANGUAGES_OWN << 9,
    MOD_SUSPEND = MOD_LANGUAGES_OWN << 10,
    MOD_VAR = MOD_LANGUAGES_OWN << 11,
    MOD_ANOTHER = MOD_LANGUAGES_OWN << 12, /* any of those that nothing here asks about */
};

/* NULL for a bit that is not one word's. */
const char *kotlin_modifier_keyword(unsigned modifier);

/* Tokens, and for each that opens something the index of the one that closes it; else its own index. Besides
 * brackets, these are the `<` of type arguments and the first literal of a string with templates. */
typedef struct Phrases {
    const Tokens *tokens;
    const uint32_t *closer;
} Phrases;

/* A bracket that nothing closes is closed by the last token. */
Phrases phrases_of(Arena *arena, const Tokens *tokens);

static inline bool phrase_is(const Phrases *self, uint32_t index, const char *text)
{
    return token_is(self->tokens, index, text);
}

/* Just past the token, with all that it encloses. */
static inline uint32_t phrase_next(const Phrases *self, uint32_t index)
{
    return index < self->tokens->count ? self->closer[index] + 1 : self->tokens->count;
}

static inline bool phrase_is_type_arguments(const Phrases *self, uint32_t index)
{
    return phrase_is(self, index, "<") && self->closer[index] != index;
}

/* Whether it is that keyword, with or without a label. */
bool phrase_is_keyword(const Phrases *self, uint32_t index, const char *keyword);
/* As `outer@` is. */
bool phrase_is_label(const Phrases *self, uint32_t index);
bool phrase_starts_line(const Phrases *self, uint32_t index);
/* The first such token from `index` on that is not enclosed, or `end`. */
uint32_t phrase_find(const Phrases *self, uint32_t index, uint32_t end, const char *text);

/* Each of these returns the index just past what starts at `index`. */

uint32_t pass_annotation(const Phrases *self, uint32_t index);
/* With annotations. `modifiers` may be NULL. */
uint32_t pass_modifiers(const Phrases *self, uint32_t index, unsigned *modifiers);
/* Annotations, `suspend` and `context(A)`. */
uint32_t pass_type_modifiers(const Phrases *self, uint32_t index);
uint32_t pass_type(const Phrases *self, uint32_t index);
/* A statement or a declaration, without its `;`. A property has its accessors. */
uint32_t pass_statement(const Phrases *self, uint32_t index, uint32_t end);

typedef struct TokenRange {
    uint32_t first;
    uint32_t end;
} TokenRange;

/* These two give the first one from `index` on, or else a range that starts at or past `end`. */
TokenRange statement_from(const Phrases *self, uint32_t index, uint32_t end);
/* An item is what commas divide. It is never empty. */
TokenRange item_from(const Phrases *self, uint32_t index, uint32_t end);

#define FOR_EACH_STATEMENT(each, phrases, from, to)                                                          \
    for (TokenRange each = statement_from(phrases, from, to); (each).first < (to);                           \
         (each) = statement_from(phrases, (each).end, to))

#define FOR_EACH_ITEM(each, phrases, from, to)                                                               \
    for (TokenRange each = item_from(phrases, from, to); (each).first < (to);                                \
         (each) = item_from(phrases, (each).end, to))

/* Whether a property's own backing field starts here, as `field = mutableListOf()` does. */
bool starts_backing_field(const Phrases *self, uint32_t index);
/* Whether a property's accessor, or its modifiers, start here. */
bool starts_accessor(const Phrases *self, uint32_t index);

typedef enum HeadKind {
    HEAD_NONE,
    HEAD_FUNCTION,
    HEAD_PROPERTY,
    HEAD_TYPE,
    HEAD_ALIAS,
    HEAD_CONSTRUCTOR, /* this and the next declare something only in a class */
    HEAD_INITIALIZER,
} HeadKind;

/* A declaration up to its name. Its numbers are token indexes. */
typedef struct Head {
    HeadKind kind;
    unsigned modifiers;
    uint32_t keyword;
    uint32_t receiver; /* where an extension's receiver starts; else `name` */
    /* The keyword where there is no name, and the `(` of `val (a, b)`. */
    uint32_t name;
} Head;

Head head_at(const Phrases *self, uint32_t index);
/* These two take a HEAD_TYPE that ends at `end`, and return that if it has no such part. */
uint32_t head_constructor(const Phrases *self, const Head *head, uint32_t end);
uint32_t head_body(const Phrases *self, const Head *head, uint32_t end);
