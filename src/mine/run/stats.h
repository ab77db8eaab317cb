/* --stats: where a run's time and memory went. */
#pragma once

#include "mine/miner.h"

enum {
    SLOWEST_COMMITS = 5
};

typedef struct CommitTime {
    ContentId id;
    uint64_t microseconds;
} CommitTime;

/* Times are summed over the threads. */
typedef struct RunStats {
    int64_t start_microseconds;
    unsigned threads;
    uint64_t walk_microseconds, render_microseconds, write_microseconds, closing_microseconds;
    uint64_t bytes_written;
    MinerTimes mining;
    ReaderStats reading;
    CommitTime slowest[SLOWEST_COMMITS]; /* slowest first */
} RunStats;

void stats_add_miner(RunStats *self, const Miner *miner);
void stats_add_commit(RunStats *self, CommitTime commit);
