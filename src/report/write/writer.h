/* Writes a report a commit at a time, in any of its formats. */
#pragma once

#include "mine/run/run.h"
#include "report/files/files.h"
#include "report/formats/formats.h"
#include "report/json/json.h"

typedef struct Style Style;

/* How a format shows a report's parts. Any thread may call `commit`, which may append nothing. */
typedef struct ReportLayout {
    void (*header)(GString *out, const Style *style, const json_t *header);
    void (*commit)(GString *out, const Style *style, const json_t *commit);
    void (*closing)(GString *out, const Style *style, const json_t *closing);
    const char *before_first, *between; /* commits */
} ReportLayout;

struct Style {
    Format format;
    const ReportLayout *layout;
    /* Takes the place of the layout's `commit` for a result that has a view. It may add fields. */
    void (*viewed_commit)(GString *out, const Style *style, json_t *commit, const void *view);
    const void *settings; /* for that function */
    bool colour;
    bool is_paged;
    bool is_comment;   /* Markdown of one commit, to be fitted in one */
    bool every_commit; /* text and Markdown otherwise leave out commits with nothing to tell */
    bool is_range;     /* the change leads up to its commit, and is not what that commit did */
    bool as_peer;      /* JSON with RefactoringMiner's fields only */
};

/* Both have a commit a line. */
extern const ReportLayout json_layout, json_lines_layout;

/* Whether the format holds all of a report; the others have only its refactorings. */
bool style_is_json(const Style *style);
/* Any thread may call it. */
void render_result(TextPieces *pieces, const Style *style, const CommitResult *result, const Origin *origin);

typedef struct ReportWriter {
    Output output; /* the caller opens it, and abandons it on any failure */
    const Style *style;
    const json_t *header; /* the caller keeps it until the closing */
    bool has_commits;
} ReportWriter;

bool report_write_header(ReportWriter *self, const json_t *header, Error *error);
/* `rendered` is from render_result or the layout. */
bool report_write_commit(ReportWriter *self, const GString *rendered, Error *error);
/* The next piece of the same commit. */
bool report_write_more(ReportWriter *self, const GString *text, Error *error);
/* Also finishes the output. */
bool report_write_closing(ReportWriter *self, const Conclusion *conclusion, Error *error);
