#include "view/blame/blame.h"

#include "mine/life/life.h"
#include "source/git/line_diff.h"
#include "source/path_memo.h"
#include "view/diff/model/code_diff.h"

#include <string.h>

typedef struct OpenLine {
    uint32_t index;  /* in the result */
    uint32_t number; /* in the suspect's file */
} OpenLine;

/* A commit's version of a file, with the lines that may be older still. */
typedef struct Suspect {
    ContentId commit;
    int64_t time;
    const char *path;
    GArray *lines; /* of OpenLine */
} Suspect;

typedef struct BlameWalk {
    const BlameRequest *request;
    FileBlame *blame;
    Arena *arena;
    PathMemo paths;
    GQueue suspects; /* newest first */
    Error *error;
} BlameWalk;

typedef struct BlameParent {
    Commit commit;
    Snapshot *snapshot;
    Entry file;          /* zeroed if it has none */
    LineOrigin *origins; /* by the suspect's lines, from 0 */
} BlameParent;

/* What is known of one suspect while it is examined. */
typedef struct Hearing {
    BlameWalk *walk;
    const Suspect *suspect;
    Arena arena;
    FileSet *files;
    Snapshot *snapshot;
    const SourceFile *file;
    TextList lines;
    LIST(BlameParent) parents;
} Hearing;

static void suspect_free(gpointer suspect)
{
    g_array_unref(((Suspect *)suspect)->lines);
    g_free(suspect);
}

static GArray *lines_of_suspect(BlameWalk *walk, const Commit *commit, const char *path)
{
    GList *next = walk->suspects.head;
    for (; next && ((Suspect *)next->data)->time >= commit->time; next = next->next) {
        const Suspect *queued = next->data;
        if (id_equal(queued->commit, commit->id) && g_str_equal(queued->path, path))
            return queued->lines;
    }
    const Suspect added = {commit->id, commit->time, text_copy(walk->arena, path),
                           g_array_new(FALSE, FALSE, sizeof(OpenLine))};
    g_queue_insert_before(&walk->suspects, next, g_memdup2(&added, sizeof added));
    return added.lines;
}

static TextList split_lines(Arena *arena, const SourceFile *file)
{
    TextList lines = {0};
    char *text = arena_text(arena, file->text, file->length);
    for (char *at = text; at < text + file->length; at += strlen(at) + 1) {
        at[strcspn(at, "\n")] = '\0';
        LIST_PUSH(arena, &lines, at);
    }
    return lines;
}

static bool pass_by_diff(Hearing *self, BlameParent *parent)
{
    const SourceFile *old;
    if (!parent->file.path)
        return true;
    if (!read_version(&old, self->files, parent->snapshot, &parent->file, self->file, self->walk->error))
        return false;
    const uint32_t *numbers = kept_lines(&self->arena, (Bytes){old->text, old->length},
                                         (Bytes){self->file->text, self->file->length}, self->lines.count);
    for (uint32_t i = 0; i < self->lines.count; i++)
        parent->origins[i] = (LineOrigin){.path = parent->file.path, .number = numbers[i]};
    return true;
}

static bool has_word(const char *line)
{
    for (; *line; line++)
        if (g_ascii_isalnum(*line))
            return true;
    return false;
}

static uint64_t origin_key(LineOrigin origin)
{
    return hash_combine(name_of(origin.path).hash, origin.number);
}

/* Two diffs may share out braces differently, and neither is wrong. So git's stands, unless it lost code.
 * Then its braces are in doubt too. */
static void prefer_origins(Hearing *self, BlameParent *parent, const FileOrigins *found)
{
    bool lost_code = false;
    Table taken = {0};
    for (uint32_t i = 0; i < self->lines.count; i++) {
        if (found->lines.items[i].number) {
            lost_code |= !parent->origins[i].number && has_word(self->lines.items[i]);
            table_add(&taken, &self->arena, origin_key(found->lines.items[i]), self);
        }
    }
    for (uint32_t i = 0; i < self->lines.count; i++) {
        const LineOrigin offered = found->lines.items[i];
        LineOrigin *origin = &parent->origins[i];
        const bool is_better = offered.number && (lost_code || (offered.is_laid_out_anew && !origin->number));
        const bool is_taken_brace = !offered.number && lost_code && origin->number &&
                                    !has_word(self->lines.items[i]) &&
                                    table_first(&taken, origin_key(*origin));
        if (is_better || is_taken_brace)
            *origin = offered;
    }
}

static bool pass_by_comparison(Hearing *self, BlameParent *parent)
{
    BlameWalk *walk = self->walk;
    const Miner *miner = walk->request->miner;
    Change change;
    if (!change_between(&change, &self->arena, parent->snapshot, self->snapshot, &miner->options->filter,
                        walk->error))
        return false;
    const CompareOptions options = {.work = miner->options->analysis.limits.work,
                                    .threads = miner->match_threads};
    Comparison *comparison = comparison_new(miner->reader, &change, &options, walk->error);
    FileOrigins found;
    bool ok = comparison && file_origins(&found, &self->arena, detect_refactorings(comparison),
                                         &walk->request->check, self->suspect->path, walk->error);
    if (ok && comparison->budget.exhausted)
        LIST_PUSH(walk->arena, &walk->blame->warnings,
                  arena_format(walk->arena, "%.8s may be blamed for older code; raise --max-work",
                               id_text(self->suspect->commit).text));
    comparison_free(comparison);
    if (ok && !parent->file.path && found.old_path)
        ok = path_memo_find(&parent->file, &walk->paths, parent->snapshot, found.old_path, walk->error) &&
             pass_by_diff(self, parent);
    if (ok)
        prefer_origins(self, parent, &found);
    return ok;
}

static const BlameParent *parent_with(const Hearing *self, const OpenLine *line)
{
    FOR_EACH (parent, self->parents)
        if (parent->origins[line->number - 1].number)
            return parent;
    return NULL;
}

static bool has_new_line(const Hearing *self)
{
    for (guint i = 0; i < self->suspect->lines->len; i++)
        if (!parent_with(self, &g_array_index(self->suspect->lines, OpenLine, i)))
            return true;
    return false;
}

static const Culprit *convict(const Hearing *self)
{
    BlameWalk *walk = self->walk;
    Culprit *culprit = ARENA_NEW(walk->arena, Culprit);
    if (!commit_read(&culprit->commit, walk->arena, walk->request->miner->repo, self->suspect->commit,
                     walk->error))
        return NULL;
    culprit->path = self->suspect->path;
    if (self->parents.count && self->parents.items[0].file.path)
        culprit->previous_path = text_copy(walk->arena, self->parents.items[0].file.path);
    if (culprit->commit.is_boundary)
        LIST_PUSH(walk->arena, &walk->blame->warnings,
                  arena_format(walk->arena, "the lines of %.8s may be older: " BOUNDARY_NOTE,
                               id_text(culprit->commit.id).text));
    return culprit;
}

static bool share_out_lines(const Hearing *self)
{
    const Culprit *culprit = NULL;
    for (guint i = 0; i < self->suspect->lines->len; i++) {
        OpenLine line = g_array_index(self->suspect->lines, OpenLine, i);
        const BlameParent *parent = parent_with(self, &line);
        if (parent) {
            const LineOrigin origin = parent->origins[line.number - 1];
            line.number = origin.number;
            g_array_append_val(lines_of_suspect(self->walk, &parent->commit, origin.path), line);
            continue;
        }
        culprit = culprit ? culprit : convict(self);
        if (!culprit)
            return false;
        self->walk->blame->lines.items[line.index].culprit = culprit;
        self->walk->blame->lines.items[line.index].number = line.number;
    }
    return true;
}

static bool hear(Hearing *self)
{
    BlameWalk *walk = self->walk;
    Repo *repo = walk->request->miner->repo;
    const Suspect *suspect = self->suspect;
    Commit commit;
    Entry file;
    if (!commit_read(&commit, &self->arena, repo, suspect->commit, walk->error))
        return false;
    self->snapshot = snapshot_of_tree(&self->arena, repo, commit.tree);
    if (!path_memo_find(&file, &walk->paths, self->snapshot, suspect->path, walk->error))
        return false;
    for (uint32_t i = 0; !commit.is_boundary && i < commit.parents.count; i++) {
        BlameParent parent = {0};
        if (!commit_read(&parent.commit, &self->arena, repo, commit.parents.items[i], walk->error))
            return false;
        parent.snapshot = snapshot_of_tree(&self->arena, repo, parent.commit.tree);
        if (!path_memo_find(&parent.file, &walk->paths, parent.snapshot, suspect->path, walk->error))
            return false;
        if (parent.file.path && id_equal(parent.file.id, file.id)) {
            g_array_append_vals(lines_of_suspect(walk, &parent.commit, suspect->path), suspect->lines->data,
                                suspect->lines->len);
            return true;
        }
        LIST_PUSH(&self->arena, &self->parents, parent);
    }
    if (!read_version(&self->file, self->files, self->snapshot, &file, NULL, walk->error))
        return false;
    self->lines = split_lines(&self->arena, self->file);
    FOR_EACH (parent, self->parents) {
        parent->origins = ARENA_ARRAY(&self->arena, LineOrigin, self->lines.count);
        if (!pass_by_diff(self, parent))
            return false;
    }
    FOR_EACH (parent, self->parents)
        if (has_new_line(self) && !pass_by_comparison(self, parent))
            return false;
    return share_out_lines(self);
}

static bool open_lines(BlameWalk *walk)
{
    const BlameRequest *request = walk->request;
    Snapshot *snapshot = snapshot_of_commit(walk->arena, request->miner->repo, request->start, walk->error);
    FileSet *files = file_set_new(request->miner->reader);
    Entry entry;
    const SourceFile *file =
        snapshot ? target_file(&entry, walk->arena, files, snapshot, request->path, walk->error) : NULL;
    const TextList lines = file ? split_lines(walk->arena, file) : (TextList){0};
    walk->blame->path = file ? entry.path : NULL;
    walk->blame->first = request->first;
    for (uint32_t i = request->first - 1; i < MIN(lines.count, request->last); i++) {
        const OpenLine line = {walk->blame->lines.count, i + 1};
        LIST_PUSH(walk->arena, &walk->blame->lines, (BlamedLine){.text = lines.items[i]});
        g_array_append_val(lines_of_suspect(walk, &(Commit){.id = request->start}, entry.path), line);
    }
    file_set_free(files);
    return walk->blame->path && (request->first <= MAX(lines.count, 1) ||
                                 error_set(walk->error, "%s has only %u lines", entry.path, lines.count));
}

bool blame_make(FileBlame *out, Arena *arena, const BlameRequest *request, Error *error)
{
    *out = (FileBlame){0};
    BlameWalk walk = {.request = request, .blame = out, .arena = arena, .error = error};
    bool ok = open_lines(&walk);
    while (ok && walk.suspects.length) {
        Suspect *suspect = g_queue_pop_head(&walk.suspects);
        Hearing hearing = {.walk = &walk, .suspect = suspect, .files = file_set_new(request->miner->reader)};
        ok = hear(&hearing) ||
             error_set(error, "at commit %.8s: %s", id_text(suspect->commit).text, error->message);
        file_set_free(hearing.files);
        arena_release(&hearing.arena);
        suspect_free(suspect);
    }
    g_queue_clear_full(&walk.suspects, suspect_free);
    arena_release(&walk.paths.arena);
    return ok;
}
