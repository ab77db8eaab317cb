#include "view/site/html/html.h"

#include "base/people.h"
#include "base/version.h"
#include "mine/type_name.h"

#include <inttypes.h>
#include <string.h>

enum {
    ROWS_SHOWN_FIRST = 100, /* the rest start hidden, so a long table costs no layout when the page opens */
    LONGEST_SNIPPET = 600,
};

void page_add(Page *self, const char *format, ...)
{
    if (!strchr(format, '%')) {
        g_string_append(self->html, format);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(self->html, markup);
}

void page_begin_fragment(Page *self, const char *root)
{
    *self = (Page){.html = g_string_new(NULL), .root = root};
}

static void page_free(Page *self)
{
    g_string_free(self->html, TRUE);
    arena_release(&self->arena);
}

const char *page_take_html(Page *self, Arena *arena)
{
    const char *html = arena_text(arena, self->html->str, self->html->len);
    page_free(self);
    return html;
}

void page_begin(Page *self, const char *name, Section section, const char *title)
{
    static const struct {
        const char *href, *label;
    } sections[] = {
        [SECTION_OVERVIEW] = {"index.html", "Overview"},
        [SECTION_COMMITS] = {"commits/index.html", "Commits"},
        [SECTION_TYPES] = {"types/index.html", "Type changes"},
        [SECTION_MAPPINGS] = {"mappings.html", "Invocation mappings"},
        [SECTION_ACROSS] = {"across.html", "Across commits"},
    };
    page_begin_fragment(self, "");
    self->name = arena_text(&self->arena, name, strlen(name));
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
        self->root = arena_format(&self->arena, "../%s", self->root);

    page_add(self,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "script-src 'self' file:; style-src 'self' file:; img-src data:\">\n"
             "<title>%s · refminer</title>\n<link rel=\"icon\" href=\"data:,\">\n"
             "<link rel=\"stylesheet\" href=\"%ssite.css\">\n<script defer src=\"%ssite.js\"></script>\n"
             "</head>\n<body>\n<header><nav><b>refminer</b>",
             title, self->root, self->root);
    for (Section each = 0; each < COUNT_OF(sections); each++) {
        page_add(self, each == section ? "<a aria-current=\"page\"" : "<a");
        page_add(self, " href=\"%s%s\">%s</a>", self->root, sections[each].href, sections[each].label);
    }
    page_add(self, "</nav></header>\n<main>\n");
}

bool page_end(Page *self, SiteFolder *folder, Error *error)
{
    page_add(self, "</main>\n<footer>Made by refminer " REFMINER_VERSION "</footer>\n</body>\n</html>\n");
    hide_addresses(self->html);
    bool ok = site_folder_write(folder, self->name, self->html->str, self->html->len, error);
    page_free(self);
    return ok;
}

const char *page_number(Page *self, uint64_t number)
{
    if (number < 1000)
        return arena_format(&self->arena, "%" PRIu64, number);
    return arena_format(&self->arena, "%s,%03" PRIu64, page_number(self, number / 1000), number % 1000);
}

void page_figure(Page *self, const char *label, const char *value, const char *href)
{
    if (href)
        page_add(self, "<div><dt>%s</dt><dd><a href=\"%s\">%s</a></dd></div>\n", label, href, value);
    else
        page_add(self, "<div><dt>%s</dt><dd>%s</dd></div>\n", label, value);
}

void page_type(Page *self, const char *type)
{
    page_add(self, "<code title=\"%s\">%s</code>", type, type_name_short(&self->arena, type));
}

void table_begin(Page *self, const char *const *titles)
{
    self->rows = 0;
    page_add(self, "<div class=\"data\"><table>\n<thead><tr>");
    for (; *titles; titles++) {
        bool is_number = **titles == '#';
        page_add(self, is_number ? "<th class=\"n\">" : "<th>");
        page_add(self, "%s</th>", *titles + is_number);
    }
    page_add(self, "</thead>\n<tbody>");
}

void table_row(Page *self, const char *keywords)
{
    if (self->rows++ == ROWS_SHOWN_FIRST)
        page_add(self, "</tbody>\n<tbody class=\"later\">");
    if (keywords)
        page_add(self, "\n<tr data-keywords=\"%s\">", keywords);
    else
        page_add(self, "\n<tr>");
}

void table_number(Page *self, uint64_t number)
{
    page_add(self, number ? "<td class=\"n\">" : "<td class=\"n faint\">");
    g_string_append(g_string_append(self->html, page_number(self, number)), "</td>");
}

static const char *abridged(Page *self, const char *code)
{
    if (g_utf8_strlen(code, -1) <= LONGEST_SNIPPET)
        return code;
    return arena_format(&self->arena, "%.*s…", (int)(g_utf8_offset_to_pointer(code, LONGEST_SNIPPET) - code),
                        code);
}

void table_edit(Page *self, const char *before, const char *after)
{
    page_add(self, "<td class=\"edit\"><del>%s</del> <ins>%s</ins></td>", abridged(self, before),
             abridged(self, after));
}

void table_end(Page *self)
{
    page_add(self, "\n</tbody></table></div>\n");
}
