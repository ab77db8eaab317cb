#define _GNU_SOURCE /* NOLINT(clang-diagnostic-reserved-*): for memmem */
#include "check/words.h"
#include "base/text.h"

#include <glib.h>
#include <string.h>

enum {
    TEXT_BYTES_A_BYTE = 16, /* about 20 bits for each distinct word */
    SMALLEST_FILTER = 64,
    LARGEST_FILTER = 16 << 10,
    BITS_A_WORD = 4,
    FEW_NAMES = 12,
    MOST_FILTER_BYTES = 64 << 20, /* of all of them; then they are forgotten */
};

/* A Bloom filter. */
typedef struct WordFilter {
    uint32_t size;
    uint8_t bits[];
} WordFilter;

bool next_word(uint64_t *hash, const char **at, const char *end)
{
    const char *start = *at;
    while (start < end && !is_name_byte(*start))
        start++;
    const char *stop = start;
    while (stop < end && is_name_byte(*stop))
        stop++;
    *hash = hash_bytes(start, (size_t)(stop - start));
    *at = stop;
    return stop > start;
}

Name text_mentions(const char *text, size_t length, const Table *words)
{
    uint64_t hash = 0;
    for (const char *at = text; words->used && next_word(&hash, &at, text + length);) {
        const char *word = table_first(words, hash);
        if (word)
            return name_of(word);
    }
    return (Name){0};
}

/* A search for each of a few names is quicker than hashing every word. */
bool file_mentions(Bytes text, NameList names, const Table *words)
{
    bool may_mention = names.count > FEW_NAMES;
    for (uint32_t i = 0; i < names.count && !may_mention; i++)
        may_mention = memmem(text.data, text.length, names.items[i].text, strlen(names.items[i].text));
    return may_mention && text_mentions(text.data, text.length, words).text;
}

bool bytes_may_mention(Arena *scratch, Bytes bytes, NameList names, const Table *words)
{
    FOR_EACH (name, names)
        if (!g_str_is_ascii(name->text))
            return true;
    char *text = arena_alloc(scratch, bytes.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < bytes.length; i++)
        if (bytes.data[i])
            text[length++] = bytes.data[i];
    return text_mentions(text, length, words).text;
}

static uint32_t bit_of(const WordFilter *filter, uint64_t hash, uint32_t round)
{
    return (uint32_t)(((hash >> 32) * round + hash) % (8 * (uint64_t)filter->size));
}

static bool may_hold(const WordFilter *filter, uint64_t hash)
{
    for (uint32_t round = 0; round < BITS_A_WORD; round++) {
        const uint32_t bit = bit_of(filter, hash, round);
        if (!(filter->bits[bit / 8] >> bit % 8 & 1))
            return false;
    }
    return true;
}

bool word_filters_rule_out(const WordFilters *self, ContentId file, NameList names)
{
    const WordFilter *filter = table_first(&self->by_content, hash_bytes(&file, sizeof file));
    for (uint32_t i = 0; filter && i < names.count; i++)
        if (may_hold(filter, names.items[i].hash))
            return false;
    return filter != NULL;
}

void word_filters_add(WordFilters *self, ContentId file, Bytes text)
{
    const uint64_t key = hash_bytes(&file, sizeof file);
    if (table_first(&self->by_content, key))
        return;
    if (self->arena.reserved > MOST_FILTER_BYTES)
        word_filters_release(self);
    const uint32_t size = (uint32_t)CLAMP(text.length / TEXT_BYTES_A_BYTE, SMALLEST_FILTER, LARGEST_FILTER);
    WordFilter *filter = arena_alloc(&self->arena, sizeof *filter + size);
    filter->size = size;
    uint64_t hash = 0;
    for (const char *at = text.data; next_word(&hash, &at, text.data + text.length);) {
        for (uint32_t round = 0; round < BITS_A_WORD; round++) {
            const uint32_t bit = bit_of(filter, hash, round);
            filter->bits[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
    }
    table_add(&self->by_content, &self->arena, key, filter);
}

void word_filters_release(WordFilters *self)
{
    arena_release(&self->arena);
    self->by_content = (Table){0};
}
