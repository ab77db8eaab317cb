/* The code diff, as text for a terminal and as fields of a report. view/site/ has it as a page. */
#pragma once

#include "report/write/write.h"
#include "view/diff/model/code_diff.h"

typedef enum Arrangement {
    ARRANGE_BY_WIDTH,
    ARRANGE_SIDE_BY_SIDE,
    ARRANGE_UNIFIED,
} Arrangement;

#define ARRANGEMENT_NAMES "auto|side-by-side|unified"

typedef struct DiffLook {
    Arrangement arrangement;
    uint32_t width; /* in columns; 0 if it is not known */
    bool colour;
} DiffLook;

/* The files, with their hunks. */
void diff_write_text(GString *out, const CodeDiff *diff, const DiffLook *look);

/* For a miner's options. It borrows `options`, and its view is a CodeDiff. */
ChangeViewer diff_viewer(const DiffOptions *options);
/* For the results of such a miner, as text, JSON or JSON Lines. It borrows `look`. */
Style diff_style(Format format, const DiffLook *look);
