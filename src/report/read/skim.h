/* Reads the commit lines that this program wrote without parsing them. A line in any other layout is simply
 * not taken. */
#pragma once

#include "mine/run/run.h"
#include "report/files/lines.h"

#include <jansson.h>

/* What resuming needs of a commit's line. */
typedef struct StoredLine {
    ContentId id;
    CommitStatus status;
    PatchId patch;
    uint64_t offset, length;
    bool is_merge, is_boundary; /* by its first note */
    bool is_bare;               /* it has no white space around it */
    bool may_have_marks;        /* false if commit_add_marks has surely added nothing */
} StoredLine;

typedef LIST(StoredLine) StoredLineList;

/* `commit` is what the whole `line` at `offset` holds. False if that is no commit. */
bool stored_line_read(StoredLine *out, const json_t *commit, const GString *line, uint64_t offset);

/* `lines` has just read the header of the file at `path`. Gives the lines up to the summary, and adds to
 * `totals` what their unparsed findings would have, as the summary tells it. Returns false, and adds nothing,
 * unless the file ends with a summary of just these lines. */
bool skim_report(StoredLineList *out, Arena *arena, RunTotals *totals, LineReader *lines, const char *path,
                 unsigned threads);
