/* --scope, --net and --type. They take findings out of a commit before anything counts or shows it. */
#pragma once

#include "base/error.h"
#include "base/table.h"
#include "report/read/read.h"
#include "study/runs/run.h"

/* A zeroed one keeps everything. */
typedef struct Narrowing {
    bool left_out[SCOPE_COUNT];
    bool net;
    TextList types; /* the refactoring types to keep; empty for all */
} Narrowing;

/* Gives each finding a `scope`, by its path if the report has none, and drops those that are left out. Of a
 * commit that `is_cancelled`, all are. It also takes a report's closing fields. */
void narrow_findings(json_t *owner, const Narrowing *narrowing, bool is_cancelled);
/* Notes it in the run's options. */
void narrowing_record(const Narrowing *self, Run *run, Arena *arena);
/* `type` is NULL for a finding that is no refactoring. */
bool narrowing_keeps_type(const Narrowing *self, const char *type);
bool narrowing_selects_scopes(const Narrowing *self);

typedef struct NetCommit NetCommit;

/* The commits of one history, to find those whose change was undone, or had been made already. */
typedef struct NetHistory {
    Arena *arena;
    LIST(NetCommit *) commits;
    Table by_sha;
} NetHistory;

/* Reads a whole report. Reports may overlap, and come in any order. */
bool net_history_read(NetHistory *self, ReportReader *reader, Error *error);
void net_history_settle(NetHistory *self);
bool net_history_cancels(const NetHistory *self, const char *sha);
