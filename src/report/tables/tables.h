/* Writes tables a row at a time, so that memory does not grow with them: one table as JSON, JSON Lines or
 * CSV, or several in an SQLite file. */
#pragma once

#include "base/list.h"
#include "report/files/files.h"
#include "report/formats/formats.h"

#include <jansson.h>

typedef enum ColumnKind {
    COLUMN_TEXT,
    COLUMN_INTEGER,
    COLUMN_REAL,
    COLUMN_BOOLEAN, /* 0 or 1 in SQLite */
    COLUMN_JSON,    /* any value; CSV and SQLite hold its text */
} ColumnKind;

/* The names and keys go into SQL as they are, so they must not come from a user. */
typedef struct TableColumn {
    const char *name;
    ColumnKind kind;
    const char *refers_to; /* the table whose first column this one is a key into; or NULL */
} TableColumn;

typedef struct TableShape {
    const char *name;
    LIST(TableColumn) columns;  /* the first is the primary key */
    const char *const *indexes; /* each lists columns, as SQL does; ends with NULL */
} TableShape;

typedef LIST(TableShape) TableShapeList;

typedef struct TableWriter {
    Output output;
    Format format;
    TableShapeList tables;
    GString *text;
    bool has_rows;
    struct Database *database;
} TableWriter;

/* Only SQLite takes more than one table. Release the writer whether or not this succeeds. */
bool table_writer_open(TableWriter *self, const char *path, Format format, TableShapeList tables,
                       Error *error);
/* `row` is an array with a cell for each column: null, or of the column's kind. */
bool table_writer_add(TableWriter *self, uint32_t table, const json_t *row, Error *error);
/* Until this has succeeded, an earlier file at the path stays as it was. */
bool table_writer_finish(TableWriter *self, Error *error);
void table_writer_release(TableWriter *self);
