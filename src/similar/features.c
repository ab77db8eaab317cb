#include "similar/features.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>
#include <wchar.h>

/* A text that was cut off may end inside a comment. */
static bool is_token(const char *text, Lexeme lexeme)
{
    return lexeme.kind != LEXEME_END && (lexeme.kind != LEXEME_BAD || text[lexeme.start] != '/');
}

enum {
    WINDOW = 2,
    SEARCH_DISTANCE = 1024 /* in tokens of the earlier version */
};

/* The hashes of the last two tokens. */
typedef struct TokenWindow {
    uint64_t first, second;
} TokenWindow;

static inline uint32_t next_trigram(TokenWindow *window, uint64_t third)
{
    const uint64_t hash = hash_combine(hash_combine(hash_combine(0, window->first), window->second), third);
    *window = (TokenWindow){window->second, third};
    return (uint32_t)(hash >> 32);
}

FeatureSet features_of_trigrams(Arena *arena, const uint32_t *trigrams, uint32_t token_count)
{
    const uint32_t incomplete = token_count ? MIN(token_count - 1, 2) : 0;
    return feature_set_from(arena, trigrams + incomplete, token_count - incomplete);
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

typedef struct MethodLexer {
    const Language *language;
    const char *text;
    uint32_t length;
    MethodTokens *tokens;
    TokenWindow window;
    Lexeme last;
    char *out; /* or NULL */
    MethodDigest digest;
} MethodLexer;

static inline bool read_token(MethodLexer *self)
{
    const Lexeme lexeme = self->language->lexeme_at(self->text, self->last.end);
    if (!is_token(self->text, lexeme) || lexeme.end > self->length)
        return false;
    MethodTokens *tokens = self->tokens;
    const uint32_t length = lexeme.end - lexeme.start;
    tokens->trigrams[tokens->count] =
        next_trigram(&self->window, hash_bytes(self->text + lexeme.start, length));
    tokens->ends[tokens->count++] = lexeme.end;
    tokens->has_bad |= lexeme.kind == LEXEME_BAD;
    if (self->out) {
        if (lexeme.start > self->last.end)
            self->digest.length +=
                write_layout(self->out + self->digest.length, self->language, self->text, self->last, lexeme);
        memcpy(self->out + self->digest.length, self->text + lexeme.start, length);
        self->digest.length += length;
    }
    self->last = lexeme;
    return true;
}

/* Reads to the end of the brackets after the name. Where those are not closed, it gives no hash. */
static uint64_t read_parameters(MethodLexer *self, Name name)
{
    uint64_t hash = 0;
    for (uint32_t open = 0; read_token(self);) {
        const char first = self->text[self->last.start];
        if (!open && (self->window.first != name.hash || first != '('))
            continue;
        hash = hash_combine(hash, self->window.second);
        open += (first == '(') - (first == ')');
        if (!open)
            return hash;
    }
    return 0;
}

static uint32_t tokens_up_to(const MethodTokens *tokens, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = tokens->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (tokens->ends[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Appends those from `first` to before `end`, which now lie `shift` bytes later. */
static void copy_tokens(MethodTokens *out, const MethodTokens *from, uint32_t first, uint32_t end,
                        uint32_t shift)
{
    memcpy(out->trigrams + out->count, from->trigrams + first, (end - first) * sizeof *out->trigrams);
    for (uint32_t i = first; i < end; i++)
        out->ends[out->count++] = from->ends[i] + shift;
}

/* If the text from before the last two tokens is like that around the old token `same`, copies the tokens of
 * as many whole lines as are equal. Returns the first old token after those, or 0. */
static uint32_t copy_equal_lines(MethodLexer *self, Bytes old_text, const MethodTokens *old, uint32_t same)
{
    MethodTokens *tokens = self->tokens;
    const uint32_t old_start = old->ends[same - WINDOW], start = tokens->ends[tokens->count - 1 - WINDOW];
    const uint32_t shift = start - old_start;
    const Bytes old_rest = {old_text.data + old_start, old_text.length - old_start};
    const Bytes rest = {self->text + start, self->length - start};
    size_t equal = text_shared_head(old_rest, rest);

    if (equal < MAX(rest.length, old_rest.length))
        while (equal && rest.data[--equal] != '\n')
            continue;
    const uint32_t end = tokens_up_to(old, old_start + (uint32_t)equal);
    if (end <= same + 1 + WINDOW || old->ends[same] + shift != self->last.end)
        return 0;
    /* The last two are read again, for the trigrams that follow. */
    copy_tokens(tokens, old, same + 1, end - WINDOW, shift);
    self->last.end = tokens->ends[tokens->count - 1];
    for (uint32_t i = end - WINDOW; i < end && read_token(self); i++)
        tokens->trigrams[tokens->count - 1] = old->trigrams[i];
    return end;
}

/* An edit leaves most lines of a long method as they were, and so their tokens. */
static void read_edited(MethodLexer *self, Bytes old_text, const MethodTokens *old)
{
    const MethodTokens *tokens = self->tokens;
    uint32_t next = WINDOW;

    while (read_token(self)) {
        /* A lexer may look back as far as the start of a line. */
        if (tokens->count <= WINDOW || self->text[tokens->ends[tokens->count - 1 - WINDOW]] != '\n' ||
            next >= old->count)
            continue;
        _Static_assert(sizeof(wchar_t) == sizeof *old->trigrams, "wmemchr is to find a trigram");
        const wchar_t *trigrams = (const wchar_t *)old->trigrams;
        const wchar_t *same = wmemchr(trigrams + next, (wchar_t)tokens->trigrams[tokens->count - 1],
                                      MIN(old->count - next, SEARCH_DISTANCE));
        const uint32_t end = same ? copy_equal_lines(self, old_text, old, (uint32_t)(same - trigrams)) : 0;
        next = end ? end : next;
    }
}

static Bytes member_bytes(const Member *member)
{
    return (Bytes){member->owner->file->text + member->offset, member->end - member->offset};
}

MethodDigest method_digest(char *out, MethodTokens *tokens, const Member *method, LexedMethod earlier)
{
    const Bytes text = member_bytes(method);
    MethodLexer self = {member_language(method), text.data, (uint32_t)text.length, .tokens = tokens};
    self.out = out;

    self.digest.parameters = read_parameters(&self, method->name);
    if (!out && earlier.member && !earlier.tokens->has_bad &&
        member_language(earlier.member) == self.language)
        read_edited(&self, member_bytes(earlier.member), earlier.tokens);
    else
        while (read_token(&self))
            continue;
    self.digest.code = hash_bytes(tokens->trigrams, tokens->count * sizeof *tokens->trigrams);
    return self.digest;
}
