#include "view/totals/totals.h"

#include "report/formats/formats.h"
#include "report/json/json.h"

#include <inttypes.h>

const char *per_thousand_text(Arena *arena, uint64_t count, uint64_t commits)
{
    uint64_t tenths = commits ? (count * 10000 + commits / 2) / commits : 0;
    return arena_format(arena, "%" PRIu64 ".%" PRIu64, tenths / 10, tenths % 10);
}

const char *verdict_text(const GateResult *verdict, Arena *arena)
{
    const char *project = verdict->run->label;
    char limit[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(limit, sizeof limit, "%.12g", verdict->limit);
    const char *basis = "";
    if (verdict->baseline)
        basis = arena_format(arena, ", from the baseline's %" PRIu64, verdict->baseline_count);
    else if (verdict->rule->scale == SCALE_PER_THOUSAND_COMMITS)
        basis = arena_format(arena, ", for %s", counted(arena, verdict->run->commits, "commit"));
    return arena_format(arena, "%s has %" PRIu64 "; the limit is %s%s", project, verdict->count, limit,
                        basis);
}

static json_t *verdict_json(const GateResult *verdict)
{
    json_t *object = json_object();
    json_object_set_new(object, "rule", json_text(verdict->rule->text));
    json_object_set_new(object, "project", json_text(verdict->run->label));
    json_object_set_new(object, "passed", json_boolean(!verdict->failed));
    json_object_set_new(object, "count", json_integer((json_int_t)verdict->count));
    json_object_set_new(object, "baseline",
                        verdict->baseline ? json_integer((json_int_t)verdict->baseline_count) : json_null());
    json_object_set_new(object, "limit", json_real(verdict->limit));
    return object;
}

static int append_piece(const char *piece, size_t size, void *out)
{
    g_string_append_len(out, piece, (gssize)size);
    return 0;
}

static void write_json(GString *out, const Scoreboard *self)
{
    json_t *projects = json_array(), *baselines = json_array(), *gates = json_array();
    FOR_EACH (run, self->runs)
        json_array_append_new(projects, saved_counts_json(*run));
    FOR_EACH (run, self->baselines)
        json_array_append_new(baselines, saved_counts_json(*run));
    FOR_EACH (verdict, self->verdicts)
        json_array_append_new(gates, verdict_json(verdict));
    json_auto_t *all =
        json_pack("{so so so sb so}", "projects", projects, "baselines", baselines, "gates", gates, "passed",
                  scoreboard_passed(self), "warnings", texts_json(self->warnings));
    json_dump_callback(all, append_piece, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    g_string_append_c(out, '\n');
}

typedef struct Row {
    Metric metric;
    const char *kind; /* NULL for the total */
} Row;

static const struct {
    const char *title, *key;
} metrics[] = {
    [METRIC_COMMITS] = {"Commits", "commits"},
    [METRIC_INCOMPLETE] = {"Incomplete commits", "incomplete"},
    [METRIC_REFACTORINGS] = {"Refactorings", "refactorings"},
    [METRIC_TYPE_CHANGES] = {"Type changes", "typeChanges"},
    [METRIC_MAPPINGS] = {"Invocation mappings", "mappings"},
};

static void add_columns(Grid *grid, const Scoreboard *self, bool csv)
{
    const GridColumn labels[] = {{csv ? "metric" : "Count", CELL_TEXT}, {"kind", CELL_TEXT}};
    grid_add_columns(grid, labels, csv ? 2 : 1);
    FOR_EACH (run, self->runs) {
        const char *label = (*run)->label;
        const GridColumn columns[] = {
            {label, CELL_NUMBER},
            {csv ? arena_format(grid->arena, "%s per 1000 commits", label) : "per 1,000", CELL_NUMBER},
            {csv ? arena_format(grid->arena, "%s change", label) : "change", CELL_NUMBER},
        };
        grid_add_columns(grid, columns, scoreboard_baseline(self, *run) ? 3 : 2);
    }
}

static void add_row(Grid *grid, const Scoreboard *self, Row row, Format format)
{
    if (format == FORMAT_CSV) {
        grid_add(grid, metrics[row.metric].key);
        grid_add(grid, row.kind);
    } else {
        /* Markdown drops plain spaces at the start of a cell. */
        const char *indent = format == FORMAT_TEXT ? "  " : "\u2003";
        grid_add(grid,
                 row.kind ? arena_format(grid->arena, "%s%s", indent, row.kind) : metrics[row.metric].title);
    }
    FOR_EACH (each, self->runs) {
        const Run *run = *each, *baseline = scoreboard_baseline(self, run);
        bool is_measured = run_measures(run, row.metric, row.kind);
        uint64_t count = run_count(run, row.metric, row.kind);
        grid_add(grid, is_measured ? arena_format(grid->arena, "%" PRIu64, count) : NULL);
        grid_add(grid, is_measured && row.metric != METRIC_COMMITS
                           ? per_thousand_text(grid->arena, count, run->commits)
                           : NULL);
        if (!baseline)
            continue;
        int64_t change = (int64_t)count - (int64_t)run_count(baseline, row.metric, row.kind);
        const char *sign = change > 0 && format != FORMAT_CSV ? "+" : "";
        is_measured &= run_measures(baseline, row.metric, row.kind);
        grid_add(grid, is_measured ? arena_format(grid->arena, "%s%" PRId64, sign, change) : NULL);
    }
}

/* The kinds that any run or baseline has, the most frequent in the runs first. */
static Tally kinds_of(const Scoreboard *self, Metric metric, Arena *arena)
{
    Tally kinds = {0};
    for (uint32_t i = 0; i < self->runs.count + self->baselines.count; i++) {
        bool is_baseline = i >= self->runs.count;
        const Run *run = is_baseline ? self->baselines.items[i - self->runs.count] : self->runs.items[i];
        const Tally *tally = metric == METRIC_MAPPINGS ? &run->mappings : &run->refactorings;
        FOR_EACH (entry, *tally)
            tally_add(&kinds, arena, entry->name, is_baseline ? 0 : entry->count);
    }
    tally_sort(&kinds);
    return kinds;
}

static void write_table(GString *out, const Scoreboard *self, Format format, Arena *arena)
{
    Grid grid = {.arena = arena};
    add_columns(&grid, self, format == FORMAT_CSV);
    for (Metric metric = 0; metric < COUNT_OF(metrics); metric++) {
        add_row(&grid, self, (Row){metric, NULL}, format);
        if (metric != METRIC_REFACTORINGS && metric != METRIC_MAPPINGS)
            continue;
        Tally kinds = kinds_of(self, metric, arena);
        FOR_EACH (kind, kinds)
            add_row(&grid, self, (Row){metric, kind->name}, format);
    }
    grid_write(out, &grid, format);
}

static void write_verdicts(GString *out, const Scoreboard *self, Format format, Arena *arena)
{
    static const GridColumn columns[] = {{"Gate", CELL_CODE}, {"Verdict", CELL_TEXT}, {"Why", CELL_TEXT}};
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (verdict, self->verdicts) {
        grid_add(&grid, verdict->rule->text);
        grid_add(&grid, verdict->failed ? "FAILED" : "passed");
        grid_add(&grid, verdict_text(verdict, arena));
    }
    grid_write(g_string_append_c(out, '\n'), &grid, format);
}

void scoreboard_write(GString *out, const Scoreboard *self, Format format)
{
    if (format == FORMAT_JSON) {
        write_json(out, self);
        return;
    }
    Arena arena = {0};
    write_table(out, self, format, &arena);
    if (self->verdicts.count && format != FORMAT_CSV)
        write_verdicts(out, self, format, &arena);
    /* Markdown is read far from the job's log, where the warnings went. */
    for (uint32_t i = 0; format == FORMAT_MARKDOWN && i < self->warnings.count; i++) {
        escape_markdown(g_string_append(out, "\n> Warning: "), self->warnings.items[i]);
        g_string_append_c(out, '\n');
    }
    arena_release(&arena);
}
