/* Builds one page. Text reaches a page only as an argument of page_add, which escapes it. */
#pragma once

#include "base/list.h"
#include "view/site/folder/folder.h"

#include <glib.h>

typedef enum Section {
    SECTION_OVERVIEW,
    SECTION_COMMITS,
    SECTION_REFACTORINGS,
    SECTION_TYPES,
    SECTION_MAPPINGS,
    SECTION_ACROSS,
    SECTION_NONE,
} Section;

typedef struct OpenTable OpenTable;

/* A file that is written with its page. */
typedef struct PageScript {
    const char *name;
    GString *text;
} PageScript;

typedef struct Page {
    GString *html;
    const char *name; /* relative to the site's root; NULL for a fragment */
    const char *root; /* the way back there, as in "../" */
    Arena arena;      /* for the page's texts */
    uint32_t tables;
    OpenTable *table;
    LIST(PageScript) scripts;
} Page;

void page_begin(Page *self, const char *name, Section section, const char *title);
/* Writes the page and frees it. */
bool page_end(Page *self, SiteFolder *folder, Error *error);
/* For markup that is made before its page: it has no frame, and page_take_html ends it. */
void page_begin_fragment(Page *self, const char *root);
const char *page_take_html(Page *self, Arena *arena);

/* The format is markup; the arguments, which must be UTF-8, are escaped. */
void page_add(Page *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Hides e-mail addresses, and spells out the characters that would reorder the text around them. */
void make_publishable(GString *html);
/* A text that may be of any length, cut to one that a row can hold. */
const char *page_abridged(Page *self, const char *text);
/* "12,345" */
const char *page_number(Page *self, uint64_t number);
/* One figure of a row of them, in <dl class="figures">. `href` may be NULL. */
void page_figure(Page *self, const char *label, const char *value, const char *href);
/* Without its packages, which a tooltip gives. */
void page_type(Page *self, const char *type);
/* Old code above new code. */
void page_edit(Page *self, const char *before, const char *after);
