#include "source/change.h"

#include "source/overlay.h"
#include "source/snapshot_internal.h"

#include <string.h>

enum {
    MAX_FOLDER_DEPTH = 2048, /* git's own limit */
    LONGEST_LINK = 4096,
    LARGEST_COMPARED = 64 << 20,
};

typedef struct FolderDiff {
    Change *change;
    Arena *arena;
    const PathFilter *filter;
    Error *error;
} FolderDiff;

static void add_file(FolderDiff *self, FileChange file)
{
    const char *path = file_change_path(&file);
    const FileRole role = path ? path_filter_role(self->filter, path) : FILE_OTHER;
    if (!path || !path_filter_accepts(self->filter, path))
        return;
    if (role == FILE_OTHER)
        LIST_PUSH(self->arena, &self->change->other_files, file);
    else if (role == FILE_UNREAD)
        LIST_PUSH(self->arena, &self->change->unread, (UnreadChange){file, "its language is not read", true});
    else
        LIST_PUSH(self->arena, role == FILE_SOURCE ? &self->change->source_files : &self->change->build_files,
                  file);
}

/* Only a link that leads to a file of the project which is no code, such as a README, is known not to. */
static bool link_may_lead_to_code(const FolderDiff *self, Snapshot *snapshot, const Entry *link)
{
    Bytes target;
    Error unreadable;
    if (!snapshot_read(&target, self->arena, snapshot, link, LONGEST_LINK, &unreadable) || !target.data)
        return true;
    static const char root[] = "/\1/"; /* no target spells it, so one that leaves the project is seen to */
    g_autofree char *beside = g_strconcat(root, link->path, "/..", NULL);
    g_autofree char *path = g_canonicalize_filename(target.data, beside);
    Entry found;
    return !g_str_has_prefix(path, root) ||
           !snapshot_find(&found, self->arena, snapshot, path + strlen(root)) || found.is_folder ||
           path_filter_role(self->filter, found.path) != FILE_OTHER;
}

static bool may_be_selected_code(const FolderDiff *self, Snapshot *snapshot, ChildKind kind,
                                 const Entry *entry)
{
    if (kind == CHILD_FILE)
        return false;
    if (kind == CHILD_LINK && path_filter_role(self->filter, entry->path) != FILE_OTHER)
        return path_filter_accepts(self->filter, entry->path);
    return path_filter_may_accept_below(self->filter, entry->path) &&
           (kind == CHILD_SUBMODULE || link_may_lead_to_code(self, snapshot, entry));
}

/* Neither side is a folder. One that is absent counts as a file. */
static void add_leaves(FolderDiff *self, FileChange both, ChildKind before, ChildKind after)
{
    add_file(self, (FileChange){before == CHILD_FILE ? both.before : (Entry){0},
                                after == CHILD_FILE ? both.after : (Entry){0}});
    if (may_be_selected_code(self, self->change->before, before, &both.before) ||
        may_be_selected_code(self, self->change->after, after, &both.after))
        LIST_PUSH(self->arena, &self->change->unread,
                  (UnreadChange){.file = both,
                                 .reason = before == CHILD_SUBMODULE || after == CHILD_SUBMODULE
                                               ? "it is a submodule, whose files are in another repository"
                                               : "it is a symbolic link that may lead to code"});
    else if ((before != CHILD_FILE || after != CHILD_FILE) &&
             path_filter_accepts(self->filter, file_change_path(&both)))
        LIST_PUSH(self->arena, &self->change->other_files, both);
}

static bool list_if_present(ChildList *out, FolderDiff *self, Snapshot *snapshot, const Entry *folder)
{
    return !folder->path || snapshot->list(out, self->arena, snapshot, folder, self->error);
}

static void add_attribute_file(FolderDiff *self, const Entry *folder, ChildList children, bool is_new)
{
    static const char name[] = ".gitattributes";
    FOR_EACH (child, children) {
        if (child->kind != CHILD_FILE || child->name_length != strlen(name) ||
            memcmp(child->name, name, strlen(name)) != 0)
            continue;
        Entry file = child_entry(self->arena, folder, child);
        LIST_PUSH(self->arena, &self->change->attribute_files,
                  is_new ? (FileChange){.after = file} : (FileChange){.before = file});
    }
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
    add_attribute_file(self, after->path ? after : before, after->path ? new : old, after->path);

    for (uint32_t i = 0, j = 0; i < old.count || j < new.count;) {
        int order = i == old.count ? 1 : j == new.count ? -1 : compare_children(&old.items[i], &new.items[j]);
        const Child *left = order <= 0 ? &old.items[i++] : NULL;
        const Child *right = order >= 0 ? &new.items[j++] : NULL;
        if (left && right && left->kind == right->kind && memcmp(&left->id, &right->id, sizeof left->id) == 0)
            continue;
        Entry from = left ? child_entry(self->arena, before, left) : (Entry){0};
        Entry to = right ? child_entry(self->arena, after, right) : (Entry){0};
        if (!from.is_folder && !to.is_folder)
            add_leaves(self, (FileChange){from, to}, left ? left->kind : CHILD_FILE,
                       right ? right->kind : CHILD_FILE);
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
    *out = (Change){.before = before, .after = after, .filter = filter};
    FolderDiff diff = {out, arena, filter, error};
    Entry roots[] = {snapshot_root(before), snapshot_root(after)};
    return compare_folders(&diff, &roots[0], &roots[1], 0);
}

/* False if either cannot be read. Files of unequal lengths are not both read. */
static bool have_same_bytes(Arena *scratch, const Change *change, const FileChange *file)
{
    Bytes before = {0}, after = {0};
    Error unreadable;
    if (!snapshot_read(&after, scratch, change->after, &file->after, 0, &unreadable))
        return false;
    const size_t limit = MIN(after.length, LARGEST_COMPARED);
    if (!snapshot_read(&before, scratch, change->before, &file->before, limit, &unreadable) || !before.data ||
        before.length != after.length)
        return false;
    return snapshot_read(&after, scratch, change->after, &file->after, before.length, &unreadable) &&
           after.data && after.length == before.length && memcmp(before.data, after.data, before.length) == 0;
}

bool file_change_is_real(const Change *change, const FileChange *file)
{
    if (!file->before.path || !file->after.path)
        return true;
    Arena scratch = {0};
    const bool is_same = have_same_bytes(&scratch, change, file);
    arena_release(&scratch);
    return !is_same;
}
