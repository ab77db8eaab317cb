#include "report/files/compression.h"

#include <glib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16, /* zlib's way to ask for gzip's header */
    GZIP_MEMORY_LEVEL = 8,
};

/* One of the three is set up. */
struct Codec {
    ZSTD_CCtx *zstd_encoder;
    ZSTD_DCtx *zstd_decoder;
    z_stream gzip;
    int (*end_gzip)(z_stream *stream);
};

Compression compression_of_path(const char *path)
{
    const char *extension = strrchr(path, '.');
    if (extension && g_ascii_strcasecmp(extension, ".gz") == 0)
        return COMPRESSION_GZIP;
    return extension && g_ascii_strcasecmp(extension, ".zst") == 0 ? COMPRESSION_ZSTD : COMPRESSION_NONE;
}

char *path_without_compression(const char *path)
{
    bool is_plain = compression_of_path(path) == COMPRESSION_NONE;
    return g_strndup(path, is_plain ? strlen(path) : (size_t)(strrchr(path, '.') - path));
}

/* A file that was cut inside its magic number still counts, so that it is said to be cut short. No text
 * starts with these. The last is the frame that pzstd puts first. */
Compression compression_of_bytes(const char *bytes, size_t size)
{
    if (size > 0 && memcmp(bytes, "\x1f\x8b", MIN(size, 2)) == 0)
        return COMPRESSION_GZIP;
    bool is_zstd = (size > 0 && memcmp(bytes, "\x28\xb5\x2f\xfd", MIN(size, 4)) == 0) ||
                   (size >= 4 && memcmp(bytes, "\x50\x2a\x4d\x18", 4) == 0);
    return is_zstd ? COMPRESSION_ZSTD : COMPRESSION_NONE;
}

static Codec *started(Codec *self, bool ok)
{
    if (!ok)
        g_error("out of memory");
    return self;
}

Codec *encoder_new(Compression compression)
{
    if (compression == COMPRESSION_NONE)
        return NULL;
    Codec *self = g_new0(Codec, 1);
    if (compression == COMPRESSION_ZSTD) {
        self->zstd_encoder = ZSTD_createCCtx();
        return started(self, self->zstd_encoder && !ZSTD_isError(ZSTD_CCtx_setParameter(
                                                       self->zstd_encoder, ZSTD_c_checksumFlag, 1)));
    }
    self->end_gzip = deflateEnd;
    return started(self, deflateInit2(&self->gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                                      GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK);
}

Codec *decoder_new(Compression compression)
{
    if (compression == COMPRESSION_NONE)
        return NULL;
    Codec *self = g_new0(Codec, 1);
    if (compression == COMPRESSION_ZSTD) {
        self->zstd_decoder = ZSTD_createDCtx();
        return started(self, self->zstd_decoder != NULL);
    }
    self->end_gzip = inflateEnd;
    return started(self, inflateInit2(&self->gzip, GZIP_WINDOW_BITS) == Z_OK);
}

static void advance(CodecBuffers *buffers, size_t read, size_t written)
{
    *buffers = (CodecBuffers){buffers->in + read, buffers->in_left - read, buffers->out + written,
                              buffers->out_left - written};
}

static CodecStep gzip_step(z_stream *gzip, CodecBuffers *buffers, int (*step)(z_stream *, int), int flush,
                           int (*reset)(z_stream *))
{
    gzip->next_in = (const Bytef *)buffers->in;
    gzip->avail_in = (uInt)MIN(buffers->in_left, G_MAXUINT);
    gzip->next_out = (Bytef *)buffers->out;
    gzip->avail_out = (uInt)MIN(buffers->out_left, G_MAXUINT);
    int code = step(gzip, flush);
    advance(buffers, (size_t)((const char *)gzip->next_in - buffers->in),
            (size_t)((char *)gzip->next_out - buffers->out));
    if (code == Z_STREAM_END)
        return reset(gzip) == Z_OK ? CODEC_FRAME_ENDED : CODEC_FAILED;
    return code == Z_OK || code == Z_BUF_ERROR ? CODEC_IN_FRAME : CODEC_FAILED;
}

CodecStep encoder_step(Codec *self, CodecBuffers *buffers, bool ends_frame)
{
    if (!self->zstd_encoder)
        return gzip_step(&self->gzip, buffers, deflate, ends_frame ? Z_FINISH : Z_NO_FLUSH, deflateReset);
    ZSTD_inBuffer in = {buffers->in, buffers->in_left, 0};
    ZSTD_outBuffer out = {buffers->out, buffers->out_left, 0};
    size_t left =
        ZSTD_compressStream2(self->zstd_encoder, &out, &in, ends_frame ? ZSTD_e_end : ZSTD_e_continue);
    advance(buffers, in.pos, out.pos);
    return ZSTD_isError(left) ? CODEC_FAILED : ends_frame && left == 0 ? CODEC_FRAME_ENDED : CODEC_IN_FRAME;
}

CodecStep decoder_step(Codec *self, CodecBuffers *buffers)
{
    if (!self->zstd_decoder)
        return gzip_step(&self->gzip, buffers, inflate, Z_NO_FLUSH, inflateReset);
    ZSTD_inBuffer in = {buffers->in, buffers->in_left, 0};
    ZSTD_outBuffer out = {buffers->out, buffers->out_left, 0};
    size_t left = ZSTD_decompressStream(self->zstd_decoder, &out, &in);
    advance(buffers, in.pos, out.pos);
    return ZSTD_isError(left) ? CODEC_FAILED : left == 0 ? CODEC_FRAME_ENDED : CODEC_IN_FRAME;
}

void codec_free(Codec *self)
{
    if (!self)
        return;
    if (self->end_gzip)
        self->end_gzip(&self->gzip);
    ZSTD_freeCCtx(self->zstd_encoder);
    ZSTD_freeDCtx(self->zstd_decoder);
    g_free(self);
}
