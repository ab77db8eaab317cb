#include "study/compare/saved_counts.h"

#include "report/json/json.h"
#include "report/read/read.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* Far above any comparison's JSON. It keeps a large report that was refused from being loaded whole. */
enum {
    MAX_COUNTS_SIZE = 64 << 20
};

static void put_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void put_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, text ? json_text(text) : json_null());
}

static json_t *rate_json(uint64_t count, uint64_t base)
{
    return json_real(base ? round((double)count * 10000 / (double)base) / 10 : 0);
}

static json_t *rates_json(const Run *run, Metric per)
{
    if (run->measures[per].is_unknown)
        return json_null();
    json_t *rates = json_object();
    uint64_t base = run_count(run, per, NULL);
    for (Metric metric = METRIC_REFACTORINGS; metric <= METRIC_MAPPINGS; metric++) {
        const Measure *measure = &run->measures[metric];
        json_t *rate = metric_names[metric].kind ? json_object() : rate_json(measure->total, base);
        FOR_EACH (kind, measure->kinds)
            json_object_set_new(rate, kind->name, rate_json(kind->count, base));
        json_object_set_new(rates, metric_names[metric].key, rate);
    }
    return rates;
}

/* Type changes and mappings are never null: `refactoringsOnly` says when they mean nothing. */
static bool may_be_absent(Metric metric)
{
    return metric == METRIC_SOURCE_COMMITS || metric == METRIC_LINES || metric == METRIC_RULES ||
           metric == METRIC_ACROSS;
}

static void put_measure(json_t *object, const Measure *measure, Metric metric)
{
    if (metric_names[metric].kind)
        json_object_set_new(object, metric_names[metric].key, tally_json(&measure->kinds));
    else
        put_count(object, metric_names[metric].key, measure->total);
}

static json_t *shares_json(const Run *run)
{
    json_t *shares = json_object();
    FOR_EACH (share, run->shares) {
        json_t *counts = json_object();
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            if (metric_has_shares(metric))
                put_measure(counts, &share->measures[metric], metric);
        json_object_set_new(shares, share->language, counts);
    }
    return shares;
}

static void put_measures(json_t *object, const Run *run)
{
    json_t *scopes = json_object();
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const Measure *measure = &run->measures[metric];
        const char *key = metric_names[metric].key;
        if (measure->is_unknown && (may_be_absent(metric) || metric == METRIC_REFACTORINGS))
            json_object_set_new(object, key, json_null());
        else
            put_measure(object, measure, metric);
        if (run_has_scopes(run, metric))
            json_object_set_new(scopes, key, scopes_json(measure->by_scope));
    }
    json_object_set_new(object, "scopes", scopes);
    json_object_set_new(object, "languages", texts_json(run->languages));
    json_object_set_new(object, "byLanguage", shares_json(run));
}

static void put_stored(json_t *object, const char *key, const char *json)
{
    json_object_set_new(object, key, json ? json_loads(json, JSON_ALLOW_NUL, NULL) : json_null());
}

json_t *saved_counts_json(const Run *run)
{
    json_t *object = json_object();
    put_text(object, "name", run->label);
    put_text(object, "project", run->identity.name);
    put_text(object, "origin", run->identity.origin);
    put_text(object, "root", run->identity.root);
    put_measures(object, run);
    json_object_set_new(object, "perThousandCommits", rates_json(run, METRIC_COMMITS));
    json_object_set_new(object, "perThousandSourceCommits", rates_json(run, METRIC_SOURCE_COMMITS));
    json_object_set_new(object, "perThousandLines", rates_json(run, METRIC_LINES));
    put_count(object, "rulesMinCount", run->rules_min_count);
    json_object_set_new(object, "rulesAreLiteral", json_boolean(run->rules_are_literal));
    put_count(object, "unmined", run->unmined);
    put_count(object, "missingShards", run->missing_shards);
    json_object_set_new(object, "refactoringsOnly", json_boolean(run->refactorings_only));
    put_text(object, "tool", run->tool);
    put_stored(object, "options", run->options);
    put_stored(object, "selection", run->window.selection);
    json_object_set_new(object, "window", window_json(&run->window));
    return object;
}

static bool read_count(uint64_t *out, const json_t *object, const char *key, Error *error)
{
    /* A history's changed lines can pass what field_count takes. */
    const json_t *value = json_object_get(object, key);
    bool is_large = json_integer_value(value) > INT32_MAX;
    *out = is_large ? (uint64_t)json_integer_value(value) : field_count(object, key, UINT32_MAX);
    return is_large || *out != UINT32_MAX ||
           error_set(error, json_object_get(object, key) ? "\"%s\" is not a count" : "\"%s\" is missing",
                     key);
}

static bool read_optional_count(uint64_t *out, const json_t *object, const char *key, Error *error)
{
    return !json_object_get(object, key) || read_count(out, object, key, error);
}

static bool read_measure(Measure *measure, Metric metric, Arena *arena, const json_t *project,
                         const Narrowing *narrowing, Error *error)
{
    const char *key = metric_names[metric].key, *name;
    json_t *counts = json_object_get(project, key), *value;
    if ((!counts || json_is_null(counts)) && (may_be_absent(metric) || metric == METRIC_INCOMPLETE))
        return measure->is_unknown = true;
    if (!metric_names[metric].kind)
        return read_count(&measure->total, project, key, error);
    if (!json_is_object(counts))
        return error_set(error, "\"%s\" is not an object of counts", key);
    json_object_foreach (counts, name, value) {
        uint64_t count;
        if (!read_count(&count, counts, name, error))
            return false;
        if (metric != METRIC_MAPPINGS && !narrowing_keeps_type(narrowing, name))
            continue;
        tally_add(&measure->kinds, arena, mapping_category(name), count);
        measure->total += count;
    }
    return true;
}

static bool read_measures(Run *run, Arena *arena, const json_t *project, const Narrowing *narrowing,
                          Error *error)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        run->measures[metric].is_unknown |=
            run->refactorings_only && metric != METRIC_COMMITS && metric != METRIC_REFACTORINGS;
        if (!read_measure(&run->measures[metric], metric, arena, project, narrowing, error))
            return false;
        FOR_EACH (language, run->languages) {
            const json_t *counts = json_object_get(json_object_get(project, "byLanguage"), *language);
            if (counts && metric_has_shares(metric) &&
                !read_measure(&run_share(run, arena, *language)->measures[metric], metric, arena, counts,
                              narrowing, error))
                return false;
        }
    }
    return true;
}

static bool read_saved_run(Run *run, Arena *arena, const json_t *project, TextList types, Error *error)
{
    run->label = run->project = text_copy(arena, field_text(project, "name", NULL));
    if (!run->project)
        return error_set(error, "\"name\" is missing");
    run->identity = (Identity){
        .name = text_copy(arena, field_text(project, "project", run->project)),
        .origin = text_copy(arena, field_text(project, "origin", NULL)),
        .root = text_copy(arena, field_text(project, "root", NULL)),
    };
    run->tool = text_copy(arena, field_text(project, "tool", "no known version"));
    run_set_options(run, arena, json_object_get(project, "options"));
    run->refactorings_only = json_is_true(json_object_get(project, "refactoringsOnly"));
    run->rules_are_literal = json_is_true(json_object_get(project, "rulesAreLiteral"));
    run->is_saved = true;
    if (!run->refactorings_only)
        run_set_languages(run, arena, json_object_get(project, "languages"));
    const Narrowing narrowing = {.types = types};
    narrowing_record(&narrowing, run, arena);
    window_read_json(&run->window, arena, json_object_get(project, "window"));
    window_set_selection(&run->window, arena, json_object_get(project, "selection"));
    bool ok = read_measures(run, arena, project, &narrowing, error) &&
              read_optional_count(&run->rules_min_count, project, "rulesMinCount", error) &&
              read_optional_count(&run->unmined, project, "unmined", error) &&
              read_optional_count(&run->missing_shards, project, "missingShards", error);
    return ok && (run->unmined + run->missing_shards <= run_count(run, METRIC_INCOMPLETE, NULL) ||
                  error_set(error, "\"incomplete\" is less than its parts"));
}

/* NULL if the file is not JSON of a modest size. */
static json_t *load_small(const char *path, Error *error)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!file)
        return NULL;
    json_t *value = NULL;
    if (fseeko(file, 0, SEEK_END) == 0 && ftello(file) > MAX_COUNTS_SIZE) {
        error_set(error, "%s; and it is larger than the limit of %d MiB for saved counts", error->message,
                  MAX_COUNTS_SIZE >> 20);
    } else if (fseeko(file, 0, SEEK_SET) == 0) {
        g_autofree JsonStream *stream = g_new(JsonStream, 1);
        Error ignored;
        json_stream_start(stream, file);
        value = json_stream_take(stream, &ignored);
        json_stream_release(stream);
    }
    (void)fclose(file);
    return value;
}

bool baseline_read(RunList *out, Arena *arena, const char *path, const Narrowing *narrowing,
                   const RunVisitor *visitor, Error *error)
{
    Runs report = {.arena = arena, .narrowing = *narrowing, .keeps_apart = true};
    if (runs_read(&report, (TextList){&path, 1, 1}, visitor, error)) {
        LIST_PUSH(arena, out, report.all.items[0]);
        return true;
    }
    json_auto_t *saved = report.all.count ? NULL : load_small(path, error);
    FOR_EACH_FIELD_ITEM (project, saved, "projects") {
        Run *run = run_new(arena, path);
        if (!read_saved_run(run, arena, project, narrowing->types, error))
            return error_set(error, "%s is no baseline: in project %zu, %s", path, project_index + 1,
                             error->message);
        LIST_PUSH(arena, out, run);
    }
    return json_array_size(json_object_get(saved, "projects")) > 0;
}

static bool add_tips(IdList *out, Arena *arena, const Run *run, Error *error)
{
    if (!run->window.tips.count && !run->window.selection && run_count(run, METRIC_COMMITS, NULL) > 0)
        return error_set(error,
                         "%s does not say at which commit it ended; give --after the report itself, or use "
                         "--landed-since once",
                         run->path);
    FOR_EACH (tip, run->window.tips) {
        ContentId id;
        if (strlen(*tip) != ID_TEXT_SIZE - 1 || !id_parse(&id, *tip))
            return error_set(error, "%s has a tip that is no commit's id", run->path);
        LIST_PUSH(arena, out, id);
    }
    return true;
}

/* A file's only project needs no likeness: that the repository has its tips is proof enough. */
bool baseline_tips(IdList *out, Arena *arena, TextList paths, const Identity *project, Error *error)
{
    FOR_EACH (path, paths) {
        RunList runs = {0};
        if (!baseline_read(&runs, arena, *path, &(Narrowing){0}, NULL, error))
            return false;
        bool is_found = false;
        FOR_EACH (run, runs) {
            if (runs.count > 1 && identity_likeness(&(*run)->identity, project) == OTHER_PROJECT)
                continue;
            is_found = true;
            if (!add_tips(out, arena, *run, error))
                return false;
        }
        if (!is_found)
            return error_set(error, "%s has no run of the project %s; --project gives its name", *path,
                             project->name);
    }
    return true;
}
