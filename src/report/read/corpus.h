/* Reads a corpus of methods: JSON Lines, each row an object with `_id`, `text` and perhaps `title`. */
#pragma once

#include "mine/catalog/catalog.h"

/* Adds any source that `similar` takes: a repository (its files as they are, unless `as_history`), a folder,
 * a source file or a corpus. */
bool catalog_add_source(Catalog *catalog, const char *path, bool as_history, Error *error);
