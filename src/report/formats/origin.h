/* Links into a repository's pages at GitHub, GitLab or Bitbucket. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct Origin {
    const char *address; /* or "" */
    const char *home;    /* the repository's page; NULL unless the address is https at one of those hosts */
    const struct Host *host;
} Origin;

Origin origin_new(Arena *arena, const char *address);
/* "" if it has no pages. */
const char *origin_commit_url(Arena *arena, const Origin *self, const char *sha);
/* The origin must have pages. */
const char *origin_line_url(Arena *arena, const Origin *self, const char *sha, const char *path,
                            uint32_t line);
