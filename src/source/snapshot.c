#include "source/snapshot_internal.h"

#include <string.h>

ChildKind kind_of_mode(unsigned mode)
{
    enum {
        MODE_KIND = 0170000,
        MODE_FOLDER = 0040000,
        MODE_LINK = 0120000,
        MODE_SUBMODULE = 0160000,
    };
    switch (mode & MODE_KIND) {
    case MODE_FOLDER:
        return CHILD_FOLDER;
    case MODE_LINK:
        return CHILD_LINK;
    case MODE_SUBMODULE:
        return CHILD_SUBMODULE;
    default:
        return CHILD_FILE;
    }
}

static bool is_ordinary(const Child *child)
{
    return child->kind == CHILD_FILE || child->kind == CHILD_FOLDER;
}

static int byte_at(const Child *child, uint32_t index)
{
    if (index < child->name_length)
        return (unsigned char)child->name[index];
    return child->kind == CHILD_FOLDER ? '/' : 0;
}

int compare_children(const Child *a, const Child *b)
{
    uint32_t shared = a->name_length < b->name_length ? a->name_length : b->name_length;
    int order = memcmp(a->name, b->name, shared);
    return order != 0 ? order : byte_at(a, shared) - byte_at(b, shared);
}

Entry child_entry(Arena *arena, const Entry *folder, const Child *child)
{
    size_t length = strlen(folder->path);
    char *path = arena_alloc(arena, length + child->name_length + 2);
    char *end = stpcpy(path, folder->path);
    if (length > 0)
        *end++ = '/';
    memcpy(end, child->name, child->name_length);
    return (Entry){.path = path, .id = child->id, .is_folder = child->kind == CHILD_FOLDER};
}

bool snapshot_read(Bytes *out, Arena *arena, Snapshot *self, const Entry *file, size_t size_limit,
                   Error *error)
{
    *out = (Bytes){0};
    return self->read(out, arena, self, file, size_limit, error);
}

bool snapshot_read_aside(Bytes *out, Arena *arena, const Snapshot *self, const Entry *file, size_t size_limit)
{
    return self->read_aside && self->read_aside(out, arena, self, file, size_limit);
}

bool snapshot_list(ChildList *out, Arena *arena, Snapshot *self, const Entry *folder, Error *error)
{
    *out = (ChildList){0};
    return self->list(out, arena, self, folder, error);
}

const Child *child_named(ChildList children, const char *name, size_t length)
{
    FOR_EACH (child, children)
        if (is_ordinary(child) && child->name_length == length && memcmp(child->name, name, length) == 0)
            return child;
    return NULL;
}

bool snapshot_find(Entry *out, Arena *arena, Snapshot *self, const char *path)
{
    *out = (Entry){0};
    Entry entry = snapshot_root(self);
    while (*path) {
        ChildList children = {0};
        Error ignored;
        if (entry.is_folder && !self->list(&children, arena, self, &entry, &ignored))
            return false;
        size_t length = strcspn(path, "/");
        const Child *child = child_named(children, path, length);
        if (!child)
            return false;
        entry = child_entry(arena, &entry, child);
        path += length + (path[length] == '/');
    }
    *out = entry;
    return true;
}
