/* The two formats for people: text and Markdown. */
#pragma once

#include "report/write/render.h"

void render_prose_commit(GString *out, const Style *style, const json_t *commit);
void render_prose_closing(GString *out, const Style *style, const json_t *closing);
/* As in "12 commits (2 merges skipped, 1 partial), 40 refactorings". */
void append_summary(GString *out, const json_t *summary);
