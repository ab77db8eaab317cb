#include "mine/run/stats.h"

#include <glib.h>

uint64_t microseconds_since(int64_t start)
{
    return (uint64_t)(g_get_monotonic_time() - start);
}

void stats_add_miner(RunStats *self, const Miner *miner)
{
    ReaderStats more = java_reader_stats(miner->reader);
    self->threads++;
    self->mining.diff_microseconds += miner->times.diff_microseconds;
    self->mining.analysis_microseconds += miner->times.analysis_microseconds;
    self->reading.files_read += more.files_read;
    self->reading.file_cache_hits += more.file_cache_hits;
    self->reading.bytes_scanned += more.bytes_scanned;
    self->reading.members_parsed += more.members_parsed;
    self->reading.member_cache_hits += more.member_cache_hits;
    self->reading.bytes_parsed += more.bytes_parsed;
    self->reading.whole_file_parses += more.whole_file_parses;
    self->reading.read_microseconds += more.read_microseconds;
    self->reading.scan_microseconds += more.scan_microseconds;
    self->reading.parse_microseconds += more.parse_microseconds;
    self->reading.peak_cache_bytes += more.peak_cache_bytes;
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
