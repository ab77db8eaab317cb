/* Counts, for each type, the declarations of a snapshot that use it: fields, parameters, locals and results
 * whose written type names it, as a type argument too. Tokens tell a declaration, so nothing is parsed but
 * the headers of types. */
#pragma once

#include "model/reader.h"
#include "source/filter.h"

#include <glib.h>

/* Imports are counted too, whatever is wanted, under this followed by what they import. */
#define COUNTED_IMPORT "import "

/* Adds to `uses`, which maps qualified names, that it owns, to counts. Only types whose simple names are in
 * the set `wanted` are counted, or all if it is NULL. Files that cannot be read are left out. */
void count_type_uses(GHashTable *uses, SourceReader *reader, Snapshot *snapshot, const PathFilter *filter,
                     GHashTable *wanted, unsigned threads);
