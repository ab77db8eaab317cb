#include "view/site/pages/pages.h"

enum {
    LINKED_COMMITS = 3
};

const char *project_link(Page *page, Site *site, const Run *run)
{
    if (!site->has_many_reports)
        return arena_format(&page->arena, "%sindex.html", page->root);
    return arena_format(&page->arena, "%s%s/overview.html", page->root, site_project(site, run)->folder);
}

const char *type_link(Page *page, const Site *site, const Run *run, const char *type)
{
    const char *name = type_page(&page->arena, type);
    return run && site->has_many_reports ? facet_link(page, name, FACET_PROJECT, run->project)
                                         : arena_format(&page->arena, "%s%s", page->root, name);
}

void add_commit_link(Page *page, const CommitEntry *entry)
{
    page_add(page, "<a class=\"id\" href=\"%s%s\">%s</a>", page->root, entry->page, entry->id);
}

void add_finding_link(Page *page, const CommitEntry *entry, char kind, uint32_t number)
{
    page_add(page, "<a class=\"id\" href=\"%s%s#%c%u\">%s</a>", page->root, entry->page, kind, number,
             entry->id);
}

void add_commit_links(Page *page, const Site *site, const Support *support)
{
    for (uint32_t i = 0; i < MIN(support->commits.count, LINKED_COMMITS); i++) {
        page_add(page, i ? " " : "");
        add_commit_link(page, site_entry(site, support->commits.items[i]));
    }
    if (support->commits.count > LINKED_COMMITS)
        page_add(page, " <span class=\"faint\">+%u</span>", support->commits.count - LINKED_COMMITS);
}

void add_finding_row(Page *page, const CommitEntry *entry, CodeScope scope)
{
    table_row(page, NULL);
    table_facet(page, FACET_PROJECT, entry->ref->run->project);
    table_facet(page, FACET_SCOPE, scope_name(scope));
}

void add_made_in(Page *page, const Site *site, const CommitEntry *entry, char kind, uint32_t number)
{
    page_add(page, "<td class=\"date\">%s ", entry->date);
    add_finding_link(page, entry, kind, number);
    if (site->has_many_reports)
        page_add(page, " <span class=\"faint\">%s</span>", entry->ref->run->label);
    page_add(page, "</td>");
}
