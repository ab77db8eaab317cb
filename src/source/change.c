#include "source/change.h"

#include "source/overlay.h"
#include "source/snapshot_internal.h"

enum {
    MAX_FOLDER_DEPTH = 2048 /* git's own limit */
};

typedef struct FolderDiff {
    Change *change;
    Arena *arena;
    const PathFilter *filter;
    Error *error;
} FolderDiff;

static void add_file(FolderDiff *self, Entry before, Entry after)
{
    const char *path = before.path ? before.path : after.path;
    const FileRole role = self->filter->role_of(path);
    if ((role == FILE_SOURCE || role == FILE_BUILD) && path_filter_accepts(self->filter, path))
        LIST_PUSH(self->arena, role == FILE_SOURCE ? &self->change->source_files : &self->change->build_files,
                  (FileChange){before, after});
}

static bool list_if_present(ChildList *out, FolderDiff *self, Snapshot *snapshot, const Entry *folder)
{
    return !folder->path || snapshot->list(out, self->arena, snapshot, folder, self->error);
}

static bool compare_folders(FolderDiff *self, const Entry *before, const Entry *after, unsigned depth)
{
    if (depth > MAX_FOLDER_DEPTH)
        return error_set(self->error, "folders are nested more than %d deep", MAX_FOLDER_DEPTH);
    ChildList old = {0};
    ChildList new = {0};
    if (!list_if_present(&old, self, self->change->before, before) ||
        !list_if_present(&new, self, self->change->after, after))
        return false;

    for (uint32_t i = 0, j = 0; i < old.count || j < new.count;) {
        int order = i == old.count ? 1 : j == new.count ? -1 : compare_children(&old.items[i], &new.items[j]);
        const Child *left = order <= 0 ? &old.items[i++] : NULL;
        const Child *right = order >= 0 ? &new.items[j++] : NULL;
        if (left && right && id_equal(left->id, right->id))
            continue;
        Entry from = left ? child_entry(self->arena, before, left) : (Entry){0};
        Entry to = right ? child_entry(self->arena, after, right) : (Entry){0};
        if (!from.is_folder && !to.is_folder)
            add_file(self, from, to);
        else if (!compare_folders(self, &from, &to, depth + 1))
            return false;
    }
    return true;
}

bool change_between(Change *out, Arena *arena, Snapshot *before, Snapshot *after, const PathFilter *filter,
                    Error *error)
{
    if (!before)
        before = snapshot_overlay(arena, NULL, (OverlayFileList){0}, error);
    *out = (Change){.before = before, .after = after};
    FolderDiff diff = {out, arena, filter, error};
    Entry roots[] = {snapshot_root(before), snapshot_root(after)};
    return compare_folders(&diff, &roots[0], &roots[1], 0);
}

bool change_of_commit(Change *out, Arena *arena, Repo *repo, const Commit *commit, uint32_t parent_index,
                      const PathFilter *filter, Error *error)
{
    Snapshot *before = NULL;
    if (parent_index < commit->parents.count && !commit->is_boundary) {
        before = snapshot_of_commit(arena, repo, commit->parents.items[parent_index], error);
        if (!before)
            return false;
    }
    return change_between(out, arena, before, snapshot_of_tree(arena, repo, commit->tree), filter, error);
}
