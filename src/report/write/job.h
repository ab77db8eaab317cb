/* Mines into a report: opens or resumes the file, and is the driver's output. */
#pragma once

#include "report/write/writer.h"

typedef struct ReportJob {
    RunPlan plan; /* with all of its history as its commits; a shard or a resumed file narrows them */
    const char *project;
    const char *path; /* NULL for standard output */
    Style style;
    bool can_be_resumed; /* so a new JSON Lines file is written in place, and survives a kill */
    bool resumes;
    bool prunes;                       /* as it resumes, it drops the stored commits that the plan lacks */
    uint32_t shard_index, shard_count; /* the index counts from 1; both are 0 for the whole history */
    RunWatcher watcher;
} ReportJob;

/* `counts` are those of the whole report, with the commits that it had before. */
bool report_mine(CommitCounts *counts, RunStats *stats, const ReportJob *job, Error *error);
