/* Searches text for identifiers, without a lexer: a word in a comment or a literal counts too. */
#pragma once

#include "base/name.h"
#include "base/table.h"
#include "base/word_list.h"
#include "source/snapshot.h"

/* Of the next word from `at`, which it moves past the word. Returns false if there is none. */
bool next_word(uint64_t *hash, const char **at, const char *end);
/* The first identifier in the text that is among the words, or no name. Each word's value is its text. */
Name text_mentions(const char *text, size_t length, const Table *words);
/* Whether it has one, where `names` lists the same words. */
bool file_mentions(Bytes text, NameList names, const Table *words);
/* The same for a file that is no clean text. Without its NUL bytes, UTF-16 spells ASCII names as UTF-8 does.
 */
bool bytes_may_mention(Arena *scratch, Bytes bytes, NameList names, const Table *words);

/* What a run of checks remembers of the files that it has searched, so that the next commit need not read
 * the whole project again. It starts zeroed, and belongs to one thread. */
typedef struct WordFilters {
    Arena arena;
    Table by_content;
} WordFilters;

/* True only if the file is known to hold none of the names. */
bool word_filters_rule_out(const WordFilters *self, ContentId file, NameList names);
void word_filters_add(WordFilters *self, ContentId file, Bytes text);
void word_filters_release(WordFilters *self);
