/* A table of texts, written as aligned columns, Markdown or CSV, with users' text kept inert. */
#pragma once

#include "base/list.h"
#include "report/formats/format.h"

#include <glib.h>

typedef enum CellKind {
    CELL_TEXT,
    CELL_CODE,
    CELL_NUMBER, /* made by us, so written as it is; aligned right */
} CellKind;

typedef struct GridColumn {
    const char *title;
    CellKind kind;
} GridColumn;

/* Set `arena`, add the columns, then add cells row by row. */
typedef struct Grid {
    Arena *arena;
    LIST(GridColumn) columns;
    TextList cells;
} Grid;

void grid_add_columns(Grid *self, const GridColumn *columns, size_t count);
/* Borrows the text. NULL is an empty cell. */
void grid_add(Grid *self, const char *text);
void grid_add_count(Grid *self, uint64_t count);
void grid_write(GString *out, const Grid *self, Format format);

/* The columns that UTF-8 text takes in a terminal. */
int display_width(const char *text);
/* "1 commit", "2 commits". */
const char *counted(Arena *arena, uint64_t count, const char *noun);
const char *joined(Arena *arena, TextList texts, const char *separator);
/* Appends one line, made harmless for a terminal. */
void terminal_line(GString *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
