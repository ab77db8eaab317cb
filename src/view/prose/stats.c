#include "view/prose/prose.h"

#include "base/clock.h"

#include <inttypes.h>
#include <sys/resource.h>

#ifdef __APPLE__
#define MAXRSS_UNIT 1 /* bytes */
#else
#define MAXRSS_UNIT 1024
#endif

static double seconds(uint64_t microseconds)
{
    return (double)microseconds / G_USEC_PER_SEC;
}

static double megabytes(uint64_t bytes)
{
    return (double)bytes / (1 << 20);
}

static void append_stages(GString *out, const RunStats *self)
{
    const ReaderStats *reading = &self->reading;
    uint64_t in_reader =
        reading->read_microseconds + reading->scan_microseconds + reading->parse_microseconds;
    const struct {
        const char *name;
        uint64_t microseconds;
    } stages[] = {
        {"list commits", self->walk_microseconds},
        {"compare trees", self->mining.diff_microseconds},
        {"read files", reading->read_microseconds},
        {"scan files", reading->scan_microseconds},
        {"parse members", reading->parse_microseconds},
        {"match and detect", MAX(self->mining.analysis_microseconds, in_reader) - in_reader},
        {"render", self->render_microseconds},
        {"write", self->write_microseconds},
        {"whole-history steps", self->closing_microseconds},
    };
    g_string_append(out, "Stages, summed over the threads:\n");
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        g_string_append_printf(out, "  %-20s %8.3f s\n", stages[i].name, seconds(stages[i].microseconds));
}

void stats_write(GString *out, const RunStats *self)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double processor = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       seconds((uint64_t)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec));
    const ReaderStats *reading = &self->reading;
    g_string_append_printf(out, "Time: %.3f s; processor time: %.3f s; threads: %u\n",
                           seconds(microseconds_since(self->start_microseconds)), processor, self->threads);
    append_stages(out, self);
    g_string_append_printf(
        out, "Files: %" PRIu64 " read, %" PRIu64 " cache hits, %.1f MB scanned, %" PRIu64 " parsed whole\n",
        reading->files_read, reading->file_cache_hits, megabytes(reading->bytes_scanned),
        reading->whole_file_parses);
    g_string_append_printf(out, "Members: %" PRIu64 " parsed, %" PRIu64 " cache hits, %.1f MB parsed\n",
                           reading->members_parsed, reading->member_cache_hits,
                           megabytes(reading->bytes_parsed));
    g_string_append_printf(out, "Memory: %.0f MB at the peak; caches: %.0f MB; written: %.1f MB\n",
                           megabytes((uint64_t)usage.ru_maxrss * MAXRSS_UNIT),
                           megabytes(reading->peak_cache_bytes), megabytes(self->bytes_written));
    for (size_t i = 0; i < SLOWEST_COMMITS && self->slowest[i].microseconds > 0; i++)
        g_string_append_printf(out, "%s  %s %9.4f s\n", i == 0 ? "Slowest commits:\n" : "",
                               id_text(self->slowest[i].id).text, seconds(self->slowest[i].microseconds));
}
