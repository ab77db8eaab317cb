/* A repository at an address, read through a bare clone in the user's cache folder. The clone's name and its
 * configuration hold only the public form of the address. */
#pragma once

#include "source/git/repo.h"

/* The clone's own references, which are no part of the history of all branches. */
#define FETCHED_REFERENCES "refs/refminer/"

typedef struct Remote {
    const char *address;     /* anything that git clones */
    const char *commit;      /* or NULL. A whole id is fetched even if no branch has it, and only once. */
    uint64_t pull_request;   /* its number, or 0 */
    uint64_t silent_seconds; /* see GitCommand */
} Remote;

/* Whether git would take the name for an address, and no folder has it. */
bool is_remote_address(const char *name);
/* Brings the clone's branches, tags and HEAD up to date, and opens it. Returns NULL on failure. */
Repo *remote_open(const Remote *self, Error *error);

/* Oldest first. The repository was opened by remote_open, with that number. */
bool pull_request_commits(IdList *out, Arena *arena, Repo *repo, uint64_t number, Error *error);
