/* A snapshot made of another, or of nothing, with some files written or removed. */
#pragma once

#include "source/snapshot_internal.h"

#include <glib.h>

typedef struct OverlayFile {
    const char *path;
    bool removed;
    ChildKind kind;
    ContentId id;
    Bytes content;       /* unless it is in `on_disk`, or the base has it under that id */
    const char *on_disk; /* the file to read when the content is wanted; or NULL */
} OverlayFile;

typedef LIST(OverlayFile) OverlayFileList;

/* Borrows the path and the content. */
OverlayFile edit_of_bytes(const char *path, Bytes content);

/* git's id of an object of that kind and size: give the hash its bytes, then finish it, which frees it. */
GChecksum *object_hash_new(const char *kind, size_t size);
ContentId object_hash_finish(GChecksum *hash);
/* For what is not hashed: it equals no other content's id. */
ContentId id_of_unread(const char *unique_name);

/* `base` may be NULL; it cannot fail then. No two edits have one path. It sorts and borrows them. */
Snapshot *snapshot_overlay(Arena *arena, Snapshot *base, OverlayFileList edits, Error *error);
