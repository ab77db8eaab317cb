/* Finds the commits that --net leaves out: those whose change was undone, or had been made already. */
#pragma once

#include "base/table.h"
#include "report/read/read.h"

typedef struct NetCommit NetCommit;

/* The commits of one history. Set `arena`; the rest starts zeroed. */
typedef struct NetHistory {
    Arena *arena;
    LIST(NetCommit *) commits;
    Table by_sha;
} NetHistory;

/* Reads a whole report. Reports may overlap, and come in any order. */
bool net_history_read(NetHistory *self, ReportReader *reader, Error *error);
void net_history_settle(NetHistory *self);
bool net_history_cancels(const NetHistory *self, const char *sha);
