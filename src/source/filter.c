#define _GNU_SOURCE /* NOLINT(clang-diagnostic-reserved-*): for FNM_LEADING_DIR */
#include "source/filter.h"

#include <fnmatch.h>
#include <glib.h>
#include <string.h>

/* Two stars and a slash may also stand for no folder at all, which fnmatch does not know. */
static void add_patterns(TextList *out, Arena *arena, const char *pattern, size_t from)
{
    const char *stars = strstr(pattern + from, "**/");
    if (!stars) {
        LIST_PUSH(arena, out, pattern);
        return;
    }
    size_t at = (size_t)(stars - pattern);
    add_patterns(out, arena, pattern, at + 3);
    add_patterns(out, arena, arena_format(arena, "%.*s%s", (int)at, pattern, stars + 3), at);
}

static TextList patterns_of(Arena *arena, TextList globs)
{
    TextList patterns = {0};
    FOR_EACH (given, globs) {
        const char *glob = *given;
        size_t length = strlen(glob);
        while (length > 0 && glob[length - 1] == '/')
            length--;
        bool anchored = memchr(glob, '/', length) != NULL;
        const char *pattern = arena_format(arena, "%s%.*s", anchored ? "" : "**/", (int)length, glob);
        pattern += g_str_has_prefix(pattern, "./");
        pattern += *pattern == '/';
        add_patterns(&patterns, arena, g_str_equal(pattern, "**/.") ? "*" : pattern, 0);
    }
    return patterns;
}

PathFilter path_filter_with(Arena *arena, PathFilter filter, TextList include, TextList exclude)
{
    filter.include = patterns_of(arena, include);
    filter.exclude = patterns_of(arena, exclude);
    return filter;
}

static bool matches_any(TextList patterns, const char *path)
{
    FOR_EACH (pattern, patterns)
        if (fnmatch(*pattern, path, FNM_LEADING_DIR) == 0)
            return true;
    return false;
}

bool path_filter_accepts(const PathFilter *self, const char *path)
{
    return (self->include.count == 0 || matches_any(self->include, path)) &&
           !matches_any(self->exclude, path);
}

/* What a pattern has before its first wildcard must agree with the folder's path as far as both go. */
static bool may_match_below(const char *pattern, const char *folder)
{
    const size_t literal = strcspn(pattern, "*?[\\");
    const size_t length = strlen(folder);
    return strncmp(pattern, folder, MIN(literal, length)) == 0 &&
           (literal <= length || pattern[length] == '/');
}

bool path_filter_may_accept_below(const PathFilter *self, const char *path)
{
    bool included = self->include.count == 0;
    FOR_EACH (pattern, self->include)
        included = included || may_match_below(*pattern, path);
    g_autofree char *below = g_strconcat(path, "/", NULL);
    return included && !matches_any(self->exclude, below);
}

bool path_filter_selects(const PathFilter *self)
{
    return self->include.count > 0 || self->exclude.count > 0;
}
