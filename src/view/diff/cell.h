/* One line of code as the lines of a terminal. */
#pragma once

#include "view/diff/model/code_diff.h"

#define SGR_PLAIN "\033[m"

/* Text with its escape sequences, and the columns that it takes. */
typedef struct ScreenLine {
    const char *text;
    uint32_t width;
} ScreenLine;

typedef LIST(ScreenLine) ScreenLineList;

typedef struct CellShape {
    uint32_t indent; /* the columns of white space to leave out */
    uint32_t width;  /* longer lines are wrapped; 0 for no limit */
    bool colour;     /* otherwise a line of carets follows one that is partly changed */
} CellShape;

/* At least one line. */
ScreenLineList cell_lines(Arena *arena, const DiffLine *line, Side side, CellShape shape);
/* In columns; UINT32_MAX for a blank line. */
uint32_t line_indent(const DiffLine *line);
/* The escape sequence for a line's number and sign. */
const char *standing_colour(Standing standing, Side side);
