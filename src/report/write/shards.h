/* Joins the shards of one run into the report that a single run would have written. */
#pragma once

#include "report/write/writer.h"

typedef struct MergeJob {
    TextList shards;  /* their paths, in any order */
    const char *path; /* NULL for standard output */
    Style style;
    Joiner *joiner; /* these three are for shards that were mined with --across */
    unsigned jobs;
    uint64_t memory;
} MergeJob;

bool report_merge(CommitCounts *counts, const MergeJob *job, Error *error);
