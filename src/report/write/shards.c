#include "report/write/shards.h"

#include "report/json/json.h"
#include "report/read/read.h"

enum {
    MOST_NAMED_SHARDS = 20
};

typedef struct Shard {
    const char *path;
    json_t *header; /* without the mark */
    json_t *mark;
    ReportReader *reader; /* open only while it is read, unless the file is a pipe */
} Shard;

typedef LIST(Shard) ShardList;

static uint32_t mark_number(const Shard *shard, const char *key)
{
    return field_count(shard->mark, key, 0);
}

static bool read_header(Shard *shard, Error *error)
{
    shard->reader = report_reader_open(shard->path, error);
    if (!shard->reader)
        return false;
    const json_t *fields = report_reader_fields(shard->reader);
    shard->mark = json_incref(json_object_get(fields, "shard"));
    shard->header = json_object();
    static const char *const keys[] = {"schema", "tool",      "project", "repository",
                                       "root",   "languages", "options", "selection"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_set(shard->header, keys[i], json_object_get(fields, keys[i]));
    if (g_file_test(shard->path, G_FILE_TEST_IS_REGULAR))
        report_reader_close(g_steal_pointer(&shard->reader));
    uint32_t index = mark_number(shard, "index");
    return (index > 0 && index <= mark_number(shard, "count")) ||
           error_set(error, "%s is not a shard; 'refminer mine --shard I/N' makes them", shard->path);
}

static bool check_same_run(const Shard *shard, const Shard *first, Error *error)
{
    const char *key = header_difference(shard->header, first->header);
    if (!key && mark_number(shard, "count") != mark_number(first, "count"))
        key = "number of shards";
    if (!key && !field_is(shard->mark, "range", field_text(first->mark, "range", NULL)))
        key = "range of commits";
    return !key || error_set(error, "%s and %s are not shards of one run: they differ in their %s",
                             first->path, shard->path, key);
}

static int compare_shards(const void *a, const void *b)
{
    int order = ORDER(mark_number(a, "index"), mark_number(b, "index"));
    return order != 0 ? order : g_strcmp0(((const Shard *)a)->path, ((const Shard *)b)->path);
}

/* The shards are in order. */
static bool check_each_once(ShardList shards, Error *error)
{
    uint32_t count = mark_number(&shards.items[0], "count");
    for (uint32_t i = 1; i < shards.count; i++)
        if (mark_number(&shards.items[i], "index") == mark_number(&shards.items[i - 1], "index"))
            return error_set(error, "shard %u of %u is repeated: %s and %s",
                             mark_number(&shards.items[i], "index"), count, shards.items[i - 1].path,
                             shards.items[i].path);
    if (shards.count == count)
        return true;
    g_autoptr(GString) missing = g_string_new(NULL);
    for (uint32_t index = 1, next = 0, named = 0; index <= count && named < MOST_NAMED_SHARDS; index++) {
        if (next < shards.count && mark_number(&shards.items[next], "index") == index)
            next++;
        else
            g_string_append_printf(missing, "%s%u", named++ > 0 ? ", " : "", index);
    }
    if (count - shards.count == 1)
        return error_set(error, "shard %s of %u is missing", missing->str, count);
    return error_set(error, "shards %s%s of %u are missing", missing->str,
                     count - shards.count > MOST_NAMED_SHARDS ? " and more" : "", count);
}

static bool gather(ShardList *shards, Arena *arena, TextList paths, Error *error)
{
    FOR_EACH (path, paths) {
        LIST_PUSH(arena, shards, (Shard){.path = *path});
        Shard *shard = &shards->items[shards->count - 1];
        if (!read_header(shard, error) || !check_same_run(shard, &shards->items[0], error))
            return false;
    }
    LIST_SORT(shards, compare_shards);
    return shards->count > 0 && check_each_once(*shards, error);
}

static bool copy_shard(ReportWriter *writer, RunRecord *record, PatchLog *patches, Shard *shard,
                       bool with_ledger, Error *error)
{
    if (!shard->reader)
        shard->reader = report_reader_open(shard->path, error);
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t count = 0;
    for (;; count++) {
        json_t *commit = NULL;
        if (!shard->reader || !report_reader_next(&commit, shard->reader, error))
            return error_set(error, "shard %u: %s", mark_number(shard, "index"), error->message);
        if (!commit)
            break;
        ContentId id;
        if (id_parse(&id, field_text(commit, "sha1", "")))
            commit_add_marks(commit, patch_log_add(patches, id, patch_of_commit(commit)));
        run_totals_add(&record->totals, commit);
        writer->style->layout->commit(g_string_truncate(text, 0), writer->style, commit);
        if (!report_write_commit(writer, text, error))
            return false;
    }
    if (!record_add_shard(record, report_reader_fields(shard->reader), with_ledger, error))
        return error_set(error, "shard %u: %s", mark_number(shard, "index"), error->message);
    report_reader_close(g_steal_pointer(&shard->reader));
    return count == mark_number(shard, "commits") ||
           error_set(error, "shard %u: %s has %u commits where it should have %u",
                     mark_number(shard, "index"), shard->path, count, mark_number(shard, "commits"));
}

static bool join(ReportWriter *writer, Arena *arena, RunRecord *record, ShardList shards, const MergeJob *job,
                 Error *error)
{
    MineOptions options = options_of_header(shards.items[0].header);
    options.analysis.limits.memory = job->memory;
    if (!report_write_header(writer, shards.items[0].header, error))
        return false;
    PatchLog patches = {0};
    bool ok = true;
    FOR_EACH (shard, shards)
        ok = ok && copy_shard(writer, record, &patches, shard, options.across, error);
    arena_release(&patches.arena);
    Conclusion conclusion;
    return ok && conclude_history(&conclusion, arena, record, &options, job->joiner, job->jobs, error) &&
           report_write_closing(writer, &conclusion, error);
}

bool report_merge(CommitCounts *counts, const MergeJob *job, Error *error)
{
    Arena arena = {0};
    ReportWriter writer = {.style = &job->style};
    ShardList shards = {0};
    RunRecord record;
    run_record_start(&record);
    bool ok = gather(&shards, &arena, job->shards, error) && output_open(&writer.output, job->path, error) &&
              join(&writer, &arena, &record, shards, job, error);
    *counts = record.totals.counts;
    output_abandon(&writer.output);
    run_record_release(&record);
    FOR_EACH (shard, shards) {
        report_reader_close(shard->reader);
        json_decref(shard->header);
        json_decref(shard->mark);
    }
    arena_release(&arena);
    return ok;
}
