#include "report/formats/markup.h"

#include "report/formats/escape.h"

#include <string.h>

enum {
    MOST_LINKS = 64
};

typedef struct Hyperlink {
    const char *start, *end; /* in the description */
    const char *url;
} Hyperlink;

typedef LIST(Hyperlink) HyperlinkList;

static bool is_free_phrase(const char *text, const char *start, const char *end, HyperlinkList links)
{
    if ((start > text && !strchr(" [", start[-1])) || !strchr(" ,]", *end))
        return false;
    FOR_EACH (link, links)
        if (start < link->end && link->start < end)
            return false;
    return true;
}

/* Each location takes the first mention of its element that no earlier one has taken. */
static void add_links(HyperlinkList *links, Arena *arena, const char *text, LocationList locations,
                      const Origin *origin, const char *sha)
{
    FOR_EACH (location, locations) {
        const char *element = location->code_element;
        if (!element || !*element || !location->path || links->count == MOST_LINKS)
            continue;
        const char *at = strstr(text, element);
        while (at && !is_free_phrase(text, at, at + strlen(element), *links))
            at = strstr(at + 1, element);
        if (at)
            LIST_PUSH(arena, links,
                      (Hyperlink){at, at + strlen(element),
                                  origin_line_url(arena, origin, sha, location->path, location->start_line)});
    }
}

static int compare_links(const void *a, const void *b)
{
    return ORDER(((const Hyperlink *)a)->start, ((const Hyperlink *)b)->start);
}

static void append_plain(GString *out, const char *start, const char *end)
{
    g_autofree char *text = g_strndup(start, (size_t)(end - start));
    escape_markdown(out, text);
}

void append_markup(GString *out, const Finding *finding, const Origin *origin, const char *before,
                   const char *after)
{
    const char *type = refactoring_name(finding->type);
    const char *text = finding->description;
    if (g_str_has_prefix(text, type)) {
        g_string_append_printf(out, "**%s**", type);
        text += strlen(type);
    }
    Arena arena = {0};
    HyperlinkList links = {0};
    add_links(&links, &arena, text, finding->left, origin, before);
    add_links(&links, &arena, text, finding->right, origin, after);
    LIST_SORT(&links, compare_links);
    FOR_EACH (link, links) {
        append_plain(out, text, link->start);
        g_string_append_c(out, '[');
        append_plain(out, link->start, link->end);
        g_string_append_printf(out, "](%s)", link->url);
        text = link->end;
    }
    escape_markdown(out, text);
    arena_release(&arena);
}
