/* A history is read file by file, not commit by commit. Git stores the versions of a file as differences
 * from each other and they share most of their methods, so in that order every cache hits. */
#include "mine/catalog/history_steps.h"

#include "mine/pipeline.h"
#include "similar/features.h"
#include "source/git/commit_change.h"

#include <glib.h>
#include <string.h>

enum {
    SHORT_ID_LENGTH = 12,
    SCAN_STACK_BYTES = 16 << 20,
    OUTLINE_CACHE_BYTES = 1 << 20
};

typedef LIST(Step *) StepList;

typedef struct BlobScanner {
    Arena kept;
    Arena features; /* which the catalog takes over */
    Repo *repo;
    SourceReader *reader;
} BlobScanner;

/* Of one task. */
typedef struct TaskResult {
    uint64_t versions, sets, features;
    char *failure;
} TaskResult;

typedef struct HistoryScan {
    Arena arena;
    HistorySteps *steps;
    Catalog *catalog;
    LIST(StepList) files; /* the steps with each file name, in order */
    BlobScanner *scanners;
    unsigned threads;
    TaskResult total;
} HistoryScan;

const char *commit_label(Arena *arena, const HistorySteps *self, uint32_t commit)
{
    return arena_format(arena, "%s@%.*s", self->source, SHORT_ID_LENGTH,
                        id_text(self->ids.items[commit]).text);
}

/* What a merge takes whole from another parent was seen in that parent's history. */
static bool drop_merged_files(Change *change, Arena *arena, Repo *repo, const Commit *commit,
                              const PathFilter *filter, Error *error)
{
    for (uint32_t parent = 1;
         parent < commit->parents.count && !commit->is_boundary && change->source_files.count; parent++) {
        Change other;
        Table differing = {0};
        FileChangeList kept = {0};
        if (!change_of_commit(&other, arena, repo, commit, parent, filter, error))
            return false;
        FOR_EACH (file, other.source_files)
            if (file->after.path)
                table_add(&differing, arena, name_of(file->after.path).hash, file);
        FOR_EACH (file, change->source_files)
            if (file->after.path && table_first(&differing, name_of(file->after.path).hash))
                LIST_PUSH(arena, &kept, *file);
        change->source_files = kept;
    }
    return true;
}

static bool read_change(Change *out, Commit *commit, Arena *arena, const HistoryScan *self, Repo *repo,
                        uint32_t index, Error *error)
{
    const PathFilter *filter = &self->catalog->options.filter;

    if (!commit_read(commit, arena, repo, self->steps->ids.items[index], error))
        return false;
    if (index >= self->steps->first_tip)
        return change_between(out, arena, NULL, snapshot_of_tree(arena, repo, commit->tree), filter, error);
    return change_of_commit(out, arena, repo, commit, 0, filter, error) &&
           drop_merged_files(out, arena, repo, commit, filter, error);
}

static void *list_steps(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    const HistoryScan *self = context;
    BlobScanner *scanner = &self->scanners[thread];
    CommitSteps *out = &self->steps->commits[index];
    TaskResult *outcome = g_new0(TaskResult, 1);
    Arena scratch = {0};
    Commit commit;
    Change change;
    Error error;

    if (read_change(&change, &commit, &scratch, self, scanner->repo, index, &error)) {
        out->is_merge = commit.parents.count > 1 && !commit.is_boundary;
        out->steps = ARENA_ARRAY(&scanner->kept, Step, change.source_files.count);
        FOR_EACH (file, change.source_files) {
            Step *step = &out->steps[out->count++];
            const char *path =
                text_copy(&scanner->kept, file->after.path ? file->after.path : file->before.path);
            *step = (Step){.file = *file, .tree = commit.tree, .commit = index};
            step->file_name = last_in_path(path);
            step->file.before.path = file->before.path ? path : NULL;
            step->file.after.path = file->after.path ? path : NULL;
        }
    } else {
        outcome->failure =
            g_strdup_printf("%s: %s", commit_label(&scratch, self->steps, index), error.message);
    }
    arena_release(&scratch);
    *bytes = sizeof(TaskResult);
    return outcome;
}

static void group_steps(HistoryScan *self)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal); /* from 1 */

    for (uint32_t commit = 0; commit < self->steps->ids.count; commit++) {
        for (uint32_t i = 0; i < self->steps->commits[commit].count; i++) {
            Step *step = &self->steps->commits[commit].steps[i];
            uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, step->file_name));
            if (!number) {
                LIST_PUSH(&self->arena, &self->files, (StepList){0});
                number = self->files.count;
                g_hash_table_insert(numbers, (void *)step->file_name, GUINT_TO_POINTER(number));
            }
            LIST_PUSH(&self->arena, &self->files.items[number - 1], step);
        }
    }
}

/* The reading of one file name's steps. */
typedef struct FileScan {
    const CatalogOptions *options;
    Arena *kept, *features;
    Arena scratch;
    Table by_code; /* the first Arrival with each */
    LexedMethods lexed;
    FileSet *files;           /* holds `latest` */
    const SourceFile *latest; /* the version that was read last; the next is mostly much like it */
    ContentId latest_id;
    TaskResult *outcome;
} FileScan;

static void keep_method(Arrival *out, FileScan *self, const MethodVersion *version)
{
    const Arrival *same = table_first(&self->by_code, version->code);

    out->version = *version;
    out->version.tokens = NULL;
    if (same) {
        out->features = same->features;
        out->version.name = same->version.name;
        out->version.text = same->version.text;
        return;
    }
    self->outcome->versions++;
    table_add(&self->by_code, &self->scratch, version->code, out);
    out->version.name = text_copy(self->kept, version->name);
    out->version.text = text_copy(self->kept, version->text);
    if (version->token_count >= self->options->min_tokens) {
        out->features = features_of_trigrams(self->features, version->tokens->trigrams, version->token_count);
        self->outcome->sets++;
        self->outcome->features += out->features.size;
    }
}

static void keep_changes(Step *step, FileScan *self, MethodChangeList changes)
{
    const ClassSite *site = NULL;
    ClassSite *kept_site = NULL;
    uint32_t added = 0, removed = 0;

    FOR_EACH (change, changes) {
        added += change->after != NULL;
        removed += change->before != NULL;
    }
    step->added = ARENA_ARRAY(self->kept, Arrival, added);
    step->removed = ARENA_ARRAY(self->kept, Departure, removed);
    FOR_EACH (change, changes) {
        if (change->before)
            step->removed[step->removed_count++] = (Departure){change->before->place, change->before->code};
        if (!change->after)
            continue;
        if (change->after->owner != site) {
            site = change->after->owner;
            kept_site = ARENA_NEW(self->kept, ClassSite);
            *kept_site =
                (ClassSite){.path = step->file.after.path, .name = text_copy(self->kept, site->name)};
        }
        Arrival *method = &step->added[step->added_count++];
        keep_method(method, self, change->after);
        method->version.owner = kept_site;
    }
}

static bool is_latest(const FileScan *self, const Entry *file)
{
    return self->latest && id_equal(self->latest_id, file->id) && strcmp(self->latest->path, file->path) == 0;
}

static bool scan_step(Step *step, FileScan *self, Arena *arena, BlobScanner *scanner, Error *error)
{
    Snapshot *blobs = snapshot_of_tree(arena, scanner->repo, step->tree); /* any tree reads any blob */
    FileSet *files = file_set_new(scanner->reader);
    const SourceFile *before = NULL, *after = NULL;
    ReadStatus status = READ_OK;
    MethodChangeList changes = {0};

    if (step->file.before.path && step->file.after.path && is_latest(self, &step->file.before))
        before = self->latest;
    else if (step->file.before.path)
        status = file_set_read_version(&before, files, blobs, &step->file.before, self->latest, error);
    if (step->file.after.path && status == READ_OK)
        status = file_set_read_version(&after, files, blobs, &step->file.after,
                                       before ? before : self->latest, error);
    if (status == READ_SKIPPED)
        step->skipped = arena_format(self->kept, "%s: %s", file_change_path(&step->file), error->message);
    if (status == READ_OK)
        method_changes_between(&changes, arena, &self->lexed, before, after);
    keep_changes(step, self, changes);
    file_set_free(self->files);
    self->files = files;
    self->latest = step->file.after.path ? after : before;
    self->latest_id = step->file.after.path ? step->file.after.id : step->file.before.id;
    return status != READ_FAILED;
}

static void *scan_file(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    const HistoryScan *self = context;
    BlobScanner *scanner = &self->scanners[thread];
    FileScan scan = {.options = &self->catalog->options,
                     .kept = &scanner->kept,
                     .features = &scanner->features,
                     .outcome = g_new0(TaskResult, 1)};

    scan.lexed =
        (LexedMethods){.arena = &scan.scratch, .with_text = scan.options->keep_texts, .with_trigrams = true};
    for (uint32_t i = 0; i < self->files.items[index].count && !scan.outcome->failure; i++) {
        Step *step = self->files.items[index].items[i];
        Arena arena = {0};
        Error error;
        if (!scan_step(step, &scan, &arena, scanner, &error))
            scan.outcome->failure =
                g_strdup_printf("%s: %s", commit_label(&arena, self->steps, step->commit), error.message);
        arena_release(&arena);
    }
    file_set_free(scan.files);
    arena_release(&scan.scratch);
    *bytes = sizeof(TaskResult);
    return scan.outcome;
}

static bool take_outcome(void *context, void *result, Error *error)
{
    HistoryScan *self = context;
    const TaskResult *outcome = result;

    self->total.versions += outcome->versions;
    self->total.sets += outcome->sets;
    self->total.features += outcome->features;
    return outcome->failure ? error_set(error, "%s", outcome->failure)
                            : catalog_expect(self->catalog, self->total.sets, self->total.features, error);
}

static void release_outcome(void *result)
{
    g_free(((TaskResult *)result)->failure);
    g_free(result);
}

static bool run_tasks(HistoryScan *self, uint32_t count, void *(*work)(void *, unsigned, uint32_t, size_t *),
                      Error *error)
{
    return pipeline_run(&(Pipeline){.count = count,
                                    .threads = pipeline_threads(self->threads, count),
                                    .stack_bytes = SCAN_STACK_BYTES,
                                    .context = self,
                                    .work = work,
                                    .deliver = take_outcome,
                                    .release = release_outcome},
                        error);
}

static bool scan_history(HistoryScan *self, const Repo *repo, Error *error)
{
    const uint32_t count = self->steps->ids.count;
    ReaderOptions reading = self->catalog->options.reader;

    reading.cache_bytes = OUTLINE_CACHE_BYTES;
    self->threads = pipeline_threads(self->catalog->options.threads, count);
    self->scanners = ARENA_ARRAY(&self->arena, BlobScanner, self->threads);
    self->steps->commits = ARENA_ARRAY(&self->steps->arena, CommitSteps, count);
    for (unsigned i = 0; i < self->threads; i++) {
        self->scanners[i] =
            (BlobScanner){.repo = repo_open_again(repo, error),
                          .reader = reader_new(self->catalog->options.filter.languages, &reading)};
        if (!self->scanners[i].repo)
            return false;
    }
    if (!run_tasks(self, count, list_steps, error))
        return false;
    group_steps(self);
    return run_tasks(self, self->files.count, scan_file, error);
}

static bool list_commits(HistorySteps *self, const CatalogOptions *options, Repo *repo, Error *error)
{
    CommitSelection selection = {.range = options->range};

    if (!history_select(&self->ids, &selection, &self->arena, repo, error))
        return false;
    self->first_tip = self->ids.count;
    if (options->by_method)
        FOR_EACH (tip, selection.tips)
            LIST_PUSH(&self->arena, &self->ids, *tip);
    return true;
}

bool history_steps_read(HistorySteps *self, Catalog *catalog, Error *error)
{
    HistoryScan scan = {.steps = self, .catalog = catalog};
    Repo *repo = repo_open(self->source, error);
    const bool ok =
        repo && list_commits(self, &catalog->options, repo, error) && scan_history(&scan, repo, error);

    self->versions = scan.total.versions;
    for (unsigned i = 0; i < scan.threads; i++) {
        reader_free(scan.scanners[i].reader);
        repo_free(scan.scanners[i].repo);
        arena_adopt(&self->arena, &scan.scanners[i].kept);
        arena_adopt(&catalog->sets.arena, &scan.scanners[i].features);
    }
    repo_free(repo);
    arena_release(&scan.arena);
    return ok;
}
