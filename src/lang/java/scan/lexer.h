/* Java's tokens, and what they tell without a parse. The text must end in a NUL and hold no other, and its
 * lines must end in LF. */
#pragma once

#include "lang/syntax/tokens.h"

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

/* Those that start in the first `length` bytes. The array is followed by one empty token. */
Tokens java_tokens(Arena *arena, const char *text, uint32_t length);
/* The index after the annotation whose `@` is at `index`. */
uint32_t tokens_skip_annotation(const Tokens *self, uint32_t index);
/* Tokens `first` up to `end` as a canonical type: no annotations, and spaces only around `extends`,
 * `super` and `&`. It also joins a dotted name or an operator. */
Name tokens_join(Arena *arena, const Tokens *self, uint32_t first, uint32_t end);

/* See the fields of Language with these names. */
WrittenTypeList java_declared_types(Arena *arena, const Member *member);
TextSpanList java_remaining_code(Arena *arena, const SourceFile *file);
