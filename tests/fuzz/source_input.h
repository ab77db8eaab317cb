/* An input that starts with a language's extension, as in ".kt class A", is in that language. Any other is
 * Java. */
#pragma once

#include "lang/languages.h"

#include <string.h>

/* Takes the extension off the text. */
static inline const char *take_extension(Bytes *text)
{
    FOR_EACH (language, all_languages) {
        const char *extension = (*language)->extensions[0];
        const size_t length = strlen(extension);
        if (text->length > length && memcmp(text->data, extension, length) == 0) {
            *text = (Bytes){text->data + length + 1, text->length - length - 1};
            return extension;
        }
    }
    return ".java";
}
