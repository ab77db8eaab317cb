/* Writes a migration guide. docs/api.md describes the formats. */
#pragma once

#include "mine/api/guide.h"
#include "report/formats/formats.h"

#include <glib.h>

typedef struct GuideTitle {
    const char *project;
    Origin origin;
    const char *revision[2]; /* as the user named them */
    ContentId commit[2];
} GuideTitle;

/* As text, JSON or Markdown. Only text has colour. */
void guide_write(GString *out, Arena *arena, const Guide *self, const GuideTitle *title, Format format,
                 bool colour);
/* "3 breaking changes: 1 removed, 2 renamed, 5 added". */
const char *guide_summary(Arena *arena, const Guide *self);
