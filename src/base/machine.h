/* How much of the machine this process may use. */
#pragma once

#include <stdint.h>

/* The processors that it may run on, and no more than its container's quota keeps busy. */
unsigned usable_processors(void);
/* In bytes: the least of the machine's memory, its container's, and `ulimit -v` and `-d`. */
uint64_t usable_memory(void);

typedef struct Quota {
    uint64_t processors; /* rounded up */
    uint64_t bytes;
} Quota;

/* The tightest quotas of a control group and its ancestors; UINT64_MAX where there is none. `groups` is the
 * text of /proc/self/cgroup, and `root` is where the groups are mounted. */
Quota quota_of_groups(const char *groups, const char *root);
