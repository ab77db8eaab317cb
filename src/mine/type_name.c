#include "mine/type_name.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_name_byte(text[length]))
        length++;
    return length;
}

/* With its last dot. By convention a package's parts start in lower case, and a class's name does not. */
static size_t package_length(const char *name)
{
    size_t length = 0;
    for (;;) {
        size_t word = word_length(name + length);
        if (!g_ascii_islower(name[length]) || name[length + word] != '.' ||
            !word_length(name + length + word + 1))
            return length;
        length += word + 1;
    }
}

const char *type_name_raw(Arena *arena, const char *type)
{
    if (g_str_has_prefix(type, "? extends ") || g_str_has_prefix(type, "? super "))
        type = strchr(type + 2, ' ') + 1;
    size_t length = strcspn(type, "<[");
    if (!type[length] && g_str_has_suffix(type, "|None"))
        length -= strlen("|None");
    while (length > 1 && strchr(".?", type[length - 1]))
        length--;
    return arena_text(arena, type, length);
}

const char *type_name_countable(Arena *arena, const char *type)
{
    int depth = 0;
    for (const char *at = type; *at; at++) {
        depth += (*at == '<' || *at == '[') - (*at == '>' || *at == ']');
        if (!depth && strchr("|&", *at) && !g_str_equal(at, "|None"))
            return NULL;
    }
    const char *raw = type_name_raw(arena, type);
    return *raw && !g_str_has_prefix(raw, "kotlin.Function") ? raw : NULL;
}

const char *type_name_short(Arena *arena, const char *type)
{
    char *text = arena_alloc(arena, strlen(type) + 1);
    for (char *end = text; *type;) {
        type += package_length(type);
        size_t length = MAX(word_length(type), 1);
        memcpy(end, type, length);
        end += length;
        type += length;
    }
    return text;
}

bool type_name_is_class(const char *type)
{
    const char *end = type + word_length(type);
    while (*end == '.' && word_length(end + 1))
        end += 1 + word_length(end + 1);
    return !*end && package_length(type) > 0;
}

const char *type_name_library(Arena *arena, const char *type)
{
    /* Prefixes that many libraries share. The library is the part that follows. */
    static const char *const umbrellas[] = {
        "org.apache.commons.", "org.apache.", "org.eclipse.",     "org.codehaus.",
        "org.jboss.",          "com.google.", "com.sun.",         "com.github.",
        "io.github.",          "net.sf.",     "net.sourceforge.",
    };
    const char *raw = type_name_raw(arena, type);
    size_t package = package_length(raw);
    if (!package)
        return NULL;
    /* A first part that is no top-level domain, nor shared as javax is, names the library by itself. */
    size_t length = word_length(raw) + 1;
    if (length > sizeof "com" && !g_str_has_prefix(raw, "java") && !g_str_has_prefix(raw, "jakarta.") &&
        !g_str_has_prefix(raw, "android") && !g_str_has_prefix(raw, "info."))
        length = 0;
    for (size_t i = 0; i < COUNT_OF(umbrellas); i++) {
        if (g_str_has_prefix(raw, umbrellas[i]))
            length = MAX(length, strlen(umbrellas[i]));
    }
    return arena_text(arena, raw, MIN(length + word_length(raw + length), package - 1));
}

char *without_spaces(Arena *arena, const char *text)
{
    char *copy = arena_alloc(arena, strlen(text) + 1);
    for (char *end = copy; *text; text++) {
        if (*text != ' ')
            *end++ = *text;
    }
    return copy;
}

bool type_name_matches(const char *type, const char *pattern)
{
    Arena arena = {0};
    const char *wanted = without_spaces(&arena, pattern);
    const char *raw = arena_text(&arena, type, strcspn(type, "<"));
    const char *spellings[] = {type, type_name_short(&arena, type), raw, type_name_short(&arena, raw),
                               last_name(raw)};
    bool matches = false;
    for (size_t i = 0; i < COUNT_OF(spellings) && !matches; i++) {
        const char *spelling = without_spaces(&arena, spellings[i]);
        /* A '?' is Java's wildcard unless the pattern is plainly a glob. */
        matches =
            strchr(wanted, '*') ? g_pattern_match_simple(wanted, spelling) : strcmp(wanted, spelling) == 0;
    }
    arena_release(&arena);
    return matches;
}
