/* A report's parts as text in one of its formats. JSON has a commit a line, as JSON Lines has. */
#pragma once

#include "report/json/commit_json.h"
#include "report/write/format.h"

#include <glib.h>
#include <jansson.h>

typedef struct Style {
    Format format;
    bool colour;
    bool every_commit; /* text and Markdown otherwise leave out commits with nothing to tell */
} Style;

void render_header(GString *out, const Style *style, const json_t *header);
/* Appends nothing if the format leaves the commit out. */
void render_commit(GString *out, const Style *style, const json_t *commit);
/* The same from the miner's result. Returns what append_commit_json does. */
json_t *render_mined_commit(GString *out, const Style *style, const CommitResult *result,
                            const Origin *origin);
/* What goes before a rendered commit. */
const char *commit_separator(const Style *style, bool is_first);
/* `closing` has the fields that follow `commits`. */
void render_closing(GString *out, const Style *style, const json_t *closing);
