/* Decides which reports are of one project. A name is not enough: a/core and b/core are both "core". */
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef struct Identity {
    const char *name;   /* as the report gives it */
    const char *origin; /* from origin_key; or NULL */
    const char *root;   /* the first commit of its main line; or NULL */
    bool has_commits;
} Identity;

typedef enum Likeness {
    OTHER_PROJECT,
    MAYBE_SAME_PROJECT, /* the name is all that they are known to share */
    SAME_PROJECT,
} Likeness;

typedef struct Run Run;
typedef LIST(Run *) RunList;

/* One spelling for all the addresses of a repository, such as "github.com/acme/shop"; NULL for "". */
const char *origin_key(Arena *arena, const char *address);
Likeness identity_likeness(const Identity *a, const Identity *b);
/* Sets each run's `project`, `namesake` and `linked`. The result does not depend on their order. */
void projects_assign(Arena *arena, RunList runs);
/* Records that two runs are known to be of one history. */
void projects_link(Run *a, Run *b);
bool projects_are_linked(Run *a, Run *b);
