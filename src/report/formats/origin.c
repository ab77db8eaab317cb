#include "report/formats/origin.h"

#include <glib.h>
#include <string.h>

static const struct Host {
    const char *prefix, *commit, *file, *line;
} hosts[] = {
    {"https://github.com/", "commit", "blob", "L"},
    {"https://gitlab.com/", "-/commit", "-/blob", "L"},
    {"https://bitbucket.org/", "commits", "src", "lines-"},
};

Origin origin_new(Arena *arena, const char *address)
{
    Origin self = {.address = address};
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++) {
        if (!g_str_has_prefix(address, hosts[i].prefix))
            continue;
        g_autofree char *home = g_uri_escape_string(address, ":/%", FALSE);
        size_t length = strlen(home) - g_str_has_suffix(home, "/");
        home[length] = '\0';
        self.home = arena_text(arena, home, length - (g_str_has_suffix(home, ".git") ? strlen(".git") : 0));
        self.host = &hosts[i];
    }
    return self;
}

const char *origin_commit_url(Arena *arena, const Origin *self, const char *sha)
{
    return self->home && *sha ? arena_format(arena, "%s/%s/%s", self->home, self->host->commit, sha) : "";
}

const char *origin_line_url(Arena *arena, const Origin *self, const char *sha, const char *path,
                            uint32_t line)
{
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    return arena_format(arena, "%s/%s/%s/%s#%s%u", self->home, self->host->file, sha, escaped,
                        self->host->line, line);
}
