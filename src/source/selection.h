/* A selection that matches nothing is a mistake, and must not pass for "nothing changed". */
#pragma once

#include "source/snapshot.h"

typedef enum Wanted {
    WANT_CODE, /* source, read or not */
    WANT_CODE_OR_BUILD_FILE,
} Wanted;

bool change_has(const Change *self, Wanted wanted);
/* Whether `filter` accepts such a file in either of the change's snapshots, changed or not. A snapshot that
 * cannot be listed counts as having one, so that its own error is the one that is told. */
bool sides_have(const Change *self, const PathFilter *filter, Wanted wanted);
/* `where` completes "no source file ...". Always returns false. */
bool refuse_selection(const char *where, Error *error);
