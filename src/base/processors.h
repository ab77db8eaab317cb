/* How many threads are worth running. */
#pragma once

/* The processors that this process may run on, and no more than its container's quota keeps busy. */
unsigned usable_processors(void);
/* The tightest quota of a control group and its ancestors, in processors, rounded up; UINT_MAX if there is
 * none. `groups` is the text of /proc/self/cgroup, and `root` is where the groups are mounted. */
unsigned processors_in_quota(const char *groups, const char *root);
