/* gzip and Zstandard behind one interface. A file is a series of frames (gzip's "members"), which can be
 * appended to it, and cut from it, one by one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum Compression {
    COMPRESSION_NONE,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD,
} Compression;

/* By the extension .gz or .zst. */
Compression compression_of_path(const char *path);
/* The path less that extension. The caller frees it. */
char *path_without_compression(const char *path);
/* By the first bytes of a file. */
Compression compression_of_bytes(const char *bytes, size_t size);

typedef struct Codec Codec;

/* A step advances both past the bytes that it has used. */
typedef struct CodecBuffers {
    const char *in;
    size_t in_left;
    char *out;
    size_t out_left;
} CodecBuffers;

typedef enum CodecStep {
    CODEC_IN_FRAME,
    CODEC_FRAME_ENDED, /* and all of it has been put out; the next step begins another */
    CODEC_FAILED,
} CodecStep;

/* Both give NULL for COMPRESSION_NONE. */
Codec *encoder_new(Compression compression);
Codec *decoder_new(Compression compression);
CodecStep encoder_step(Codec *self, CodecBuffers *buffers, bool ends_frame);
CodecStep decoder_step(Codec *self, CodecBuffers *buffers);
void codec_free(Codec *self);
