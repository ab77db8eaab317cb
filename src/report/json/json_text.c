#include "report/json/json_text.h"

/* Left to itself, jansson drops a value for which it has no memory. */
__attribute__((constructor)) static void allocate_with_glib(void)
{
    json_set_alloc_funcs(g_malloc, g_free);
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    if (g_utf8_validate(text, -1, NULL))
        return json_string_nocheck(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

static int append_piece(const char *piece, size_t size, void *out)
{
    append_bytes(out, piece, size);
    return 0;
}

void json_append_to(GString *out, const json_t *value)
{
    json_dump_callback(value, append_piece, out, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
}
