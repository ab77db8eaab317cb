#include "source/disk/file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_HASHED = 256 << 20, /* a second's work; a larger file counts as changed */
    BLOCK_BYTES = 64 << 10,
};

bool cannot_read(const char *on_disk, Error *error)
{
    return error_set(error, "cannot read %s: %s", on_disk, g_strerror(errno));
}

static bool hash_file(ContentId *out, const char *on_disk, size_t size, Error *error)
{
    FILE *file = fopen(on_disk, "rb");
    if (!file)
        return cannot_read(on_disk, error);
    GChecksum *hash = object_hash_new("blob", size);
    guchar block[BLOCK_BYTES];
    while (!feof(file) && !ferror(file))
        g_checksum_update(hash, block, (gssize)fread(block, 1, sizeof block, file));
    const bool ok = !ferror(file) || cannot_read(on_disk, error);
    (void)fclose(file);
    *out = object_hash_finish(hash);
    return ok;
}

bool edit_of_file(OverlayFile *out, const char *path, const char *on_disk, FileRole role, Error *error)
{
    *out = (OverlayFile){.path = path, .id = id_of_unread(on_disk), .on_disk = on_disk};
    if (role == FILE_OTHER)
        return true;
    struct stat status;
    if (stat(on_disk, &status) != 0)
        return cannot_read(on_disk, error);
    if (!S_ISREG(status.st_mode))
        return error_set(error, "cannot read %s: it is not an ordinary file", on_disk);
    return status.st_size > LARGEST_HASHED || hash_file(&out->id, on_disk, (size_t)status.st_size, error);
}

bool edit_of_link(OverlayFile *out, Arena *arena, const char *path, const char *on_disk, Error *error)
{
    g_autofree char *target = g_file_read_link(on_disk, NULL);
    if (!target)
        return cannot_read(on_disk, error);
    *out = edit_of_bytes(path, (Bytes){arena_format(arena, "%s", target), strlen(target)});
    out->kind = CHILD_LINK;
    return true;
}
