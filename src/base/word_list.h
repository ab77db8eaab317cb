/* A short list of words as one string, for tables. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* `words` are separated by spaces. */
static inline bool is_among_words(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}
