#include "view/site/code/literals.h"

#include <glib.h>
#include <string.h>

/* Where the next string literal opens, or NULL. The character literal '"' opens none. */
static const char *next_opening(const char *code)
{
    for (const char *at = code; (at = strpbrk(at, "'\"")); at++) {
        if (*at == '"')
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
        if (*at == '"')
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

/* Quoted code may be cut off anywhere, and a description joins such pieces. So after a text block opens, or
 * where a quote has no partner, nothing tells code from content, and all that follows is hidden. */
static char *without_literals(const char *code, GHashTable *numbers)
{
    GString *out = g_string_new(NULL);
    const char *rest = code;
    for (const char *opening; (opening = next_opening(rest));) {
        g_string_append_len(out, rest, opening - rest);
        rest = g_str_has_prefix(opening, "\"\"\"") ? strchr(opening, '\0') : literal_end(opening);
        if (!rest) {
            g_string_printf(out, "%.*s\"…", (int)(next_opening(code) - code), code);
            return g_string_free(out, FALSE);
        }
        if (rest - opening == 2)
            g_string_append(out, "\"\"");
        else
            append_stand_in(out, opening, (size_t)(rest - opening), numbers);
    }
    return g_string_free(g_string_append(out, rest), FALSE);
}

static void hide_in(json_t *value, GHashTable *numbers)
{
    if (json_is_string(value) && strchr(json_string_value(value), '"')) {
        g_autofree char *hidden = without_literals(json_string_value(value), numbers);
        json_string_set(value, hidden);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        hide_in(json_array_get(value, i), numbers);
    const char *key;
    json_t *field;
    json_object_foreach (value, key, field) {
        if (!g_str_equal(key, "filePath") && !g_str_equal(key, "path"))
            hide_in(field, numbers);
    }
}

void hide_literals(const json_t *owner)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *key;
    json_t *list;
    json_object_foreach ((json_t *)owner, key, list) {
        for (size_t i = 0; i < json_array_size(list); i++) {
            hide_in(json_array_get(list, i), numbers);
            g_hash_table_remove_all(numbers);
        }
    }
}

void hide_literals_of_edit(const char *sides[2], Arena *arena)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int side = 0; side < 2; side++) {
        g_autofree char *hidden = without_literals(sides[side], numbers);
        sides[side] = text_copy(arena, hidden);
    }
}
