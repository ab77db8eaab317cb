#include "source/disk/folder.h"

#include "base/name.h"
#include "base/table.h"
#include "source/disk/file.h"
#include "source/filter.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_PIPED_FILE = 64 << 20
};

typedef struct FolderWalk {
    Arena *arena;
    const char *root;      /* as the user gave it */
    const char *real_root; /* without links, and ending in a slash */
    const PathFilter *filter;
    OverlayFileList files;
    Table entered; /* by device and inode: the path under which a folder was read */
    uint32_t entry_count;
    Error *error;
} FolderWalk;

static uint64_t inode_key(const struct stat *status)
{
    return hash_combine(hash_combine(1, status->st_dev), status->st_ino);
}

static const char *real_folder(Arena *arena, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return real ? arena_format(arena, "%s%s", real, g_str_equal(real, "/") ? "" : "/") : NULL;
}

/* Spelled from the link's own folder, so that two copies of a project have equal links. */
static void add_link(FolderWalk *self, const char *path, const char *target)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        g_string_append(text, "../");
    g_string_append(text, target);
    OverlayFile link = edit_of_bytes(path, (Bytes){arena_text(self->arena, text->str, text->len), text->len});
    link.kind = CHILD_LINK;
    LIST_PUSH(self->arena, &self->files, link);
}

/* The path under which the walk reads what a link leads to anyway, lest its code count twice; or NULL. */
static const char *own_path_of_target(const FolderWalk *self, const char *on_disk, const struct stat *target)
{
    const char *real = real_folder(self->arena, on_disk);
    if (!real || !g_str_has_prefix(real, self->real_root))
        return real && g_str_has_prefix(self->real_root, real) ? ".." : NULL;
    const char *inner = real + strlen(self->real_root);
    const char *path = *inner ? arena_text(self->arena, inner, strlen(inner) - 1) : ".";
    return S_ISDIR(target->st_mode) || path_filter_role(self->filter, path) == FILE_SOURCE ? path : NULL;
}

static bool add_folder(FolderWalk *self, const char *prefix);

static bool add_entry(FolderWalk *self, const char *on_disk)
{
    const char *path = on_disk + strlen(self->root) + 1;
    struct stat status;
    if (lstat(on_disk, &status) != 0)
        return cannot_read(on_disk, self->error);
    const bool is_link = S_ISLNK(status.st_mode);
    const bool dangles = is_link && stat(on_disk, &status) != 0;
    const bool is_barred =
        dangles ? errno == EACCES : S_ISDIR(status.st_mode) && access(on_disk, R_OK | X_OK) != 0;
    if ((is_barred || (is_link && S_ISDIR(status.st_mode))) &&
        !path_filter_may_accept_below(self->filter, path) && !path_filter_accepts(self->filter, path))
        return true;
    if (is_barred)
        return error_set(self->error, "cannot read %s: %s; --exclude leaves it out", on_disk,
                         g_strerror(EACCES));
    const char *own_path = is_link && !dangles ? own_path_of_target(self, on_disk, &status) : NULL;
    if (!own_path && S_ISDIR(status.st_mode))
        own_path = table_first(&self->entered, inode_key(&status));
    if (own_path) {
        add_link(self, path, own_path);
        return true;
    }
    if (S_ISDIR(status.st_mode)) {
        table_add(&self->entered, self->arena, inode_key(&status), path);
        return add_folder(self, arena_format(self->arena, "%s/", path));
    }
    if (!dangles && !S_ISREG(status.st_mode) && path_filter_role(self->filter, path) == FILE_OTHER)
        return true;
    OverlayFile file;
    if (!(dangles ? edit_of_link(&file, self->arena, path, on_disk, self->error)
                  : edit_of_file(&file, path, on_disk, path_filter_role(self->filter, path), self->error)))
        return false;
    LIST_PUSH(self->arena, &self->files, file);
    return true;
}

/* `prefix` is empty, or ends in a slash. Names are sorted, as the first link to a folder gives its path. */
static bool add_folder(FolderWalk *self, const char *prefix)
{
    g_autofree char *folder_path = g_strconcat(self->root, "/", prefix, NULL);
    GDir *folder = g_dir_open(folder_path, 0, NULL);
    if (!folder)
        return cannot_read(folder_path, self->error);
    TextList entries = {0};
    for (const char *name = NULL;
         (name = g_dir_read_name(folder)) && ++self->entry_count <= MOST_DISK_ENTRIES;)
        if (!g_str_equal(name, ".git"))
            LIST_PUSH(self->arena, &entries, arena_format(self->arena, "%s%s", folder_path, name));
    g_dir_close(folder);
    if (self->entry_count > MOST_DISK_ENTRIES)
        return error_set(self->error, "%s is over the limit of %d files and folders; give a folder inside it",
                         self->root, MOST_DISK_ENTRIES);
    LIST_SORT(&entries, texts_compare);
    FOR_EACH (entry, entries)
        if (!add_entry(self, *entry))
            return false;
    return true;
}

Snapshot *snapshot_of_folder(Arena *arena, const char *path, const PathFilter *filter, Error *error)
{
    FolderWalk walk = {.arena = arena,
                       .root = path,
                       .real_root = real_folder(arena, path),
                       .filter = filter,
                       .error = error};
    const bool ok = walk.real_root ? add_folder(&walk, "") : cannot_read(path, error);
    return ok ? snapshot_overlay(arena, NULL, walk.files, error) : NULL;
}

Snapshot *snapshot_of_file(Arena *arena, const char *path, const char *name, Error *error)
{
    OverlayFile file;
    Bytes content;
    if (g_str_equal(path, "/dev/null"))
        return snapshot_overlay(arena, NULL, (OverlayFileList){0}, error);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        if (!edit_of_file(&file, name, path, FILE_SOURCE, error))
            return NULL;
    } else if (read_whole_file(&content, arena, path, LARGEST_PIPED_FILE, error)) {
        file = edit_of_bytes(name, content);
    } else {
        return NULL;
    }
    OverlayFileList files = {0};
    LIST_PUSH(arena, &files, file);
    return snapshot_overlay(arena, NULL, files, error);
}
