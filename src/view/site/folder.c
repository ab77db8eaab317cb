#include "view/site/folder.h"

#include "base/list.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

#define MARKER ".refminer-site"

/* All that a site has at its top level. The marker comes first, so that no part is ever there without it. */
static const char *const entries[] = {MARKER,  "site.css",      "site.js",     "commits",
                                      "types", "mappings.html", "across.html", "index.html"};

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static bool holds(const SiteFolder *self, const char *name)
{
    g_autofree char *path = g_build_filename(self->path, name, NULL);
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

bool site_folder_open(SiteFolder *self, const char *path, Error *error)
{
    *self = (SiteFolder){.path = g_strdup(path), .was_created = !g_file_test(path, G_FILE_TEST_EXISTS)};
    if (g_mkdir_with_parents(path, 0777) != 0)
        return error_set(error, "cannot make the folder %s: %s", path, g_strerror(errno));
    for (size_t i = 0; i < COUNT_OF(entries) && !holds(self, MARKER); i++) {
        if (holds(self, entries[i]))
            return error_set(error,
                             "%s already has %s, which is not from `refminer site`; give -o another folder",
                             path, entries[i]);
    }
    /* One fixed name, so that the next run clears what a killed one left. */
    self->staging = g_build_filename(path, MARKER ".new", NULL);
    remove_tree(self->staging);
    static const char note[] =
        "`refminer site` wrote this folder's pages, and replaces them when it runs again.\n";
    return site_folder_write(self, MARKER, note, sizeof note - 1, error);
}

bool site_folder_write(SiteFolder *self, const char *name, const char *text, size_t length, Error *error)
{
    g_autofree char *path = g_build_filename(self->staging, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    FILE *file = g_mkdir_with_parents(parent, 0777) == 0 ? fopen(path, "wb") : NULL;
    bool ok = file && fwrite(text, 1, length, file) == length;
    if (file && fclose(file) != 0)
        ok = false;
    return ok || error_set(error, "cannot write to %s: %s", self->path, g_strerror(errno));
}

bool site_folder_publish(SiteFolder *self, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        g_autofree char *fresh = g_build_filename(self->staging, entries[i], NULL);
        g_autofree char *place = g_build_filename(self->path, entries[i], NULL);
        g_autofree char *retired = g_strconcat(fresh, ".old", NULL);
        bool is_in_the_way = g_file_test(place, G_FILE_TEST_IS_DIR);
        if ((is_in_the_way && g_rename(place, retired) != 0) || g_rename(fresh, place) != 0)
            return error_set(error, "cannot replace %s: %s", place, g_strerror(errno));
    }
    self->was_created = false;
    return true;
}

void site_folder_close(SiteFolder *self)
{
    if (self->staging)
        remove_tree(self->staging);
    if (self->was_created)
        g_rmdir(self->path);
    g_free(self->staging);
    g_free(self->path);
    *self = (SiteFolder){0};
}
