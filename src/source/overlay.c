#include "source/overlay.h"

#include "base/name.h"
#include "base/table.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Overlay {
    Snapshot snapshot;
    Snapshot *base;
    Table folders; /* path to ChildList, for each folder with an edit below it */
    Table files;   /* path to OverlayFile */
} Overlay;

ContentId object_hash_finish(GChecksum *hash)
{
    ContentId id;
    gsize size = sizeof id.bytes;
    g_checksum_get_digest(hash, id.bytes, &size);
    g_checksum_free(hash);
    return id;
}

GChecksum *object_hash_new(const char *kind, size_t size)
{
    GChecksum *hash = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *header = g_strdup_printf("%s %zu", kind, size);
    g_checksum_update(hash, (const guchar *)header, (gssize)strlen(header) + 1);
    return hash;
}

static ContentId hash_object(const char *kind, const char *data, size_t length)
{
    GChecksum *hash = object_hash_new(kind, length);
    g_checksum_update(hash, (const guchar *)data, (gssize)length);
    return object_hash_finish(hash);
}

ContentId id_of_unread(const char *unique_name)
{
    return hash_object("unread", unique_name, strlen(unique_name));
}

static ContentId hash_folder(ChildList children)
{
    GChecksum *hash = g_checksum_new(G_CHECKSUM_SHA1);
    FOR_EACH (child, children) {
        g_checksum_update(hash, (const guchar *)child->name, child->name_length);
        g_checksum_update(hash, (const guchar[]){0, child->kind}, 2);
        g_checksum_update(hash, child->id.bytes, CONTENT_ID_SIZE);
    }
    return object_hash_finish(hash);
}

OverlayFile edit_of_bytes(const char *path, Bytes content)
{
    return (OverlayFile){
        .path = path, .id = hash_object("blob", content.data, content.length), .content = content};
}

static bool read_file(Bytes *out, Arena *arena, Snapshot *snapshot, const Entry *file, size_t size_limit,
                      Error *error)
{
    const Overlay *self = (const Overlay *)snapshot;
    const OverlayFile *edit = table_first(&self->files, name_of(file->path).hash);
    if (!edit)
        return self->base ? snapshot_read(out, arena, self->base, file, size_limit, error)
                          : error_set(error, "there is no file %s", file->path);
    struct stat status;
    if (edit->on_disk && stat(edit->on_disk, &status) != 0)
        return error_set(error, "cannot read %s: %s", edit->on_disk, g_strerror(errno));
    out->length = edit->on_disk ? (size_t)status.st_size : edit->content.length;
    if (out->length > size_limit)
        return true;
    if (edit->on_disk)
        return read_whole_file(out, arena, edit->on_disk, size_limit, error);
    out->data = arena_text(arena, edit->content.data, out->length);
    return true;
}

static bool list_folder(ChildList *out, Arena *arena, Snapshot *snapshot, const Entry *folder, Error *error)
{
    const Overlay *self = (const Overlay *)snapshot;
    const ChildList *children = table_first(&self->folders, name_of(folder->path).hash);
    if (!children && self->base)
        return self->base->list(out, arena, self->base, folder, error);
    *out = children ? *children : (ChildList){0};
    return true;
}

/* The child that `edit` is, or is below, in the folder whose path takes its first `skip` bytes. */
static Child child_towards(const OverlayFile *edit, size_t skip)
{
    const char *name = edit->path + skip;
    size_t length = strcspn(name, "/");
    return (Child){.name = name,
                   .name_length = (uint32_t)length,
                   .id = edit->id,
                   .kind = name[length] ? CHILD_FOLDER : edit->kind};
}

/* Applies edits, all below `folder`, to what the base has there, and gives the folder its new id. */
static const ChildList *build_folder(Overlay *self, Arena *arena, Entry *folder, bool in_base,
                                     OverlayFileList edits, Error *error)
{
    ChildList old = {0};
    if (in_base && !self->base->list(&old, arena, self->base, folder, error))
        return NULL;
    ChildList *children = ARENA_NEW(arena, ChildList);
    size_t skip = folder->path[0] ? strlen(folder->path) + 1 : 0;
    uint32_t next_old = 0;
    for (uint32_t first = 0, end = 0; first < edits.count; first = end) {
        Child child = child_towards(&edits.items[first], skip);
        for (end = first + 1; end < edits.count; end++) {
            Child other = child_towards(&edits.items[end], skip);
            if (compare_children(&child, &other) != 0)
                break;
        }
        while (next_old < old.count && compare_children(&old.items[next_old], &child) < 0)
            LIST_PUSH(arena, children, old.items[next_old++]);
        bool existed = next_old < old.count && compare_children(&old.items[next_old], &child) == 0;
        bool remains = !edits.items[first].removed;
        if (child.kind == CHILD_FOLDER) {
            Entry inner = child_entry(arena, folder, existed ? &old.items[next_old] : &child);
            OverlayFileList below = {.items = edits.items + first, .count = end - first};
            const ChildList *inside = build_folder(self, arena, &inner, existed, below, error);
            if (!inside)
                return NULL;
            child.id = inner.id;
            remains = inside->count > 0;
        }
        next_old += existed;
        if (remains)
            LIST_PUSH(arena, children, child);
    }
    while (next_old < old.count)
        LIST_PUSH(arena, children, old.items[next_old++]);
    folder->id = hash_folder(*children);
    table_add(&self->folders, arena, name_of(folder->path).hash, children);
    return children;
}

static int compare_edits(const void *a, const void *b)
{
    return strcmp(((const OverlayFile *)a)->path, ((const OverlayFile *)b)->path);
}

Snapshot *snapshot_overlay(Arena *arena, Snapshot *base, OverlayFileList edits, Error *error)
{
    Overlay *self = ARENA_NEW(arena, Overlay);
    *self = (Overlay){.snapshot = {.read = read_file, .list = list_folder}, .base = base};
    LIST_SORT(&edits, compare_edits);
    FOR_EACH (edit, edits)
        if (edit->content.data || edit->on_disk)
            table_add(&self->files, arena, name_of(edit->path).hash, edit);
    Entry root = base ? snapshot_root(base) : (Entry){.path = "", .is_folder = true};
    if (!build_folder(self, arena, &root, base != NULL, edits, error))
        return NULL;
    self->snapshot.root = root.id;
    return &self->snapshot;
}
