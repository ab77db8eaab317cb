/* Every string in a JSON output is made here, because jansson drops one that is not UTF-8. */
#pragma once

#include "base/text.h"

#include <jansson.h>

/* A new reference: null for NULL, else the text with U+FFFD for each invalid byte. */
json_t *json_text(const char *text);
/* Appends `value` on one line, with no line break. */
void json_append_to(GString *out, const json_t *value);
