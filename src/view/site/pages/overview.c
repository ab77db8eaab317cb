#include "view/site/pages/pages.h"
#include "view/totals/totals.h"

#include "report/formats/formats.h"
#include "study/compare/scoreboard.h"

enum {
    CHARTED_TYPES = 20,
    CHARTED_PROJECTS = 30,
    PROJECT_COLUMNS = 8,
    TOP_PAIRS = 6,
    HALF_WIDTH = 540,
    FULL_WIDTH = 1120,
};

/* A project's commits, filtered to those with one type of refactoring. */
static const char *commits_with(Page *page, Site *site, const Run *run, const char *type)
{
    g_autofree char *escaped = g_uri_escape_string(type, NULL, FALSE);
    return arena_format(&page->arena, "%s/index.html#with=%s", site_run_folder(site, run), escaped);
}

static void add_heading(Page *page, const Site *site, RunList runs, const char *title)
{
    page_add(page, "<h1>%s</h1>\n<p class=\"facts\">", title);
    if (site->first_date)
        page_add(page, "<span>%s to %s</span>", site->first_date, site->last_date);
    bool share_filters = *runs.items[0]->filters;
    for (uint32_t i = 1; i < runs.count; i++)
        share_filters &= g_str_equal(runs.items[i]->filters, runs.items[0]->filters);
    if (share_filters)
        page_add(page, "<span>%s</span>", runs.items[0]->filters);
    page_add(page, "<span>%s</span></p>\n", runs.items[0]->tool);

    /* A published page names projects, and not the paths of the machine that made it. */
    RunList named = {0};
    FOR_EACH (run, runs) {
        Run *copy = arena_copy(&page->arena, *run, sizeof **run);
        copy->path = arena_format(&page->arena, "the report of %s", copy->label);
        LIST_PUSH(&page->arena, &named, copy);
    }
    TextList warnings = runs_warnings(&page->arena, named);
    if (!warnings.count)
        return;
    page_add(page, "<details class=\"notice\"%s><summary>%s</summary><ul>",
             warnings.count <= 3 ? " open" : "", counted(&page->arena, warnings.count, "warning"));
    FOR_EACH (warning, warnings)
        page_add(page, "<li>%c%s.</li>", g_ascii_toupper(**warning), *warning + 1);
    page_add(page, "</ul></details>\n");
}

static void add_figures(Page *page, const Site *site, const Tally *types)
{
    page_add(page, "<dl class=\"figures\">\n");
    page_figure(page, "Commits", page_number(page, site->commits), "commits/index.html");
    page_figure(page, "Refactorings", page_number(page, tally_total(types)), "#all-types");
    page_figure(page, "Type changes", page_number(page, site->type_changes), "types/index.html");
    page_figure(page, "Invocation mappings", page_number(page, site->mappings), "mappings.html");
    if (site->has_across)
        page_figure(page, "Across commits", page_number(page, site->across_rows.count), "across.html");
    page_add(page, "</dl>\n");
}

static void add_type_chart(Page *page, Site *site, RunList runs, const Tally *types)
{
    BarList bars = {0};
    for (uint32_t i = 0; i < MIN(types->count, CHARTED_TYPES); i++) {
        const NamedCount *type = &types->items[i];
        Bar bar = {
            type->name, runs.count == 1 ? commits_with(page, site, runs.items[0], type->name) : NULL, {{0}}};
        bar.counts.of[chart_group(type->name)] = (double)type->count;
        LIST_PUSH(&page->arena, &bars, bar);
    }
    page_add(page,
             "<section class=\"card\"><h2>Refactorings by type <small>the most frequent</small></h2>\n");
    chart_bars(page, "Refactorings by type", bars, HALF_WIDTH);
    page_add(page, "</section>\n");
}

static void add_highlights(Page *page, const Site *site)
{
    page_add(
        page,
        "<div><section class=\"card\"><h2>Commits with most refactorings</h2>\n<ol class=\"ranking\">\n");
    FOR_EACH (each, site->busiest) {
        const CommitEntry *entry = *each;
        page_add(page, "<li><span>");
        add_commit_link(page, entry);
        page_add(page, " %s</span><b>%s</b></li>\n", entry->message, page_number(page, entry->refactorings));
    }
    page_add(page, "</ol></section>\n");
    uint32_t shown = 0;
    FOR_EACH (pair, site->types.pairs) {
        if (!pair_has_page(*pair) || shown == TOP_PAIRS)
            continue;
        if (!shown++)
            page_add(page,
                     "<section class=\"card\"><h2>Most frequent type changes</h2>\n<ol class=\"ranking\">\n");
        page_add(page, "<li><span>");
        add_pair_link(page, *pair);
        page_add(page, "</span><b>%s</b></li>\n", page_number(page, (*pair)->instances.count));
    }
    page_add(page, shown ? "</ol></section></div>\n" : "</div>\n");
}

static void add_projects(Page *page, Site *site, RunList runs)
{
    BarList bars = {0};
    for (uint32_t i = 0; i < MIN(runs.count, CHARTED_PROJECTS); i++) {
        const Run *run = runs.items[i];
        Bar bar = {
            run->label, arena_format(&page->arena, "%s/index.html", site_run_folder(site, run)), {{0}}};
        FOR_EACH (type, run->measures[METRIC_REFACTORINGS].kinds)
            bar.counts.of[chart_group(type->name)] +=
                1000 * (double)type->count / (double)run_count(run, METRIC_COMMITS, NULL);
        LIST_PUSH(&page->arena, &bars, bar);
    }
    page_add(page,
             "<section class=\"card\"><h2>Projects side by side <small>refactorings per 1,000 "
             "commits%s</small></h2>\n",
             bars.count < runs.count ? ", for the first projects" : "");
    chart_bars(page, "Refactorings per 1,000 commits, by project", bars, FULL_WIDTH);
    chart_legend(page);
    add_project_table(page, site, runs);
    page_add(page, "</section>\n");
}

static void add_type_table(Page *page, Site *site, RunList runs, const Tally *types)
{
    RunList columns = runs.count <= PROJECT_COLUMNS ? runs : (RunList){0};
    TextList titles = {0};
    LIST_PUSH(&page->arena, &titles, "Refactoring");
    FOR_EACH (run, columns)
        LIST_PUSH(&page->arena, &titles, arena_format(&page->arena, "#%s", (*run)->label));
    LIST_PUSH(&page->arena, &titles, runs.count > 1 ? "#All projects" : "#Per 1,000 commits");
    LIST_PUSH(&page->arena, &titles, NULL);

    page_add(page, "<section class=\"card\" id=\"all-types\"><h2>All refactoring types</h2>\n");
    table_begin(page, titles.items);
    FOR_EACH (type, *types) {
        table_row(page, NULL);
        page_add(page, "<td><i class=\"g%u\"></i>%s</td>", chart_group(type->name), type->name);
        FOR_EACH (run, columns) {
            uint64_t count = run_count(*run, METRIC_REFACTORINGS, type->name);
            if (count)
                page_add(page, "<td class=\"n\"><a href=\"%s\">%s</a></td>",
                         commits_with(page, site, *run, type->name), page_number(page, count));
            else
                table_number(page, 0);
        }
        if (runs.count > 1)
            table_number(page, type->count);
        else
            page_add(
                page, "<td class=\"n\">%s</td>",
                per_thousand_text(&page->arena, type->count, run_count(runs.items[0], METRIC_COMMITS, NULL)));
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static void add_scope_table(Page *page, const Site *site)
{
    page_add(page, "<section class=\"card\"><h2>Main, test and generated code</h2>\n");
    table_begin(page, TITLES("Findings", "#Main", "#Test", "#Generated"));
    for (Metric metric = METRIC_REFACTORINGS; metric <= METRIC_MAPPINGS; metric++) {
        table_row(page, NULL);
        page_add(page, "<td>%s</td>", metric_names[metric].title);
        for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
            table_number(page, site->by_scope[metric][scope]);
    }
    table_end(page);
    page_add(page, "</section>\n");
}

bool write_overview(Site *site, RunList runs, Error *error)
{
    Page page;
    const char *title = runs.count == 1 ? runs.items[0]->label : counted(site->arena, runs.count, "project");
    page_begin(&page, "index.html", SECTION_OVERVIEW, title);
    const Tally types = site->refactorings;

    add_heading(&page, site, runs, title);
    add_figures(&page, site, &types);
    if (types.count && site->days.count) {
        page_add(&page, "<section class=\"card\">");
        chart_over_time(&page, site->days);
        chart_legend(&page);
        page_add(&page, "</section>\n");
    }
    if (types.count) {
        page_add(&page, "<div class=\"halves\">\n");
        add_type_chart(&page, site, runs, &types);
        add_highlights(&page, site);
        page_add(&page, "</div>\n");
    }
    if (runs.count > 1)
        add_projects(&page, site, runs);
    add_type_table(&page, site, runs, &types);
    add_scope_table(&page, site);
    return page_end(&page, &site->folder, error);
}
