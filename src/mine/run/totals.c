#include "mine/run/totals.h"

#include "mine/type_name.h"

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

void run_totals_add_commit(RunTotals *self, CommitStatus status, bool is_skipped_merge, uint64_t refactorings)
{
    pthread_mutex_lock(&self->lock);
    self->counts.commits++;
    self->counts.by_status[status]++;
    self->counts.skipped_merges += is_skipped_merge;
    self->counts.refactorings += refactorings;
    pthread_mutex_unlock(&self->lock);
}

/* Names are kept as reports give them, in valid UTF-8, so that mined and stored commits agree. */
void run_totals_add_old_type(RunTotals *self, const char *type, const char *name_space)
{
    Arena arena = {0};
    const char *name = type_name_countable(&arena, type);
    if (!name || g_strcmp0(name_space, "TypeVariable") == 0) {
        arena_release(&arena);
        return;
    }
    const char *library = g_strcmp0(name_space, "External") == 0 ? type_name_library(&arena, type) : NULL;
    pthread_mutex_lock(&self->lock);
    g_hash_table_add(self->changed_types, g_utf8_make_valid(name, -1));
    if (library)
        g_hash_table_add(self->changed_libraries, g_utf8_make_valid(library, -1));
    pthread_mutex_unlock(&self->lock);
    arena_release(&arena);
}

void run_totals_add_result(RunTotals *self, const CommitResult *result)
{
    run_totals_add_commit(self, result->status, is_skipped_merge(result),
                          result->analysis.refactorings.count);
    FOR_EACH (change, result->analysis.type_changes)
        FOR_EACH (pair, change->pairs)
            run_totals_add_old_type(self, pair->type[0], pair->name_space[0]);
}
