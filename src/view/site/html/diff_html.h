/* A code diff as markup, which diff.css and diff.js dress. */
#pragma once

#include "view/diff/model/code_diff.h"
#include "view/site/html/html.h"

#include <jansson.h>

typedef struct DiffPage {
    Page *page;
    const CodeDiff *diff;
    const char *command;
    Table chosen;   /* with a command, the hunks that are shown */
    Table files[2]; /* by the hash of the path */
} DiffPage;

/* With a `command`, only so much is shown that the page stays small, and where some is left out the page says
 * that this command shows it. With NULL, all is. */
DiffPage diff_page_new(Page *page, const CodeDiff *diff, const char *command);
/* Every changed file, linked to its code. */
void add_file_list(const DiffPage *self);
void add_diff(const DiffPage *self);
/* These two take a zeroed page too. */

/* NULL if the diff does not have the file. */
const char *line_link(const DiffPage *self, Side side, const char *path, uint32_t line);
/* The lines of a report's refactoring, as diff.js reads them; "" if the diff has none of its files. */
const char *refactoring_ranges(const DiffPage *self, const json_t *refactoring);
