/* Applies one file's hunks to its content. */
#pragma once

#include "base/limits.h"
#include "source/patch/reader.h"

#include <glib.h>

/* Appends the new content to `out`. `budget` pays for each byte of `old` and each place that is tried. An
 * error starts with the line's number in the patch. */
bool hunks_apply(GString *out, Bytes old, const FilePatch *file, const char *path, Budget *budget,
                 Error *error);
