#include "view/site/folder/folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/file.h>

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

bool site_folder_open(SiteFolder *self, const char *path, Error *error)
{
    *self = (SiteFolder){.path = g_strdup(path), .earlier = manifest_new(), .written = manifest_new()};
    bool existed = g_file_test(path, G_FILE_TEST_EXISTS);
    if (g_mkdir_with_parents(path, 0777) != 0 || !(self->lock = opendir(path)))
        return error_set(error, "cannot make the folder %s: %s", path, g_strerror(errno));
    if (flock(dirfd(self->lock), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return error_set(error, "cannot write to %s: another run is writing there", path);
    self->was_created = !existed;
    /* One fixed name, so that the next run clears what a killed one left. */
    self->staging = g_build_filename(path, MANIFEST_NAME ".new", NULL);
    remove_tree(self->staging);
    return manifest_read(self->earlier, path, error);
}

static bool check_place(const SiteFolder *self, const char *name, Error *error)
{
    g_autofree char *place = g_build_filename(self->path, name, NULL);
    GStatBuf status;
    if (g_lstat(place, &status) != 0)
        return errno == ENOENT || error_set(error, "cannot write %s: %s", place, g_strerror(errno));
    return manifest_vouches_for(self->earlier, self->path, name) ||
           manifest_vouches_for(self->written, self->path, name) ||
           error_set(error,
                     "%s already has %s, which `refminer site` did not write, or which was changed since; "
                     "remove it, or give -o another folder",
                     self->path, name);
}

bool site_folder_write(SiteFolder *self, const char *name, const char *text, size_t length, Error *error)
{
    g_autofree char *path = g_build_filename(self->staging, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    FILE *file = g_mkdir_with_parents(parent, 0777) == 0 ? fopen(path, "wb") : NULL;
    bool ok = file && fwrite(text, 1, length, file) == length;
    if (file && fclose(file) != 0)
        ok = false;
    manifest_add(self->written, name, text, length);
    return ok || error_set(error, "cannot write to %s: %s", self->path, g_strerror(errno));
}

static bool move_in(const SiteFolder *self, const char *name, Error *error)
{
    g_autofree char *fresh = g_build_filename(self->staging, name, NULL);
    g_autofree char *place = g_build_filename(self->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(place);
    GStatBuf old;
    if (g_stat(place, &old) == 0)
        (void)g_chmod(fresh, old.st_mode & 0777);
    return (g_mkdir_with_parents(parent, 0777) == 0 && g_rename(fresh, place) == 0) ||
           error_set(error, "cannot replace %s: %s", place, g_strerror(errno));
}

/* Also the folder of a project, once that is empty. */
static bool remove_if_stale(const SiteFolder *self, const char *name, Error *error)
{
    if (manifest_vouches_for(self->written, self->path, name) ||
        !manifest_vouches_for(self->earlier, self->path, name))
        return true;
    g_autofree char *place = g_build_filename(self->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(place);
    if (g_remove(place) != 0)
        return error_set(error, "cannot remove %s: %s", place, g_strerror(errno));
    (void)g_rmdir(parent);
    return true;
}

static bool for_each_file(const SiteFolder *self, Manifest *files,
                          bool (*act)(const SiteFolder *self, const char *name, Error *error), Error *error)
{
    g_autoptr(GPtrArray) names = manifest_names(files);
    for (guint i = 0; i < names->len; i++)
        if (!act(self, names->pdata[i], error))
            return false;
    return true;
}

bool site_folder_publish(SiteFolder *self, Error *error)
{
    /* While files are moved the manifest has both sets, so that a run after a killed one knows them all. */
    if (!for_each_file(self, self->written, check_place, error) ||
        !manifest_write(self->written, self->earlier, self->path, error))
        return false;
    self->was_created = false;
    return for_each_file(self, self->written, move_in, error) &&
           for_each_file(self, self->earlier, remove_if_stale, error) &&
           manifest_write(self->written, NULL, self->path, error);
}

void site_folder_close(SiteFolder *self)
{
    if (self->staging)
        remove_tree(self->staging);
    if (self->was_created)
        g_rmdir(self->path);
    if (self->lock)
        (void)closedir(self->lock);
    g_hash_table_unref(self->earlier);
    g_hash_table_unref(self->written);
    g_free(self->staging);
    g_free(self->path);
    *self = (SiteFolder){0};
}
