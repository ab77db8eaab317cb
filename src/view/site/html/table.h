/* Tables that site.js sorts, filters and shows a part at a time. A page holds a table's first rows. The rest
 * go into scripts of a bounded size, which a page can load from disk when it needs them. */
#pragma once

#include "view/site/html/html.h"

#define TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What rows can be chosen by, exactly. */
typedef enum Facet {
    FACET_PROJECT,
    FACET_TYPE,
    FACET_CATEGORY,
    FACET_SCOPE,
    FACET_COUNT,
} Facet;

typedef struct TableOptions {
    uint32_t rows_at_a_time; /* 0 for the usual number */
    bool follows_previous;   /* the filter of the table before it is its filter too */
    char anchor;             /* its rows have this letter and a number for their ids */
} TableOptions;

/* The titles end with NULL; one that starts with '#' heads a column of numbers. */
void table_begin(Page *self, const char *const *titles);
void table_begin_with(Page *self, const char *const *titles, TableOptions options);
/* Opens a row. The filter also finds it by its `keywords`, which may be NULL. */
void table_row(Page *self, const char *keywords);
/* These two come before the open row's cells. A row may have several values of a facet. */
void table_facet(Page *self, Facet facet, const char *value);
void table_attribute(Page *self, const char *name, const char *value);
void table_number(Page *self, uint64_t number);
/* One cell with old code above new code. */
void table_edit(Page *self, const char *before, const char *after);
void table_end(Page *self);

/* The address of a page, with its first table narrowed to one value. */
const char *facet_link(Page *self, const char *page, Facet facet, const char *value);
/* Appends the script that gives these rows to site.js. */
void append_rows_script(GString *out, TextList rows);
