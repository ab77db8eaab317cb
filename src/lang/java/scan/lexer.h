/* Java's tokens, and what they tell without a parse. The text must end in a NUL and hold no other, and its
 * lines must end in LF. */
#pragma once

#include "model/language.h"

#include <string.h>

enum {
    MOD_DEFAULT = MOD_LANGUAGES_OWN,
    MOD_NON_SEALED = MOD_LANGUAGES_OWN << 1,
};

/* The first lexeme at or after `offset`. `>>` and `>>>` come as single `>`s, since they may close generics.
 */
Lexeme lexeme_at(const char *text, uint32_t offset);
TokenKind word_kind(const char *text, Lexeme word);
/* Just past the bracket that closes the one at `offset`, or 0. Other kinds of bracket are not counted. */
uint32_t skip_brackets(const char *text, uint32_t offset);
/* The Modifier bit of a word, or 0. */
unsigned modifier_named(const char *word, size_t length);
const char *modifier_keyword(unsigned modifier);

typedef struct Tokens {
    const char *text; /* what their offsets count from */
    const Token *items;
    uint32_t count;
    bool has_bad; /* one of them was LEXEME_BAD */
} Tokens;

/* The tokens that start in the first `length` bytes. The array is followed by one empty token. */
Tokens tokens_read(Arena *arena, const char *text, uint32_t length);

/* False past the last token. */
static inline bool token_is(const Tokens *self, uint32_t index, const char *text)
{
    return index < self->count && self->items[index].length == strlen(text) &&
           memcmp(self->text + self->items[index].start, text, strlen(text)) == 0;
}

static inline bool token_is_identifier(const Tokens *self, uint32_t index)
{
    return index < self->count && self->items[index].kind == TOKEN_IDENTIFIER;
}

Name token_name(Arena *arena, const Tokens *self, uint32_t index);
/* The index after the annotation whose `@` is at `index`. */
uint32_t tokens_skip_annotation(const Tokens *self, uint32_t index);
/* Tokens `first` up to `end` as a canonical type: no annotations, and spaces only around `extends`,
 * `super` and `&`. It also joins a dotted name or an operator. */
Name tokens_join(Arena *arena, const Tokens *self, uint32_t first, uint32_t end);

/* See the fields of Language with these names. */
WrittenTypeList java_declared_types(Arena *arena, const Member *member);
TextSpanList java_remaining_code(Arena *arena, const SourceFile *file);
