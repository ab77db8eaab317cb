/* Fills a new SQLite file with tables. */
#pragma once

#include "report/tables/tables.h"

typedef struct Database Database;

/* In the output's temporary file. Free `*out` whether or not this succeeds. */
bool database_create(Database **out, const Output *output, TableShapeList tables, Error *error);
bool database_insert(Database *self, uint32_t table, const json_t *row, Error *error);
/* Makes the indexes, and commits. */
bool database_finish(Database *self, Error *error);
void database_free(Database *self);
