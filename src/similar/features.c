#include "similar/features.h"

#include <glib.h>
#include <string.h>

/* A text that was cut off may end inside a comment. */
static bool is_token(const char *text, Lexeme lexeme)
{
    return lexeme.kind != LEXEME_END && (lexeme.kind != LEXEME_BAD || text[lexeme.start] != '/');
}

/* The hashes of the last two tokens. */
typedef struct TokenWindow {
    uint64_t first, second;
} TokenWindow;

static uint32_t next_trigram(TokenWindow *window, uint64_t third)
{
    const uint64_t hash = hash_combine(hash_combine(hash_combine(0, window->first), window->second), third);
    *window = (TokenWindow){window->second, third};
    return (uint32_t)(hash >> 32);
}

FeatureSet features_of_trigrams(Arena *arena, const uint32_t *trigrams, uint32_t token_count)
{
    const uint32_t incomplete = token_count ? MIN(token_count - 1, 2) : 0, count = token_count - incomplete;
    g_autofree uint32_t *values = g_memdup2(trigrams + incomplete, count * sizeof(uint32_t));
    FeatureSet set = feature_set_from(values, count);
    set.features = arena_copy(arena, set.features, set.size * sizeof(uint32_t));
    return set;
}

FeatureSet features_of(Arena *arena, const Language *language, const char *text, uint32_t *token_count)
{
    uint32_t *trigrams = g_new(uint32_t, strlen(text) + 1);
    TokenWindow window = {0};
    uint32_t count = 0;

    for (Lexeme lexeme = language->lexeme_at(text, 0); is_token(text, lexeme);
         lexeme = language->lexeme_at(text, lexeme.end))
        trigrams[count++] = next_trigram(&window, hash_bytes(text + lexeme.start, lexeme.end - lexeme.start));
    *token_count = count;
    const FeatureSet set = features_of_trigrams(arena, trigrams, count);
    g_free(trigrams);
    return set;
}

/* Returns how many bytes stand for what lies between the two. */
static uint32_t write_layout(char *out, const Language *language, const char *text, Lexeme previous,
                             Lexeme next)
{
    uint32_t line = next.start;
    while (line > previous.end && (text[line - 1] == ' ' || text[line - 1] == '\t'))
        line--;
    const bool is_joined = line == previous.end || text[line - 1] != '\n' ||
                           text[previous.end + strspn(text + previous.end, " \t")] == '\\';
    if (language->has_significant_layout && !is_joined) {
        memcpy(out, text + line - 1, next.start - line + 1);
        return next.start - line + 1;
    }
    /* Only the end of a line ends an unclosed string. */
    *out = previous.kind == LEXEME_BAD ? '\n' : ' ';
    return 1;
}

MethodDigest method_digest(char *out, uint32_t *trigrams, const Member *method)
{
    const Language *language = member_language(method);
    const char *text = method->owner->file->text + method->offset;
    const uint32_t length = method->end - method->offset;
    MethodDigest digest = {0};
    TokenWindow window = {0};
    uint32_t open = 0; /* brackets, in the parameters */
    bool has_parameters = false;
    Lexeme previous = {0};

    for (Lexeme lexeme = language->lexeme_at(text, 0); is_token(text, lexeme) && lexeme.end <= length;
         lexeme = language->lexeme_at(text, lexeme.end)) {
        uint64_t hash = hash_bytes(text + lexeme.start, lexeme.end - lexeme.start);
        const char first = text[lexeme.start];
        if (open || (!has_parameters && window.second == method->name.hash && first == '(')) {
            digest.parameters = hash_combine(digest.parameters, hash);
            open += first == '(';
            open -= first == ')';
            has_parameters = true;
        }
        digest.code = hash_combine(digest.code, hash);
        trigrams[digest.token_count++] = next_trigram(&window, hash);
        if (!out)
            continue;
        if (lexeme.start > previous.end)
            digest.length += write_layout(out + digest.length, language, text, previous, lexeme);
        for (uint32_t i = lexeme.start; i < lexeme.end; i++)
            out[digest.length++] = text[i];
        previous = lexeme;
    }
    if (open) /* a syntax error, so where they end is unknown */
        digest.parameters = 0;
    return digest;
}
