/* diff writes the paths that it was given, as in /tmp/new/src/Cart.java or ../new/src/Cart.java. This finds
 * how many folders to drop from them, which `patch` must be told with -p. It asks only about the old version.
 */
#pragma once

#include "source/patch/reader.h"

enum {
    MOST_DROPPED = 32 /* folders */
};

typedef enum PathKind {
    PATH_UNREADABLE, /* the Error is set */
    PATH_ABSENT,
    PATH_FILE,
    PATH_FOLDER,
} PathKind;

/* `path` leads down from the project's root. */
typedef PathKind PathProbe(void *context, const char *path);

/* Makes every path of `patch->files` lead down from the project's root, and likewise that of an omission
 * which lies in the same folders. An error starts with the line's number. */
bool patch_drop_roots(Patch *patch, Arena *arena, PathProbe *probe, void *context, Error *error);
