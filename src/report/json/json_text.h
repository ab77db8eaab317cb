/* Every string in a JSON output is made here, because jansson drops one that is not UTF-8. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <string.h>

/* A new reference: null for NULL, else the text with U+FFFD for each invalid byte. */
json_t *json_text(const char *text);
/* Appends `value` on one line, with no line break. */
void json_append_to(GString *out, const json_t *value);

/* JSON comes in pieces of a few bytes, and g_string_append_len costs several times their copy. */
static inline void append_bytes(GString *out, const char *bytes, size_t size)
{
    size_t length = out->len;
    if (length + size >= out->allocated_len)
        g_string_set_size(out, length + size);
    memcpy(out->str + length, bytes, size);
    out->len = length + size;
    out->str[out->len] = '\0';
}
