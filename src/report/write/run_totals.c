#include "report/write/run_totals.h"

#include "report/read/reader.h"
#include "study/type_name.h"

CommitStatus status_of_commit(const json_t *commit)
{
    for (CommitStatus status = 0; status < COMMIT_STATUS_COUNT; status++)
        if (field_is(commit, "status", commit_status_name(status)))
            return status;
    return COMMIT_COMPLETE;
}

bool commit_has_note(const json_t *commit, const char *reason)
{
    return field_is(json_array_get(json_object_get(commit, "notes"), 0), "reason", reason);
}

void run_totals_start(RunTotals *self)
{
    *self = (RunTotals){.lock = PTHREAD_MUTEX_INITIALIZER};
    self->changed_types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->changed_libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void run_totals_release(RunTotals *self)
{
    pthread_mutex_destroy(&self->lock);
    g_clear_pointer(&self->changed_types, g_hash_table_unref);
    g_clear_pointer(&self->changed_libraries, g_hash_table_unref);
}

static void add_changed_types(RunTotals *self, const json_t *commit)
{
    Arena arena = {0};
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges")
        FOR_EACH_FIELD_ITEM (pair, change, "pairs")
            if (!field_is(pair, "namespaceFrom", "TypeVariable"))
                g_hash_table_add(self->changed_types,
                                 g_strdup(type_name_raw(&arena, field_text(pair, "from", ""))));
    arena_release(&arena);
}

static void add_changed_libraries(RunTotals *self, const json_t *commit)
{
    Arena arena = {0};
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges") {
        FOR_EACH_FIELD_ITEM (pair, change, "pairs") {
            if (!field_is(pair, "namespaceFrom", "External"))
                continue;
            const char *library = type_name_library(&arena, field_text(pair, "from", ""));
            if (library)
                g_hash_table_add(self->changed_libraries, g_strdup(library));
        }
    }
    arena_release(&arena);
}

void run_totals_add(RunTotals *self, const json_t *commit)
{
    pthread_mutex_lock(&self->lock);
    self->commits++;
    self->by_status[status_of_commit(commit)]++;
    self->skipped_merges += commit_has_note(commit, MERGE_NOTE);
    self->refactorings += json_array_size(json_object_get(commit, "refactorings"));
    add_changed_types(self, commit);
    add_changed_libraries(self, commit);
    pthread_mutex_unlock(&self->lock);
}

json_t *run_totals_json(const RunTotals *self)
{
    json_t *summary = json_pack("{sI}", "commits", (json_int_t)self->commits);
    for (CommitStatus status = 0; status < COMMIT_STATUS_COUNT; status++)
        json_object_set_new(summary, commit_status_name(status),
                            json_integer((json_int_t)self->by_status[status]));
    json_object_set_new(summary, "skippedMerges", json_integer((json_int_t)self->skipped_merges));
    json_object_set_new(summary, "refactorings", json_integer((json_int_t)self->refactorings));
    return summary;
}
