/* Writes the history of one element. docs/history.md describes the formats. */
#pragma once

#include "mine/life/life.h"
#include "view/diff/diff.h"

typedef struct LifePage {
    Life life;
    Sighting element;
    ContentId start;
    DiffLook look;
    bool no_authors;
} LifePage;

/* It borrows `options`, and its view is a CodeDiff. */
UnitViewer life_code_viewer(const DiffOptions *options);
/* As text, JSON, CSV or Markdown. Only text has the code. */
void life_write(GString *out, Arena *arena, const LifePage *page, Format format);
