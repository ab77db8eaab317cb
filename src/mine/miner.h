/* Takes one commit from its id to its result. A miner belongs to one thread. */
#pragma once

#include "detect/analysis.h"
#include "source/git/commit_change.h"

typedef enum MergePolicy {
    MERGES_SKIP,
    MERGES_FIRST_PARENT,
    MERGES_OWN, /* against git's own merge of the parents */
} MergePolicy;

#define MERGE_POLICY_NAMES "skip|first-parent|own"
#define MERGE_NOTE "merge commit"
#define BOUNDARY_NOTE "its parent is beyond the end of this shallow clone; run 'git fetch --unshallow'"

/* All that changes a result. */
typedef struct MineOptions {
    AnalysisOptions analysis;
    const char *encoding;      /* or NULL */
    TextList include, exclude; /* as given */
    PathFilter filter;
    bool selects_types;
    bool types[REFACTORING_TYPE_COUNT];
    double min_confidence;
    MergePolicy merges;
    uint32_t parent_index; /* the parent that MERGES_FIRST_PARENT takes */
    bool across;
    bool no_authors;
    bool first_parent; /* the range follows only first parents */
} MineOptions;

typedef enum CommitStatus {
    COMMIT_COMPLETE,
    COMMIT_PARTIAL,
    COMMIT_SKIPPED,
    COMMIT_FAILED,
    COMMIT_STATUS_COUNT,
} CommitStatus;

const char *commit_status_name(CommitStatus status);

typedef struct CommitResult {
    const Commit *commit;       /* NULL where the new side is no commit */
    const ContentId *parent;    /* the old side's commit; or NULL */
    const ContentId *revert_of; /* the commit that its message rightly says it reverts; or NULL */
    CommitStatus status;
    Analysis analysis; /* its notes also say why a commit was skipped or failed */
} CommitResult;

bool is_skipped_merge(const CommitResult *result);

typedef struct MinerTimes {
    uint64_t diff_microseconds, analysis_microseconds;
} MinerTimes;

typedef struct Miner {
    const MineOptions *options;
    Repo *repo; /* borrowed; NULL if it is given only changes */
    SourceReader *reader;
    unsigned match_threads; /* for one change: see CompareOptions */
    bool is_short_run;      /* it ends before freed memory can pile up */
    MinerTimes times;
    ContentId last_parent; /* the first parent of the last commit that had one */
    bool is_backwards;     /* the commit at hand was `last_parent`, so the walk goes back in time */
} Miner;

/* It is one of `threads` miners, which share the memory for caches. */
Miner miner_new(const MineOptions *options, Repo *repo, unsigned threads);
void miner_release(Miner *self);

/* Work on a change that charges `meter`, and frees what it charged. It may be tried twice. */
typedef bool MeteredWork(void *context, Meter *meter, unsigned threads, Error *error);
/* Holds the work of all threads together to the limit on memory. Returns what the last try does. */
bool miner_within_memory(const Miner *self, const Change *change, MeteredWork *work, void *context,
                         Error *error);

/* Whether it changes so many files that it will probably be slow. */
bool commit_is_wide(Miner *self, ContentId id);
/* A failure is a result too. */
void mine_commit(CommitResult *out, Arena *arena, Miner *self, ContentId id);
/* Sets the status and the analysis. */
bool mine_change(CommitResult *out, Arena *arena, Miner *self, const Change *change, Error *error);
