#define _GNU_SOURCE /* NOLINT: for sync_file_range */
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
    MAX_LINKS = 40,
    SAVED_TOGETHER = 1 << 20,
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
    int descriptor = open(self->name, flags | O_NONBLOCK | O_CLOEXEC, 0666);
    self->locked = descriptor < 0 ? NULL : fdopen(descriptor, "w");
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

/* It begins inside a frame, since even an empty text needs one. */
static Output output_named(const char *path)
{
    Codec *encoder = encoder_new(compression_of_path(path));
    return (Output){.name = g_strdup(path), .encoder = encoder, .in_frame = encoder != NULL};
}

bool output_open(Output *self, const char *path, Error *error)
{
    if (!path || g_str_equal(path, "-")) {
        *self = (Output){.stream = stdout, .name = g_strdup("standard output")};
        return true;
    }
    *self = output_named(path);
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT && *path ? output_replace(self, error) : fail(self, error);
    if (is_open_as(STDOUT_FILENO, &old)) {
        self->stream = stdout;
        return true;
    }
    if (!S_ISREG(old.st_mode))
        return adopt(self, open(path, O_WRONLY | O_CLOEXEC), error);
    return lock(self, O_WRONLY, error) && output_replace(self, error);
}

bool output_hold(Output *self, const char *path, Error *error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_set(error, "cannot resume %s: it is not an ordinary file", path);
    *self = output_named(path);
    return lock(self, O_CREAT | O_RDWR, error);
}

/* A file that replaces another is waited for at the end, so the disk begins on it meanwhile. */
static void begin_saving(Output *self)
{
#ifdef __linux__
    (void)sync_file_range(fileno(self->stream), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    self->unsaved_bytes = 0;
}

static void write_stream(Output *self, const char *bytes, size_t size)
{
    if (fwrite(bytes, 1, size, self->stream) < size && !self->write_error)
        self->write_error = errno ? errno : EIO;
    self->unsaved_bytes += size;
    if (self->locked && self->unsaved_bytes >= SAVED_TOGETHER)
        begin_saving(self);
}

static void encode(GString *out, Output *self, const char *bytes, size_t size, bool ends_frame)
{
    char encoded[1 << 16];
    CodecBuffers buffers = {.in = bytes, .in_left = size};
    while (buffers.in_left > 0 || (ends_frame && self->in_frame)) {
        buffers.out = encoded;
        buffers.out_left = sizeof encoded;
        CodecStep step = encoder_step(self->encoder, &buffers, ends_frame);
        if (step == CODEC_FAILED)
            g_error("out of memory");
        self->in_frame = step == CODEC_IN_FRAME;
        g_string_append_len(out, encoded, buffers.out - encoded);
    }
}

static void write_encoded(Output *self, const char *bytes, size_t size, bool ends_frame)
{
    g_autoptr(GString) encoded = g_string_new(NULL);
    encode(encoded, self, bytes, size, ends_frame);
    write_stream(self, encoded->str, encoded->len);
}

bool output_write(Output *self, const char *bytes, size_t size)
{
    if (self->encoder)
        write_encoded(self, bytes, size, false);
    else
        write_stream(self, bytes, size);
    return !self->write_error;
}

void output_end_frame(Output *self)
{
    write_encoded(self, "", 0, true);
}

bool output_flush(Output *self, Error *error)
{
    if (fflush(self->stream) != 0 && !self->write_error)
        self->write_error = errno ? errno : EIO;
    return !self->write_error ||
           error_set(error, "cannot write %s: %s", self->name, g_strerror(self->write_error));
}

static bool move_into_place(Output *self)
{
    if (rename(self->temporary, self->destination) != 0)
        return false;
    atomic_store(&pending, NULL);
    g_clear_pointer(&self->temporary, g_free);
    return true;
}

/* The copy takes the file's place and its lock at once, and is then appended to as the file would have been.
 */
static bool append_to_copy(Output *self, const GString *heading, uint64_t start, uint64_t end, Error *error)
{
    if (!output_replace(self, error))
        return false;
    write_stream(self, heading->str, heading->len);
    char bytes[1 << 16];
    for (ssize_t length = 0; start < end && !self->write_error; start += (uint64_t)length) {
        length = pread(fileno(self->locked), bytes, MIN(sizeof bytes, end - start), (off_t)start);
        if (length <= 0)
            return fail(self, error);
        write_stream(self, bytes, (size_t)length);
    }
    if (!output_flush(self, error))
        return false;
    (void)flock(fileno(self->stream), LOCK_EX | LOCK_NB); /* some file systems have no locks */
    if (fsync(fileno(self->stream)) != 0 || !move_into_place(self))
        return fail(self, error);
    (void)fclose(g_steal_pointer(&self->locked));
    return true;
}

bool output_append(Output *self, const GString *heading, uint64_t start, uint64_t end, Error *error)
{
    g_autoptr(GString) encoded = g_string_new(NULL);
    if (self->encoder) {
        encode(encoded, self, heading->str, heading->len, true);
        heading = encoded;
    }
    if (start < end && heading->len != start)
        return append_to_copy(self, heading, start, end, error);
    /* Cutting comes first, so that a kill leaves no new heading on a file that seems whole. */
    self->stream = g_steal_pointer(&self->locked);
    if (ftruncate(fileno(self->stream), start < end ? (off_t)end : 0) != 0)
        return fail(self, error);
    write_stream(self, heading->str, heading->len);
    return output_flush(self, error) && (fseeko(self->stream, 0, SEEK_END) == 0 || fail(self, error));
}

bool output_finish(Output *self, Error *error)
{
    output_end_frame(self);
    if (!output_flush(self, error)) {
        output_abandon(self);
        return false;
    }
    /* Another run may have begun the file since this one found none. */
    if (self->temporary && !self->locked && access(self->destination, F_OK) == 0 &&
        !lock(self, O_WRONLY, error))
        return false;
    /* Only a file that replaces another is worth the wait for the disk. */
    if (self->locked && fsync(fileno(self->stream)) != 0)
        return fail(self, error);
    FILE *stream = g_steal_pointer(&self->stream);
    if (stream != stdout && fclose(stream) != 0)
        return fail(self, error);
    if (self->temporary && !move_into_place(self))
        return fail(self, error);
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
    codec_free(self->encoder);
    g_free(self->temporary);
    g_free(self->destination);
    g_free(self->name);
    *self = (Output){0};
}
