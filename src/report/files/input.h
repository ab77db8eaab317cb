/* Reads a file, and decompresses it if its first bytes are those of gzip or Zstandard. */
#pragma once

#include "report/files/compression.h"

#include <stdint.h>
#include <stdio.h>

/* A place between two frames: in what is read, and in the file. */
typedef struct FrameEnd {
    uint64_t offset, file_offset;
} FrameEnd;

typedef struct Input {
    FILE *file; /* borrowed */
    Compression compression;
    const char *failure; /* why reading ended early; or NULL */
    bool is_cut;         /* that failure is only that the file ends inside a frame */

    Codec *decoder;
    int64_t start; /* of the file; -1 in a pipe */
    FrameEnd now;
    FrameEnd first_end;
    FrameEnd last_ends[2]; /* the newest first */
    size_t next, end;      /* the unused part of `buffer` */
    char buffer[1 << 16];
} Input;

void input_start(Input *self, FILE *file);
void input_release(Input *self);
/* Gives less than `size` only at the end, or with a failure. */
size_t input_read(Input *self, char *out, size_t size);

bool input_can_seek(const Input *self);
/* A compressed file is read again up to there. On failure it sets `failure`. */
bool input_seek(Input *self, uint64_t offset);
/* Where the file can be cut at `offset`. In a compressed file, that is known only for the ends of the first
 * frame and of the last two that were read. */
bool input_cut_point(uint64_t *out, const Input *self, uint64_t offset);
