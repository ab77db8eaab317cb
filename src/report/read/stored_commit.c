#include "report/read/stored_commit.h"

#include "report/read/reader.h"

CommitStatus status_of_commit(const json_t *commit)
{
    for (CommitStatus status = 0; status < COMMIT_STATUS_COUNT; status++)
        if (field_is(commit, "status", commit_status_name(status)))
            return status;
    return COMMIT_COMPLETE;
}

PatchId patch_of_commit(const json_t *commit)
{
    return patch_id_parse(field_text(commit, "patch", NULL));
}

void commit_add_marks(json_t *commit, PatchMarks marks)
{
    if (marks.repeat_of)
        json_object_set_new(commit, "repeatOf", json_string(id_text(*marks.repeat_of).text));
    if (marks.revert_of && !json_object_get(commit, "revertOf"))
        json_object_set_new(commit, "revertOf", json_string(id_text(*marks.revert_of).text));
}

void commit_remove_marks(json_t *commit)
{
    json_object_del(commit, "repeatOf");
    void *revert = json_object_iter_at(commit, "revertOf");
    if (revert && !json_object_iter_next(commit, revert))
        json_object_del(commit, "revertOf");
}

bool commit_has_note(const json_t *commit, const char *reason)
{
    return field_is(json_array_get(json_object_get(commit, "notes"), 0), "reason", reason);
}

void run_totals_add(RunTotals *self, const json_t *commit)
{
    run_totals_add_commit(self, status_of_commit(commit), commit_has_note(commit, MERGE_NOTE),
                          json_array_size(json_object_get(commit, "refactorings")));
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges")
        FOR_EACH_FIELD_ITEM (pair, change, "pairs")
            run_totals_add_old_type(self, field_text(pair, "from", ""),
                                    field_text(pair, "namespaceFrom", ""));
}
