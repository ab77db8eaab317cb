/* One run of mine, show, diff or one of RefactoringMiner's command lines: from commits to a finished
 * report and an exit status. */
#pragma once

#include "cli/options/mine_options.h"
#include "cli/stats.h"
#include "mine/ledger.h"
#include "report/read/resume.h"
#include "report/write/origin.h"
#include "report/write/writer.h"

typedef struct MiningRun {
    const Arguments *arguments;
    MineOptions options;
    bool as_peer; /* RefactoringMiner's fields only */

    /* The command fills these, between mining_start and mining_finish. */
    Repo *repo;     /* owned; NULL for folders and files */
    IdList history; /* the whole range, in order */
    IdList commits; /* those to write: all of it, or a shard, or what --resume has left */
    bool is_shard;
    bool counts_uses; /* of changed types, at the last commit of `history` */
    /* diff's one change takes their place; `identity` has its commit and parent. */
    const Change *change;
    CommitResult identity;
    json_t *header;        /* owned; NULL if the output already has it */
    EarlierReport earlier; /* with `lines`, it has some of `commits` */
    ReportWriter writer;   /* the command opens its output */

    /* For --across. */
    Joiner *joiner;
    Ledger ledger;
    uint32_t resumed_count; /* the commits just before `commits` that the output already has */

    RunTotals totals;
    RunStats stats;
} MiningRun;

/* Reads the options and chooses the format. Call mining_release afterwards, whatever happens. */
bool mining_start(MiningRun *self, const Arguments *arguments, Error *error);
/* Sets `header`, with --project or else this name. */
void mining_make_header(MiningRun *self, const char *project);
/* Mines and writes everything. */
ExitStatus mining_finish(MiningRun *self, Error *error);
void mining_release(MiningRun *self);

/* Gives the closing summary and any warning, and the status that a written report with these totals gets. */
ExitStatus tell_outcome(const RunTotals *totals, const Arguments *arguments, bool with_summary);
