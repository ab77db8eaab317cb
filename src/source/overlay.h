/* A snapshot made of another, or of nothing, with some files written or removed. */
#pragma once

#include "source/filter.h"
#include "source/snapshot.h"

typedef struct OverlayFile {
    const char *path;
    bool removed;
    ContentId id;
    Bytes content;       /* unless it is in `on_disk` */
    const char *on_disk; /* the file to read when the content is wanted; or NULL */
} OverlayFile;

typedef LIST(OverlayFile) OverlayFileList;

/* Borrows the path and the content. */
OverlayFile edit_of_bytes(const char *path, Bytes content);
/* A file whose role is FILE_OTHER is not hashed, but gets an id of its own. */
bool edit_of_file(OverlayFile *out, const char *path, const char *on_disk, FileRole role, Error *error);

/* `base` may be NULL; it cannot fail then. No two edits have one path. It sorts and borrows them. */
Snapshot *snapshot_overlay(Arena *arena, Snapshot *base, OverlayFileList edits, Error *error);
