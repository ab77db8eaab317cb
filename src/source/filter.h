/* Which files count: source and build files, less what --language, --include and --exclude rule out. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef enum FileRole {
    FILE_OTHER,
    FILE_SOURCE,
    FILE_BUILD,
    FILE_UNREAD, /* code in a language that cannot be read */
} FileRole;

typedef struct LanguageList LanguageList;

typedef struct PathFilter {
    /* The table of languages supplies these two. */
    const LanguageList *languages;
    FileRole (*role_in)(const LanguageList *languages, const char *path);
    TextList include, exclude; /* fnmatch patterns, several to a glob; with none, every path is accepted */
} PathFilter;

/* The filter with these globs in place of its own. As in git's pathspecs, a star also matches slashes, and a
 * folder stands for all below it. A glob with no slash matches at any depth. */
PathFilter path_filter_with(Arena *arena, PathFilter filter, TextList include, TextList exclude);

/* By its name alone. */
static inline FileRole path_filter_role(const PathFilter *self, const char *path)
{
    return self->role_in(self->languages, path);
}

/* By the globs alone. */
bool path_filter_accepts(const PathFilter *self, const char *path);
/* False only if it accepts nothing below that path. */
bool path_filter_may_accept_below(const PathFilter *self, const char *path);
/* Whether it has any glob. */
bool path_filter_selects(const PathFilter *self);
