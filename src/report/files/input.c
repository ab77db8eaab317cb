#include "report/files/input.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

static size_t read_file(Input *self, char *out, size_t size)
{
    size_t length = fread(out, 1, size, self->file);
    if (ferror(self->file) && !self->failure)
        self->failure = g_strerror(errno);
    return length;
}

void input_start(Input *self, FILE *file)
{
    *self = (Input){.file = file, .start = ftello(file)};
    self->end = read_file(self, self->buffer, sizeof self->buffer);
    self->compression = compression_of_bytes(self->buffer, self->end);
    self->decoder = decoder_new(self->compression);
}

void input_release(Input *self)
{
    g_clear_pointer(&self->decoder, codec_free);
}

static size_t read_plain(Input *self, char *out, size_t size)
{
    size_t buffered = MIN(size, self->end - self->next);
    memcpy(out, self->buffer + self->next, buffered);
    self->next += buffered;
    return buffered + read_file(self, out + buffered, size - buffered);
}

/* Returns false at the end of the file. */
static bool decode_some(Input *self, CodecBuffers *buffers)
{
    if (self->next == self->end) {
        self->next = 0;
        self->end = read_file(self, self->buffer, sizeof self->buffer);
    }
    buffers->in = self->buffer + self->next;
    buffers->in_left = self->end - self->next;
    if (buffers->in_left == 0 && self->now.file_offset == self->last_ends[0].file_offset)
        return false;
    const CodecBuffers before = *buffers;
    CodecStep step = decoder_step(self->decoder, buffers);
    self->next += before.in_left - buffers->in_left;
    self->now.file_offset += before.in_left - buffers->in_left;
    self->now.offset += before.out_left - buffers->out_left;
    if (step == CODEC_FRAME_ENDED) {
        if (self->first_end.file_offset == 0)
            self->first_end = self->now;
        self->last_ends[1] = self->last_ends[0];
        self->last_ends[0] = self->now;
    } else if (step == CODEC_FAILED) {
        self->failure = "its compressed data is damaged";
    } else if (before.in_left == 0 && before.out_left == buffers->out_left && !self->failure) {
        self->failure = "its compressed data is cut short";
        self->is_cut = true;
    }
    return true;
}

size_t input_read(Input *self, char *out, size_t size)
{
    if (!self->decoder)
        return read_plain(self, out, size);
    CodecBuffers buffers = {.out = out, .out_left = size};
    while (buffers.out_left > 0 && !self->failure && decode_some(self, &buffers))
        continue;
    return size - buffers.out_left;
}

bool input_can_seek(const Input *self)
{
    return self->start >= 0;
}

bool input_seek(Input *self, uint64_t offset)
{
    if (fseeko(self->file, (off_t)(self->start + (self->decoder ? 0 : (int64_t)offset)), SEEK_SET) != 0) {
        self->failure = g_strerror(errno);
        return false;
    }
    self->next = self->end = 0;
    if (!self->decoder)
        return true;
    input_release(self);
    input_start(self, self->file);
    char skipped[1 << 12];
    for (size_t length = 1; offset > 0 && length > 0; offset -= length)
        length = input_read(self, skipped, MIN(offset, sizeof skipped));
    return !self->failure;
}

bool input_cut_point(uint64_t *out, const Input *self, uint64_t offset)
{
    *out = offset;
    const FrameEnd known[] = {self->first_end, self->last_ends[0], self->last_ends[1]};
    for (size_t i = 0; self->decoder && i < G_N_ELEMENTS(known); i++) {
        if (known[i].offset == offset) {
            *out = known[i].file_offset;
            return true;
        }
    }
    return !self->decoder;
}
