/* The snapshot of a git tree. */
#include "source/git/repo_internal.h"
#include "source/snapshot_internal.h"

#include <string.h>

enum {
    SHORTEST_ENTRY = sizeof " a" + CONTENT_ID_SIZE /* even of a malformed tree */
};

typedef struct TreeSnapshot {
    Snapshot snapshot;
    Repo *repo;
} TreeSnapshot;

static bool read_blob(Bytes *out, Arena *arena, Snapshot *self, const Entry *file, size_t size_limit,
                      Error *error)
{
    StoredObject blob;
    if (!repo_read_object(&blob, ((TreeSnapshot *)self)->repo, file->id, GIT_OBJECT_BLOB, size_limit, error))
        return false;
    out->length = blob.bytes.length;
    if (out->length <= size_limit)
        out->data = arena_text(arena, blob.bytes.data, out->length);
    return true;
}

static bool read_blob_aside(Bytes *out, Arena *arena, const Snapshot *self, const Entry *file,
                            size_t size_limit)
{
    PackReader *reader = pack_reader_borrow(((const TreeSnapshot *)self)->repo->packs);
    Bytes blob;
    const bool is_read =
        pack_reader_read(&blob, reader, file->id) == GIT_OBJECT_BLOB && blob.length <= size_limit;
    if (is_read)
        *out = (Bytes){arena_text(arena, blob.data, blob.length), blob.length};
    pack_reader_give_back(reader);
    return is_read;
}

/* Each entry is an octal mode, a space, a name, a NUL and an id. `text` ends with a further NUL. */
static bool parse_tree(ChildList *out, Arena *arena, const char *text, size_t size)
{
    *out = (ChildList){.capacity = (uint32_t)(size / SHORTEST_ENTRY)};
    out->items = arena_reserve(arena, out->capacity * sizeof(Child));
    for (const char *at = text, *end = text + size; at < end;) {
        unsigned mode = 0;
        while (*at >= '0' && *at <= '7')
            mode = mode * 8 + (unsigned)(*at++ - '0');
        if (*at++ != ' ')
            return false;
        const size_t length = strlen(at);
        if (length == 0 || (size_t)(end - at) <= length + CONTENT_ID_SIZE)
            return false;
        Child *child = &out->items[out->count++];
        *child = (Child){.name = at, .name_length = (uint32_t)length, .kind = kind_of_mode(mode)};
        memcpy(child->id.bytes, at + length + 1, CONTENT_ID_SIZE);
        at += length + 1 + CONTENT_ID_SIZE;
    }
    return true;
}

static bool list_tree(ChildList *out, Arena *arena, Snapshot *self, const Entry *folder, Error *error)
{
    StoredObject tree;
    if (!repo_read_object(&tree, ((TreeSnapshot *)self)->repo, folder->id, GIT_OBJECT_TREE, SIZE_MAX, error))
        return false;
    size_t size = tree.bytes.length;
    const char *text = arena_text(arena, tree.bytes.data, size);
    return parse_tree(out, arena, text, size) ||
           error_set(error, "tree %s is malformed; check the repository with 'git fsck'",
                     id_text(folder->id).text);
}

Snapshot *snapshot_of_tree(Arena *arena, Repo *repo, ContentId tree)
{
    TreeSnapshot *self = ARENA_NEW(arena, TreeSnapshot);
    *self = (TreeSnapshot){
        .snapshot = {.root = tree, .read = read_blob, .read_aside = read_blob_aside, .list = list_tree},
        .repo = repo};
    return &self->snapshot;
}

Snapshot *snapshot_of_commit(Arena *arena, Repo *repo, ContentId commit, Error *error)
{
    Commit read;
    return commit_read(&read, arena, repo, commit, error) ? snapshot_of_tree(arena, repo, read.tree) : NULL;
}
