#include "similar/features.h"

#include <glib.h>
#include <string.h>

/* A text that was cut off may end inside a comment. */
static bool is_token(const char *text, Lexeme lexeme)
{
    return lexeme.kind != LEXEME_END && (lexeme.kind != LEXEME_BAD || text[lexeme.start] != '/');
}

static uint32_t trigram(uint64_t first, uint64_t second, uint64_t third)
{
    return (uint32_t)(hash_combine(hash_combine(hash_combine(0, first), second), third) >> 32);
}

FeatureSet features_of(Arena *arena, const Language *language, const char *text, uint32_t *token_count)
{
    uint32_t *values = g_new(uint32_t, strlen(text) + 1), count = 0;
    uint64_t first = 0, second = 0;

    for (Lexeme lexeme = language->lexeme_at(text, 0); is_token(text, lexeme);
         lexeme = language->lexeme_at(text, lexeme.end)) {
        uint64_t third = hash_bytes(text + lexeme.start, lexeme.end - lexeme.start);
        values[count++] = trigram(first, second, third);
        first = second;
        second = third;
    }
    *token_count = count;

    uint32_t incomplete = count ? MIN(count - 1, 2) : 0;
    FeatureSet set = feature_set_from(values + incomplete, count - incomplete);
    set.features = arena_copy(arena, set.features, set.size * sizeof(uint32_t));
    g_free(values);
    return set;
}

MethodDigest method_digest(char *out, const Member *method)
{
    const Language *language = member_language(method);
    const char *text = method->owner->file->text + method->offset;
    const uint32_t length = method->end - method->offset;
    MethodDigest digest = {0};
    uint64_t previous_hash = 0;
    uint32_t open = 0; /* brackets, in the parameters */
    bool has_parameters = false;
    Lexeme previous = {0};

    for (Lexeme lexeme = language->lexeme_at(text, 0); is_token(text, lexeme) && lexeme.end <= length;
         lexeme = language->lexeme_at(text, lexeme.end)) {
        uint64_t hash = hash_bytes(text + lexeme.start, lexeme.end - lexeme.start);
        const char first = text[lexeme.start];
        if (open || (!has_parameters && previous_hash == method->name.hash && first == '(')) {
            digest.parameters = hash_combine(digest.parameters, hash);
            open += first == '(';
            open -= first == ')';
            has_parameters = true;
        }
        digest.code = hash_combine(digest.code, hash);
        digest.token_count++;
        /* Only the end of a line ends an unclosed string. */
        if (lexeme.start > previous.end)
            out[digest.length++] = previous.kind == LEXEME_BAD ? '\n' : ' ';
        for (uint32_t i = lexeme.start; i < lexeme.end; i++)
            out[digest.length++] = text[i];
        previous = lexeme;
        previous_hash = hash;
    }
    if (open) /* a syntax error, so where they end is unknown */
        digest.parameters = 0;
    return digest;
}
