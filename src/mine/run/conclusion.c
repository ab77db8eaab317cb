#include "mine/run/conclusion.h"

#include "mine/run/use_counts.h"
#include "mine/type_name.h"

#include <string.h>

static GHashTable *counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static uint64_t count_of(GHashTable *counts, const char *name)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(counts, name));
}

/* Each key of `names`, with its count in `counts`. */
static UseCountList list_counts(Arena *arena, GHashTable *names, GHashTable *counts)
{
    UseCountList list = {0};
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(names), (GCompareFunc)strcmp);
    for (const GList *each = sorted; each; each = each->next)
        LIST_PUSH(arena, &list, (UseCount){each->data, count_of(counts, each->data)});
    return list;
}

void run_record_start(RunRecord *self)
{
    *self = (RunRecord){0};
    run_totals_start(&self->totals);
}

void run_record_release(RunRecord *self)
{
    run_totals_release(&self->totals);
    ledger_release(&self->ledger);
    g_clear_pointer(&self->uses_at_tip, g_hash_table_unref);
}

void run_record_begin_uses(RunRecord *self)
{
    g_clear_pointer(&self->uses_at_tip, g_hash_table_unref);
    self->uses_at_tip = counts_new();
}

void run_record_set_uses(RunRecord *self, const char *name, uint64_t count)
{
    g_hash_table_insert(self->uses_at_tip, g_utf8_make_valid(name, -1), GSIZE_TO_POINTER(count));
}

void run_record_count_uses(RunRecord *self, const Miner *miner, ContentId tip, bool every_type,
                           unsigned threads)
{
    if (!every_type && g_hash_table_size(self->totals.changed_types) == 0)
        return;
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) names = g_hash_table_get_keys(self->totals.changed_types);
    for (const GList *each = names; each; each = each->next)
        g_hash_table_add(wanted, (char *)last_name(each->data));
    Arena arena = {0};
    Error ignored; /* mining the commit has told */
    Snapshot *snapshot = snapshot_of_commit(&arena, miner->repo, tip, &ignored);
    if (snapshot) {
        g_autoptr(GHashTable) uses = counts_new();
        count_type_uses(uses, miner->reader, snapshot, &miner->options->filter, every_type ? NULL : wanted,
                        threads);
        run_record_begin_uses(self);
        UseCountList found = list_counts(&arena, uses, uses);
        FOR_EACH (use, found)
            run_record_set_uses(self, use->name, use->count);
    }
    arena_release(&arena);
}

static UseCountList remaining_imports(Arena *arena, const RunRecord *record)
{
    g_autoptr(GHashTable) by_library = g_hash_table_new(g_str_hash, g_str_equal);
    UseCountList uses = list_counts(arena, record->uses_at_tip, record->uses_at_tip);
    FOR_EACH (use, uses) {
        if (!g_str_has_prefix(use->name, COUNTED_IMPORT))
            continue;
        /* As if a wildcard named a class, so that its last package counts as one. */
        char *imported = text_copy(arena, use->name + strlen(COUNTED_IMPORT));
        const char *library = type_name_library(arena, g_strdelimit(imported, "*", 'X'));
        if (library)
            g_hash_table_insert(by_library, (char *)library,
                                GSIZE_TO_POINTER(count_of(by_library, library) + use->count));
    }
    return list_counts(arena, record->totals.changed_libraries, by_library);
}

static Conclusion summarise(Arena *arena, const RunRecord *record)
{
    Conclusion conclusion = {.counts = &record->totals.counts};
    if (record->uses_at_tip) {
        conclusion.remaining_uses = list_counts(arena, record->totals.changed_types, record->uses_at_tip);
        conclusion.remaining_imports = remaining_imports(arena, record);
    }
    return conclusion;
}

bool conclude_history(Conclusion *out, Arena *arena, const RunRecord *record, const MineOptions *options,
                      Joiner *joiner, unsigned threads, Error *error)
{
    *out = summarise(arena, record);
    out->has_across = options->across;
    const AcrossMeans means = {joiner, threads, options->analysis.limits.memory};
    AcrossFindingList found = {0};
    if (options->across && !across_find(&found, arena, &record->ledger, &means, error))
        return false;
    FOR_EACH (finding, found) {
        RefactoringType type = 0;
        if (!options->selects_types || (refactoring_named(&type, finding->type) && options->types[type]))
            LIST_PUSH(arena, &out->across, *finding);
    }
    return true;
}

Conclusion conclude_shard(Arena *arena, const RunRecord *record, const MineOptions *options)
{
    Conclusion conclusion = summarise(arena, record);
    conclusion.ledger = options->across ? &record->ledger : NULL;
    if (record->uses_at_tip) {
        UseCountList uses = list_counts(arena, record->uses_at_tip, record->uses_at_tip);
        conclusion.uses_at_tip = arena_copy(arena, &uses, sizeof uses);
    }
    return conclusion;
}
