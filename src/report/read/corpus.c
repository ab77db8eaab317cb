#include "report/read/corpus.h"

#include "base/text.h"
#include "lang/languages.h"
#include "report/files/files.h"
#include "report/read/json_stream.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

enum {
    MOST_ROW_BYTES = 32 << 20
};

/* 'h' or 'l' if `text` starts with the escape of a high or low surrogate. */
static char surrogate_at(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u' || g_ascii_tolower(text[2]) != 'd' ||
        g_ascii_xdigit_value(text[3]) < 8 || !g_ascii_isxdigit(text[4]) || !g_ascii_isxdigit(text[5]))
        return 0;
    return g_ascii_xdigit_value(text[3]) < 12 ? 'h' : 'l';
}

/* A text that was cut off may end in half a surrogate pair, which jansson refuses. */
static void replace_lone_surrogates(char *line)
{
    static const char replacement[] = {'f', 'f', 'f', 'd'};

    for (char *escape = strchr(line, '\\'); escape && escape[1]; escape = strchr(escape + 2, '\\')) {
        if (surrogate_at(escape) == 'h' && surrogate_at(escape + 6) == 'l')
            escape += 6;
        else if (surrogate_at(escape))
            memcpy(escape + 2, replacement, sizeof replacement);
    }
}

static bool add_row(Catalog *catalog, CatalogEntry entry, const json_t *row, Error *error)
{
    const json_t *id = json_object_get(row, "_id"), *title = json_object_get(row, "title");
    const json_t *text = json_object_get(row, "text");
    char number[32];

    if (!json_is_object(row))
        return error_set(error, "the row is not a JSON object");
    if (!json_is_string(id) && !json_is_integer(id))
        return error_set(error,
                         id ? "\"_id\" is neither a string nor a whole number" : "the row has no \"_id\"");
    if (!json_is_string(text))
        return error_set(error, text ? "\"text\" is not a string" : "the row has no \"text\"");
    if (title && !json_is_string(title) && !json_is_null(title))
        return error_set(error, "\"title\" is not a string");
    g_snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(id));
    entry.id = json_is_string(id) ? json_string_value(id) : number;
    entry.title = json_string_value(title);
    return catalog_add_text(catalog, entry, (Bytes){json_string_value(text), json_string_length(text)},
                            error);
}

static bool add_line(Catalog *catalog, CatalogEntry entry, GString *line, Error *error)
{
    json_error_t failure;

    /* On any line, since files that each have one get concatenated. */
    g_string_erase(line, 0, (gssize)byte_order_mark_length(line->str, line->len));
    if (strspn(line->str, " \t\r\n") == line->len)
        return true;
    if (!json_line_is_within_limits(line, error))
        return false;
    replace_lone_surrogates(line->str);
    json_t *row = json_loadb(line->str, line->len, JSON_ALLOW_NUL | JSON_DECODE_ANY, &failure);
    if (!row && (json_error_code(&failure) == json_error_invalid_utf8 || strlen(line->str) != line->len))
        return error_set(error,
                         "the row is not UTF-8 text; if the file has another encoding, give --encoding");
    if (!row)
        return error_set(error, "the row is not JSON (%s); a corpus has one object on each line",
                         failure.text);
    bool ok = add_row(catalog, entry, row, error);
    json_decref(row);
    return ok;
}

static bool add_lines(Catalog *catalog, LineReader *lines, const char *path, Error *error)
{
    while (lines_next(lines, error)) {
        if (lines->line->len == 0)
            return true;
        uint32_t number = (uint32_t)lines->number;
        CatalogEntry entry = {.source = path, .start_line = number, .end_line = number};
        if (!add_line(catalog, entry, lines->line, error))
            return error_set(error, "line %u: %s", number, error->message);
    }
    return false;
}

/* The first bad row is an error that names its line. */
static bool corpus_read(Catalog *catalog, const char *path, Error *error)
{
    LineReader lines;
    bool ok =
        lines_open(&lines, path, catalog->options.reader.encoding, MOST_ROW_BYTES, error)
            ? add_lines(catalog, &lines, path, error) || error_set(error, "%s: %s", path, error->message)
            : error_set(error, "cannot read %s: %s", path, error->message);
    lines_close(&lines);
    return ok;
}

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool catalog_add_source(Catalog *catalog, const char *path, bool as_history, Error *error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);

    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return (language_of_path(&all_languages, lower) ? catalog_add_file : corpus_read)(catalog, path,
                                                                                          error);
    if ((holds(path, "HEAD") && holds(path, "objects")) || (as_history && holds(path, ".git"))) {
        catalog->history_count++;
        return catalog_add_history(catalog, path, error);
    }
    return catalog_add_folder(catalog, path, error);
}
