/* What added most to a count: commits, or rewrite rules. */
#pragma once

#include "base/list.h"

typedef struct Cause {
    const char *sha, *message, *url; /* of a rewrite rule: its commit with the most instances */
    const char *before, *after;      /* NULL for a commit */
    uint64_t count;
} Cause;

typedef LIST(Cause) CauseList;

typedef struct Blame {
    CauseList commits, rewrites;
} Blame;

/* Keeps copies of the 20 largest, the largest first. */
void cause_list_rank(CauseList *self, Arena *arena, Cause cause);
