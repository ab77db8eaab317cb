#include "view/site/html/html.h"

#include "base/people.h"
#include "base/version.h"
#include "mine/type_name.h"
#include "report/formats/formats.h"

#include <inttypes.h>
#include <string.h>

enum {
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
    FOR_EACH (script, self->scripts)
        g_string_free(script->text, TRUE);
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
        [SECTION_REFACTORINGS] = {"refactorings/index.html", "Refactorings"},
        [SECTION_TYPES] = {"types/index.html", "Type changes"},
        [SECTION_MAPPINGS] = {"mappings.html", "Rules and mappings"},
        [SECTION_ACROSS] = {"across.html", "Across commits"},
    };
    page_begin_fragment(self, "");
    self->name = text_copy(&self->arena, name);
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
             page_abridged(self, title), self->root, self->root);
    for (Section each = 0; each < COUNT_OF(sections); each++) {
        page_add(self, each == section ? "<a aria-current=\"page\"" : "<a");
        page_add(self, " href=\"%s%s\">%s</a>", self->root, sections[each].href, sections[each].label);
    }
    page_add(self,
             "<form role=\"search\" action=\"%sfind.html\"><input type=\"search\" name=\"id\" required "
             "placeholder=\"Go to a commit by id\" aria-label=\"Go to a commit by id\"></form>"
             "</nav></header>\n<main>\n",
             self->root);
}

void make_publishable(GString *html)
{
    hide_addresses(html);
    escape_direction(html);
}

bool page_end(Page *self, SiteFolder *folder, Error *error)
{
    page_add(self, "</main>\n<footer>Made by refminer " REFMINER_VERSION "</footer>\n</body>\n</html>\n");
    make_publishable(self->html);
    bool ok = site_folder_write(folder, self->name, self->html->str, self->html->len, error);
    FOR_EACH (script, self->scripts)
        ok = ok && site_folder_write(folder, script->name, script->text->str, script->text->len, error);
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

const char *page_abridged(Page *self, const char *text)
{
    if (strlen(text) <= LONGEST_SNIPPET)
        return text;
    /* What a cut leaves of an address would not be known for one. */
    g_autoptr(GString) whole = g_string_new(text);
    hide_addresses(whole);
    const bool is_long = g_utf8_strlen(whole->str, -1) > LONGEST_SNIPPET;
    if (is_long)
        g_string_truncate(whole, (gsize)(g_utf8_offset_to_pointer(whole->str, LONGEST_SNIPPET) - whole->str));
    return arena_format(&self->arena, "%s%s", whole->str, is_long ? "…" : "");
}

void page_edit(Page *self, const char *before, const char *after)
{
    page_add(self, "<div class=\"edit\"><del>%s</del> <ins>%s</ins></div>", page_abridged(self, before),
             page_abridged(self, after));
}
