/* One file on disk, as an overlay holds it. */
#pragma once

#include "source/overlay.h"

enum {
    MOST_DISK_ENTRIES = 1000000 /* of a folder, or changed in a work tree */
};

/* Borrows both paths. Only a file whose content may matter is hashed; any other gets an id of its own. */
bool edit_of_file(OverlayFile *out, const char *path, const char *on_disk, FileRole role, Error *error);
/* A symbolic link, which is not followed. */
bool edit_of_link(OverlayFile *out, Arena *arena, const char *path, const char *on_disk, Error *error);
/* Words errno. Always returns false. */
bool cannot_read(const char *on_disk, Error *error);
