/* The exported tables, and where in a report each of their cells comes from. docs/export.md lists them. */
#pragma once

#include "report/tables/tables.h"

/* In the order of EXPORT_TABLE_NAMES. */
typedef enum ExportTable {
    EXPORT_COMMITS,
    EXPORT_REFACTORINGS,
    EXPORT_LOCATIONS,
    EXPORT_TYPE_CHANGES,
    EXPORT_MAPPINGS,
    EXPORT_TABLE_COUNT,
} ExportTable;

#define EXPORT_TABLE_NAMES "commits|refactorings|locations|type-changes|mappings"

/* The objects that a row's cells are read from. */
typedef struct RowSources {
    json_t *context; /* what the exporter adds: keys, the project, the side, and texts without people */
    const json_t *commit;
    const json_t *finding;  /* NULL in a commit's row */
    const json_t *location; /* NULL but in a location's row */
} RowSources;

/* The name of its primary key. */
const char *export_key(ExportTable table);
TableShape export_shape(Arena *arena, ExportTable table, bool with_authors);
/* A new array with the row's cells, in the order of the shape's columns. */
json_t *export_row(ExportTable table, const RowSources *sources, bool with_authors);
