/* The overview of all reports, and with many, the same of each project. */
#include "view/site/pages/pages.h"

#include "report/json/json.h"

enum {
    CHARTED_TYPES = 20,
    CHARTED_PROJECTS = 30,
    TOP_PAIRS = 6,
    MOST_WARNINGS = 50,
};

typedef struct Overview {
    Page *page;
    Site *site;
    RunList runs;
    const Run *project; /* NULL in the site's own overview */
    const Activity *activity;
} Overview;

/* Of a report's options: a text, a number, a truth value, or a list of those. */
static const char *option_words(Arena *arena, const json_t *value)
{
    if (json_is_string(value))
        return text_copy(arena, json_string_value(value));
    if (json_is_number(value))
        return arena_format(arena, "%.15g", json_number_value(value));
    if (!json_is_array(value) && !json_is_object(value))
        return json_is_true(value) ? "on" : "off";
    TextList words = {0};
    for (size_t i = 0; i < json_array_size(value); i++)
        LIST_PUSH(arena, &words, option_words(arena, json_array_get(value, i)));
    const char *key;
    json_t *field;
    json_object_foreach ((json_t *)value, key, field) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (const char *at = key; *at; at++)
            g_string_append_c(g_string_append(name, g_ascii_isupper(*at) ? " " : ""), g_ascii_tolower(*at));
        LIST_PUSH(arena, &words, arena_format(arena, "“%s: %s”", name->str, option_words(arena, field)));
    }
    return words.count ? joined(arena, words, ", ") : "the defaults";
}

/* A published page names projects, and not the paths of the machine that made it. */
static TextList warnings_for_readers(Arena *arena, RunList runs)
{
    RunList named = {0};
    FOR_EACH (run, runs) {
        Run *copy = arena_copy(arena, *run, sizeof **run);
        copy->path = arena_format(arena, "the report of %s", copy->label);
        json_auto_t *options = copy->options ? json_loads(copy->options, JSON_ALLOW_NUL, NULL) : NULL;
        copy->options = options ? option_words(arena, options) : NULL;
        LIST_PUSH(arena, &named, copy);
    }
    return runs_warnings(arena, named);
}

static void add_heading(const Overview *self, const char *title)
{
    Page *page = self->page;
    const Run *first = self->runs.items[0];
    page_add(page, "<h1>%s</h1>\n<p class=\"facts\">", title);
    if (self->activity->first_date)
        page_add(page, "<span>%s to %s</span>", self->activity->first_date, self->activity->last_date);
    bool share_filters = *first->filters;
    FOR_EACH (run, self->runs)
        share_filters &= g_str_equal((*run)->filters, first->filters);
    if (share_filters)
        page_add(page, "<span>%s</span>", first->filters);
    page_add(page, "<span>%s</span></p>\n", first->tool);

    const TextList warnings = warnings_for_readers(&page->arena, self->runs);
    if (!warnings.count)
        return;
    page_add(page, "<details class=\"notice\"%s><summary>%s</summary><ul>",
             warnings.count <= 3 ? " open" : "", counted(&page->arena, warnings.count, "warning"));
    for (uint32_t i = 0; i < MIN(warnings.count, MOST_WARNINGS); i++)
        page_add(page, "<li>%c%s.</li>", g_ascii_toupper(*warnings.items[i]), warnings.items[i] + 1);
    if (warnings.count > MOST_WARNINGS)
        page_add(page, "<li>And %u more, which <code>refminer compare</code> lists.</li>",
                 warnings.count - MOST_WARNINGS);
    page_add(page, "</ul></details>\n");
}

static void add_figure(const Overview *self, const char *label, uint64_t count, const char *list)
{
    page_figure(self->page, label, page_number(self->page, count),
                self->project ? facet_link(self->page, list, FACET_PROJECT, self->project->project) : list);
}

static void add_figures(const Overview *self)
{
    Page *page = self->page;
    const Activity *activity = self->activity;
    page_add(page, "<dl class=\"figures\">\n");
    page_figure(page, "Commits", page_number(page, activity->commits),
                self->project ? "index.html" : "commits/index.html");
    page_figure(page, "Refactorings", page_number(page, tally_total(&activity->refactorings)), "#all-types");
    add_figure(self, "Type changes", activity->type_changes, "types/index.html");
    add_figure(self, "Invocation mappings", activity->mappings, "mappings.html");
    if (self->project ? run_measures(self->project, METRIC_ACROSS, NULL) : self->site->has_across)
        add_figure(self, "Across commits", activity->across, "across.html");
    page_add(page, "</dl>\n");
}

static void add_type_chart(const Overview *self)
{
    Page *page = self->page;
    const Tally *types = &self->activity->refactorings;
    BarList bars = {0};
    for (uint32_t i = 0; i < MIN(types->count, CHARTED_TYPES); i++) {
        const NamedCount *type = &types->items[i];
        Bar bar = {type->name, type_link(page, self->site, self->project, type->name), {{0}}};
        bar.counts.of[chart_group(type->name)] = (double)type->count;
        LIST_PUSH(&page->arena, &bars, bar);
    }
    page_add(page,
             "<section class=\"card\"><h2>Refactorings by type <small>the most frequent</small></h2>\n");
    chart_bars(page, bars);
    page_add(page, "</section>\n");
}

static void add_busiest(const Overview *self)
{
    Page *page = self->page;
    page_add(page,
             "<section class=\"card\"><h2>Commits with most refactorings</h2>\n<ol class=\"ranking\">\n");
    FOR_EACH (each, self->activity->busiest) {
        const CommitEntry *entry = *each;
        page_add(page, "<li><span>");
        add_commit_link(page, entry);
        page_add(page, " %s</span><b>%s</b></li>\n", page_abridged(page, entry->message),
                 page_number(page, entry->refactorings));
    }
    page_add(page, "</ol></section>\n");
}

static void add_top_pairs(const Overview *self)
{
    Page *page = self->page;
    const PairCountList pairs = self->activity->pairs;
    if (!pairs.count)
        return;
    page_add(page, "<section class=\"card\"><h2>Most frequent type changes</h2>\n<ol class=\"ranking\">\n");
    FOR_EACH (each, pairs) {
        page_add(page, "<li><span>");
        add_pair_link(page, each->pair);
        page_add(page, "</span><b>%s</b></li>\n", page_number(page, each->count));
    }
    page_add(page, "</ol></section>\n");
}

static void add_projects(const Overview *self)
{
    Page *page = self->page;
    BarList bars = {0};
    for (uint32_t i = 0; i < MIN(self->runs.count, CHARTED_PROJECTS); i++) {
        const Run *run = self->runs.items[i];
        Bar bar = {run->label, project_link(page, self->site, run), {{0}}};
        FOR_EACH (type, run->measures[METRIC_REFACTORINGS].kinds)
            bar.counts.of[chart_group(type->name)] +=
                1000 * (double)type->count / (double)run_count(run, METRIC_COMMITS, NULL);
        LIST_PUSH(&page->arena, &bars, bar);
    }
    page_add(page,
             "<section class=\"card\"><h2>Projects side by side <small>refactorings per 1,000 "
             "commits%s</small></h2>\n",
             bars.count < self->runs.count ? ", for the first projects" : "");
    chart_bars(page, bars);
    chart_legend(page);
    add_project_table(page, self->site, self->runs);
    page_add(page, "</section>\n");
}

static void add_scope_table(const Overview *self)
{
    Page *page = self->page;
    page_add(page, "<section class=\"card\"><h2>Main, test and generated code</h2>\n");
    table_begin(page, TITLES("Findings", "#Main", "#Test", "#Generated"));
    for (Metric metric = METRIC_REFACTORINGS; metric <= METRIC_MAPPINGS; metric++) {
        table_row(page, NULL);
        page_add(page, "<td>%s</td>", metric_names[metric].title);
        for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
            table_number(page, self->activity->by_scope[metric][scope]);
    }
    table_end(page);
    page_add(page, "</section>\n");
}

static bool write_overview(Overview self, const char *name, Error *error)
{
    Page page;
    const char *title = self.runs.count == 1 ? self.runs.items[0]->label
                                             : counted(self.site->arena, self.runs.count, "project");
    page_begin(&page, name, self.project ? SECTION_NONE : SECTION_OVERVIEW, title);
    self.page = &page;
    const Tally *types = &self.activity->refactorings;

    add_heading(&self, title);
    add_figures(&self);
    if (types->count && self.activity->days.count) {
        page_add(&page, "<section class=\"card\">");
        chart_over_time(&page, self.activity->days);
        chart_legend(&page);
        page_add(&page, "</section>\n");
    }
    if (self.runs.count > 1)
        add_projects(&self);
    if (types->count) {
        page_add(&page, "<div class=\"halves\">\n");
        add_type_chart(&self);
        page_add(&page, "<div>");
        add_busiest(&self);
        add_top_pairs(&self);
        page_add(&page, "</div></div>\n");
    }
    page_add(&page, "<section class=\"card\" id=\"all-types\"><h2>All refactoring types</h2>\n");
    add_type_table(&page, self.site, self.runs, types);
    page_add(&page, "</section>\n");
    add_scope_table(&self);
    return page_end(&page, &self.site->folder, error);
}

static void rank_pair(PairCountList *ranked, Arena *arena, PairCount pair)
{
    LIST_PUSH(arena, ranked, pair);
    for (uint32_t i = ranked->count - 1; i > 0 && ranked->items[i - 1].count < pair.count; i--) {
        ranked->items[i] = ranked->items[i - 1];
        ranked->items[i - 1] = pair;
    }
    ranked->count = MIN(ranked->count, TOP_PAIRS);
}

static void rank_pairs(Site *site)
{
    FOR_EACH (each, site->types.pairs) {
        const PairTotal *pair = *each;
        if (!pair_has_page(pair))
            continue;
        rank_pair(&site->activity.pairs, site->arena, (PairCount){pair, pair->instances.count});
        /* A report's declarations lie together. */
        for (uint32_t start = 0, end = 0; start < pair->declarations.count; start = end) {
            const Run *run = pair->declarations.items[start].ref->run;
            while (end < pair->declarations.count && pair->declarations.items[end].ref->run == run)
                end++;
            rank_pair(&site_project(site, run)->activity.pairs, site->arena, (PairCount){pair, end - start});
        }
    }
}

bool write_overviews(Site *site, RunList runs, Error *error)
{
    rank_pairs(site);
    for (uint32_t i = 0; site->has_many_reports && i < runs.count; i++) {
        SiteProject *project = site_project(site, runs.items[i]);
        tally_sort(&project->activity.refactorings);
        const Overview own = {.site = site,
                              .runs = {&runs.items[i], 1, 0},
                              .project = runs.items[i],
                              .activity = &project->activity};
        if (!write_overview(own, arena_format(site->arena, "%s/overview.html", project->folder), error))
            return false;
    }
    return write_overview((Overview){.site = site, .runs = runs, .activity = &site->activity}, "index.html",
                          error);
}
