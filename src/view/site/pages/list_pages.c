/* The pages that are one table: commits, projects, invocation mappings and findings across commits. */
#include "view/site/pages/pages.h"

#include "report/formats/formats.h"
#include "report/json/json.h"
#include "report/read/read.h"

#include <math.h>
#include <string.h>

enum {
    TYPES_NAMED = 2,
    MAX_MAPPINGS = 3000, /* a large history has a long tail of edits made once */
};

static void add_commit_row(Page *page, const CommitRow *row)
{
    const CommitEntry *entry = row->entry;
    TextList keywords = {0};
    LIST_PUSH(&page->arena, &keywords, entry->ref->sha);
    FOR_EACH (type, row->types)
        LIST_PUSH(&page->arena, &keywords, type->name);
    table_row(page, arena_format(&page->arena, "%s;", joined(&page->arena, keywords, ";")));
    page_add(page, "<td>");
    add_commit_link(page, entry);
    page_add(page, "</td><td class=\"date\">%s</td><td>%s", entry->date, entry->message);
    if (strcmp(entry->status, "complete") != 0)
        page_add(page, " <span class=\"tag\">%s</span>", entry->status);
    page_add(page, "</td><td class=\"faint\">");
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
    page_begin(&page, arena_format(&site->run_arena, "%s/index.html", site_run_folder(site, run)),
               SECTION_COMMITS, arena_format(&site->run_arena, "Commits of %s", run->label));
    page_add(&page,
             "<h1>Commits of %s</h1>\n<p class=\"lead\">The filter finds messages, ids, dates and "
             "refactoring types.</p>\n"
             "<section class=\"card\">",
             run->label);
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
        page_add(page, "<td><a href=\"%s%s/index.html\">%s</a></td>", page->root, site_run_folder(site, run),
                 run->label);
        table_number(page, commits);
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
    page_add(&page, "<h1>Commits</h1>\n<p class=\"lead\">Choose a project.</p>\n<section class=\"card\">");
    add_project_table(&page, site, runs);
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}

bool write_mappings_page(Site *site, Error *error)
{
    Page page;
    CallTotalList calls = site->calls.calls;
    page_begin(&page, "mappings.html", SECTION_MAPPINGS, "Invocation mappings");
    page_add(
        &page,
        "<h1>Invocation mappings</h1>\n<p class=\"lead\">How calls were rewritten. <code>$1</code> is the "
        "old "
        "call's first argument, <code>$1'</code> the same one edited, and <code>_</code> anything else.");
    if (calls.count > MAX_MAPPINGS)
        page_add(&page, " These are the %s most frequent of %s; each commit's page has all of its own.",
                 page_number(&page, MAX_MAPPINGS), page_number(&page, calls.count));
    calls.count = MIN(calls.count, MAX_MAPPINGS);
    page_add(&page, "</p>\n<section class=\"card\">");
    table_begin(&page, TITLES("Before and after", "Category", "#Count", "#Commits", "Made in"));
    FOR_EACH (each, calls) {
        const CallTotal *call = *each;
        table_row(&page, NULL);
        table_edit(&page, call->before, call->after);
        page_add(&page, "<td>%s</td>", call->category);
        table_number(&page, call->support.count);
        table_number(&page, call->support.commits.count);
        page_add(&page, "<td>");
        if (site->has_many_reports)
            page_add(&page, "<div>%s</div>",
                     joined(&page.arena, support_projects(&call->support, &page.arena), ", "));
        add_commit_links(&page, site, &call->support);
        page_add(&page, "</td>");
    }
    table_end(&page);
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}

static void add_place(Page *page, const json_t *finding, const char *side)
{
    const json_t *location = json_array_get(json_object_get(finding, side), 0);
    const char *path = field_text(location, "filePath", "");
    page_add(page, "<td><code>%s</code><div class=\"where\" title=\"%s\">%s:%u</div></td>",
             field_text(location, "codeElement", ""), path,
             strrchr(path, '/') ? strrchr(path, '/') + 1 : path, field_count(location, "startLine", 1));
}

void collect_across(Site *site, const Run *run, const json_t *fields)
{
    site->has_across |= json_object_get(fields, "acrossCommits") != NULL;
    FOR_EACH_FIELD_ITEM (finding, fields, "acrossCommits") {
        g_autoptr(GString) text = g_string_new(NULL);
        json_append_to(text, finding);
        uint64_t key = texts_key(run->project, text->str, NULL);
        const Run *first_with_it = table_first(&site->across_seen, key);
        if (first_with_it && first_with_it != run)
            continue;
        table_add(&site->across_seen, site->arena, key, run);
        Page cells;
        page_begin_fragment(&cells, "");
        page_add(&cells, "<td>%s</td>", field_text(finding, "type", ""));
        add_place(&cells, finding, "leftSideLocations");
        add_place(&cells, finding, "rightSideLocations");
        page_add(&cells, "<td class=\"n\">%ld%%</td><td>",
                 lround(100 * CLAMP(json_number_value(json_object_get(finding, "similarity")), 0, 1)));
        if (site->has_many_reports)
            page_add(&cells, "<div>%s</div>", run->label);
        FOR_EACH_FIELD_ITEM (commit, finding, "commits") {
            const char *sha = json_is_string(commit) ? json_string_value(commit) : "";
            const CommitEntry *entry = table_first(&site->entry_by_sha, texts_key(sha, NULL));
            page_add(&cells, "<div class=\"date\">%s ", entry ? entry->date : sha);
            if (entry)
                add_commit_link(&cells, entry);
            page_add(&cells, "</div>");
        }
        page_add(&cells, "</td>");
        LIST_PUSH(site->arena, &site->across_rows, page_take_html(&cells, site->arena));
    }
}

bool write_across_page(Site *site, Error *error)
{
    Page page;
    page_begin(&page, "across.html", SECTION_ACROSS, "Across commits");
    page_add(
        &page,
        "<h1>Across commits</h1>\n<p class=\"lead\">Code that was moved, copied or revived in a way that no "
        "single commit shows.</p>\n<section class=\"card\">");
    if (site->has_across) {
        table_begin(&page, TITLES("Finding", "From", "To", "#Similarity", "Commits"));
        FOR_EACH (cells, site->across_rows) {
            table_row(&page, NULL);
            g_string_append(page.html, *cells);
        }
        table_end(&page);
    } else {
        page_add(&page, "<p class=\"faint\">These reports were mined without <code>--across</code>.</p>");
    }
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}
