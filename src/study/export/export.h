/* Reports as tidy tables. Each commit's rows are written as it is read. */
#pragma once

#include "study/export/columns.h"
#include "study/runs/runs.h"

/* Set the first two fields; the rest starts zeroed. */
typedef struct Exporter {
    bool wanted[EXPORT_TABLE_COUNT]; /* only one, unless the format is SQLite */
    bool with_authors;
    uint64_t rows[EXPORT_TABLE_COUNT];   /* so far, written or not; a row's key is its number, from 1 */
    uint32_t places[EXPORT_TABLE_COUNT]; /* among the writer's tables */
    TableWriter writer;
} Exporter;

/* Release it whether or not this succeeds. */
bool exporter_open(Exporter *self, Arena *arena, const char *path, Format format, Error *error);
RunVisitor exporter_visitor(Exporter *self);
bool exporter_finish(Exporter *self, Error *error);
void exporter_release(Exporter *self);
/* The rows that were written, as in "commits: 12, mappings: 3". */
const char *exporter_summary(const Exporter *self, Arena *arena);
