/* The formats that commands write. Each command offers some of them. */
#pragma once

#include <stdbool.h>

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_JSONL,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_SARIF,
    FORMAT_OPENREWRITE,
    FORMAT_AST_GREP,
    FORMAT_HTML,
    FORMAT_SQLITE,
} Format;

const char *format_name(Format format);
bool format_named(Format *out, const char *name);
/* By the file name's extension, before any .gz or .zst. Returns false if that says nothing. */
bool format_of_path(Format *out, const char *path);
/* Two formats may share an extension. */
bool format_suits_path(Format format, const char *path);
