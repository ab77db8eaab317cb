#include "view/site/pages/pages.h"

#include "lang/languages.h"
#include "report/formats/formats.h"
#include "report/read/read.h"
#include "view/site/html/diff_html.h"

#include <string.h>

/* Beyond this many refactorings a page opens with its groups closed, and sooner if code follows them. */
enum {
    MAX_OPEN_REFACTORINGS = 300,
    MAX_OPEN_ABOVE_CODE = 8,
};

enum {
    MAX_GROUPED_REFACTORINGS = 1000, /* more make a table, of which a page holds only the first rows */
    MAX_NOTES = 100,
};

typedef struct CommitView {
    Page *page;
    Site *site;               /* NULL for a page on its own */
    const CommitEntry *entry; /* likewise */
    const json_t *commit;
    bool is_range;
    const char *url; /* the commit's page at its host; NULL unless it is a web address */
    Origin origin;
    DiffPage code; /* zeroed where there is none */
} CommitView;

static uint32_t count_of(const CommitView *self, const char *list)
{
    return (uint32_t)json_array_size(json_object_get(self->commit, list));
}

/* "Cart.java:12", linked to that line at the host, else in the page's code, else to the commit. */
static void add_location(CommitView *self, const json_t *location, Side side)
{
    const char *path = field_text(location, "filePath", NULL);
    if (!path)
        return;
    const char *text = location_text(&self->page->arena, location);
    const uint32_t line = location_line(location);
    const char *sha = field_text(self->commit, side == BEFORE ? "parent" : "sha1", "");
    const char *href = self->origin.home && *sha
                           ? origin_line_url(&self->page->arena, &self->origin, sha, path, line)
                           : line_link(&self->code, side, path, line);
    href = href ? href : self->url;
    if (href)
        page_add(self->page, "<a href=\"%s\" title=\"%s\">%s</a>", href, path, text);
    else
        page_add(self->page, "<span title=\"%s\">%s</span>", path, text);
}

static void add_heading(CommitView *self)
{
    Page *page = self->page;
    const char *message = self->is_range ? "" : page_abridged(page, field_text(self->commit, "message", ""));
    const char *parent_sha = field_text(self->commit, "parent", "");
    const char *sha = field_text(self->commit, "sha1", "");
    page_add(page, "<h1 class=\"message\">%s</h1>\n<p class=\"facts\">",
             *message      ? message
             : self->entry ? self->entry->id
                           : "Changes");
    if (self->entry)
        page_add(page, "<a href=\"index.html\">%s</a>", self->entry->ref->run->label);
    if (self->is_range)
        page_add(page, "<span class=\"id\">%s</span>",
                 arena_format(&page->arena, "%.10s..%.10s", parent_sha, sha));
    else if (self->url)
        page_add(page, "<a class=\"id\" href=\"%s\">%s</a>", self->url, sha);
    else if (*sha)
        page_add(page, "<span class=\"id\">%s</span>", sha);
    if (self->entry && *self->entry->date)
        page_add(page, "<span>%s</span>", self->entry->date);
    const CommitEntry *parent =
        self->site ? table_first(&self->site->entry_by_sha, texts_key(parent_sha, NULL)) : NULL;
    if (parent && *parent_sha) {
        page_add(page, "<span>parent ");
        add_commit_link(page, parent);
        page_add(page, "</span>");
    }
    page_add(page, "</p>\n");

    const char *status = field_text(self->commit, "status", "complete");
    if (strcmp(status, "complete") == 0)
        return;
    page_add(page, "<div class=\"notice\"><b>Status: %s</b><ul>", status);
    FOR_EACH_FIELD_ITEM (note, self->commit, "notes") {
        if (self->site && note_index == MAX_NOTES) {
            page_add(page, "<li>And %u more, which the report has.</li>",
                     count_of(self, "notes") - MAX_NOTES);
            break;
        }
        page_add(page, "<li>");
        if (field_text(note, "path", NULL))
            page_add(page, "<code>%s</code>: ", field_text(note, "path", ""));
        page_add(page, "%s</li>", field_text(note, "reason", ""));
    }
    page_add(page, "</ul></div>\n");
}

static void add_count(CommitView *self, const char *label, uint32_t count, const char *href)
{
    page_figure(self->page, label, page_number(self->page, count), count ? href : NULL);
}

static void add_figures(CommitView *self)
{
    static const char *const changes[] = {"added", "removed", "renamed", "modified"};
    Page *page = self->page;
    const json_t *files = json_object_get(self->commit, "files");
    TextList counts = {0};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        if (field_count(files, changes[i], 0))
            LIST_PUSH(&page->arena, &counts,
                      arena_format(&page->arena, "%s\u00a0%s",
                                   page_number(page, field_count(files, changes[i], 0)), changes[i]));
    const TextList read = self->entry ? self->entry->ref->run->languages : (TextList){0};
    const char *language = language_title(
        field_text(self->commit, "language", read.count == 1 ? read.items[0] : NULL), "Source");
    page_add(page, "<dl class=\"figures small\">\n");
    if (json_is_object(files))
        page_figure(page, arena_format(&page->arena, "%s files changed", language),
                    counts.count ? joined(&page->arena, counts, ", ") : "none", NULL);
    add_count(self, "Refactorings", count_of(self, "refactorings"), "#refactorings");
    if (self->code.diff)
        add_count(self, "Unexplained changes", self->code.diff->verdict.unexplained.count, "#diff");
    if (!self->entry || !self->entry->ref->run->refactorings_only) {
        add_count(self, "Type changes", count_of(self, "typeChanges"), "#types");
        add_count(self, "Mappings", count_of(self, "invocationMappings"), "#mappings");
    }
    page_add(page, "</dl>\n");
}

static void add_dependencies(CommitView *self)
{
    static const char *const changes[] = {"added", "removed", "updated"};
    Page *page = self->page;
    const json_t *dependencies = json_object_get(self->commit, "dependencies");
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        count += json_array_size(json_object_get(dependencies, changes[i]));
    if (!count)
        return;
    page_add(page, "<section class=\"card\"><h2>Dependencies</h2>\n");
    table_begin(page, TITLES("Change", "Group", "Artifact", "Version"));
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        FOR_EACH_FIELD_ITEM (dependency, dependencies, changes[i]) {
            table_row(page, NULL);
            page_add(page, "<td>%s</td><td><code>%s</code></td><td><code>%s</code></td><td><code>",
                     changes[i], field_text(dependency, "group", ""), field_text(dependency, "artifact", ""));
            if (json_object_get(dependency, "to"))
                page_add(page, "%s → %s", field_text(dependency, "from", "unstated"),
                         field_text(dependency, "to", "unstated"));
            else
                page_add(page, "%s", field_text(dependency, "version", ""));
            page_add(page, "</code></td>");
        }
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static void add_ends(CommitView *self, const json_t *refactoring, size_t number, const char *ranges)
{
    Page *page = self->page;
    page_add(page, "<p class=\"where\">");
    if (*ranges)
        page_add(page, "<a href=\"#r%zu\">Show in the code</a>", number);
    for (Side side = BEFORE; side <= AFTER; side++) {
        const char *key = side == BEFORE ? "leftSideLocations" : "rightSideLocations";
        const json_t *location = json_array_get(json_object_get(refactoring, key), 0);
        if (!location)
            continue;
        page_add(page, side == BEFORE ? "<span>From " : "<span>To ");
        add_location(self, location, side);
        page_add(page, "</span>");
    }
    page_add(page, "</p>");
}

static void add_refactoring(CommitView *self, const json_t *refactoring, size_t number)
{
    Page *page = self->page;
    const char *ranges = refactoring_ranges(&self->code, refactoring);
    page_add(page, "<li id=\"r%zu\"", number);
    if (*ranges)
        page_add(page, " data-ranges=\"%s\"", ranges);
    page_add(page, "><p>%s</p>", page_abridged(page, refactoring_words(refactoring)));
    add_ends(self, refactoring, number, ranges);
    page_add(page, "</li>\n");
}

static void add_anchored_row(Page *page, char kind, size_t index)
{
    table_row(page, NULL);
    table_attribute(page, "id", arena_format(&page->arena, "%c%zu", kind, index + 1));
}

static void add_refactoring_table(CommitView *self)
{
    Page *page = self->page;
    page_add(page, "<section class=\"card\" id=\"refactorings\"><h2>Refactorings</h2>\n");
    table_begin_with(page, TITLES("Type", "Refactoring"),
                     (TableOptions){.rows_at_a_time = 20, .anchor = 'r'});
    FOR_EACH_FIELD_ITEM (refactoring, self->commit, "refactorings") {
        const char *type = field_text(refactoring, "type", ""),
                   *ranges = refactoring_ranges(&self->code, refactoring);
        add_anchored_row(page, 'r', refactoring_index);
        table_facet(page, FACET_TYPE, type);
        if (*ranges)
            table_attribute(page, "data-ranges", ranges);
        page_add(page, "<td class=\"kind\">%s</td><td class=\"wide\"><p>%s</p>", type,
                 page_abridged(page, refactoring_words(refactoring)));
        add_ends(self, refactoring, refactoring_index + 1, ranges);
        page_add(page, "</td>");
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static void add_refactorings(CommitView *self)
{
    Page *page = self->page;
    Tally types = {0};
    FOR_EACH_FIELD_ITEM (refactoring, self->commit, "refactorings")
        tally_add(&types, &page->arena, field_text(refactoring, "type", ""), 1);
    tally_sort(&types);
    const bool is_open =
        count_of(self, "refactorings") <= (self->code.diff ? MAX_OPEN_ABOVE_CODE : MAX_OPEN_REFACTORINGS);
    page_add(page, "<section class=\"card\" id=\"refactorings\"><h2>Refactorings</h2>\n");
    FOR_EACH (type, types) {
        page_add(page,
                 "<details data-type=\"%s\"%s><summary><i class=\"g%u\"></i>%s <span "
                 "class=\"count\">%s</span></summary><ol>\n",
                 type->name, is_open ? " open" : "", chart_group(type->name), type->name,
                 page_number(page, type->count));
        FOR_EACH_FIELD_ITEM (refactoring, self->commit, "refactorings") {
            if (g_ascii_strcasecmp(field_text(refactoring, "type", ""), type->name) == 0)
                add_refactoring(self, refactoring, refactoring_index + 1);
        }
        page_add(page, "</ol></details>\n");
    }
    page_add(page, "</section>\n");
}

static void add_where(CommitView *self, const json_t *finding)
{
    page_add(self->page, "<td class=\"where\">");
    const json_t *location = json_object_get(finding, "rightSideLocation");
    add_location(self, location, AFTER);
    const char *in_code =
        line_link(&self->code, AFTER, field_text(location, "filePath", ""), location_line(location));
    if (in_code && self->origin.home)
        page_add(self->page, " <div><a href=\"%s\">Show in the code</a></div>", in_code);
    page_add(self->page, "</td>");
}

static const PairTotal *total_of(const CommitView *self, const char *from, const char *to)
{
    return self->site ? type_totals_find(&self->site->types, from, to) : NULL;
}

static void add_type_change(CommitView *self, const json_t *change)
{
    Page *page = self->page;
    const char *before = field_text(change, "nameBefore", ""), *after = field_text(change, "nameAfter", "");
    page_add(page, "<td>%s</td><td><code>%s", field_text(change, "element", ""), before);
    if (strcmp(before, after) != 0)
        page_add(page, " → %s", after);
    page_add(page, "</code></td><td>");
    const char *from = field_text(change, "from", ""), *to = field_text(change, "to", "");
    const json_t *first = json_array_get(json_object_get(change, "pairs"), 0);
    if (!field_is(first, "from", from) || !field_is(first, "to", to) || !total_of(self, from, to)) {
        page_type(page, from);
        page_add(page, " → ");
        page_type(page, to);
    }
    FOR_EACH_FIELD_ITEM (pair, change, "pairs") {
        const PairTotal *total = total_of(self, field_text(pair, "from", ""), field_text(pair, "to", ""));
        if (!total)
            continue;
        page_add(page, "<div>");
        add_pair_link(page, total);
        page_add(page, "</div>");
    }
    page_add(page, "</td>");
    table_number(page, json_array_size(json_object_get(change, "mappings")));
    add_where(self, change);
}

static void add_type_changes(CommitView *self)
{
    page_add(self->page, "<section class=\"card\" id=\"types\"><h2>Type changes</h2>\n");
    table_begin_with(self->page, TITLES("Element", "Name", "Types", "#Edits", "Where"),
                     (TableOptions){.anchor = 't'});
    FOR_EACH_FIELD_ITEM (change, self->commit, "typeChanges") {
        add_anchored_row(self->page, 't', change_index);
        add_type_change(self, change);
    }
    table_end(self->page);
    page_add(self->page, "</section>\n");
}

static void add_mappings(CommitView *self)
{
    Page *page = self->page;
    page_add(page, "<section class=\"card\" id=\"mappings\"><h2>Invocation mappings</h2>\n");
    table_begin_with(page, TITLES("Category", "Before and after", "Where"), (TableOptions){.anchor = 'm'});
    FOR_EACH_FIELD_ITEM (mapping, self->commit, "invocationMappings") {
        add_anchored_row(page, 'm', mapping_index);
        page_add(page, "<td>%s</td>", field_text(mapping, "category", ""));
        table_edit(page, field_text(mapping, "before", ""), field_text(mapping, "after", ""));
        add_where(self, mapping);
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static void add_commit(CommitView view, const CodeDiff *diff)
{
    Page *page = view.page;
    const char *url = field_text(view.commit, "url", "");
    view.url = g_str_has_prefix(url, "https://") || g_str_has_prefix(url, "http://") ? url : NULL;
    view.origin = origin_new(&page->arena, field_text(view.commit, "repository", ""));
    add_heading(&view);
    if (diff)
        view.code = diff_page_new(
            page, diff,
            view.entry ? arena_format(&page->arena, "refminer show REPO %s --code", view.entry->id) : NULL);
    add_figures(&view);
    if (diff && diff->files.count)
        add_file_list(&view.code);
    add_dependencies(&view);
    if (count_of(&view, "refactorings") > MAX_GROUPED_REFACTORINGS)
        add_refactoring_table(&view);
    else if (count_of(&view, "refactorings"))
        add_refactorings(&view);
    if (diff)
        add_diff(&view.code);
    if (count_of(&view, "typeChanges"))
        add_type_changes(&view);
    if (count_of(&view, "invocationMappings"))
        add_mappings(&view);
}

void add_lone_commit(Page *page, const json_t *commit, const CodeDiff *diff, bool is_range)
{
    add_commit((CommitView){.page = page, .commit = commit, .is_range = is_range}, diff);
}

bool write_commit_page(Site *site, const CommitRow *row, const json_t *commit, const CodeDiff *diff,
                       Error *error)
{
    const CommitEntry *entry = row->entry;
    g_autofree char *title = g_strconcat(entry->id, " ", entry->message, NULL);
    Page page;
    page_begin(&page, entry->page, SECTION_COMMITS, title);
    page_add(&page,
             "<link rel=\"stylesheet\" href=\"%sdiff.css\">\n<script defer src=\"%sdiff.js\"></script>\n",
             page.root, page.root);
    site->commits_without_code += !diff && entry->refactorings;
    add_commit((CommitView){.page = &page, .site = site, .entry = entry, .commit = commit}, diff);
    return page_end(&page, &site->folder, error);
}
