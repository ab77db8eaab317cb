#include "report/json/json_text.h"

#include <string.h>

json_t *json_text(const char *text)
{
    return text ? json_text_sized(text, strlen(text)) : json_null();
}

json_t *json_text_sized(const char *text, size_t length)
{
    if (g_utf8_validate_len(text, length, NULL))
        return json_stringn_nocheck(text, length);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return json_string_nocheck(valid);
}

/* Pieces are a few bytes each, and g_string_append_len costs several times their copy. */
static int append_piece(const char *piece, size_t size, void *data)
{
    GString *out = data;
    size_t length = out->len;
    if (length + size >= out->allocated_len)
        g_string_set_size(out, length + size);
    memcpy(out->str + length, piece, size);
    out->len = length + size;
    out->str[out->len] = '\0';
    return 0;
}

void json_append_to(GString *out, const json_t *value)
{
    json_dump_callback(value, append_piece, out, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
}
