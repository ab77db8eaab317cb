#include "view/site/pages.h"

#include "report/formats/formats.h"
#include "report/read/read.h"

#include <string.h>

/* Beyond this many refactorings a page opens with its groups closed. */
enum {
    MAX_OPEN_REFACTORINGS = 300
};

typedef struct CommitView {
    Page page;
    Site *site;
    const json_t *commit;
    const char *url; /* the commit's page at its host; NULL unless it is a web address */
    Origin origin;
    Excerpts excerpts;
} CommitView;

/* "Cart.java:12", linked to that line at the host, else to `fallback` (or NULL), else to the commit. */
static void add_location(CommitView *self, const json_t *location, ExcerptSide side, const char *fallback)
{
    const char *path = field_text(location, "filePath", NULL);
    if (!path)
        return;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    uint32_t line = field_count(location, "nameLine", 0);
    line = line ? line : field_count(location, "startLine", 1);
    const char *sha = field_text(self->commit, side == EXCERPT_BEFORE ? "parent" : "sha1", "");
    const char *href = fallback ? fallback : self->url;
    if (self->origin.home && *sha)
        href = origin_line_url(&self->page.arena, &self->origin, sha, path, line);
    if (href)
        page_add(&self->page, "<a href=\"%s\" title=\"%s\">%s:%u</a>", href, path, name, line);
    else
        page_add(&self->page, "<span title=\"%s\">%s:%u</span>", path, name, line);
}

static void add_heading(CommitView *self, const CommitEntry *entry)
{
    Page *page = &self->page;
    page_add(page, "<h1 class=\"message\">%s</h1>\n<p class=\"facts\"><a href=\"index.html\">%s</a>",
             *entry->message ? entry->message : entry->id, entry->ref->run->label);
    if (self->url)
        page_add(page, "<a class=\"id\" href=\"%s\">%s</a>", self->url, entry->ref->sha);
    else if (*entry->ref->sha)
        page_add(page, "<span class=\"id\">%s</span>", entry->ref->sha);
    if (*entry->date)
        page_add(page, "<span>%s</span>", entry->date);
    const char *parent_sha = field_text(self->commit, "parent", "");
    const CommitEntry *parent = table_first(&self->site->entry_by_sha, texts_key(parent_sha, NULL));
    if (parent && *parent_sha) {
        page_add(page, "<span>parent ");
        add_commit_link(page, parent);
        page_add(page, "</span>");
    }
    page_add(page, "</p>\n");

    if (strcmp(entry->status, "complete") == 0)
        return;
    page_add(page, "<div class=\"notice\"><b>Status: %s</b><ul>", entry->status);
    FOR_EACH_FIELD_ITEM (note, self->commit, "notes") {
        page_add(page, "<li>%s", field_text(note, "reason", ""));
        if (field_text(note, "path", NULL))
            page_add(page, " <code>%s</code>", field_text(note, "path", ""));
        page_add(page, "</li>");
    }
    page_add(page, "</ul></div>\n");
}

static void add_figures(CommitView *self, const CommitEntry *entry)
{
    static const char *const counts[][2] = {
        {"added", "Files added"}, {"removed", "Removed"}, {"renamed", "Renamed"}, {"modified", "Modified"}};
    Page *page = &self->page;
    const json_t *files = json_object_get(self->commit, "files");
    page_add(page, "<dl class=\"figures small\">\n");
    for (size_t i = 0; json_is_object(files) && i < COUNT_OF(counts); i++)
        page_figure(page, counts[i][1], page_number(page, field_count(files, counts[i][0], 0)), NULL);
    page_figure(page, "Refactorings", page_number(page, entry->refactorings),
                entry->refactorings ? "#refactorings" : NULL);
    if (!entry->ref->run->refactorings_only) {
        page_figure(page, "Type changes", page_number(page, entry->type_changes),
                    entry->type_changes ? "#types" : NULL);
        page_figure(page, "Mappings", page_number(page, entry->mappings),
                    entry->mappings ? "#mappings" : NULL);
    }
    page_add(page, "</dl>\n");
}

static void add_dependencies(CommitView *self)
{
    static const char *const changes[] = {"added", "removed", "updated"};
    Page *page = &self->page;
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

static void add_refactoring(CommitView *self, const json_t *refactoring, size_t number)
{
    Page *page = &self->page;
    const char *type = field_text(refactoring, "type", "");
    const char *description = field_text(refactoring, "description", type);
    const char *before = excerpts_take(&self->excerpts, refactoring, EXCERPT_BEFORE);
    const char *after = excerpts_take(&self->excerpts, refactoring, EXCERPT_AFTER);
    const char *anchor = before || after ? arena_format(&page->arena, "#r%zu", number) : NULL;

    page_add(page, "<li id=\"r%zu\"", number);
    if (anchor)
        page_add(page, " data-before=\"%s\" data-after=\"%s\"", before ? before : "[]", after ? after : "[]");
    size_t repeated = g_str_has_prefix(description, type) ? strlen(type) : 0;
    page_add(page, "><p><b>%s</b>%s</p><p class=\"where\">", repeated ? type : "", description + repeated);
    for (ExcerptSide side = EXCERPT_BEFORE; side <= EXCERPT_AFTER; side++) {
        const char *key = side == EXCERPT_BEFORE ? "leftSideLocations" : "rightSideLocations";
        const json_t *location = json_array_get(json_object_get(refactoring, key), 0);
        if (!location)
            continue;
        page_add(page, side == EXCERPT_BEFORE ? "<span>From " : "<span>To ");
        add_location(self, location, side, anchor);
        page_add(page, "</span>");
    }
    page_add(page, "</p></li>\n");
}

static void add_refactorings(CommitView *self, const CommitRow *row)
{
    Page *page = &self->page;
    page_add(page, "<section class=\"card\" id=\"refactorings\"><h2>Refactorings</h2>\n");
    if (row->types.count > 1) {
        page_add(page, "<p class=\"contents\">");
        FOR_EACH (type, row->types)
            page_add(page, "<span><i class=\"g%u\"></i><a href=\"#t%d\">%s</a> %s</span>",
                     chart_group(type->name), (int)(type - row->types.items), type->name,
                     page_number(page, type->count));
        page_add(page, "</p>\n");
    }
    FOR_EACH (type, row->types) {
        page_add(page,
                 "<details id=\"t%d\"%s><summary><i class=\"g%u\"></i>%s <span "
                 "class=\"count\">%s</span></summary><ol>\n",
                 (int)(type - row->types.items),
                 row->entry->refactorings <= MAX_OPEN_REFACTORINGS ? " open" : "", chart_group(type->name),
                 type->name, page_number(page, type->count));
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
    page_add(&self->page, "<td class=\"where\">");
    add_location(self, json_object_get(finding, "rightSideLocation"), EXCERPT_AFTER, NULL);
    page_add(&self->page, "</td>");
}

static void add_type_change(CommitView *self, const json_t *change)
{
    Page *page = &self->page;
    const char *before = field_text(change, "nameBefore", ""), *after = field_text(change, "nameAfter", "");
    table_row(page, NULL);
    page_add(page, "<td>%s</td><td><code>%s", field_text(change, "element", ""), before);
    if (strcmp(before, after) != 0)
        page_add(page, " → %s", after);
    page_add(page, "</code></td><td>");
    const char *from = field_text(change, "from", ""), *to = field_text(change, "to", "");
    const json_t *first = json_array_get(json_object_get(change, "pairs"), 0);
    if (!field_is(first, "from", from) || !field_is(first, "to", to) ||
        !type_totals_find(&self->site->types, from, to)) {
        page_type(page, from);
        page_add(page, " → ");
        page_type(page, to);
    }
    FOR_EACH_FIELD_ITEM (pair, change, "pairs") {
        const PairTotal *total =
            type_totals_find(&self->site->types, field_text(pair, "from", ""), field_text(pair, "to", ""));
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
    page_add(&self->page, "<section class=\"card\" id=\"types\"><h2>Type changes</h2>\n");
    table_begin(&self->page, TITLES("Element", "Name", "Types", "#Edits", "Where"));
    FOR_EACH_FIELD_ITEM (change, self->commit, "typeChanges")
        add_type_change(self, change);
    table_end(&self->page);
    page_add(&self->page, "</section>\n");
}

static void add_mappings(CommitView *self)
{
    Page *page = &self->page;
    page_add(page, "<section class=\"card\" id=\"mappings\"><h2>Invocation mappings</h2>\n");
    table_begin(page, TITLES("Category", "Before and after", "Where"));
    FOR_EACH_FIELD_ITEM (mapping, self->commit, "invocationMappings") {
        table_row(page, NULL);
        page_add(page, "<td>%s</td>", field_text(mapping, "category", ""));
        table_edit(page, field_text(mapping, "before", ""), field_text(mapping, "after", ""));
        add_where(self, mapping);
    }
    table_end(page);
    page_add(page, "</section>\n");
}

bool write_commit_page(Site *site, const CommitRow *row, const json_t *commit, Error *error)
{
    const CommitEntry *entry = row->entry;
    const char *url = field_text(commit, "url", "");
    bool is_web = g_str_has_prefix(url, "https://") || g_str_has_prefix(url, "http://");
    CommitView view = {.site = site, .commit = commit, .url = is_web ? url : NULL};
    g_autofree char *title = g_strconcat(entry->id, " ", entry->message, NULL);
    page_begin(&view.page, entry->page, SECTION_COMMITS, title);
    view.origin = origin_new(&view.page.arena, field_text(commit, "repository", ""));

    add_heading(&view, entry);
    add_figures(&view, entry);
    add_dependencies(&view);
    if (entry->refactorings) {
        if (!excerpts_open(&view.excerpts, &view.page.arena, site->repos, commit, entry->ref->run->encoding))
            site->commits_without_code++;
        add_refactorings(&view, row);
    }
    if (entry->type_changes)
        add_type_changes(&view);
    if (entry->mappings)
        add_mappings(&view);
    excerpts_write(&view.page, &view.excerpts);
    return page_end(&view.page, &site->folder, error);
}
