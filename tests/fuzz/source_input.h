/* An input that starts with a language's extension, as in ".kt class A", is in that language. Any other is
 * Java. */
#pragma once

#include "lang/languages.h"

#include <ctype.h>
#include <string.h>

/* Takes the extension off the text. */
static inline const char *take_extension(Bytes *text)
{
    FOR_EACH (language, all_languages) {
        for (const char *const *extension = (*language)->extensions; *extension; extension++) {
            const size_t length = strlen(*extension);
            if (text->length > length && memcmp(text->data, *extension, length) == 0 &&
                !isalpha((unsigned char)text->data[length])) {
                *text = (Bytes){text->data + length + 1, text->length - length - 1};
                return *extension;
            }
        }
    }
    return ".java";
}
