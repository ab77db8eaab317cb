/* Reads the fields of parsed JSON, which may be absent or of another type than they should. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* A string field, or `fallback` if the object has no such string. */
const char *field_text(const json_t *object, const char *key, const char *fallback);
/* A field that counts something, or `fallback` if it is no such number. */
uint32_t field_count(const json_t *object, const char *key, uint32_t fallback);
bool field_is(const json_t *object, const char *key, const char *text);

/* Declares `item` as each element of the array `object.key`, which may be absent. */
#define FOR_EACH_FIELD_ITEM(item, object, key)                                                               \
    for (size_t item##_index = 0, item##_more = 1; item##_more; item##_more = 0)                             \
        for (json_t * item; /* NOLINT(bugprone-macro-parentheses): a name */                                 \
             ((item) = json_array_get(json_object_get((object), (key)), item##_index)); item##_index++)
