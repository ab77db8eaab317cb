#include "study/runs/runs.h"

#include "report/formats/formats.h"
#include "report/read/read.h"

#include <inttypes.h>
#include <string.h>

typedef LIST(ReportReader *) ReaderList;

static void count_status(Run *run, Arena *arena, const json_t *commit)
{
    CommitStatus status = status_of_commit(commit);
    if (status == COMMIT_COMPLETE || (status == COMMIT_SKIPPED && commit_has_note(commit, MERGE_NOTE)))
        return;
    run->incomplete++;
    if (status != COMMIT_PARTIAL && run->unmined++ == 0)
        run->unmined_reason =
            text_copy(arena, field_text(json_array_get(json_object_get(commit, "notes"), 0), "reason", NULL));
}

static void count_commit(Run *run, Arena *arena, const json_t *commit)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(field_text(commit, "time", ""), NULL);
    run->latest_time = MAX(run->latest_time, time ? g_date_time_to_unix(time) : 0);
    run->commits++;
    count_status(run, arena, commit);
    run->refactorings_only |= !json_is_array(json_object_get(commit, "typeChanges")) ||
                              !json_is_array(json_object_get(commit, "invocationMappings"));
    run->type_changes += json_array_size(json_object_get(commit, "typeChanges"));
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings")
        tally_add(&run->refactorings, arena, field_text(refactoring, "type", ""), 1);
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings")
        tally_add(&run->mappings, arena, mapping_category(field_text(mapping, "category", "")), 1);
}

/* Two runs that name one commit, or one range of shards, are of one history. */
static void link_by_id(Runs *self, Run *run, const char *id)
{
    uint64_t key = texts_key(run->project, id, NULL);
    Run *earlier = table_first(&self->seen_ids, key);
    if (earlier)
        projects_link(run, earlier);
    else if (*id)
        table_add(&self->seen_ids, self->arena, key, run);
}

static bool visit_commit(Runs *self, Run *run, const json_t *commit, const RunVisitor *visitor, Error *error)
{
    CommitRef *ref = ARENA_NEW(self->arena, CommitRef);
    *ref = (CommitRef){run, text_copy(self->arena, field_text(commit, "sha1", "")), (uint32_t)run->commits};
    uint64_t key = texts_key(run->project, ref->sha, field_text(commit, "parent", ""), NULL);
    bool repeated = *ref->sha && table_first(&self->seen_commits, key);
    if (repeated)
        self->repeated_commits++;
    else
        table_add(&self->seen_commits, self->arena, key, ref);
    link_by_id(self, run, ref->sha);
    link_by_id(self, run, field_text(commit, "parent", ""));
    return visitor->commit(visitor->context, ref, commit, repeated, error);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void run_set_options(Run *self, Arena *arena, const json_t *options)
{
    char *text = json_dumps(options, JSON_SORT_KEYS | JSON_COMPACT);
    self->options = text_copy(arena, text);
    free(text);
    self->encoding = text_copy(arena, field_text(options, "encoding", NULL));
    self->types = (TextList){0};
    FOR_EACH_FIELD_ITEM (type, options, "types")
        LIST_PUSH(arena, &self->types, text_copy(arena, json_is_string(type) ? json_string_value(type) : ""));

    static const char *const keys[] = {"include", "exclude", "merges"};
    TextList words = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (field_text(options, keys[i], NULL))
            LIST_PUSH(arena, &words,
                      arena_format(arena, "--%s %s", keys[i], field_text(options, keys[i], "")));
        FOR_EACH_FIELD_ITEM (value, options, keys[i])
            if (json_is_string(value))
                LIST_PUSH(arena, &words, arena_format(arena, "--%s %s", keys[i], json_string_value(value)));
    }
    LIST_SORT(&words, compare_texts);
    self->filters = joined(arena, words, " ");
}

static void describe_run(Run *run, Arena *arena, const json_t *fields)
{
    const json_t *tool = json_object_get(fields, "tool"), *shard = json_object_get(fields, "shard");
    run->missing_shards = shard ? MAX(field_count(shard, "count", 2), 1) - 1 : 0;
    run->tool = json_object_get(fields, "schema")
                    ? arena_format(arena, "%s %s", field_text(tool, "name", "refminer"),
                                   field_text(tool, "version", "of no known version"))
                    : "RefactoringMiner's format";
    run_set_options(run, arena, json_object_get(fields, "options"));
}

Run *run_new(Arena *arena, const char *path)
{
    Run *run = ARENA_NEW(arena, Run);
    g_autofree char *shown_path = g_utf8_make_valid(path, -1);
    run->path = text_copy(arena, shown_path);
    return run;
}

static Identity identity_of(Arena *arena, const ReportReader *reader)
{
    const json_t *fields = report_reader_fields(reader), *first = report_reader_peek(reader);
    const char *sha = field_text(first, "sha1", "");
    bool starts_at_root =
        *sha && json_is_null(json_object_get(first, "parent")) && status_of_commit(first) == COMMIT_COMPLETE;
    return (Identity){
        .name = text_copy(arena, report_reader_project(reader)),
        .origin = origin_key(arena, field_text(fields, "repository", field_text(first, "repository", ""))),
        .root = text_copy(arena, field_text(fields, "root", starts_at_root ? sha : NULL)),
        .has_commits = *sha,
    };
}

/* Projects are named before any commit is visited, since a name depends on the namesakes that follow. A file
 * is closed meanwhile, as there may be thousands; a pipe cannot be opened twice. */
static bool identify_runs(Runs *self, ReaderList *readers, TextList paths, Error *error)
{
    FOR_EACH (path, paths) {
        ReportReader *reader = report_reader_open(*path, error);
        if (!reader)
            return false;
        Run *run = run_new(self->arena, *path);
        run->identity = identity_of(self->arena, reader);
        LIST_PUSH(self->arena, &self->all, run);
        if (paths.count > 1 && !g_str_equal(*path, "-") && g_file_test(*path, G_FILE_TEST_IS_REGULAR))
            report_reader_close(g_steal_pointer(&reader));
        LIST_PUSH(self->arena, readers, reader);
    }
    projects_assign(self->arena, self->all);
    Table earlier = {0};
    FOR_EACH (each, self->all) {
        Run *run = *each;
        table_add(&earlier, self->arena, texts_key(run->project, NULL), run);
        uint32_t number = table_all(&earlier, texts_key(run->project, NULL)).count;
        run->label = number > 1 ? arena_format(self->arena, "%s (%u)", run->project, number) : run->project;
    }
    return true;
}

static bool read_run(Runs *self, Run *run, ReportReader *reader, const RunVisitor *visitor, Error *error)
{
    if (!visitor || !visitor->needs_locations)
        report_reader_skip_locations(reader);
    const json_t *fields = report_reader_fields(reader);
    /* A visitor wants the header at once, but in a pipe a formatter may have put it last. */
    describe_run(run, self->arena, fields);
    json_t *commit = NULL;
    bool ok = true;
    while (ok && (ok = report_reader_next(&commit, reader, error)) && commit) {
        ok = !visitor || visit_commit(self, run, commit, visitor, error);
        count_commit(run, self->arena, commit);
    }
    describe_run(run, self->arena, fields);
    run->refactorings_only |= !json_object_get(fields, "schema");
    link_by_id(self, run, field_text(json_object_get(fields, "shard"), "range", ""));
    tally_sort(&run->refactorings);
    tally_sort(&run->mappings);
    return ok && (!visitor || !visitor->end || visitor->end(visitor->context, run, fields, error));
}

static bool check_namesakes(const Runs *self, Error *error)
{
    FOR_EACH (each, self->all) {
        Run *run = *each;
        if (run->namesake && run->identity.has_commits && !projects_are_linked(run, run->namesake))
            return error_set(error,
                             "cannot tell whether %s and %s are of one project: both are named %s, and the "
                             "first has no origin; mine it again, or give it a --project name of its own",
                             run->path, run->namesake->path, run->identity.name);
    }
    return true;
}

bool runs_read(Runs *self, TextList paths, const RunVisitor *visitor, Error *error)
{
    ReaderList readers = {0};
    bool ok = identify_runs(self, &readers, paths, error);
    for (uint32_t i = 0; i < readers.count; i++) {
        ReportReader *reader = readers.items[i];
        if (ok && !reader)
            reader = report_reader_open(paths.items[i], error);
        ok = ok && reader && read_run(self, self->all.items[i], reader, visitor, error);
        report_reader_close(reader);
    }
    return ok && (!visitor || check_namesakes(self, error));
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
        if (run->missing_shards)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s is incomplete: it is one shard; `refminer merge` joins shards",
                                   run->path));
        if (run->refactorings_only)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s holds refactorings only: no type changes and no mappings",
                                   run->path));
        if (strcmp(run->tool, first->tool) != 0)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in version: %s has %s, and %s has %s", first->path,
                                   first->tool, run->path, run->tool));
        if (!run->options)
            continue;
        first = first_with_options = first_with_options ? first_with_options : run;
        if (strcmp(run->options, first->options) != 0)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in options: %s has %s, and %s has %s", first->path,
                                   first->options, run->path, run->options));
    }
    return warnings;
}
