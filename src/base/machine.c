#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#include "base/machine.h"

#include <glib.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* "" if it cannot be read. */
static char *text_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. No quota is "max" or -1. */
static uint64_t processors_in(const char *folder)
{
    g_autofree char *both = text_in(folder, "cpu.max");
    g_autofree char *old_quota = text_in(folder, "cpu.cfs_quota_us");
    g_autofree char *old_period = text_in(folder, "cpu.cfs_period_us");
    char *rest = NULL;
    int64_t quota = g_ascii_strtoll(*both ? both : old_quota, &rest, 10);
    int64_t period = g_ascii_strtoll(*both ? rest : old_period, NULL, 10);
    return quota > 0 && period > 0 ? (uint64_t)((quota - 1) / period + 1) : UINT64_MAX;
}

static uint64_t bytes_in(const char *folder)
{
    g_autofree char *limit = text_in(folder, "memory.max");
    g_autofree char *old_limit = text_in(folder, "memory.limit_in_bytes");
    const uint64_t bytes = g_ascii_strtoull(*limit ? limit : old_limit, NULL, 10);
    return bytes ? bytes : UINT64_MAX;
}

Quota quota_of_groups(const char *groups, const char *root)
{
    Quota least = {UINT64_MAX, UINT64_MAX};
    g_auto(GStrv) lines = g_strsplit(groups, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, ":", 3); /* number, controllers, path */
        if (g_strv_length(parts) != 3 ||
            (*parts[1] && !strstr(parts[1], "cpu") && !strstr(parts[1], "memory")))
            continue;
        /* A container sees its own group at the top, whatever path is named, so the walk goes up to there. */
        for (char *end = parts[2] + strlen(parts[2]); end; end = strrchr(parts[2], '/')) {
            *end = '\0';
            g_autofree char *folder = g_build_filename(root, parts[1], parts[2], NULL);
            const Quota own = {processors_in(folder), bytes_in(folder)};
            least = (Quota){MIN(least.processors, own.processors), MIN(least.bytes, own.bytes)};
        }
    }
    return least;
}

static Quota own_quota(void)
{
    g_autofree char *groups = text_in("/proc/self", "cgroup");
    return quota_of_groups(groups, "/sys/fs/cgroup");
}

unsigned usable_processors(void)
{
    unsigned count = g_get_num_processors();
#ifdef __linux__
    cpu_set_t allowed; /* GLib looks at it only from 2.80 on */
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = (unsigned)CPU_COUNT(&allowed);
#endif
    const uint64_t quota = own_quota().processors;
    return (unsigned)MIN(count, quota);
}

uint64_t usable_memory(void)
{
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t quota = own_quota().bytes;
    uint64_t bytes = MIN(installed, quota);
    static const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    struct rlimit limit;
    for (size_t i = 0; i < G_N_ELEMENTS(resources); i++)
        if (getrlimit(resources[i], &limit) == 0)
            bytes = MIN(bytes, limit.rlim_cur);
    return bytes;
}
