#include "report/files/lines.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    MOST_LIST_LINE_BYTES = 1 << 20
};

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
    *self = (LineReader){.limit = limit, .line = g_string_new(NULL), .unconverted = g_string_new(NULL)};
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rb");
    if (!file)
        return error_set(error, "%s", g_strerror(errno));
    input_start(&self->input, file);
    if (!encoding)
        return true;
    GIConv converter = g_iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return error_set(error, "unknown encoding '%s'; 'iconv -l' lists the known ones", encoding);
    self->converter = converter;
    return true;
}

/* A character may lie across two reads. No encoding grows eightfold as UTF-8, so all that is read fits. */
static bool fill_converted(LineReader *self)
{
    char bytes[sizeof self->buffer / 8];
    size_t length = input_read(&self->input, bytes, sizeof bytes);
    g_string_append_len(self->unconverted, bytes, (gssize)length);
    char *in = self->unconverted->str, *out = self->buffer;
    gsize in_left = self->unconverted->len, out_left = sizeof self->buffer;
    bool ok = g_iconv(self->converter, &in, &in_left, &out, &out_left) != (gsize)-1 ||
              (errno != EILSEQ && length == sizeof bytes);
    g_string_erase(self->unconverted, 0, in - self->unconverted->str);
    self->end = sizeof self->buffer - out_left;
    return ok;
}

/* Leaves the buffer empty at the end of the file. */
static bool fill(LineReader *self, Error *error)
{
    self->next = 0;
    if (!self->converter)
        self->end = input_read(&self->input, self->buffer, sizeof self->buffer);
    else if (!fill_converted(self))
        return error_set(error, "line %" PRIu64 " or later: it is not text in that encoding", self->number);
    return self->end > 0 || !self->input.failure ||
           error_set(error, "line %" PRIu64 " or later: %s", self->number, self->input.failure);
}

bool lines_next(LineReader *self, Error *error)
{
    g_string_truncate(self->line, 0);
    self->number++;
    for (const char *line_break = NULL; !line_break;) {
        if (self->next == self->end && !fill(self, error))
            return false;
        if (self->end == 0)
            break;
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
    input_release(&self->input);
    if (self->input.file && self->input.file != stdin)
        (void)fclose(self->input.file);
    if (self->converter)
        g_iconv_close(self->converter);
    g_string_free(self->unconverted, TRUE);
    g_string_free(self->line, TRUE);
}

bool read_list_file(TextList *out, Arena *arena, const char *path, Error *error)
{
    LineReader lines;
    bool ok = lines_open(&lines, path, NULL, MOST_LIST_LINE_BYTES, error);
    while (ok && (ok = lines_next(&lines, error)) && lines.line->len > 0) {
        const GString *line = lines.line;
        ok = strlen(line->str) == line->len ||
             error_set(error, "line %" PRIu64 " is not UTF-8 text", lines.number);
        g_auto(GStrv) parts = g_strsplit(line->str + byte_order_mark_length(line->str, line->len), "\r", 0);
        for (char **part = parts; *part; part++)
            if (*g_strstrip(*part))
                LIST_PUSH(arena, out, text_copy(arena, *part));
    }
    lines_close(&lines);
    return ok;
}
