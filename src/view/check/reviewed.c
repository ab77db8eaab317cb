#include "view/check/reviewed.h"

#include "base/text.h"
#include "check/verdict.h"
#include "report/files/files.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

enum {
    LARGEST_FILE = 256 << 20
};

static void add_id(Table *ids, Arena *arena, const char *text, size_t length)
{
    const Name id = name_new(arena, text, length);
    table_add(ids, arena, id.hash, id.text);
}

static bool read_report(Table *ids, Arena *arena, const char *path, Bytes text, Error *error)
{
    json_error_t fault;
    json_t *report = json_loadb(text.data, text.length, JSON_ALLOW_NUL, &fault);
    if (!report)
        return error_set(error, "%s, line %d: not valid JSON: %s", path, fault.line, fault.text);
    const json_t *entries = json_object_get(report, "unexplained");
    const bool is_report = json_is_array(entries);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *id = json_object_get(json_array_get(entries, i), "id");
        if (json_is_string(id))
            add_id(ids, arena, json_string_value(id), json_string_length(id));
    }
    json_decref(report);
    return is_report || error_set(error, "%s is JSON, but not what 'refminer check' writes", path);
}

static bool read_lines(Table *ids, Arena *arena, const char *path, const char *text, Error *error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        const char *line = g_strchug(lines[i]);
        const char *id = line + (*line == '['); /* as an entry shows it */
        if (strspn(id, "0123456789abcdef") == ENTRY_ID_LENGTH && !g_ascii_isalnum(id[ENTRY_ID_LENGTH]))
            add_id(ids, arena, id, ENTRY_ID_LENGTH);
        else if (*line && *line != '#')
            return error_set(
                error, "%s, line %zu: it does not start with an entry's id, which has %d hexadecimal digits",
                path, i + 1, ENTRY_ID_LENGTH);
    }
    return true;
}

/* `check` compresses its JSON if the name asks for that. */
static bool read_decompressed(Bytes *out, Arena *arena, const char *path, Error *error)
{
    LineReader lines;
    g_autoptr(GString) text = g_string_new(NULL);
    bool ok = lines_open(&lines, path, NULL, LARGEST_FILE, error);
    while (ok && (ok = lines_next(&lines, error)) && lines.line->len > 0)
        ok = append_within_limit(text, lines.line->str, lines.line->len, LARGEST_FILE, error);
    lines_close(&lines);
    *out = (Bytes){arena_text(arena, text->str, text->len), text->len};
    return ok || error_set(error, "cannot read %s: %s", path, error->message);
}

bool read_reviewed_ids(Table *ids, Arena *arena, const char *path, Error *error)
{
    Bytes text = {0};
    if (!read_decompressed(&text, arena, path, error))
        return false;
    if (!text_prepare(&text, arena, NULL, error))
        return error_set(error, "%s is not a text file", path);
    const char *start = arena_text(arena, text.data, text.length);
    return start[strspn(start, " \t\n")] == '{' ? read_report(ids, arena, path, text, error)
                                                : read_lines(ids, arena, path, start, error);
}
