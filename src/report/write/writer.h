/* Writes a report a commit at a time. */
#pragma once

#include "report/write/output.h"
#include "report/write/render.h"

typedef struct ReportWriter {
    Output output; /* the caller opens it, and abandons it on any failure */
    Style style;
    bool has_commits;
} ReportWriter;

bool report_write_header(ReportWriter *self, const json_t *header, Error *error);
/* `rendered` is from render_commit, which any thread can call. */
bool report_write_commit(ReportWriter *self, const GString *rendered, Error *error);
/* Also finishes the output. */
bool report_write_closing(ReportWriter *self, const json_t *closing, Error *error);
