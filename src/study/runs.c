#include "study/runs.h"

#include "report/read/reader.h"
#include "report/write/grid.h"
#include "report/write/run_totals.h"

#include <inttypes.h>
#include <string.h>

static bool is_incomplete(const json_t *commit)
{
    CommitStatus status = status_of_commit(commit);
    return status != COMMIT_COMPLETE && !(status == COMMIT_SKIPPED && commit_has_note(commit, MERGE_NOTE));
}

static void count_commit(Run *run, Arena *arena, const json_t *commit)
{
    run->commits++;
    run->incomplete += is_incomplete(commit);
    run->type_changes += json_array_size(json_object_get(commit, "typeChanges"));
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings")
        tally_add(&run->refactorings, arena, field_text(refactoring, "type", ""), 1);
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings")
        tally_add(&run->mappings, arena, mapping_category(field_text(mapping, "category", "")), 1);
}

static bool visit_commit(Runs *self, const Run *run, const json_t *commit, const RunVisitor *visitor,
                         Error *error)
{
    CommitRef *ref = ARENA_NEW(self->arena, CommitRef);
    *ref = (CommitRef){run, text_copy(self->arena, field_text(commit, "sha1", "")), (uint32_t)run->commits};
    uint64_t key = texts_key(run->project, ref->sha, field_text(commit, "parent", ""), NULL);
    bool repeated = *ref->sha && table_first(&self->seen_commits, key);
    if (repeated)
        self->repeated_commits++;
    else
        table_add(&self->seen_commits, self->arena, key, ref);
    return visitor->commit(visitor->context, ref, commit, repeated, error);
}

static void describe_run(Run *run, Arena *arena, const json_t *fields)
{
    const json_t *tool = json_object_get(fields, "tool");
    const json_t *options = json_object_get(fields, "options");
    run->from_peer = !json_object_get(fields, "schema");
    run->is_shard = json_object_get(fields, "shard") != NULL;
    run->tool = run->from_peer ? "RefactoringMiner's format"
                               : arena_format(arena, "%s %s", field_text(tool, "name", "refminer"),
                                              field_text(tool, "version", "of no known version"));
    run->encoding = text_copy(arena, field_text(options, "encoding", NULL));
    char *text = json_dumps(options, JSON_SORT_KEYS | JSON_COMPACT);
    run->options = text_copy(arena, text);
    free(text);
    tally_sort(&run->refactorings);
    tally_sort(&run->mappings);
}

static Run *add_run(Runs *self, const char *path, const char *project)
{
    Run *run = ARENA_NEW(self->arena, Run);
    g_autofree char *shown_path = g_utf8_make_valid(path, -1);
    run->path = text_copy(self->arena, shown_path);
    run->label = run->project = text_copy(self->arena, project);
    FOR_EACH (earlier, self->all) {
        if (strcmp((*earlier)->project, project) == 0)
            run->label = arena_format(self->arena, "%s (%s)", project, run->path);
    }
    LIST_PUSH(self->arena, &self->all, run);
    return run;
}

bool runs_read(Runs *self, const char *path, const RunVisitor *visitor, Error *error)
{
    ReportReader *reader = report_reader_open(path, error);
    if (!reader)
        return false;
    if (!visitor || !visitor->needs_locations)
        report_reader_skip_locations(reader);
    Run *run = add_run(self, path, report_reader_project(reader));
    /* A visitor wants the header at once, but in a pipe a formatter may have put it last. */
    describe_run(run, self->arena, report_reader_fields(reader));
    json_t *commit = NULL;
    bool ok = true;
    while (ok && (ok = report_reader_next(&commit, reader, error)) && commit) {
        ok = !visitor || visit_commit(self, run, commit, visitor, error);
        count_commit(run, self->arena, commit);
    }
    describe_run(run, self->arena, report_reader_fields(reader));
    if (ok && visitor && visitor->end)
        ok = visitor->end(visitor->context, run, report_reader_fields(reader), error);
    report_reader_close(reader);
    return ok;
}

TextList runs_warnings(Arena *arena, RunList runs)
{
    TextList warnings = {0};
    const Run *first_with_options = NULL;
    FOR_EACH (each, runs) {
        const Run *run = *each, *first = runs.items[0];
        if (run->incomplete)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s is incomplete: %" PRIu64 " of %s partial, skipped or failed",
                                   run->path, run->incomplete, counted(arena, run->commits, "commit")));
        if (run->is_shard)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s is incomplete: it is one shard; `refminer merge` joins shards",
                                   run->path));
        if (run->from_peer)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s is in %s, which holds no type changes and no mappings",
                                   run->path, run->tool));
        if (strcmp(run->tool, first->tool) != 0)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in version: %s has %s, and %s has %s", first->path,
                                   first->tool, run->path, run->tool));
        if (!run->options || run->is_shard)
            continue;
        first = first_with_options = first_with_options ? first_with_options : run;
        if (strcmp(run->options, first->options) != 0)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in options: %s has %s, and %s has %s", first->path,
                                   first->options, run->path, run->options));
    }
    return warnings;
}
