#include "report/files/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

/* The newest temporary file, for the signal handler. */
static _Atomic(const char *) pending;

static void remove_pending_and_die(int number)
{
    const char *path = atomic_load(&pending);
    if (path)
        unlink(path);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void output_handle_signals(void)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        if (signal(fatal[i], remove_pending_and_die) == SIG_IGN)
            (void)signal(fatal[i], SIG_IGN); /* as nohup asked */
    (void)signal(SIGPIPE, remove_pending_and_die);
    (void)signal(SIGXFSZ, SIG_IGN); /* so that the write fails, and is reported */
}

static bool fail(Output *self, Error *error)
{
    error_set(error, "cannot write %s: %s", self->name, g_strerror(errno ? errno : EIO));
    output_abandon(self);
    return false;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *current = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *target = g_file_read_link(current, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return current;
}

static bool is_open_as(int descriptor, const struct stat *file)
{
    struct stat opened;
    return fstat(descriptor, &opened) == 0 && opened.st_dev == file->st_dev && opened.st_ino == file->st_ino;
}

static bool adopt(Output *self, int descriptor, Error *error)
{
    self->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    return self->stream || fail(self, error);
}

/* Two runs that write one file would both succeed, and one result would be gone. The lock stays on the old
 * file until the new one has taken its place. */
static bool lock(Output *self, int flags, Error *error)
{
    int descriptor = open(self->name, flags | O_WRONLY | O_NONBLOCK | O_CLOEXEC, 0666);
    self->locked = descriptor < 0 ? NULL : fdopen(descriptor, "a");
    if (!self->locked)
        return fail(self, error);
    struct stat named;
    if ((flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
        stat(self->name, &named) == 0 && is_open_as(descriptor, &named))
        return true;
    error_set(error, "cannot write %s: another run is writing it", self->name);
    output_abandon(self);
    return false;
}

bool output_replace(Output *self, Error *error)
{
    self->destination = follow_links(self->name);
    g_autofree char *folder = g_path_get_dirname(self->destination);
    g_autofree char *temporary = g_build_filename(folder, ".refminer-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor >= 0) {
        self->temporary = g_steal_pointer(&temporary);
        atomic_store(&pending, self->temporary);
        struct stat old;
        if (self->locked && fstat(fileno(self->locked), &old) == 0)
            (void)fchmod(descriptor, old.st_mode & 0777);
    }
    return adopt(self, descriptor, error);
}

bool output_open(Output *self, const char *path, Error *error)
{
    if (!path || g_str_equal(path, "-")) {
        *self = (Output){.stream = stdout, .name = g_strdup("standard output")};
        return true;
    }
    *self = (Output){.name = g_strdup(path)};
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT && *path ? output_replace(self, error) : fail(self, error);
    if (is_open_as(STDOUT_FILENO, &old)) {
        self->stream = stdout;
        return true;
    }
    if (!S_ISREG(old.st_mode))
        return adopt(self, open(path, O_WRONLY | O_CLOEXEC), error);
    return lock(self, 0, error) && output_replace(self, error);
}

bool output_hold(Output *self, const char *path, Error *error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_set(error, "cannot resume %s: it is not an ordinary file", path);
    *self = (Output){.name = g_strdup(path)};
    return lock(self, O_CREAT | O_APPEND, error);
}

bool output_append(Output *self, uint64_t kept, Error *error)
{
    self->stream = g_steal_pointer(&self->locked);
    return ftruncate(fileno(self->stream), (off_t)kept) == 0 || fail(self, error);
}

bool output_flush(Output *self, Error *error)
{
    if (fflush(self->stream) == 0 && !ferror(self->stream))
        return true;
    return error_set(error, "cannot write %s: %s", self->name, g_strerror(errno ? errno : EIO));
}

bool output_finish(Output *self, Error *error)
{
    if (!output_flush(self, error)) {
        output_abandon(self);
        return false;
    }
    /* Another run may have begun the file since this one found none. */
    if (self->temporary && !self->locked && access(self->destination, F_OK) == 0 && !lock(self, 0, error))
        return false;
    /* Only a file that replaces another is worth the wait for the disk. */
    if (self->locked && fsync(fileno(self->stream)) != 0)
        return fail(self, error);
    FILE *stream = g_steal_pointer(&self->stream);
    if (stream != stdout && fclose(stream) != 0)
        return fail(self, error);
    if (self->temporary && rename(self->temporary, self->destination) != 0)
        return fail(self, error);
    atomic_store(&pending, NULL);
    g_clear_pointer(&self->temporary, g_free);
    output_abandon(self);
    return true;
}

void output_abandon(Output *self)
{
    if (self->stream && self->stream != stdout)
        (void)fclose(self->stream);
    if (self->temporary) {
        unlink(self->temporary);
        atomic_store(&pending, NULL);
    }
    if (self->locked)
        (void)fclose(self->locked);
    g_free(self->temporary);
    g_free(self->destination);
    g_free(self->name);
    *self = (Output){0};
}
