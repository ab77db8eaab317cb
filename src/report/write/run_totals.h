/* What a report's summary is made from. It is fed the commits' JSON, whether they were just mined, kept by
 * --resume or read by merge, from any thread and in any order. */
#pragma once

#include "mine/miner.h"

#include <glib.h>
#include <jansson.h>
#include <pthread.h>

typedef struct RunTotals {
    pthread_mutex_t lock;
    uint64_t commits;
    uint64_t by_status[COMMIT_STATUS_COUNT];
    uint64_t skipped_merges;
    uint64_t refactorings;
    GHashTable *changed_types;     /* the set of the raw types that were changed to others */
    GHashTable *changed_libraries; /* the set of the package prefixes of the external ones */
} RunTotals;

void run_totals_start(RunTotals *self);
void run_totals_release(RunTotals *self);
void run_totals_add(RunTotals *self, const json_t *commit);
/* The `summary` object; a new reference. */
json_t *run_totals_json(const RunTotals *self);

/* A commit without a status, as RefactoringMiner writes them, is complete. */
CommitStatus status_of_commit(const json_t *commit);
bool commit_has_note(const json_t *commit, const char *reason);
