#include "report/formats/escape.h"

#include "base/people.h"

#include <stdbool.h>
#include <string.h>

static bool changes_direction(gunichar c)
{
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0x200e || c == 0x200f ||
           c == 0x61c;
}

void escape_direction(GString *text)
{
    g_autoptr(GString) safe = g_string_new(NULL);
    const char *uncopied = text->str;
    /* Each of them starts with one of these bytes. */
    for (const char *at = text->str; (at = strpbrk(at, "\xd8\xe2")); at++) {
        const gunichar c = g_utf8_get_char_validated(at, -1);
        if (!changes_direction(c))
            continue;
        g_string_append_printf(g_string_append_len(safe, uncopied, at - uncopied), "\\u%04x", c);
        uncopied = g_utf8_next_char(at);
    }
    if (safe->len)
        g_string_assign(text, g_string_append(safe, uncopied)->str);
}

void escape_terminal(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '\t' || c == '\n' || c == '\r')
            g_string_append_c(out, ' ');
        else if (c < 0x20 || (c >= 0x7f && c < 0xa0))
            g_string_append_printf(out, "\\x%02x", c);
        else if (changes_direction(c))
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_unichar(out, c);
    }
}

/* The ideographic space is left, as it is too wide to be taken for another. */
static bool is_invisible(gunichar c)
{
    const GUnicodeType type = g_unichar_type(c);
    return c > ' ' && c <= 0xffff && !g_unichar_iswide(c) &&
           (type == G_UNICODE_FORMAT || type == G_UNICODE_SPACE_SEPARATOR ||
            type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR);
}

void escape_code(GString *out, const char *text)
{
    for (size_t size = 0; *text; text += size) {
        const gunichar c = g_utf8_get_char_validated(text, -1);
        size = g_unichar_validate(c) ? (size_t)(g_utf8_next_char(text) - text) : 1;
        if (*text == '\xff') /* it may stand for a NUL */
            g_string_append(out, "\ufffd");
        else if (c == '\t' || c == '\n')
            g_string_append(out, c == '\t' ? "\\t" : "\\n");
        else if (!g_unichar_validate(c) || g_unichar_iscntrl(c))
            g_string_append_printf(out, "\\x%02x", (uint8_t)text[size - 1]);
        else if (is_invisible(c))
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_len(out, text, (gssize)size);
    }
}

/* Markdown is made to be published. */
static char *public_line(const char *text)
{
    GString *line = g_string_new(NULL);
    escape_terminal(line, text);
    hide_addresses(line);
    return g_string_free(line, FALSE);
}

static void append_field(GString *out, const char *line)
{
    bool quoted = strpbrk(line, "\",;\n") != NULL;
    char first = line[strspn(line, " \n")];
    if (quoted)
        g_string_append_c(out, '"');
    if (first && strchr("=+-@", first))
        g_string_append_c(out, '\'');
    for (const char *at = line; *at; at++) {
        if (*at == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *at);
    }
    if (quoted)
        g_string_append_c(out, '"');
}

void escape_csv(GString *out, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    escape_terminal(line, text);
    append_field(out, line->str);
}

void escape_csv_lines(GString *out, const char *text)
{
    g_autoptr(GString) field = g_string_new(NULL);
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        g_autofree char *line = g_strndup(text, (size_t)(end - text) - (end > text && end[-1] == '\r'));
        escape_terminal(field, line);
        g_string_append_c(field, '\n');
    }
    escape_terminal(field, text);
    append_field(out, field->str);
}

void escape_markdown(GString *out, const char *text)
{
    g_autofree char *line = public_line(text);
    for (const char *at = line; *at; at++) {
        bool starts_block = at == line && strchr("+-=", *at);
        bool starts_link = g_str_has_prefix(at, "://");
        if (*at == '<')
            g_string_append(out, "&lt;");
        else if (*at == '>')
            g_string_append(out, "&gt;");
        else if (*at == '&')
            g_string_append(out, "&amp;");
        else if (starts_block || starts_link || strchr("\\`*_[]|~#!$@", *at))
            g_string_append_printf(out, "\\%c", *at);
        else
            g_string_append_c(out, *at);
        /* GitHub looks for mentions and issues in the rendered text, where a backslash is gone. */
        if ((*at == '@' && g_ascii_isalnum(at[1])) || (*at == '#' && g_ascii_isdigit(at[1])))
            g_string_append(out, "&#8203;");
    }
}

void escape_markdown_code(GString *out, const char *text, gboolean in_table)
{
    g_autofree char *line = public_line(text);
    if (!*line)
        return;
    size_t longest = 0;
    for (const char *at = strchr(line, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    const char *padding = longest > 0 ? " " : "";

    g_string_append_printf(out, "%s%s", fence, padding);
    size_t backslashes = 0;
    for (const char *at = line; *at; at++) {
        /* A bar ends the cell unless an odd number of backslashes comes before it. */
        if (in_table && *at == '|' && backslashes % 2 == 0)
            g_string_append_c(out, '\\');
        backslashes = *at == '\\' ? backslashes + 1 : 0;
        g_string_append_c(out, *at);
    }
    g_string_append_printf(out, "%s%s", padding, fence);
}

const char *yaml_text(Arena *arena, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autoptr(GString) out = g_string_new("\"");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '"' || c == '\\')
            g_string_append_printf(out, "\\%c", (char)c);
        else if (c > 0xffff || (g_unichar_isprint(c) && c != 0x2028 && c != 0x2029))
            g_string_append_unichar(out, c);
        else
            g_string_append_printf(out, "\\u%04x", c);
    }
    g_string_append_c(out, '"');
    return text_copy(arena, out->str);
}
