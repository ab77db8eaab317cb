#include "view/site/code/literals.h"

#include "lang/languages.h"

#include <glib.h>
#include <string.h>

typedef struct LiteralHider {
    const Language *language; /* NULL for a text that is no code, as a note is */
    GHashTable *numbers;      /* of the literals seen so far */
} LiteralHider;

/* Where the next string literal opens, or NULL. The character literal '"' opens none. */
static const char *next_opening(const LiteralHider *self, const char *code)
{
    for (const char *at = code; (at = strpbrk(at, "'\"")); at++) {
        if (*at == '"' || (self->language && self->language->has_single_quoted_strings))
            return at;
        if (g_str_has_prefix(at, "'\"'") || g_str_has_prefix(at, "'\\\"'"))
            at = strchr(at + 1, '\'');
    }
    return NULL;
}

/* Just past the closing quote; NULL if the line or the text ends first. */
static const char *literal_end(const char *opening)
{
    for (const char *at = opening + 1; *at && *at != '\n'; at++) {
        if (*at == *opening)
            return at + 1;
        at += *at == '\\' && at[1];
    }
    return NULL;
}

static void append_stand_in(GString *out, const char *literal, size_t length, GHashTable *numbers)
{
    char *key = g_strndup(literal, length);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
    number = number ? number : g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, key, GUINT_TO_POINTER(number));
    g_string_append_printf(out, number > 1 ? "\"…%u\"" : "\"…\"", number);
}

/* Whether the quote before `end` lies in interpolated code, and so opens a literal of its own. */
static bool ends_in_code(const LiteralHider *self, const char *opening, const char *end)
{
    const char *interpolation = self->language ? self->language->interpolation : NULL;
    unsigned depth = 0;
    for (const char *at = opening; interpolation && at < end; at++) {
        if (depth ? *at == '{' : g_str_has_prefix(at, interpolation)) {
            depth++;
            at = strchr(at, '{');
        } else if (depth && *at == '}') {
            depth--;
        }
    }
    return depth > 0;
}

/* Quoted code may be cut off anywhere, and a description joins such pieces. So after a text block or a nested
 * literal opens, or where a quote has no partner, nothing tells code from content, and all that follows is
 * hidden. */
static char *without_literals(const LiteralHider *self, const char *code)
{
    GString *out = g_string_new(NULL);
    const char *rest = code;
    for (const char *opening; (opening = next_opening(self, rest));) {
        g_string_append_len(out, rest, opening - rest);
        const bool is_block = opening[1] == *opening && opening[2] == *opening;
        rest = is_block ? strchr(opening, '\0') : literal_end(opening);
        if (!rest) {
            g_string_printf(out, "%.*s\"…", (int)(next_opening(self, code) - code), code);
            return g_string_free(out, FALSE);
        }
        if (ends_in_code(self, opening, rest))
            rest = strchr(rest, '\0');
        if (rest - opening == 2)
            g_string_append(out, "\"\"");
        else
            append_stand_in(out, opening, (size_t)(rest - opening), self->numbers);
    }
    return g_string_free(g_string_append(out, rest), FALSE);
}

static void hide_in(const LiteralHider *self, json_t *value)
{
    if (json_is_string(value) && next_opening(self, json_string_value(value))) {
        g_autofree char *hidden = without_literals(self, json_string_value(value));
        json_string_set(value, hidden);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        hide_in(self, json_array_get(value, i));
    const char *key;
    json_t *field;
    json_object_foreach (value, key, field) {
        if (!g_str_equal(key, "filePath") && !g_str_equal(key, "path"))
            hide_in(self, field);
    }
}

void hide_literals(const json_t *owner)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *key;
    json_t *list;
    json_object_foreach ((json_t *)owner, key, list) {
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *item = json_array_get(list, i);
            const char *language = json_string_value(json_object_get(item, "language"));
            hide_in(&(LiteralHider){language_named(language), numbers}, item);
            g_hash_table_remove_all(numbers);
        }
    }
}

void hide_literals_of_edit(const char *sides[2], const char *language, Arena *arena)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int side = 0; side < 2; side++) {
        g_autofree char *hidden =
            without_literals(&(LiteralHider){language_named(language), numbers}, sides[side]);
        sides[side] = text_copy(arena, hidden);
    }
}
