#include "source/git/git_command.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    KEPT_OUTPUT_BYTES = 64 << 10
};

/* In a git hook these point into the hook's own repository. */
static char **environment_for_git(void)
{
    static const char *const local[] = {"GIT_WORK_TREE",    "GIT_COMMON_DIR",
                                        "GIT_INDEX_FILE",   "GIT_OBJECT_DIRECTORY",
                                        "GIT_SHALLOW_FILE", "GIT_QUARANTINE_PATH",
                                        "GIT_NAMESPACE",    "GIT_GRAFT_FILE",
                                        "GIT_CONFIG",       "GIT_ALTERNATE_OBJECT_DIRECTORIES"};
    char **environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(local); i++)
        environment = g_environ_unsetenv(environment, local[i]);
    /* The formats that libgit2 reads, and the words by which progress is told from a complaint. */
    environment = g_environ_setenv(environment, "GIT_DEFAULT_HASH", "sha1", TRUE);
    environment = g_environ_setenv(environment, "GIT_DEFAULT_REF_FORMAT", "files", TRUE);
    return g_environ_setenv(environment, "LANGUAGE", "C", TRUE);
}

/* Keeps the last whole lines. False if the pipe stays silent for too long. */
static bool read_to_end(GString *out, int pipe, uint64_t silent_seconds)
{
    const int milliseconds = silent_seconds ? (int)MIN(silent_seconds, INT_MAX / 1000) * 1000 : -1;
    for (;;) {
        char block[4096];
        const int ready = poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, milliseconds);
        if (ready == 0)
            return false;
        const ssize_t length = ready > 0 ? read(pipe, block, sizeof block) : -1;
        if (length == 0 || (length < 0 && errno != EINTR))
            return true;
        g_string_append_len(out, block, MAX(length, 0));
        if (out->len > KEPT_OUTPUT_BYTES)
            g_string_erase(out, 0, (gssize)(out->len / 2 + strcspn(out->str + out->len / 2, "\r\n")));
    }
}

static bool is_progress(const char *line)
{
    return strstr(line, "% (") || strstr(line, " objects: ") || g_str_has_prefix(line, "remote: Total ");
}

/* After its first fatal line git gives only general advice. */
static bool complain(GString *output, const char *const *secrets, Error *error)
{
    for (; secrets && *secrets; secrets++)
        g_string_replace(output, *secrets, "***", 0);
    g_auto(GStrv) lines = g_strsplit_set(output->str, "\r\n", -1);
    g_autoptr(GString) complaint = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        if (*g_strstrip(*line) && !is_progress(*line))
            g_string_append_printf(complaint, "%s%s", complaint->len ? "; " : "", *line);
        if (g_str_has_prefix(*line, "fatal: "))
            break;
    }
    return error_set(error, "%s", complaint->len ? complaint->str : "git failed");
}

bool git_command_run(const GitCommand *self, Error *error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "--git-dir", self->git_folder, NULL);
    g_strv_builder_addv(builder, (const char **)self->words);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(GStrv) environment = environment_for_git();
    g_autoptr(GError) cause = NULL;
    GPid process = 0;
    int pipe = -1, status = 0;

    if (!g_spawn_async_with_pipes(NULL, words, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDOUT_TO_DEV_NULL,
                                  NULL, NULL, &process, NULL, NULL, &pipe, &cause))
        return error_set(error, "git is needed, but cannot be run (%s)", cause->message);
    g_autoptr(GString) output = g_string_new(NULL);
    const bool ended = read_to_end(output, pipe, self->silent_seconds);
    if (!ended)
        kill(process, SIGTERM);
    close(pipe);
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!ended)
        return error_set(error, "git made no progress for %" PRIu64 " s; try a longer timeout",
                         self->silent_seconds);
    return status == 0 || complain(output, self->secrets, error);
}
