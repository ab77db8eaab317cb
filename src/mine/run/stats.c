#include "mine/run/stats.h"

void stats_add_miner(RunStats *self, const Miner *miner)
{
    ReaderStats more = reader_stats(miner->reader);
    self->threads++;
    self->mining.diff_microseconds += miner->times.diff_microseconds;
    self->mining.analysis_microseconds += miner->times.analysis_microseconds;
    reader_stats_add(&self->reading, &more);
}

void stats_add_commit(RunStats *self, CommitTime commit)
{
    for (size_t i = 0; i < SLOWEST_COMMITS; i++) {
        if (commit.microseconds > self->slowest[i].microseconds) {
            CommitTime faster = self->slowest[i];
            self->slowest[i] = commit;
            commit = faster;
        }
    }
}
