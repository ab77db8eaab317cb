/* The ways to a commit: a project's list, the list of projects, and the search by id. */
#include "view/site/pages/pages.h"

#include <string.h>

enum {
    TYPES_NAMED = 2,
    IDS_IN_A_SCRIPT = 2000, /* on average */
    MOST_PREFIX_DIGITS = 4, /* as few as git takes for an id */
};

static void add_commit_cells(Page *page, const CommitEntry *entry)
{
    page_add(page, "<td>");
    add_commit_link(page, entry);
    page_add(page, "</td><td class=\"date\">%s</td><td class=\"wide\">%s", entry->date,
             page_abridged(page, entry->message));
    if (strcmp(entry->status, "complete") != 0)
        page_add(page, " <span class=\"tag\">%s</span>", entry->status);
    page_add(page, "</td>");
}

static void add_commit_row(Page *page, const CommitRow *row)
{
    const CommitEntry *entry = row->entry;
    table_row(page, entry->ref->sha);
    FOR_EACH (type, row->types)
        table_facet(page, FACET_TYPE, type->name);
    add_commit_cells(page, entry);
    page_add(page, "<td class=\"kind faint\">");
    for (uint32_t i = 0; i < MIN(row->types.count, TYPES_NAMED); i++)
        page_add(page, "%s%s", i ? ", " : "", row->types.items[i].name);
    page_add(page, row->types.count > TYPES_NAMED ? ", …</td>" : "</td>");
    table_number(page, entry->refactorings);
    table_number(page, entry->type_changes);
    table_number(page, entry->mappings);
}

bool write_commit_list(Site *site, const Run *run, Error *error)
{
    Page page;
    page_begin(&page, arena_format(&site->run_arena, "%s/index.html", site_project(site, run)->folder),
               SECTION_COMMITS, arena_format(&site->run_arena, "Commits of %s", run->label));
    page_add(
        &page,
        "<h1>Commits of <a href=\"%s\">%s</a></h1>\n<p class=\"lead\">The filter finds messages, ids and "
        "dates. Choose a type to see only the commits that have it.</p>\n<section class=\"card\">",
        project_link(&page, site, run), run->label);
    table_begin(&page,
                TITLES("Commit", "Date", "Message", "Mostly", "#Refactorings", "#Type changes", "#Mappings"));
    for (uint32_t i = site->rows.count; i-- > 0;)
        add_commit_row(&page, &site->rows.items[i]);
    table_end(&page);
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}

void add_project_table(Page *page, Site *site, RunList runs)
{
    table_begin(page, TITLES("Project", "#Commits", "#Incomplete", "#Refactorings", "#Per 1,000 commits",
                             "#Type changes", "#Mappings"));
    FOR_EACH (each, runs) {
        const Run *run = *each;
        uint64_t commits = run_count(run, METRIC_COMMITS, NULL);
        uint64_t refactorings = run_count(run, METRIC_REFACTORINGS, NULL);
        table_row(page, NULL);
        page_add(page,
                 "<td class=\"wide\"><a href=\"%s\">%s</a></td><td class=\"n\"><a "
                 "href=\"%s%s/index.html\">%s</a></td>",
                 project_link(page, site, run), run->label, page->root, site_project(site, run)->folder,
                 page_number(page, commits));
        table_number(page, run_count(run, METRIC_INCOMPLETE, NULL));
        table_number(page, refactorings);
        table_number(page, commits ? (refactorings * 1000 + commits / 2) / commits : 0);
        table_number(page, run_count(run, METRIC_TYPE_CHANGES, NULL));
        table_number(page, run_count(run, METRIC_MAPPINGS, NULL));
    }
    table_end(page);
}

bool write_project_list(Site *site, RunList runs, Error *error)
{
    Page page;
    page_begin(&page, "commits/index.html", SECTION_COMMITS, "Commits");
    page_add(&page, "<h1>Commits</h1>\n<p class=\"lead\">A project's name leads to its activity, and its "
                    "number of commits to their list.</p>\n<section class=\"card\">");
    add_project_table(&page, site, runs);
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}

static const char *id_row(Arena *arena, const CommitEntry *entry)
{
    Page row;
    page_begin_fragment(&row, "");
    page_add(&row, "<tr data-keywords=\"%s\">", entry->ref->sha);
    add_commit_cells(&row, entry);
    page_add(&row, "<td>%s</td>", entry->ref->run->label);
    return page_take_html(&row, arena);
}

static bool write_ids(Site *site, PointerList entries, const char *name, Error *error)
{
    Arena scratch = {0};
    TextList rows = {0};
    FOR_EACH (entry, entries)
        LIST_PUSH(&scratch, &rows, id_row(&scratch, *entry));
    g_autoptr(GString) script = g_string_new(NULL);
    append_rows_script(script, rows);
    arena_release(&scratch);
    return site_folder_write(&site->folder, name, script->str, script->len, error);
}

/* The ids are shared out by their first digits, so a search loads one small script however many there are. */
bool write_commit_finder(Site *site, Error *error)
{
    int digits = 0;
    while (digits < MOST_PREFIX_DIGITS && site->entries.count >> 4 * digits > IDS_IN_A_SCRIPT)
        digits++;
    Page page;
    page_begin(&page, "find.html", SECTION_NONE, "Go to a commit");
    page_add(&page,
             "<h1>Go to a commit</h1>\n<section class=\"card found\" id=\"finder\" data-digits=\"%d\">"
             "<p role=\"status\">The search needs JavaScript.</p><table "
             "hidden><thead><tr><th>Commit<th>Date<th>Message"
             "<th>Project<tbody></table></section>\n",
             digits);
    bool ok = page_end(&page, &site->folder, error);

    Arena scratch = {0};
    Table by_prefix = {0};
    FOR_EACH (entry, site->entries)
        if ((*entry)->has_sha)
            table_add(&by_prefix, &scratch,
                      texts_key(arena_format(&scratch, "%.*s", digits, (*entry)->ref->sha), NULL), *entry);
    for (unsigned value = 0; ok && value < 1U << 4 * digits; value++) {
        const char *prefix = arena_format(&scratch, "%.*x", digits, value);
        ok = write_ids(site, table_all(&by_prefix, texts_key(prefix, NULL)),
                       arena_format(&scratch, "rows/ids-%s.js", prefix), error);
    }
    arena_release(&scratch);
    return ok;
}
