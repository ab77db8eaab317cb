#include "source/git/work_tree.h"

#include "base/name.h"
#include "source/disk/file.h"
#include "source/filter.h"
#include "source/git/repo_internal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct WorkTreeScan {
    Arena *arena;
    Repo *repo;
    const PathFilter *filter;
    git_index *index;
    OverlayFileList staged;   /* against HEAD */
    OverlayFileList unstaged; /* against the index */
    Table staged_paths, unstaged_paths;
    bool hides_staged_code;
    Error *error;
} WorkTreeScan;

/* Returns false if the path is there already. */
static bool remember(Table *paths, Arena *arena, const char *path)
{
    const bool is_new = !table_first(paths, name_of(path).hash);
    if (is_new)
        table_add(paths, arena, name_of(path).hash, path);
    return is_new;
}

/* A path in conflict, or one of `git add -N`, has nothing staged. */
static void add_staged(WorkTreeScan *self, const git_diff_delta *delta)
{
    const char *path = arena_format(self->arena, "%s", delta->new_file.path);
    const git_index_entry *entry = git_index_get_bypath(self->index, path, 0);
    if (delta->status == GIT_DELTA_CONFLICTED ||
        (entry && (entry->flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD)) ||
        !remember(&self->staged_paths, self->arena, path))
        return;
    OverlayFile file = {.path = path, .removed = true};
    if (entry)
        file = (OverlayFile){.path = path, .kind = kind_of_mode(entry->mode), .id = id_from_git(&entry->id)};
    LIST_PUSH(self->arena, &self->staged, file);
}

/* A file outside a sparse checkout is absent from the disk, but not removed. */
static bool add_unstaged(WorkTreeScan *self, const char *name, bool is_submodule)
{
    const char *path = arena_text(self->arena, name, strlen(name) - g_str_has_suffix(name, "/"));
    const char *on_disk = arena_format(self->arena, "%s%s", git_repository_workdir(self->repo->git), path);
    const git_index_entry *entry = git_index_get_bypath(self->index, path, 0);
    struct stat status;
    const bool exists = lstat(on_disk, &status) == 0;
    if (!exists && errno != ENOENT && errno != ENOTDIR)
        return cannot_read(on_disk, self->error);
    if ((!exists && entry && (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE)) ||
        !remember(&self->unstaged_paths, self->arena, path))
        return true;
    OverlayFile file = {.path = path, .removed = true};
    bool ok = true;
    if (exists && S_ISLNK(status.st_mode))
        ok = edit_of_link(&file, self->arena, path, on_disk, self->error);
    else if (exists && !S_ISDIR(status.st_mode))
        ok = edit_of_file(&file, path, on_disk, path_filter_role(self->filter, path), self->error);
    else if (exists && is_submodule)
        file = (OverlayFile){.path = path, .kind = CHILD_SUBMODULE, .id = id_of_unread(on_disk)};
    LIST_PUSH(self->arena, &self->unstaged, file);
    return ok;
}

static bool add_unstaged_delta(WorkTreeScan *self, const git_diff_delta *delta)
{
    const char *path = delta->new_file.path;
    if (delta->status == GIT_DELTA_UNREADABLE)
        return error_set(self->error, "cannot read %s%s", git_repository_workdir(self->repo->git), path);
    /* An untracked folder is listed whole only if it is a repository of its own. */
    const bool is_submodule = delta->new_file.mode == GIT_FILEMODE_COMMIT || g_str_has_suffix(path, "/");
    const bool may_be_code = path_filter_role(self->filter, path) != FILE_OTHER ||
                             kind_of_mode(delta->old_file.mode) != CHILD_FILE;
    self->hides_staged_code |= may_be_code && table_first(&self->staged_paths, name_of(path).hash) != NULL;
    return add_unstaged(self, path, is_submodule);
}

/* git does not look at a file that is marked assume-unchanged or skip-worktree, but a compiler does. */
static bool add_unwatched(WorkTreeScan *self)
{
    for (size_t i = 0; i < git_index_entrycount(self->index); i++) {
        const git_index_entry *entry = git_index_get_byindex(self->index, i);
        if (!(entry->flags & GIT_INDEX_ENTRY_VALID) &&
            !(entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE))
            continue;
        if (path_filter_role(self->filter, entry->path) == FILE_OTHER)
            continue;
        self->hides_staged_code |= table_first(&self->staged_paths, name_of(entry->path).hash) != NULL;
        if (!add_unstaged(self, entry->path, false))
            return false;
    }
    return true;
}

/* libgit2 takes an untracked folder that it cannot open for an empty one. `path` is empty, or ends in a
 * slash. */
static bool folders_can_be_read(WorkTreeScan *self, const char *path)
{
    git_repository *git = self->repo->git;
    g_autofree char *on_disk = g_strconcat(git_repository_workdir(git), path, NULL);
    g_autofree char *own_git = g_strconcat(on_disk, ".git", NULL);
    int ignored = 0;
    if (*path && (g_file_test(own_git, G_FILE_TEST_EXISTS) ||
                  (git_ignore_path_is_ignored(&ignored, git, path) == 0 && ignored)))
        return true;
    DIR *folder = opendir(on_disk);
    if (!folder)
        return cannot_read(on_disk, self->error);
    bool ok = true;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream */
    for (const struct dirent *child = NULL; ok && (child = readdir(folder));) {
        const char *name = child->d_name;
        struct stat status;
        if (child->d_type == DT_REG || g_str_equal(name, ".") || g_str_equal(name, "..") ||
            g_str_equal(name, ".git") || fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISDIR(status.st_mode))
            continue;
        g_autofree char *inner = g_strconcat(path, name, NULL);
        g_autofree char *below = g_strconcat(inner, "/", NULL);
        ok = !path_filter_may_accept_below(self->filter, inner) || folders_can_be_read(self, below);
    }
    closedir(folder);
    return ok;
}

static int stop_at_limit(const git_diff *so_far, G_GNUC_UNUSED const git_diff_delta *delta,
                         G_GNUC_UNUSED const char *pattern, G_GNUC_UNUSED void *payload)
{
    return git_diff_num_deltas(so_far) < MOST_DISK_ENTRIES ? 0 : GIT_EUSER;
}

/* libgit2 names a kind of index that it lacks only by its code. */
static const char *index_reason(void)
{
    if (strstr(git_reason(), "extension: 'sdir'"))
        return "its index is sparse; run 'git sparse-checkout reapply --no-sparse-index'";
    if (strstr(git_reason(), "extension: 'link'"))
        return "its index is split; run 'git update-index --no-split-index'";
    return git_reason();
}

static bool scan_differences(WorkTreeScan *self, ContentId head_tree)
{
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS |
                    GIT_DIFF_INCLUDE_UNREADABLE | GIT_DIFF_INCLUDE_TYPECHANGE;
    options.ignore_submodules = GIT_SUBMODULE_IGNORE_NONE; /* whatever the configuration says */
    options.notify_cb = stop_at_limit;
    git_repository *git = self->repo->git;
    const git_oid tree_id = id_to_git(head_tree);
    git_tree *tree = NULL;
    git_diff *staged = NULL;
    git_diff *unstaged = NULL;
    int code = git_tree_lookup(&tree, git, &tree_id);
    code = code ? code : git_repository_index(&self->index, git);
    code = code ? code : git_diff_tree_to_index(&staged, git, tree, self->index, &options);
    code = code ? code : git_diff_index_to_workdir(&unstaged, git, self->index, &options);
    bool ok = code == 0;
    if (code == GIT_EUSER)
        error_set(self->error, "the work tree of %s is over the limit of %d changed and untracked files",
                  self->repo->path, MOST_DISK_ENTRIES);
    else if (!ok)
        error_set(self->error, "cannot read the work tree of %s: %s", self->repo->path, index_reason());
    for (size_t i = 0; ok && i < git_diff_num_deltas(staged); i++)
        add_staged(self, git_diff_get_delta(staged, i));
    for (size_t i = 0; ok && i < git_diff_num_deltas(unstaged); i++)
        ok = add_unstaged_delta(self, git_diff_get_delta(unstaged, i));
    ok = ok && add_unwatched(self) && folders_can_be_read(self, "");
    git_diff_free(unstaged);
    git_diff_free(staged);
    git_index_free(self->index);
    git_tree_free(tree);
    return ok;
}

bool work_tree_read(WorkTree *out, Arena *arena, Repo *repo, const PathFilter *filter, Error *error)
{
    *out = (WorkTree){0};
    if (git_repository_is_bare(repo->git))
        return error_set(error, "%s is bare, so it has no work tree to compare; give two revisions",
                         repo->path);
    ContentId head;
    Commit commit;
    WorkTreeScan scan = {.arena = arena, .repo = repo, .filter = filter, .error = error};
    if (!revision_resolve(&head, repo, "HEAD", error) || !commit_read(&commit, arena, repo, head, error) ||
        !scan_differences(&scan, commit.tree))
        return false;
    Snapshot *index = snapshot_overlay(arena, snapshot_of_tree(arena, repo, commit.tree), scan.staged, error);
    out->on_disk = index ? snapshot_overlay(arena, index, scan.unstaged, error) : NULL;
    out->staged = scan.hides_staged_code ? index : NULL;
    return out->on_disk != NULL;
}
