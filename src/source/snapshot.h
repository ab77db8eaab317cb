/* One version of a project's files, wherever it is held: a git tree, a folder, a work tree, or one of
 * those with a patch applied. A snapshot belongs to one thread. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "source/filter.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    CONTENT_ID_SIZE = 20
};

/* Equal ids mean equal content, in any snapshot: for a file it is git's blob id. */
typedef struct ContentId {
    uint8_t bytes[CONTENT_ID_SIZE];
} ContentId;

typedef struct Snapshot Snapshot;

/* A file or folder in a snapshot. A zeroed entry stands for "no such file". */
typedef struct Entry {
    const char *path; /* from the root, with forward slashes; "" is the root */
    ContentId id;
    bool is_folder;
} Entry;

typedef LIST(Entry) EntryList;

typedef enum ChildKind {
    CHILD_FILE,
    CHILD_FOLDER,
    CHILD_LINK, /* its content is its target */
    CHILD_SUBMODULE,
} ChildKind;

/* A folder's entry without its path, which most walks never need. */
typedef struct Child {
    const char *name;
    uint32_t name_length;
    ContentId id;
    ChildKind kind;
} Child;

typedef LIST(Child) ChildList;

Entry child_entry(Arena *arena, const Entry *folder, const Child *child);

/* Sets `out->length`, and `out->data` (from `arena`) unless the file is larger than `size_limit`. */
bool snapshot_read(Bytes *out, Arena *arena, Snapshot *self, const Entry *file, size_t size_limit,
                   Error *error);
/* For a thread that finds the snapshot in use. False means only that it must wait for snapshot_read. */
bool snapshot_read_aside(Bytes *out, Arena *arena, const Snapshot *self, const Entry *file,
                         size_t size_limit);
bool snapshot_list(ChildList *out, Arena *arena, Snapshot *self, const Entry *folder, Error *error);
/* Returns false if nothing is at `path`. */
bool snapshot_find(Entry *out, Arena *arena, Snapshot *self, const char *path);

/* A path whose content differs. One side is zeroed where the file was added or removed. */
typedef struct FileChange {
    Entry before;
    Entry after;
} FileChange;

typedef LIST(FileChange) FileChangeList;

static inline const char *file_change_path(const FileChange *self)
{
    return self->after.path ? self->after.path : self->before.path;
}

/* A change that may be one to code, and that cannot be read. */
typedef struct UnreadChange {
    FileChange file;
    const char *reason;
    bool is_file; /* in another language, and not a link or a submodule */
} UnreadChange;

/* What one commit, or one comparison, changed. The lists are in path order. */
typedef struct Change {
    Snapshot *before; /* never NULL */
    Snapshot *after;
    FileChangeList source_files;
    FileChangeList build_files; /* pom.xml, *.gradle, *.gradle.kts, *.versions.toml, gradle.properties */
    /* The .gitattributes of each folder that differs, outer ones first. One side is set: the new, if it has
     * the folder. */
    FileChangeList attribute_files;
    LIST(UnreadChange) unread;  /* other languages, submodules and symbolic links */
    FileChangeList other_files; /* the rest; those on disk are not hashed, so see file_change_is_real */
    const PathFilter *filter;   /* what chose them */
} Change;
