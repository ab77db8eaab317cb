/* What a report's summary is made from. It is fed commits, whether they were just mined or are read from a
 * report, on any thread and in any order. */
#pragma once

#include "mine/miner.h"

#include <glib.h>
#include <pthread.h>

typedef struct CommitCounts {
    uint64_t commits;
    uint64_t by_status[COMMIT_STATUS_COUNT];
    uint64_t skipped_merges; /* among the skipped */
    uint64_t refactorings;
} CommitCounts;

typedef struct RunTotals {
    pthread_mutex_t lock;
    CommitCounts counts;
    GHashTable *changed_types;     /* the set of the raw types that were changed to others */
    GHashTable *changed_libraries; /* the set of the package prefixes of the external ones */
} RunTotals;

void run_totals_start(RunTotals *self);
void run_totals_release(RunTotals *self);
void run_totals_add_result(RunTotals *self, const CommitResult *result);
/* The two halves of that, for a commit that is no longer a result. */
void run_totals_add_commit(RunTotals *self, CommitStatus status, bool is_skipped_merge,
                           uint64_t refactorings);
void run_totals_add_old_type(RunTotals *self, const char *type, const char *name_space);
