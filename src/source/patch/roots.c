#include "source/patch/roots.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_PROBED = 64, /* files that decide; the others must follow */
};

typedef LIST(FilePatch *) FilePatchList;

/* The names of one side, without so many folders. */
typedef struct Root {
    uint32_t side, dropped;
} Root;

static bool has_usable_paths(const FilePatch *file)
{
    return (file->old_path || file->new_path) && (!file->old_path || path_leads_down(file->old_path)) &&
           (!file->new_path || path_leads_down(file->new_path));
}

/* Names that differ only in their ends, as X.java.orig and X.java do, come from within the project. */
static bool may_have_root(const FilePatch *file)
{
    const char *const *names = file->given_names;
    return (names[0] || names[1]) &&
           (!has_usable_paths(file) ||
            (names[0] && names[1] && g_str_equal(last_in_path(names[0]), last_in_path(names[1]))));
}

static bool is_new(const FilePatch *file)
{
    return !file->old_path || starts_empty(file);
}

/* NULL if what is left is no path within a project. */
static const char *path_under(const FilePatch *file, Root root)
{
    const char *path = file->given_names[file->given_names[root.side] ? root.side : !root.side];
    for (uint32_t i = 0; i < root.dropped && path; i++) {
        path = strchr(path, '/');
        path = path ? path + strspn(path, "/") : NULL;
    }
    return path && path_leads_down(path) ? path : NULL;
}

/* A file that is there outweighs all new ones, of which only the outermost folder can be. -1 means failure.
 */
static int weigh_root(FilePatchList files, Root root, PathProbe *probe, void *context)
{
    int weight = 0;
    for (uint32_t i = 0; i < MIN(files.count, MOST_PROBED); i++) {
        const FilePatch *file = files.items[i];
        const char *path = path_under(file, root);
        if (!path)
            return 0;
        g_autofree char *asked = g_strndup(path, strcspn(path, is_new(file) ? "/" : ""));
        const PathKind kind = probe(context, asked);
        if (kind == PATH_UNREADABLE)
            return -1;
        weight += is_new(file) ? kind == PATH_FOLDER : kind == PATH_FILE ? MOST_PROBED : 0;
    }
    return weight;
}

/* `name` is one of diff's for the file at `path`. */
static bool drop_from_omission(Omission *omission, const char *name, const char *path)
{
    const size_t length = name && g_str_has_suffix(name, path) ? strlen(name) - strlen(path) : 0;
    if (!length || strncmp(omission->path, name, length) != 0)
        return false;
    omission->path += length;
    omission->is_in_project = true;
    return true;
}

static void drop_root(Patch *patch, FilePatchList files, Root root)
{
    const FilePatch *first = files.items[0];
    const char *path = path_under(first, root);
    FOR_EACH (omission, patch->omissions)
        if (!drop_from_omission(omission, first->given_names[0], path))
            drop_from_omission(omission, first->given_names[1], path);
    FOR_EACH (each, files) {
        FilePatch *file = *each;
        path = path_under(file, root);
        file->old_path = path && file->old_path ? path : file->old_path;
        file->new_path = path && file->new_path ? path : file->new_path;
    }
}

bool patch_drop_roots(Patch *patch, Arena *arena, PathProbe *probe, void *context, Error *error)
{
    FilePatchList files = {0};
    for (int wants_new = 0; wants_new <= 1; wants_new++) /* the others tell more, and so go first */
        FOR_EACH (file, patch->files)
            if (may_have_root(file) && is_new(file) == wants_new)
                LIST_PUSH(arena, &files, file);
    Root best = {0};
    int most = 0;
    /* Of equals, the longest path wins: `core/pom.xml`, and not `pom.xml`. */
    for (uint32_t i = 0; files.count && i < 2 * MOST_DROPPED; i++) {
        const Root root = {.side = 1 - i % 2, .dropped = i / 2};
        const int weight = weigh_root(files, root, probe, context);
        if (weight < 0)
            return error_set(error, "%u: %s", files.items[0]->number, error->message);
        best = weight > most ? root : best;
        most = MAX(most, weight);
    }
    if (most)
        drop_root(patch, files, best);
    FOR_EACH (omission, patch->omissions)
        drop_from_omission(omission, "./", "");
    FOR_EACH (file, patch->files)
        if (!has_usable_paths(file))
            return error_set(error, "%u: the file's path does not lead down from the project's root%s",
                             file->number,
                             may_have_root(file) ? ", and no end of it is in the old version; make the patch "
                                                   "with 'diff -ruN old new', from the folder that holds both"
                                                 : "");
    return true;
}
