/* libgit2 1.5 loops for ever on a loose object that is cut short, which is what a crash leaves behind. This
 * backend is asked after the packs and before the loose objects, and only turns that case into an error. */
#include "source/git/repo_internal.h"

#include <git2/sys/odb_backend.h>
#include <glib.h>
#include <zlib.h>

#if __has_include(<git2/sys/errors.h>)
#include <git2/sys/errors.h>
#endif

enum {
    PACK_PRIORITY = 2,
    SCRATCH_BYTES = 32 << 10,
};

typedef struct Guard {
    git_odb_backend backend;
    GPtrArray *folders; /* the repository's objects and its alternates' */
} Guard;

static bool is_cut_short(GMappedFile *file)
{
    z_stream stream = {.next_in = (Bytef *)g_mapped_file_get_contents(file),
                       .avail_in = (uInt)MIN(g_mapped_file_get_length(file), UINT_MAX)};
    Bytef scratch[SCRATCH_BYTES];
    int code = inflateInit(&stream);
    while (code == Z_OK) {
        stream.next_out = scratch;
        stream.avail_out = sizeof scratch;
        code = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return code == Z_BUF_ERROR;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libgit2 fixes the signature */
static int check_object(void **data, size_t *size, git_object_t *type, git_odb_backend *self,
                        const git_oid *id)
{
    (void)data;
    (void)size;
    (void)type;
    const GPtrArray *folders = ((Guard *)self)->folders;
    IdText name = id_text(id_from_git(id));
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path =
            g_strdup_printf("%s/%.2s/%s", (char *)folders->pdata[i], name.text, name.text + 2);
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
        if (file && is_cut_short(file)) {
            git_error_set_str(GIT_ERROR_ODB, "its file is cut short");
            return GIT_ERROR;
        }
    }
    return GIT_PASSTHROUGH;
}

static void free_guard(git_odb_backend *self)
{
    g_ptr_array_unref(((Guard *)self)->folders);
    g_free(self);
}

int guard_loose_objects(Repo *repo, GPtrArray *folders)
{
    Guard *guard = g_new(Guard, 1);
    *guard =
        (Guard){.backend = {.version = GIT_ODB_BACKEND_VERSION, .read = check_object, .free = free_guard},
                .folders = g_ptr_array_ref(folders)};
    return git_odb_add_backend(repo->objects, &guard->backend, PACK_PRIORITY);
}
