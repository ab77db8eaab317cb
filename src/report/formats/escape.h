/* Keeps users' text inert wherever it is shown. Each function appends `text`, which may be NULL and need
 * not be UTF-8, as valid UTF-8. */
#pragma once

#include "base/arena.h"

#include <glib.h>

/* One line: tabs and line breaks become spaces, other control and direction characters \x1b or \u202e. */
void escape_terminal(GString *out, const char *text);
/* Source code, where two texts that differ must not look alike. It also spells out tabs, line breaks, odd
 * spaces, characters without width and bytes that are not UTF-8. `text` is not NULL. */
void escape_code(GString *out, const char *text);
/* Spells out just the direction characters, in place. The text must be UTF-8, and may be markup. */
void escape_direction(GString *text);
/* One field, quoted if need be. A leading character that would start a formula gets an apostrophe. */
void escape_csv(GString *out, const char *text);
/* The same for a text that is not NULL, which keeps its line breaks. */
void escape_csv_lines(GString *out, const char *text);
/* One line of plain text, safe in a table cell, a heading or a link's label. This and the next hide e-mail
 * addresses. */
void escape_markdown(GString *out, const char *text);
/* A code span with its backticks, on one line. Set `in_table` inside a table cell. */
void escape_markdown_code(GString *out, const char *text, gboolean in_table);
/* A scalar in double quotes, on one line. */
const char *yaml_text(Arena *arena, const char *text);
