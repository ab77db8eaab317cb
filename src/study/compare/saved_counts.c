#include "study/compare/saved_counts.h"

#include "report/json/json.h"
#include "report/read/read.h"

#include <glib.h>
#include <math.h>

/* Far above any comparison's JSON. It keeps a large report that was refused from being loaded whole. */
enum {
    MAX_COUNTS_SIZE = 64 << 20
};

static json_t *rate_json(uint64_t count, const Run *run)
{
    return json_real(run->commits ? round((double)count * 10000 / (double)run->commits) / 10 : 0);
}

static json_t *rates_json(const Tally *tally, const Run *run)
{
    json_t *rates = json_object();
    FOR_EACH (entry, *tally)
        json_object_set_new(rates, entry->name, rate_json(entry->count, run));
    return rates;
}

static void put_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void put_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, text ? json_text(text) : json_null());
}

json_t *saved_counts_json(const Run *run)
{
    json_t *object = json_object();
    put_text(object, "name", run->label);
    put_text(object, "project", run->identity.name);
    put_text(object, "origin", run->identity.origin);
    put_text(object, "root", run->identity.root);
    put_count(object, "commits", run->commits);
    json_object_set_new(object, "refactorings", tally_json(&run->refactorings));
    json_object_set_new(object, "mappings", tally_json(&run->mappings));
    put_count(object, "typeChanges", run->type_changes);
    json_object_set_new(object, "perThousandCommits",
                        json_pack("{so so so}", "refactorings", rates_json(&run->refactorings, run),
                                  "mappings", rates_json(&run->mappings, run), "typeChanges",
                                  rate_json(run->type_changes, run)));
    put_count(object, "incomplete", run->incomplete + run->missing_shards);
    put_count(object, "unmined", run->unmined);
    put_count(object, "missingShards", run->missing_shards);
    json_object_set_new(object, "refactoringsOnly", json_boolean(run->refactorings_only));
    put_text(object, "tool", run->tool);
    json_object_set_new(object, "options",
                        run->options ? json_loads(run->options, JSON_ALLOW_NUL, NULL) : json_null());
    return object;
}

static bool read_count(uint64_t *out, const json_t *object, const char *key, Error *error)
{
    *out = field_count(object, key, UINT32_MAX);
    return *out != UINT32_MAX ||
           error_set(error, json_object_get(object, key) ? "\"%s\" is not a count" : "\"%s\" is missing",
                     key);
}

static bool read_optional_count(uint64_t *out, const json_t *object, const char *key, Error *error)
{
    return !json_object_get(object, key) || read_count(out, object, key, error);
}

static bool read_tally(Tally *out, Arena *arena, const json_t *project, const char *key, Error *error)
{
    json_t *counts = json_object_get(project, key);
    if (!json_is_object(counts))
        return error_set(error, "\"%s\" is not an object of counts", key);
    const char *name;
    json_t *value;
    json_object_foreach (counts, name, value) {
        uint64_t count;
        if (!read_count(&count, counts, name, error))
            return false;
        tally_add(out, arena, mapping_category(name), count);
    }
    return true;
}

static bool read_saved_run(Run *run, Arena *arena, const json_t *project, Error *error)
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
    bool ok = read_count(&run->commits, project, "commits", error) &&
              read_count(&run->type_changes, project, "typeChanges", error) &&
              read_optional_count(&run->incomplete, project, "incomplete", error) &&
              read_optional_count(&run->unmined, project, "unmined", error) &&
              read_optional_count(&run->missing_shards, project, "missingShards", error) &&
              read_tally(&run->refactorings, arena, project, "refactorings", error) &&
              read_tally(&run->mappings, arena, project, "mappings", error);
    run->incomplete -= MIN(run->incomplete, run->missing_shards);
    return ok;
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

bool baseline_read(RunList *out, Arena *arena, const char *path, Error *error)
{
    Runs report = {.arena = arena};
    if (runs_read(&report, (TextList){&path, 1, 1}, NULL, error)) {
        LIST_PUSH(arena, out, report.all.items[0]);
        return true;
    }
    json_auto_t *saved = report.all.count ? NULL : load_small(path, error);
    FOR_EACH_FIELD_ITEM (project, saved, "projects") {
        Run *run = run_new(arena, path);
        if (!read_saved_run(run, arena, project, error))
            return error_set(error, "%s is no baseline: in project %zu, %s", path, project_index + 1,
                             error->message);
        LIST_PUSH(arena, out, run);
    }
    return json_array_size(json_object_get(saved, "projects")) > 0;
}
