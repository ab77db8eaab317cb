/* A description in Markdown, in which the code elements link to their lines. */
#pragma once

#include "detect/findings/finding.h"
#include "report/formats/origin.h"

#include <glib.h>

/* The origin must have pages. `before` and `after` are the commits of the two sides. */
void append_markup(GString *out, const Finding *finding, const Origin *origin, const char *before,
                   const char *after);
