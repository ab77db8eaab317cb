/* What each kind of snapshot implements. */
#pragma once

#include "source/snapshot.h"

struct Snapshot {
    ContentId root;
    bool (*read)(Bytes *out, Arena *arena, Snapshot *self, const Entry *file, size_t size_limit,
                 Error *error);
    /* Or NULL. */
    bool (*read_aside)(Bytes *out, Arena *arena, const Snapshot *self, const Entry *file, size_t size_limit);
    /* In the order of compare_children. */
    bool (*list)(ChildList *out, Arena *arena, Snapshot *self, const Entry *folder, Error *error);
};

/* Of a file mode as git writes it. */
ChildKind kind_of_mode(unsigned mode);
/* git's order, in which a folder's name ends in a slash: a walk then meets whole paths in byte order. */
int compare_children(const Child *a, const Child *b);
/* An ordinary file or folder, or NULL. */
const Child *child_named(ChildList children, const char *name, size_t length);

static inline Entry snapshot_root(const Snapshot *self)
{
    return (Entry){.path = "", .id = self->root, .is_folder = true};
}
