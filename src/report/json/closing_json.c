#include "report/json/closing_json.h"

#include "report/json/across_json.h"
#include "report/json/emitter.h"

#define LEDGER_KEY "acrossLedger"
#define USES_KEY "usesAtTip"

static void emit_use_counts(Emitter *out, const char *key, UseCountList uses)
{
    emit_object(out, key);
    FOR_EACH (use, uses)
        emit_integer(out, use->name, (int64_t)use->count);
    emit_object_end(out);
}

static void emit_summary(Emitter *out, const Conclusion *conclusion)
{
    const CommitCounts *counts = conclusion->counts;
    emit_object(out, "summary");
    emit_integer(out, "commits", (int64_t)counts->commits);
    for (CommitStatus status = 0; status < COMMIT_STATUS_COUNT; status++)
        emit_integer(out, commit_status_name(status), (int64_t)counts->by_status[status]);
    emit_integer(out, "skippedMerges", (int64_t)counts->skipped_merges);
    emit_integer(out, "refactorings", (int64_t)counts->refactorings);
    if (conclusion->remaining_uses.count > 0)
        emit_use_counts(out, "remainingUses", conclusion->remaining_uses);
    if (conclusion->remaining_imports.count > 0)
        emit_use_counts(out, "remainingImports", conclusion->remaining_imports);
    emit_object_end(out);
}

json_t *closing_json(const Conclusion *conclusion)
{
    Emitter out = {0};
    emit_object(&out, NULL);
    if (conclusion->has_across)
        emit_tree(&out, "acrossCommits", across_json(conclusion->across));
    if (conclusion->ledger)
        emit_tree(&out, LEDGER_KEY, ledger_json(conclusion->ledger));
    emit_summary(&out, conclusion);
    if (conclusion->uses_at_tip)
        emit_use_counts(&out, USES_KEY, *conclusion->uses_at_tip);
    emit_object_end(&out);
    return out.tree;
}

static uint64_t count_at(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

CommitCounts counts_of_summary(const json_t *summary)
{
    CommitCounts counts = {.commits = count_at(summary, "commits"),
                           .skipped_merges = count_at(summary, "skippedMerges"),
                           .refactorings = count_at(summary, "refactorings")};
    for (CommitStatus status = 0; status < COMMIT_STATUS_COUNT; status++)
        counts.by_status[status] = count_at(summary, commit_status_name(status));
    return counts;
}

bool record_add_shard(RunRecord *record, const json_t *fields, bool with_ledger, Error *error)
{
    json_t *uses = json_object_get(fields, USES_KEY);
    if (uses)
        run_record_begin_uses(record);
    const char *name = NULL;
    json_t *count = NULL;
    json_object_foreach (uses, name, count)
        run_record_set_uses(record, name, (uint64_t)json_integer_value(count));
    return !with_ledger || ledger_read_json(&record->ledger, json_object_get(fields, LEDGER_KEY)) ||
           error_set(error, "its " LEDGER_KEY " is missing or damaged; mine it again");
}
