#include "report/formats/format.h"

#include "report/files/files.h"

#include <glib.h>
#include <string.h>

static const struct {
    const char *name;
    const char *extensions[3];
} formats[] = {
    [FORMAT_TEXT] = {"text", {".txt", ".text"}},
    [FORMAT_JSON] = {"json", {".json"}},
    [FORMAT_JSONL] = {"jsonl", {".jsonl", ".ndjson"}},
    [FORMAT_CSV] = {"csv", {".csv"}},
    [FORMAT_MARKDOWN] = {"markdown", {".md", ".markdown"}},
    [FORMAT_SARIF] = {"sarif", {".sarif"}},
    [FORMAT_OPENREWRITE] = {"openrewrite", {".yml", ".yaml"}},
    [FORMAT_AST_GREP] = {"ast-grep", {".yml", ".yaml"}},
    [FORMAT_HTML] = {"html", {".html", ".htm"}},
    [FORMAT_SQLITE] = {"sqlite", {".sqlite", ".sqlite3", ".db"}},
};

const char *format_name(Format format)
{
    return formats[format].name;
}

bool format_named(Format *out, const char *name)
{
    for (Format format = 0; format < G_N_ELEMENTS(formats); format++) {
        if (g_str_equal(formats[format].name, name)) {
            *out = format;
            return true;
        }
    }
    return false;
}

bool format_suits_path(Format format, const char *path)
{
    g_autofree char *plain = path_without_compression(path);
    const char *extension = strrchr(plain, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(formats[format].extensions); i++) {
        const char *known = formats[format].extensions[i];
        if (known && g_ascii_strcasecmp(known, extension) == 0)
            return true;
    }
    return false;
}

bool format_of_path(Format *out, const char *path)
{
    for (Format format = 0; format < G_N_ELEMENTS(formats); format++) {
        if (format_suits_path(format, path)) {
            *out = format;
            return true;
        }
    }
    return false;
}
