/* Reads the file of --accept: the entries that someone has reviewed. docs/check.md describes it. */
#pragma once

#include "base/error.h"
#include "base/table.h"

/* Adds the file's ids to `ids`, each under its hash. */
bool read_reviewed_ids(Table *ids, Arena *arena, const char *path, Error *error);
