#include "match/trees/words.h"

#include "base/memo.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_WORDS = 24,
    REMEMBERED = 512,
    REMEMBERED_BITS = 1 << 13,
};

typedef struct Words {
    uint64_t name_hash;
    uint64_t bits;
    uint32_t count;
    uint32_t hashes[MOST_WORDS]; /* whatever the word's case or plural */
} Words;

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || (unsigned char)byte > 127;
}

static bool starts_word(const char *at)
{
    if (g_ascii_isdigit(at[0]) != g_ascii_isdigit(at[-1]))
        return true;
    return g_ascii_isupper(at[0]) && (!g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]));
}

static void split_words(Words *out, Name name)
{
    const char *text = name.text;
    *out = (Words){.name_hash = name.hash};
    while (text && *text && out->count < MOST_WORDS) {
        if (!is_word_byte(*text)) {
            text++;
            continue;
        }
        const char *end = text + 1;
        while (is_word_byte(*end) && !starts_word(end))
            end++;
        const bool plural = end - text > 2 && (end[-1] == 's' || end[-1] == 'S');
        uint64_t hash = 0;
        for (; text < end - plural; text++)
            hash = hash_combine(hash, (unsigned char)*text | 0x20U);
        out->hashes[out->count++] = (uint32_t)hash;
        out->bits |= (uint64_t)1 << (hash & 63);
        text = end;
    }
}

/* The same few names recur throughout a commit. The result lasts until the next call. */
static const Words *remembered_words(Name name)
{
    static _Thread_local Words known[REMEMBERED];
    Words *words = &known[name.hash % REMEMBERED];
    if (words->name_hash != name.hash)
        split_words(words, name);
    return words;
}

uint64_t words_of(Name identifier)
{
    static MemoSlot known[REMEMBERED_BITS];
    MemoSlot *slot = MEMO_SLOT(known, identifier.hash);
    uint64_t bits;
    if (!memo_recall(&bits, slot, identifier.hash)) {
        bits = remembered_words(identifier)->bits;
        memo_keep(slot, identifier.hash, bits);
    }
    return bits;
}

uint32_t word_count(Name identifier)
{
    return remembered_words(identifier)->count;
}

uint32_t word_hash(Name identifier, uint32_t index)
{
    return remembered_words(identifier)->hashes[index];
}

int name_likeness(Name a, Name b)
{
    if (!(words_of(a) & words_of(b)))
        return 0;
    Words left = *remembered_words(a);
    const Words *right = remembered_words(b);
    uint32_t shared = 0;
    for (uint32_t j = 0; j < right->count; j++) {
        for (uint32_t i = 0; i < left.count; i++) {
            if (left.hashes[i] == right->hashes[j]) {
                left.hashes[i] = 0;
                shared++;
                break;
            }
        }
    }
    return (int)(200 * shared / (left.count + right->count));
}

static int prefix_likeness(const char *a, const char *b)
{
    uint32_t shared = 0;
    for (;; a++, b++, shared++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            break;
    }
    if (!*a && !*b)
        return 100;
    return shared >= 3 && (!*a || !*b) ? 66 : 0;
}

int spelling_likeness(Name a, Name b)
{
    const int words = name_likeness(a, b), prefix = prefix_likeness(a.text, b.text);
    return MAX(words, prefix);
}

static uint64_t word_sum(Name name)
{
    const Words *words = remembered_words(name);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < words->count; i++)
        sum += hash_combine(0, words->hashes[i]);
    return sum;
}

uint64_t rewording_key(Name before, Name after)
{
    return word_sum(after) - word_sum(before);
}
