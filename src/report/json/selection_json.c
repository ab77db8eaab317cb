#include "report/json/selection_json.h"

static void emit_ids(Emitter *out, const char *key, IdList ids)
{
    emit_list(out, key);
    FOR_EACH (id, ids)
        emit_text(out, NULL, id_text(*id).text);
    emit_list_end(out);
}

static void emit_period(Emitter *out, const char *since_key, const char *until_key, TimeRange period)
{
    if (period.has_since)
        emit_time(out, since_key, period.since);
    if (period.has_until)
        emit_time(out, until_key, period.until);
}

void emit_selection(Emitter *out, const CommitSelection *selection, MergePolicy merges)
{
    const Range *range = &selection->range;
    emit_object(out, "selection");
    if (range->revisions.count > 0)
        emit_texts(out, "revisions", range->revisions);
    emit_flag(out, "all", range->all);
    emit_flag(out, "noWalk", range->no_walk);
    emit_period(out, "since", "until", range->made);
    emit_period(out, "landedSince", "landedUntil", range->landed);
    if (range->after.count > 0) {
        emit_ids(out, "after", range->after);
        emit_time(out, "afterTime", selection->after_time);
    }
    if (range->max_count > 0)
        emit_integer(out, "maxCount", (int64_t)MIN(range->max_count, INT64_MAX));
    emit_boolean(out, "firstParent", range->first_parent);
    g_auto(GStrv) policies = g_strsplit(MERGE_POLICY_NAMES, "|", -1);
    emit_text(out, "merges", policies[merges]);
    emit_ids(out, "tips", selection->tips);
    emit_time(out, "tipTime", selection->tip_time);
    emit_object_end(out);
}
