/* The table of refactoring types, and for each type the list of its instances. */
#include "view/site/pages/pages.h"

#include "view/totals/totals.h"

enum {
    PROJECT_COLUMNS = 8
};

static void add_count_link(Page *page, uint64_t count, const char *href)
{
    if (count)
        page_add(page, "<td class=\"n\"><a href=\"%s\">%s</a></td>", href, page_number(page, count));
    else
        table_number(page, 0);
}

void add_type_table(Page *page, Site *site, RunList runs, const Tally *types)
{
    const Run *only = runs.count == 1 ? runs.items[0] : NULL;
    g_assert(only || runs.count != 1);
    RunList columns = runs.count <= PROJECT_COLUMNS ? runs : (RunList){0};
    TextList titles = {0};
    LIST_PUSH(&page->arena, &titles, "Refactoring");
    FOR_EACH (run, columns)
        LIST_PUSH(&page->arena, &titles,
                  arena_format(&page->arena, "#%s", only ? "Instances" : (*run)->label));
    LIST_PUSH(&page->arena, &titles, only ? "#Per 1,000 commits" : "#All projects");
    LIST_PUSH(&page->arena, &titles, NULL);

    table_begin(page, titles.items);
    FOR_EACH (type, *types) {
        table_row(page, NULL);
        page_add(page, "<td class=\"wide\"><i class=\"g%u\"></i><a href=\"%s\">%s</a></td>",
                 chart_group(type->name), type_link(page, site, only, type->name), type->name);
        FOR_EACH (run, columns)
            add_count_link(page, run_count(*run, METRIC_REFACTORINGS, type->name),
                           type_link(page, site, *run, type->name));
        if (only)
            page_add(page, "<td class=\"n\">%s</td>",
                     per_thousand_text(&page->arena, type->count, run_count(only, METRIC_COMMITS, NULL)));
        else
            table_number(page, type->count);
    }
    table_end(page);
}

static void add_summary(Page *page, const Site *site, const TypeInstances *instances)
{
    const unsigned group = chart_group(instances->type);
    Support support = {0};
    DayList days = {0};
    FOR_EACH (finding, instances->findings) {
        support_count(&support, &page->arena, finding->entry->ref, finding->scope);
        DayCounts day = {.day = finding->entry->day};
        day.counts.of[group] = 1;
        if (day.day)
            LIST_PUSH(&page->arena, &days, arena_copy(&page->arena, &day, sizeof day));
    }
    page_add(page, "<h1>%s%s</h1>\n<dl class=\"figures small\">\n", instances->type,
             site->has_many_reports ? " in all projects" : "");
    page_figure(page, "Instances", page_number(page, support.count), "#instances");
    page_figure(page, "Commits", page_number(page, support.commits.count),
                site->has_many_reports ? NULL
                                       : facet_link(page, "commits/index.html", FACET_TYPE, instances->type));
    if (site->has_many_reports)
        page_figure(page, "Projects", page_number(page, support_projects(&support, &page->arena).count),
                    NULL);
    page_add(page, "</dl>\n");
    if (!days.count)
        return;
    page_add(page, "<section class=\"card\">");
    chart_over_time(page, days);
    page_add(page, "</section>\n");
}

static bool write_instances(Site *site, const TypeInstances *instances, Error *error)
{
    Page page;
    page_begin(&page, type_page(site->arena, instances->type), SECTION_REFACTORINGS, instances->type);
    add_summary(&page, site, instances);
    page_add(&page, "<section class=\"card\" id=\"instances\"><h2>Instances</h2>\n");
    table_begin(&page, TITLES("Refactoring", "Where", "Commit"));
    for (uint32_t i = instances->findings.count; i-- > 0;) {
        const ListedFinding *finding = &instances->findings.items[i];
        add_finding_row(&page, finding->entry, finding->scope);
        page_add(&page, "<td class=\"wide\">%s</td><td class=\"where\">%s</td>",
                 page_abridged(&page, finding->text), finding->place);
        add_made_in(&page, site, finding->entry, 'r', finding->number);
    }
    table_end(&page);
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}

bool write_refactoring_pages(Site *site, RunList runs, Error *error)
{
    FOR_EACH (instances, site->instances)
        if (!write_instances(site, *instances, error))
            return false;
    Page page;
    page_begin(&page, "refactorings/index.html", SECTION_REFACTORINGS, "Refactorings");
    page_add(&page, "<h1>Refactorings</h1>\n<p class=\"lead\">Choose a type to see its instances.</p>\n"
                    "<section class=\"card\">");
    add_type_table(&page, site, runs, &site->activity.refactorings);
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}
