/* Reads Java files into the model. A reader belongs to one thread, and caches outlines by content id and
 * parsed members by their bytes, so that the cost of a change follows what is new in it. */
#pragma once

#include "base/error.h"
#include "base/limits.h"
#include "lang/java/resolve/folder_index.h"
#include "model/file.h"
#include "source/snapshot.h"

typedef struct JavaReader JavaReader;

typedef struct ReaderOptions {
    Limits limits;
    const char *encoding; /* NULL to take bytes as they are */
    size_t cache_bytes;   /* what java_reader_end_change trims the caches to */
    bool parse_whole;     /* outline by a whole-file parse, which is otherwise the fallback */
} ReaderOptions;

typedef struct ReaderStats {
    uint64_t files_read, file_cache_hits, bytes_scanned;
    uint64_t members_parsed, member_cache_hits, bytes_parsed;
    uint64_t whole_file_parses;
    uint64_t read_microseconds, scan_microseconds, parse_microseconds;
    uint64_t peak_cache_bytes;
} ReaderStats;

typedef enum ReadStatus {
    READ_OK,
    READ_SKIPPED, /* too large, or no text; the error names the cause and the option to use */
    READ_FAILED,  /* the snapshot could not give the bytes */
} ReadStatus;

JavaReader *java_reader_new(const ReaderOptions *options);
void java_reader_free(JavaReader *self);

/* Each call gives a distinct SourceFile, with its own Type and Member addresses. */
ReadStatus java_read(const SourceFile **out, JavaReader *self, Snapshot *snapshot, const Entry *file,
                     Error *error);
/* The same for bytes that are in no snapshot. They are copied. */
ReadStatus java_read_text(const SourceFile **out, JavaReader *self, const char *path, Bytes text,
                          Error *error);
/* Frees every SourceFile read since the last call, and trims the caches. */
void java_reader_end_change(JavaReader *self);
ReaderStats java_reader_stats(const JavaReader *self);
const ReaderOptions *java_reader_options(const JavaReader *self);
FolderIndex *java_reader_folders(JavaReader *self);
