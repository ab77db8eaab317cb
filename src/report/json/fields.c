#include "report/json/fields.h"

#include <glib.h>

const char *field_text(const json_t *object, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

uint32_t field_count(const json_t *object, const char *key, uint32_t fallback)
{
    const json_t *value = json_object_get(object, key);
    /* Some tools write 1 back as 1.0. */
    double count = json_is_number(value) ? json_number_value(value) : -1;
    return count >= 0 && count <= INT32_MAX && count == (uint32_t)count ? (uint32_t)count : fallback;
}

bool field_is(const json_t *object, const char *key, const char *text)
{
    return g_strcmp0(field_text(object, key, NULL), text) == 0;
}
