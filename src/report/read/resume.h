/* What can be kept of a JSON Lines report that an earlier run left, perhaps cut at any byte. */
#pragma once

#include "report/read/stored_commit.h"

#include <glib.h>

typedef struct ResumeRequest {
    const char *path;
    const json_t *header; /* of the new run */
    Repo *repo;
    IdList commits;
    bool prunes; /* drop a stored commit that is not among those; otherwise it is an error */
    unsigned threads;
} ResumeRequest;

typedef struct KeptLine {
    uint64_t offset;
    uint64_t length; /* 0 if the commit must be mined */
    PatchId patch;
    bool is_verbatim; /* it can be copied unparsed */
} KeptLine;

/* A zeroed one keeps nothing. */
typedef struct EarlierReport {
    KeptLine *lines; /* one for each commit of the new run */
    uint32_t kept, dropped;
    /* If the kept lines are the new report's first, byte for byte, the run can append to them. They then lie
     * in the file from `start` to `end`. */
    bool is_prefix;
    uint64_t start, end;
    FILE *text; /* if they are not: the report, uncompressed */
} EarlierReport;

/* Only reads. Adds the kept commits to `totals`, which are empty; one that failed is not kept. Refuses a
 * report with another header. */
bool earlier_report_open(EarlierReport *out, const ResumeRequest *request, RunTotals *totals, Error *error);
/* Gives a kept commit's line, without the marks that depend on other commits. Any thread may call it. */
bool earlier_report_line(GString *out, const EarlierReport *self, uint32_t index, Error *error);
void earlier_report_close(EarlierReport *self);

/* Names the first field in which two headers differ, as in "options"; NULL if none does. */
const char *header_difference(const json_t *a, const json_t *b);
