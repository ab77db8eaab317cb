#include "view/site/html/table.h"

#include "report/json/json.h"
#include "study/runs/tally.h"

#include <string.h>

enum {
    ROWS_AT_A_TIME = 100,
    PART_BYTES = 1 << 19,
};

static const struct {
    const char *name, *any;
} facets[FACET_COUNT] = {
    [FACET_PROJECT] = {"project", "All projects"},
    [FACET_TYPE] = {"type", "All types"},
    [FACET_CATEGORY] = {"category", "All categories"},
    [FACET_SCOPE] = {"scope", "All scopes"},
};

typedef struct FacetValue {
    const char *text;
    uint32_t tag; /* stands for it in the rows */
    uint32_t rows, last_row;
} FacetValue;

struct OpenTable {
    TableOptions options;
    LIST(size_t) row_starts; /* in the page's markup */
    size_t tags_end;         /* of the open row */
    LIST(FacetValue *) values[FACET_COUNT];
    Table value_index;
};

void table_begin_with(Page *self, const char *const *titles, TableOptions options)
{
    options.rows_at_a_time = options.rows_at_a_time ? options.rows_at_a_time : ROWS_AT_A_TIME;
    self->table = ARENA_NEW(&self->arena, OpenTable);
    self->table->options = options;
    self->tables++;
    page_add(self, "<div class=\"data\" data-step=\"%u\" data-filter=\"%u\"", options.rows_at_a_time,
             self->tables - options.follows_previous);
    if (options.anchor)
        page_add(self, " data-anchor=\"%c\"", options.anchor);
    page_add(self, "><table>\n<thead><tr>");
    for (; *titles; titles++) {
        bool is_number = **titles == '#';
        page_add(self, is_number ? "<th class=\"n\">" : "<th>");
        page_add(self, "%s</th>", *titles + is_number);
    }
    page_add(self, "</thead>\n<tbody>");
}

void table_begin(Page *self, const char *const *titles)
{
    table_begin_with(self, titles, (TableOptions){0});
}

void table_row(Page *self, const char *keywords)
{
    LIST_PUSH(&self->arena, &self->table->row_starts, self->html->len);
    page_add(self, "\n<tr data-tags=\" \">");
    self->table->tags_end = self->html->len - strlen("\">");
    if (keywords)
        table_attribute(self, "data-keywords", keywords);
}

void table_attribute(Page *self, const char *name, const char *value)
{
    g_string_truncate(self->html, self->html->len - strlen(">"));
    page_add(self, " %s=\"%s\">", name, value);
}

void table_facet(Page *self, Facet facet, const char *value)
{
    OpenTable *table = self->table;
    const uint64_t key = texts_key(facets[facet].name, value, NULL);
    FacetValue *known = table_first(&table->value_index, key);
    if (!known) {
        known = ARENA_NEW(&self->arena, FacetValue);
        *known = (FacetValue){text_copy(&self->arena, value), .tag = table->value_index.used};
        table_add(&table->value_index, &self->arena, key, known);
        LIST_PUSH(&self->arena, &table->values[facet], known);
    }
    if (known->last_row == table->row_starts.count)
        return;
    known->last_row = table->row_starts.count;
    known->rows++;
    char tag[16];
    const int length = g_snprintf(tag, sizeof tag, "%u ", known->tag);
    g_string_insert(self->html, (gssize)table->tags_end, tag);
    table->tags_end += (size_t)length;
}

void table_number(Page *self, uint64_t number)
{
    page_add(self, number ? "<td class=\"n\">" : "<td class=\"n faint\">");
    g_string_append(g_string_append(self->html, page_number(self, number)), "</td>");
}

void table_edit(Page *self, const char *before, const char *after)
{
    page_add(self, "<td class=\"wide\">");
    page_edit(self, before, after);
    page_add(self, "</td>");
}

void append_rows_script(GString *out, TextList rows)
{
    json_auto_t *texts = json_array();
    g_autoptr(GString) row = g_string_new(NULL);
    FOR_EACH (each, rows) {
        make_publishable(g_string_assign(row, *each));
        json_array_append_new(texts, json_text(row->str));
    }
    g_string_append(out, "document.currentScript.rows = ");
    json_append_to(out, texts);
    g_string_append(out, ";\n");
}

/* Moves the rows from `first` on out of the page, and returns the number of scripts that they fill. */
static uint32_t move_rows_out(Page *self, uint32_t first, const char *stem)
{
    const size_t *starts = self->table->row_starts.items;
    const uint32_t count = self->table->row_starts.count;
    uint32_t parts = 0;
    for (uint32_t next = first; next < count;) {
        Arena scratch = {0};
        TextList rows = {0};
        for (const size_t limit = starts[next] + PART_BYTES; next < count && starts[next] < limit; next++) {
            const size_t end = next + 1 < count ? starts[next + 1] : self->html->len;
            LIST_PUSH(&scratch, &rows,
                      arena_text(&scratch, self->html->str + starts[next] + 1, end - starts[next] - 1));
        }
        PageScript script = {arena_format(&self->arena, "%s-%u.js", stem, ++parts), g_string_new(NULL)};
        append_rows_script(script.text, rows);
        LIST_PUSH(&self->arena, &self->scripts, script);
        arena_release(&scratch);
    }
    g_string_truncate(self->html, starts[first]);
    return parts;
}

static int order_values(const void *left, const void *right)
{
    return strcmp((*(FacetValue *const *)left)->text, (*(FacetValue *const *)right)->text);
}

static void add_choices(Page *self, Facet facet)
{
    if (!self->table->values[facet].count)
        return;
    LIST_SORT(&self->table->values[facet], order_values);
    page_add(self, "<select hidden name=\"%s\" aria-label=\"%s\"><option value=\"\">%s</option>",
             facets[facet].name, facets[facet].name, facets[facet].any);
    FOR_EACH (value, self->table->values[facet])
        page_add(self, "<option value=\"%s\" data-tag=\"%u\">%s (%s)</option>", (*value)->text, (*value)->tag,
                 (*value)->text, page_number(self, (*value)->rows));
    page_add(self, "</select>\n");
}

void table_end(Page *self)
{
    const uint32_t count = self->table->row_starts.count, kept = self->table->options.rows_at_a_time;
    const char *rest = NULL;
    uint32_t parts = 0;
    if (self->name && count > kept) {
        rest = arena_format(&self->arena, "rows/%s-%u",
                            g_strdelimit(text_copy(&self->arena, self->name), "/", '.'), self->tables);
        parts = move_rows_out(self, kept, rest);
    }
    page_add(self, "\n</tbody></table>\n");
    if (rest)
        page_add(
            self,
            "<p class=\"rest\" data-rows=\"%u\" data-parts=\"%u\" data-stem=\"%s%s\">These are the first "
            "%u of %s rows. The rest need JavaScript.</p>\n",
            count, parts, self->root, rest, kept, page_number(self, count));
    for (Facet facet = 0; facet < FACET_COUNT; facet++)
        add_choices(self, facet);
    page_add(self, "</div>\n");
    self->table = NULL;
}

const char *facet_link(Page *self, const char *page, Facet facet, const char *value)
{
    g_autoptr(GString) shown = g_string_new(value);
    make_publishable(shown);
    g_autofree char *escaped = g_uri_escape_string(shown->str, NULL, FALSE);
    return arena_format(&self->arena, "%s%s?%s=%s", self->root, page, facets[facet].name, escaped);
}
