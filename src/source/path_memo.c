#include "source/path_memo.h"

#include "base/name.h"
#include "source/snapshot_internal.h"

#include <string.h>

typedef LIST(uint64_t) FolderKeyList;

bool path_memo_find(Entry *out, PathMemo *self, Snapshot *snapshot, const char *path, Error *error)
{
    static const ContentId absent;
    Arena scratch = {0};
    FolderKeyList passed = {0};
    Entry folder = snapshot_root(snapshot);
    const ContentId *found = NULL;
    for (const char *rest = path; !found;) {
        const uint64_t key = hash_combine(hash_bytes(&folder.id, sizeof folder.id), name_of(rest).hash);
        found = table_first(&self->found, key);
        if (found)
            break;
        ChildList children = {0};
        if (!snapshot->list(&children, &scratch, snapshot, &folder, error))
            break;
        LIST_PUSH(&scratch, &passed, key);
        const size_t length = strcspn(rest, "/");
        const Child *child = child_named(children, rest, length);
        if (!child || (child->kind == CHILD_FOLDER) != (rest[length] == '/')) {
            found = &absent;
        } else if (child->kind == CHILD_FILE) {
            found = arena_copy(&self->arena, &child->id, sizeof child->id);
        } else {
            folder = child_entry(&scratch, &folder, child);
            rest += length + 1;
        }
    }
    for (uint32_t i = 0; found && i < passed.count; i++)
        table_add(&self->found, &self->arena, passed.items[i], found);
    arena_release(&scratch);
    *out = found && found != &absent ? (Entry){.path = path, .id = *found} : (Entry){0};
    return found != NULL;
}
