#include "source/folder.h"

#include "base/name.h"
#include "source/overlay.h"
#include "source/repo_internal.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

/* `prefix` is empty, or ends in a slash. */
static bool add_folder(OverlayFileList *out, Arena *arena, const char *root, const char *prefix,
                       RoleOfPath role_of, Error *error)
{
    const char *folder_path = arena_format(arena, "%s/%s", root, prefix);
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, NULL);
    if (!folder)
        return error_set(error, "cannot read %s: %s", folder_path, g_strerror(errno));
    for (const char *name = NULL; (name = g_dir_read_name(folder));) {
        if (g_str_equal(name, ".git"))
            continue;
        const char *on_disk = arena_format(arena, "%s%s", folder_path, name);
        const char *path = on_disk + strlen(root) + 1;
        struct stat status;
        if (lstat(on_disk, &status) != 0)
            return error_set(error, "cannot read %s: %s", on_disk, g_strerror(errno));
        if (S_ISDIR(status.st_mode) &&
            !add_folder(out, arena, root, arena_format(arena, "%s/", path), role_of, error))
            return false;
        if (!S_ISREG(status.st_mode))
            continue;
        OverlayFile edit;
        if (!edit_of_file(&edit, path, on_disk, role_of(path), error))
            return false;
        LIST_PUSH(arena, out, edit);
    }
    return true;
}

Snapshot *snapshot_of_folder(Arena *arena, const char *path, RoleOfPath role_of, Error *error)
{
    OverlayFileList edits = {0};
    return add_folder(&edits, arena, path, "", role_of, error) ? snapshot_overlay(arena, NULL, edits, error)
                                                               : NULL;
}

Snapshot *snapshot_of_file(Arena *arena, const char *path, const char *name, Error *error)
{
    Bytes content;
    if (!read_whole_file(&content, arena, path, SIZE_MAX, error))
        return NULL;
    OverlayFileList edits = {0};
    LIST_PUSH(arena, &edits, edit_of_bytes(name, content));
    return snapshot_overlay(arena, NULL, edits, error);
}

/* A file outside a sparse checkout is absent from the disk, but not removed. */
static bool is_left_out_of_checkout(git_index *index, const char *path)
{
    const git_index_entry *entry = git_index_get_bypath(index, path, 0);
    return entry && (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE);
}

static bool add_differences(OverlayFileList *out, Arena *arena, Repo *repo, git_index *index,
                            const git_diff *diff, RoleOfPath role_of, Error *error)
{
    Table seen = {0};
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++) {
        const char *path = arena_format(arena, "%s", git_diff_get_delta(diff, i)->new_file.path);
        uint64_t key = name_of(path).hash;
        if (g_str_has_suffix(path, "/") || is_left_out_of_checkout(index, path) || table_first(&seen, key))
            continue;
        table_add(&seen, arena, key, path);
        const char *on_disk = arena_format(arena, "%s%s", git_repository_workdir(repo->git), path);
        struct stat status;
        OverlayFile edit = {.path = path, .removed = true};
        if (lstat(on_disk, &status) == 0 && S_ISREG(status.st_mode) &&
            !edit_of_file(&edit, path, on_disk, role_of(path), error))
            return false;
        LIST_PUSH(arena, out, edit);
    }
    return true;
}

Snapshot *snapshot_of_work_tree(Arena *arena, Repo *repo, RoleOfPath role_of, Error *error)
{
    if (git_repository_is_bare(repo->git)) {
        error_set(error, "%s is bare, so it has no work tree to compare; give two revisions", repo->path);
        return NULL;
    }
    ContentId head;
    Commit commit;
    if (!revision_resolve(&head, repo, "HEAD", error) || !commit_read(&commit, arena, repo, head, error))
        return NULL;

    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS | GIT_DIFF_IGNORE_SUBMODULES;
    git_oid tree_id = id_to_git(commit.tree);
    git_tree *tree = NULL;
    git_index *index = NULL;
    git_diff *diff = NULL;
    OverlayFileList edits = {0};
    bool ok = git_tree_lookup(&tree, repo->git, &tree_id) == 0 &&
              git_repository_index(&index, repo->git) == 0 &&
              git_diff_tree_to_workdir_with_index(&diff, repo->git, tree, &options) == 0;
    ok = ok ? add_differences(&edits, arena, repo, index, diff, role_of, error)
            : error_set(error, "cannot read the work tree of %s: %s", repo->path, git_reason());
    git_diff_free(diff);
    git_index_free(index);
    git_tree_free(tree);
    return ok ? snapshot_overlay(arena, snapshot_of_tree(arena, repo, commit.tree), edits, error) : NULL;
}
