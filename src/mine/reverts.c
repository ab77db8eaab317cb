#include "mine/reverts.h"

#include "base/limits.h"
#include "source/git/commit_change.h"

static bool add_version(uint64_t *sum, Snapshot *snapshot, const Entry *file)
{
    if (!file->path)
        return true;
    Arena arena = {0};
    Bytes text;
    Error ignored;
    bool ok = snapshot_read(&text, &arena, snapshot, file, DEFAULT_LIMITS.file_size, &ignored) && text.data;
    *sum += ok ? sum_of_lines(file->path, text) : 0;
    arena_release(&arena);
    return ok;
}

static bool add_change(uint64_t sums[2], const Change *change)
{
    FOR_EACH (file, change->source_files)
        if (!add_version(&sums[0], change->before, &file->before) ||
            !add_version(&sums[1], change->after, &file->after))
            return false;
    return true;
}

const ContentId *reverted_commit(Repo *repo, const Commit *commit, const Change *change)
{
    if (!commit->claims_to_revert)
        return NULL;
    Arena arena = {0};
    Commit earlier;
    Change undone;
    Error ignored; /* a message may name a commit that was rebased away */
    uint64_t sums[2] = {0, 0};
    bool cancels = commit_read(&earlier, &arena, repo, *commit->claims_to_revert, &ignored) &&
                   change_of_commit(&undone, &arena, repo, &earlier, 0, change->filter, &ignored) &&
                   undone.source_files.count == change->source_files.count && add_change(sums, &undone) &&
                   add_change(sums, change) && sums[0] == sums[1];
    arena_release(&arena);
    return cancels ? commit->claims_to_revert : NULL;
}

PatchMarks patch_log_add(PatchLog *self, ContentId commit, PatchId patch)
{
    if (patch_id_is_empty(patch))
        return (PatchMarks){0};
    PatchMarks marks = {.repeat_of = table_first(&self->commits, patch_id_key(patch))};
    PointerList opposite = table_all(&self->commits, patch_id_key(patch_id_reversed(patch)));
    if (!marks.repeat_of && opposite.count > 0)
        marks.revert_of = opposite.items[opposite.count - 1];
    table_add(&self->commits, &self->arena, patch_id_key(patch),
              arena_copy(&self->arena, &commit, sizeof commit));
    return marks;
}
