#include "study/runs/runs.h"

#include "report/read/read.h"
#include "source/address.h"

#include <errno.h>

/* A report on its way through the passes: one for its identity, one for --net, and one to count it. */
typedef struct ReportSource {
    const char *path;
    FILE *copy;           /* of a pipe that must be read twice; or NULL */
    ReportReader *reader; /* NULL while it is closed */
    NetHistory *net;      /* or NULL */
    Run *run;
    uint32_t place, project_place; /* among the arguments: its own, and that of its project's first report */
    int64_t start, end;            /* as its first lines tell */
    struct ReportSource *next;     /* the report of its project that is read after it; or NULL */
    bool is_previewed;
} ReportSource;

/* What is known of a commit that several reports may hold. */
typedef enum CommitFact {
    COUNTED_MINED,
    COUNTED_UNMINED, /* it failed, or a shallow clone cut it off */
    MINED_LATER,
} CommitFact;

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

static bool is_pipe(const char *path)
{
    return g_str_equal(path, "-") || !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static uint64_t fact_key(const Run *run, const json_t *commit, CommitFact fact)
{
    return hash_combine(
        texts_key(run->project, field_text(commit, "sha1", ""), field_text(commit, "parent", ""), NULL),
        fact);
}

static bool is_mined(const json_t *commit)
{
    return status_of_commit(commit) <= COMMIT_PARTIAL || commit_has_note(commit, MERGE_NOTE);
}

/* A report that cannot be read is refused in its own turn. */
static void preview(Runs *self, ReportSource *source)
{
    Error later;
    ReportReader *reader = is_pipe(source->path) ? NULL : report_reader_open(source->path, &later);
    source->is_previewed = true;
    if (!reader)
        return;
    report_reader_skip_locations(reader);
    for (json_t *commit = NULL; report_reader_next(&commit, reader, &later) && commit;)
        if (is_mined(commit))
            table_add(&self->seen_commits, self->arena, fact_key(source->run, commit, MINED_LATER), source);
    report_reader_close(reader);
}

/* The first copy counts, but one without its findings never takes the place of one that has them. */
static bool is_repeated(Runs *self, const ReportSource *source, const json_t *commit)
{
    const CommitFact last = is_mined(commit) ? COUNTED_MINED : MINED_LATER;
    for (ReportSource *each = source->next; last == MINED_LATER && each && !each->is_previewed;
         each = each->next)
        preview(self, each);
    for (CommitFact fact = 0; fact <= last; fact++)
        if (table_first(&self->seen_commits, fact_key(source->run, commit, fact)))
            return true;
    return false;
}

static bool visit_commit(Runs *self, const ReportSource *source, const json_t *commit,
                         const RunVisitor *visitor, Error *error)
{
    Run *run = source->run;
    CommitRef read = {run, field_text(commit, "sha1", ""), (uint32_t)run_count(run, METRIC_COMMITS, NULL)};
    if (self->keeps_apart || (visitor->forgets_commits && run->is_alone))
        return visitor->commit(visitor->context, &read, commit, false, error);
    read.sha = text_copy(self->arena, read.sha);
    const CommitRef *ref = arena_copy(self->arena, &read, sizeof read);
    const bool repeated = *ref->sha && is_repeated(self, source, commit);
    if (repeated)
        self->repeated_commits++;
    else
        table_add(&self->seen_commits, self->arena,
                  fact_key(run, commit, is_mined(commit) ? COUNTED_MINED : COUNTED_UNMINED), ref);
    link_by_id(self, run, ref->sha);
    link_by_id(self, run, field_text(commit, "parent", ""));
    return visitor->commit(visitor->context, ref, commit, repeated, error);
}

static void describe_run(const Runs *self, Run *run, const json_t *fields)
{
    Arena *arena = self->arena;
    const json_t *tool = json_object_get(fields, "tool"), *shard = json_object_get(fields, "shard");
    run->missing_shards = shard ? MAX(field_count(shard, "count", 2), 1) - 1 : 0;
    run->tool = json_object_get(fields, "schema")
                    ? arena_format(arena, "%s %s", field_text(tool, "name", "refminer"),
                                   field_text(tool, "version", "of no known version"))
                    : "RefactoringMiner's format";
    run_set_options(run, arena, json_object_get(fields, "options"));
    if (json_object_get(fields, "schema"))
        run_set_languages(run, arena, json_object_get(fields, "languages"));
    window_set_selection(&run->window, arena, json_object_get(fields, "selection"));
    narrowing_record(&self->narrowing, run, arena);
}

static Identity identity_of(Arena *arena, const ReportReader *reader)
{
    const json_t *fields = report_reader_fields(reader), *first = report_reader_peek(reader);
    const char *sha = field_text(first, "sha1", "");
    bool starts_at_root =
        *sha && json_is_null(json_object_get(first, "parent")) && status_of_commit(first) == COMMIT_COMPLETE;
    return (Identity){
        .name = text_copy(arena, report_reader_project(reader)),
        .origin = origin_key(arena, address_public(arena, field_text(fields, "repository",
                                                                     field_text(first, "repository", "")))),
        .root = text_copy(arena, field_text(fields, "root", starts_at_root ? sha : NULL)),
        .has_commits = *sha,
    };
}

static bool copy_pipe(ReportSource *source, Error *error)
{
    FILE *pipe = g_str_equal(source->path, "-") ? stdin : fopen(source->path, "rb");
    source->copy = pipe ? tmpfile() : NULL;
    char block[BUFSIZ];
    size_t size = 0;
    while (source->copy && (size = fread(block, 1, sizeof block, pipe)) > 0 &&
           fwrite(block, 1, size, source->copy) == size)
        continue;
    bool ok = (source->copy && size == 0 && !ferror(pipe) && fflush(source->copy) == 0) ||
              error_set(error, "%s cannot be read into a temporary file, which --net needs: %s", source->path,
                        g_strerror(errno));
    if (pipe && pipe != stdin)
        (void)fclose(pipe);
    return ok;
}

static bool open_source(ReportSource *source, Error *error)
{
    if (!source->reader && source->copy && fseeko(source->copy, 0, SEEK_SET) == 0)
        source->reader = report_reader_from_file(
            source->copy, g_str_equal(source->path, "-") ? "standard input" : source->path, error);
    else if (!source->reader)
        source->reader = report_reader_open(source->path, error);
    return source->reader;
}

static void close_source(ReportSource *source)
{
    report_reader_close(g_steal_pointer(&source->reader));
}

static void find_times(ReportSource *source)
{
    Arena scratch = {0};
    Window window = {0};
    window_set_selection(&window, &scratch,
                         json_object_get(report_reader_fields(source->reader), "selection"));
    window_add_commit(&window, &scratch, report_reader_peek(source->reader));
    source->start = window.first_time;
    source->end = window_tip_time(&window);
    arena_release(&scratch);
}

static int in_order_of_history(const void *left, const void *right)
{
    const ReportSource *a = left, *b = right;
    int order = ORDER(a->project_place, b->project_place);
    order = order ? order : ORDER(a->end, b->end);
    order = order ? order : ORDER(a->start, b->start);
    return order ? order : ORDER(a->place, b->place);
}

/* Projects are named before any commit is visited, since a name depends on the namesakes that follow. A file
 * is closed meanwhile, as there may be thousands; a pipe cannot be opened twice. */
static bool identify_runs(Runs *self, ReportSource *sources, uint32_t count, Error *error)
{
    for (ReportSource *source = sources; source < sources + count; source++) {
        if ((self->narrowing.net && is_pipe(source->path) && !copy_pipe(source, error)) ||
            !open_source(source, error))
            return false;
        source->run = run_new(self->arena, source->path);
        source->run->identity = identity_of(self->arena, source->reader);
        find_times(source);
        LIST_PUSH(self->arena, &self->all, source->run);
        if (count > 1 && !is_pipe(source->path))
            close_source(source);
    }
    projects_assign(self->arena, self->all);
    Table earlier = {0};
    for (ReportSource *source = sources; source < sources + count; source++) {
        Run *run = source->run;
        const uint64_t key = texts_key(run->project, NULL);
        table_add(&earlier, self->arena, key, source);
        source->project_place = ((ReportSource *)table_first(&earlier, key))->place;
        uint32_t number = table_all(&earlier, key).count;
        run->label = number > 1 ? arena_format(self->arena, "%s (%u)", run->project, number) : run->project;
    }
    FOR_EACH (run, self->all)
        (*run)->is_alone = table_all(&earlier, texts_key((*run)->project, NULL)).count == 1;
    /* A chain of renames is joined as it is read, and a shell sorts v1.10.json before v1.9.json. */
    if (!self->keeps_apart)
        qsort(sources, count, sizeof *sources, in_order_of_history);
    for (uint32_t i = 1; i < count; i++)
        sources[i - 1].next = sources[i].project_place == sources[i - 1].project_place ? &sources[i] : NULL;
    return true;
}

/* A commit may be undone by any later one of its project, so all must be seen before one is counted. */
static bool find_cancelled(const Runs *self, Arena *arena, ReportSource *sources, Error *error)
{
    Table by_project = {0};
    LIST(NetHistory *) histories = {0};
    for (uint32_t i = 0; i < self->all.count; i++) {
        ReportSource *source = &sources[i];
        uint64_t key = self->keeps_apart ? i : texts_key(source->run->project, NULL);
        source->net = table_first(&by_project, key);
        if (!source->net) {
            source->net = arena_copy(arena, &(NetHistory){.arena = arena}, sizeof(NetHistory));
            table_add(&by_project, arena, key, source->net);
            LIST_PUSH(arena, &histories, source->net);
        }
        if (!open_source(source, error) || !net_history_read(source->net, source->reader, error))
            return false;
        close_source(source);
    }
    FOR_EACH (history, histories)
        net_history_settle(*history);
    return true;
}

static bool read_commits(Runs *self, Run *run, const ReportSource *source, const RunVisitor *visitor,
                         Error *error)
{
    bool has_marks = false;
    json_t *commit = NULL;
    bool ok = true;
    while (ok && (ok = report_reader_next(&commit, source->reader, error)) && commit) {
        has_marks |= json_object_get(commit, "lines") || json_object_get(commit, "revertOf") ||
                     json_object_get(commit, "repeatOf");
        const json_t *first = json_array_get(json_object_get(commit, "refactorings"), 0);
        run->lacks_confidence |=
            self->narrowing.min_confidence > 0 && first && !json_object_get(first, "confidence");
        narrow_findings(commit, &self->narrowing, source->net);
        ok = !visitor || visit_commit(self, source, commit, visitor, error);
        run_add_commit(run, self->arena, commit);
    }
    run->lacks_marks = source->net && !has_marks && run_count(run, METRIC_COMMITS, NULL) > 0;
    return ok;
}

static bool read_run(Runs *self, Run *run, const ReportSource *source, const RunVisitor *visitor,
                     Error *error)
{
    /* A report that has no `lines` has no scopes either, and its locations must stand in for them. */
    if ((!visitor || !visitor->needs_locations) &&
        json_object_get(report_reader_peek(source->reader), "lines"))
        report_reader_skip_locations(source->reader);
    json_t *fields = report_reader_fields(source->reader);
    /* A visitor wants the header at once, but in a pipe a formatter may have put it last. */
    describe_run(self, run, fields);
    if (!read_commits(self, run, source, visitor, error))
        return false;
    describe_run(self, run, fields);
    narrow_findings(fields, &self->narrowing, source->net);
    run_finish(run, self->arena, fields);
    if (narrowing_selects_scopes(&self->narrowing) && run->measures[METRIC_LINES].is_unknown)
        run->measures[METRIC_SOURCE_COMMITS].is_unknown = true;
    link_by_id(self, run, field_text(json_object_get(fields, "shard"), "range", ""));
    return !visitor || !visitor->end || visitor->end(visitor->context, run, fields, error);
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
    Arena scratch = {0};
    ReportSource *sources = ARENA_ARRAY(&scratch, ReportSource, paths.count);
    for (uint32_t i = 0; i < paths.count; i++)
        sources[i] = (ReportSource){paths.items[i], .place = i};
    bool ok = identify_runs(self, sources, paths.count, error) &&
              (!self->narrowing.net || find_cancelled(self, &scratch, sources, error));
    for (uint32_t i = 0; i < paths.count; i++) {
        ok = ok && open_source(&sources[i], error) &&
             read_run(self, sources[i].run, &sources[i], visitor, error);
        close_source(&sources[i]);
        if (sources[i].copy)
            (void)fclose(sources[i].copy);
    }
    arena_release(&scratch);
    return ok && (self->keeps_apart || check_namesakes(self, error));
}
