/* What can be kept of a JSON Lines report that an earlier run left, perhaps cut at any byte. */
#pragma once

#include "report/read/stored_commit.h"

#include <glib.h>

typedef struct KeptLine {
    uint64_t offset;
    uint64_t length; /* 0 if the commit must be mined */
    PatchId patch;
} KeptLine;

/* A zeroed one keeps nothing. */
typedef struct EarlierReport {
    FILE *file;
    KeptLine *lines; /* one for each commit of the new run */
    /* If all that is kept is the start of the new report, byte for byte, the run can append to it. */
    bool is_prefix;
    uint32_t prefix_commits;
    uint64_t prefix_bytes;
} EarlierReport;

/* Only reads. Adds the kept commits to `totals`; one that failed is not kept. Refuses a report with another
 * header, or with a commit that is not among `commits`. */
bool earlier_report_open(EarlierReport *out, const char *path, const json_t *header, Repo *repo,
                         IdList commits, RunTotals *totals, Error *error);
/* A kept commit, or NULL if the file has changed. Any thread may call it. */
json_t *earlier_report_commit(const EarlierReport *self, uint32_t index);
void earlier_report_close(EarlierReport *self);

/* Names the first field in which two headers differ, as in "options"; NULL if none does. */
const char *header_difference(const json_t *a, const json_t *b);
