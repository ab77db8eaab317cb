#include "cli/remaining_uses.h"

#include "lang/java/resolve/use_counts.h"
#include "report/json/json_text.h"
#include "study/type_name.h"

#include <string.h>

static const char carried_field[] = "usesAtTip";

static GList *sorted_keys(GHashTable *table)
{
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

/* A new object; NULL if the commit cannot be read. `wanted` is as count_type_uses takes it. */
static json_t *uses_at(const MiningRun *run, ContentId commit, GHashTable *wanted)
{
    Arena arena = {0};
    Error ignored;
    Snapshot *snapshot = snapshot_of_commit(&arena, run->repo, commit, &ignored);
    json_t *object = snapshot ? json_object() : NULL;
    if (snapshot) {
        g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        Miner miner = miner_new(&run->options, run->repo, 1);
        count_type_uses(uses, miner.reader, snapshot, &run->options.filter, wanted);
        miner_release(&miner);
        g_autoptr(GList) names = sorted_keys(uses);
        for (const GList *each = names; each; each = each->next) {
            json_auto_t *name = json_text(each->data);
            json_object_set_new(
                object, json_string_value(name),
                json_integer((json_int_t)GPOINTER_TO_SIZE(g_hash_table_lookup(uses, each->data))));
        }
    }
    arena_release(&arena);
    return object;
}

static void put_imports(json_t *closing, const json_t *uses, const RunTotals *totals)
{
    json_t *remaining = json_object();
    g_autoptr(GList) libraries = sorted_keys(totals->changed_libraries);
    for (const GList *each = libraries; each; each = each->next)
        json_object_set_new(remaining, each->data, json_integer(0));
    Arena arena = {0};
    const char *key = NULL;
    json_t *count = NULL;
    json_object_foreach ((json_t *)uses, key, count) {
        if (!g_str_has_prefix(key, COUNTED_IMPORT))
            continue;
        /* As if a wildcard named a class, so that its last package counts as one. */
        char *imported = g_strdelimit(arena_format(&arena, "%s", key + strlen(COUNTED_IMPORT)), "*", 'X');
        const char *library = type_name_library(&arena, imported);
        json_t *total = library ? json_object_get(remaining, library) : NULL;
        if (total)
            json_integer_set(total, json_integer_value(total) + json_integer_value(count));
    }
    arena_release(&arena);
    json_object_set_new(json_object_get(closing, "summary"), "remainingImports", remaining);
}

static void put_changed(json_t *closing, const json_t *uses, const RunTotals *totals)
{
    if (!uses || !g_hash_table_size(totals->changed_types))
        return;
    json_t *remaining = json_object();
    g_autoptr(GList) names = sorted_keys(totals->changed_types);
    for (const GList *each = names; each; each = each->next)
        json_object_set_new(remaining, each->data,
                            json_integer(json_integer_value(json_object_get(uses, each->data))));
    json_object_set_new(json_object_get(closing, "summary"), "remainingUses", remaining);
    if (g_hash_table_size(totals->changed_libraries))
        put_imports(closing, uses, totals);
}

void put_remaining_uses(json_t *closing, const MiningRun *run)
{
    if (!run->counts_uses || run->options.analysis.refactorings_only ||
        (!run->is_shard && !g_hash_table_size(run->totals.changed_types)))
        return;
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) names = g_hash_table_get_keys(run->totals.changed_types);
    for (const GList *each = names; each; each = each->next) {
        char *dot = strrchr(each->data, '.');
        g_hash_table_add(wanted, dot ? dot + 1 : each->data);
    }
    json_auto_t *uses =
        uses_at(run, run->history.items[run->history.count - 1], run->is_shard ? NULL : wanted);
    put_changed(closing, uses, &run->totals);
    if (run->is_shard && uses)
        json_object_set(closing, carried_field, uses);
}

void put_remaining_uses_of_shards(json_t *closing, const json_t *shards, const RunTotals *totals)
{
    for (size_t i = 0; i < json_array_size(shards); i++)
        put_changed(closing, json_object_get(json_array_get(shards, i), carried_field), totals);
}
