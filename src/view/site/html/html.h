/* Builds one page. Text reaches a page only as an argument of page_add, which escapes it. */
#pragma once

#include "base/list.h"
#include "view/site/folder/folder.h"

#include <glib.h>

typedef enum Section {
    SECTION_OVERVIEW,
    SECTION_COMMITS,
    SECTION_TYPES,
    SECTION_MAPPINGS,
    SECTION_ACROSS,
} Section;

typedef struct Page {
    GString *html;
    const char *name; /* relative to the site's root */
    const char *root; /* the way back there, as in "../" */
    uint32_t rows;    /* of the open table */
    Arena arena;      /* for the page's texts */
} Page;

void page_begin(Page *self, const char *name, Section section, const char *title);
/* Writes the page and frees it. */
bool page_end(Page *self, SiteFolder *folder, Error *error);
/* For markup that is made before its page: it has no frame, and page_take_html ends it. */
void page_begin_fragment(Page *self, const char *root);
const char *page_take_html(Page *self, Arena *arena);

/* The format is markup; the arguments, which must be UTF-8, are escaped. */
void page_add(Page *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* "12,345" */
const char *page_number(Page *self, uint64_t number);
/* One figure of a row of them, in <dl class="figures">. `href` may be NULL. */
void page_figure(Page *self, const char *label, const char *value, const char *href);
/* Without its packages, which a tooltip gives. */
void page_type(Page *self, const char *type);

/* A table that the script sorts, filters and shows a part at a time. The titles end with NULL; one that
 * starts with '#' heads a column of numbers. */
void table_begin(Page *self, const char *const *titles);
/* Opens a row. The filter also finds it by its `keywords`, which may be NULL. */
void table_row(Page *self, const char *keywords);
void table_number(Page *self, uint64_t number);
/* One cell with old code above new code. */
void table_edit(Page *self, const char *before, const char *after);
void table_end(Page *self);

#define TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})
