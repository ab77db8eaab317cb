#include "view/totals/totals.h"

#include "report/json/json.h"
#include "view/totals/verdicts.h"

#include <inttypes.h>

enum {
    TREND_LENGTH = 26
};

static int append_piece(const char *piece, size_t size, void *out)
{
    g_string_append_len(out, piece, (gssize)size);
    return 0;
}

static void write_json(GString *out, const Scoreboard *self)
{
    json_t *projects = json_array(), *baselines = json_array();
    FOR_EACH (column, self->columns)
        json_array_append_new(projects, saved_counts_json(column->run));
    FOR_EACH (run, self->baselines)
        json_array_append_new(baselines, saved_counts_json(*run));
    json_auto_t *all = json_pack("{so so so sb so}", "projects", projects, "baselines", baselines, "gates",
                                 verdicts_json(self->verdicts), "passed", scoreboard_passed(self), "warnings",
                                 texts_json(self->warnings));
    json_dump_callback(all, append_piece, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    g_string_append_c(out, '\n');
}

typedef struct CountRow {
    Metric metric;
    const char *kind; /* NULL for the total */
} CountRow;

/* False where it is unknown, or would be the difference of counts of different things. */
static bool change_of(int64_t *out, const ScoreColumn *column, CountRow row)
{
    const Run *run = column->run, *baseline = column->baseline;
    if (!baseline || !run_measures(run, row.metric, row.kind) ||
        !run_measures(baseline, row.metric, row.kind) || !runs_count_alike(run, baseline, row.metric))
        return false;
    *out = (int64_t)run_count_beside(run, baseline, row.metric, row.kind) -
           (int64_t)run_count_beside(baseline, run, row.metric, row.kind);
    return true;
}

/* A lone column with nothing to compare it with has moved from 0. */
static bool has_moved(const Scoreboard *self, CountRow row)
{
    bool compares_columns = self->baselines.count == 0 && self->columns.count > 1;
    uint64_t usual = compares_columns ? run_count(self->columns.items[0].run, row.metric, row.kind) : 0;
    FOR_EACH (column, self->columns) {
        int64_t change;
        if (change_of(&change, column, row) ? change != 0
                                            : run_count(column->run, row.metric, row.kind) != usual)
            return true;
    }
    return false;
}

static const char *rate_text(Arena *arena, const Run *run, uint64_t count, Metric per)
{
    return run_measures(run, per, NULL) ? per_thousand_text(arena, count, run_count(run, per, NULL)) : NULL;
}

static void add_columns(Grid *grid, const Scoreboard *self, ScoreboardStyle style)
{
    bool csv = style.format == FORMAT_CSV;
    const GridColumn labels[] = {{csv ? "metric" : "Count", CELL_TEXT}, {"kind", CELL_TEXT}};
    grid_add_columns(grid, labels, csv ? 2 : 1);
    const char *noun = metric_names[style.per].noun;
    const char *per =
        style.per == METRIC_COMMITS ? "per 1,000" : arena_format(grid->arena, "per 1,000 %ss", noun);
    FOR_EACH (column, self->columns) {
        const char *label = column->run->label;
        const GridColumn columns[] = {
            {label, CELL_NUMBER},
            {csv ? arena_format(grid->arena, "%s per 1000 %ss", label, noun) : per, CELL_NUMBER},
            {csv ? arena_format(grid->arena, "%s change", label) : "change", CELL_NUMBER},
        };
        grid_add_columns(grid, columns, column->baseline ? 3 : 2);
    }
}

static void add_row(Grid *grid, const Scoreboard *self, CountRow row, ScoreboardStyle style)
{
    if (style.changed_only && !has_moved(self, row))
        return;
    const MetricNames *names = &metric_names[row.metric];
    if (style.format == FORMAT_CSV) {
        grid_add(grid, names->key);
        grid_add(grid, row.kind);
    } else {
        /* Markdown drops plain spaces at the start of a cell. */
        const char *indent = style.format == FORMAT_TEXT ? "  " : "\u2003";
        grid_add(grid, row.kind ? arena_format(grid->arena, "%s%s", indent, row.kind) : names->title);
    }
    FOR_EACH (column, self->columns) {
        bool is_measured = run_measures(column->run, row.metric, row.kind);
        uint64_t count = run_count(column->run, row.metric, row.kind);
        grid_add(grid, is_measured ? arena_format(grid->arena, "%" PRIu64, count) : NULL);
        grid_add(grid, is_measured && row.metric > METRIC_LINES
                           ? rate_text(grid->arena, column->run, count, style.per)
                           : NULL);
        int64_t change;
        if (change_of(&change, column, row))
            grid_add(grid, arena_format(grid->arena, "%s%" PRId64,
                                        change > 0 && style.format != FORMAT_CSV ? "+" : "", change));
        else if (column->baseline)
            grid_add(grid, NULL);
    }
}

/* The kinds that any run or baseline has, the most frequent in the runs first. */
static Tally kinds_of(const Scoreboard *self, Metric metric, Arena *arena)
{
    Tally kinds = {0};
    FOR_EACH (column, self->columns)
        FOR_EACH (kind, column->run->measures[metric].kinds)
            tally_add(&kinds, arena, kind->name, kind->count);
    FOR_EACH (baseline, self->baselines)
        FOR_EACH (kind, (*baseline)->measures[metric].kinds)
            tally_add(&kinds, arena, kind->name, 0);
    tally_sort(&kinds);
    return kinds;
}

static bool any_measures(const Scoreboard *self, Metric metric)
{
    FOR_EACH (column, self->columns)
        if (run_measures(column->run, metric, NULL))
            return true;
    return false;
}

/* CSV is one table, so there the split is in rows of its own, such as "mappings.test". */
static void add_scope_rows(Grid *grid, const Scoreboard *self, Metric metric, ScoreboardStyle style)
{
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++) {
        grid_add(grid, arena_format(grid->arena, "%s.%s", metric_names[metric].key, scope_name(scope)));
        grid_add(grid, NULL);
        FOR_EACH (column, self->columns) {
            bool is_known = run_has_scopes(column->run, metric);
            uint64_t count = column->run->measures[metric].by_scope[scope];
            grid_add(grid, is_known ? arena_format(grid->arena, "%" PRIu64, count) : NULL);
            grid_add(grid, is_known ? rate_text(grid->arena, column->run, count, style.per) : NULL);
            if (column->baseline)
                grid_add(grid, NULL);
        }
    }
}

static void write_counts(GString *out, const Scoreboard *self, ScoreboardStyle style, Arena *arena)
{
    Grid grid = {.arena = arena};
    add_columns(&grid, self, style);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (!any_measures(self, metric))
            continue;
        add_row(&grid, self, (CountRow){metric, NULL}, style);
        Tally kinds = kinds_of(self, metric, arena);
        FOR_EACH (kind, kinds)
            add_row(&grid, self, (CountRow){metric, kind->name}, style);
    }
    for (Metric metric = METRIC_REFACTORINGS;
         style.format == FORMAT_CSV && !style.changed_only && metric <= METRIC_MAPPINGS; metric++)
        add_scope_rows(&grid, self, metric, style);
    grid_write(out, &grid, style.format);
}

static void write_if_filled(GString *out, const Grid *grid, Format format)
{
    if (grid->cells.count > 0)
        grid_write(g_string_append_c(out, '\n'), grid, format);
}

static void write_scopes(GString *out, const Scoreboard *self, ScoreboardStyle style, Arena *arena)
{
    static const GridColumn columns[] = {
        {"Project", CELL_TEXT},
        {"Total", CELL_TEXT},
        {"Main", CELL_NUMBER},
        {"Test", CELL_NUMBER},
        {"Generated", CELL_NUMBER},
        {"per 1,000 source commits", CELL_NUMBER},
        {"per 1,000 lines", CELL_NUMBER},
    };
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (column, self->columns) {
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            const Measure *measure = &column->run->measures[metric];
            if (!run_has_scopes(column->run, metric) || !measure->total ||
                (style.changed_only && !has_moved(self, (CountRow){metric, NULL})))
                continue;
            grid_add(&grid, column->run->label);
            grid_add(&grid, metric_names[metric].title);
            grid_add_scopes(&grid, measure->by_scope);
            grid_add(&grid, rate_text(arena, column->run, measure->total, METRIC_SOURCE_COMMITS));
            grid_add(&grid, metric == METRIC_LINES
                                ? NULL
                                : rate_text(arena, column->run, measure->total, METRIC_LINES));
        }
    }
    write_if_filled(out, &grid, style.format);
}

static void add_selection(Grid *grid, const char *label, const Run *run)
{
    if (!run->window.text)
        return;
    grid_add(grid, label);
    grid_add(grid, run->window.text);
}

static void write_selections(GString *out, const Scoreboard *self, Format format, Arena *arena)
{
    static const GridColumn columns[] = {{"Report", CELL_TEXT}, {"Selection", CELL_TEXT}};
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (column, self->columns)
        add_selection(&grid, column->run->label, column->run);
    FOR_EACH (baseline, self->baselines)
        add_selection(&grid, arena_format(arena, "baseline of %s", (*baseline)->label), *baseline);
    write_if_filled(out, &grid, format);
}

/* The lowest bar is kept for 0, so that a quiet week differs from a slow one. */
static void add_trend(Grid *grid, RunList runs, Metric metric)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const Run *last = runs.items[runs.count - 1];
    uint64_t most = 0;
    uint32_t first = runs.count - MIN(runs.count, TREND_LENGTH);
    for (uint32_t i = first; i < runs.count; i++)
        most = MAX(most, run_count(runs.items[i], metric, NULL));
    TextList shape = {0}, counts = {0};
    for (uint32_t i = first; i < runs.count; i++) {
        bool is_known = run_measures(runs.items[i], metric, NULL);
        uint64_t count = run_count(runs.items[i], metric, NULL);
        LIST_PUSH(grid->arena, &shape,
                  !is_known ? "?" : bars[count ? (count * (COUNT_OF(bars) - 1) + most - 1) / most : 0]);
        LIST_PUSH(grid->arena, &counts, is_known ? arena_format(grid->arena, "%" PRIu64, count) : "?");
    }
    grid_add(grid, last->project);
    grid_add(grid, metric_names[metric].title);
    grid_add(grid, joined(grid->arena, shape, ""));
    grid_add(grid, joined(grid->arena, counts, ", "));
    grid_add(grid, date_text(grid->arena, window_tip_time(&last->window)));
}

static void write_trends(GString *out, const Scoreboard *self, Arena *arena)
{
    static const GridColumn columns[] = {{"Project", CELL_TEXT},
                                         {"Total", CELL_TEXT},
                                         {"Trend", CELL_TEXT},
                                         {"By report, oldest first", CELL_TEXT},
                                         {"Up to", CELL_TEXT}};
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (trend, self->trends)
        for (Metric metric = METRIC_REFACTORINGS; metric <= METRIC_MAPPINGS; metric++)
            add_trend(&grid, *trend, metric);
    write_if_filled(out, &grid, FORMAT_MARKDOWN);
}

/* A job's summary is read from the top, and far from its log, where the warnings went. */
static void write_markdown(GString *out, const Scoreboard *self, ScoreboardStyle style, Arena *arena)
{
    if (self->verdicts.count > 0) {
        verdicts_write(out, self->verdicts, FORMAT_MARKDOWN, arena);
        g_string_append_c(out, '\n');
    }
    write_counts(out, self, style, arena);
    write_scopes(out, self, style, arena);
    write_trends(out, self, arena);
    write_selections(out, self, FORMAT_MARKDOWN, arena);
    FOR_EACH (warning, self->warnings) {
        escape_markdown(g_string_append(out, "\n> Warning: "), *warning);
        g_string_append_c(out, '\n');
    }
}

static void write_text(GString *out, const Scoreboard *self, ScoreboardStyle style, Arena *arena)
{
    write_counts(out, self, style, arena);
    write_scopes(out, self, style, arena);
    write_selections(out, self, FORMAT_TEXT, arena);
    if (self->verdicts.count > 0)
        verdicts_write(g_string_append_c(out, '\n'), self->verdicts, FORMAT_TEXT, arena);
}

void scoreboard_write(GString *out, const Scoreboard *self, ScoreboardStyle style)
{
    Arena arena = {0};
    if (style.format == FORMAT_JSON)
        write_json(out, self);
    else if (style.format == FORMAT_CSV)
        write_counts(out, self, style, &arena);
    else if (style.format == FORMAT_MARKDOWN)
        write_markdown(out, self, style, &arena);
    else
        write_text(out, self, style, &arena);
    arena_release(&arena);
}
