#include "report/files/lines.h"

#include <inttypes.h>
#include <string.h>

bool append_within_limit(GString *text, const char *more, size_t length, size_t limit, Error *error)
{
    size_t needed = text->len + length;
    if (needed > limit)
        return error_set(error, "it is larger than the limit of %zu MiB", limit >> 20);
    if (needed >= text->allocated_len) {
        size_t size = MIN(needed + needed / 2, limit) + 1;
        char *larger = g_try_realloc(text->str, size);
        if (!larger)
            return error_set(error, "there is not enough memory for it, at %zu MiB", needed >> 20);
        text->str = larger;
        text->allocated_len = size;
    }
    g_string_append_len(text, more, (gssize)length);
    return true;
}

bool lines_open(LineReader *self, const char *path, const char *encoding, size_t limit, Error *error)
{
    g_autoptr(GError) failure = NULL;
    *self = (LineReader){.limit = limit, .line = g_string_new(NULL)};
    self->channel = g_io_channel_new_file(g_str_equal(path, "-") ? "/dev/stdin" : path, "r", &failure);
    return (self->channel && g_io_channel_set_encoding(self->channel, encoding, &failure)) ||
           error_set(error, "%s", failure->message);
}

bool lines_next(LineReader *self, Error *error)
{
    g_string_truncate(self->line, 0);
    self->number++;
    for (const char *line_break = NULL; !line_break;) {
        if (self->next == self->end) {
            g_autoptr(GError) failure = NULL;
            self->next = 0;
            g_io_channel_read_chars(self->channel, self->buffer, sizeof self->buffer, &self->end, &failure);
            if (failure)
                return error_set(error, "line %" PRIu64 " or later: %s", self->number, failure->message);
            if (self->end == 0)
                break;
        }
        const char *start = self->buffer + self->next;
        line_break = memchr(start, '\n', self->end - self->next);
        size_t length = line_break ? (size_t)(line_break + 1 - start) : self->end - self->next;
        if (!append_within_limit(self->line, start, length, self->limit, error))
            return error_set(error, "line %" PRIu64 ": %s", self->number, error->message);
        self->next += length;
    }
    return true;
}

void lines_close(LineReader *self)
{
    if (self->channel)
        g_io_channel_unref(self->channel);
    g_string_free(self->line, TRUE);
}
