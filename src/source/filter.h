/* Which files count: source and build files, less what --include and --exclude rule out. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef enum FileRole {
    FILE_OTHER,
    FILE_SOURCE,
    FILE_BUILD,
    FILE_UNREAD, /* code in a language that cannot be read */
} FileRole;

/* The table of languages supplies this. */
typedef FileRole (*RoleOfPath)(const char *path);

typedef struct PathFilter {
    RoleOfPath role_of;
    TextList include, exclude; /* fnmatch patterns, several to a glob; with none, every path is accepted */
} PathFilter;

/* As in git's pathspecs, a star also matches slashes, and a folder stands for all below it. A glob with no
 * slash matches at any depth. */
PathFilter path_filter_new(Arena *arena, RoleOfPath role_of, TextList include, TextList exclude);
/* By the globs alone. */
bool path_filter_accepts(const PathFilter *self, const char *path);
/* False only if it accepts nothing below that path. */
bool path_filter_may_accept_below(const PathFilter *self, const char *path);
/* Whether it has any glob. */
bool path_filter_selects(const PathFilter *self);
