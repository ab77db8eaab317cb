/* Which lines differ between two texts, as git sees it. */
#pragma once

#include "base/list.h"
#include "base/text.h"

/* Lines that took the place of others. Each array has the old side, then the new. */
typedef struct LineHunk {
    uint32_t first[2]; /* from 0 */
    uint32_t count[2];
} LineHunk;

typedef LIST(LineHunk) LineHunkList;

typedef struct LineDiff {
    TextList starts[2]; /* of each line, and the end of the last */
    LineHunkList hunks;
} LineDiff;

/* Quick, since it asks only which lines are equal. So it does not move a hunk to where it reads best. */
LineDiff diff_lines(Arena *arena, const Bytes texts[2]);

/* For each of the `count` lines of `after`, its number in `before`, from 1; or 0 if git sees it as added. */
uint32_t *kept_lines(Arena *arena, Bytes before, Bytes after, uint32_t count);
