/* Reads source files into the model, in any language. A reader caches outlines by content id and parsed
 * members by their bytes, so that the cost of a change follows what is new in it. Several threads may use
 * one reader, one file set, and the files and members in it. */
#pragma once

#include "base/error.h"
#include "model/folder_index.h"
#include "model/language.h"
#include "source/snapshot.h"

typedef struct SourceReader SourceReader;

typedef struct ReaderOptions {
    Limits limits;
    const char *encoding; /* NULL to take bytes as they are */
    size_t cache_bytes;   /* for the caches; what a file set uses stays, even past it */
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

SourceReader *reader_new(const LanguageList *languages, const ReaderOptions *options);
void reader_free(SourceReader *self);
/* For the main thread, while no other uses the reader. From now on it frees no code: the process is about to
 * end, which gives all memory back at once. */
void reader_leave_to_exit(SourceReader *self);
ReaderStats reader_stats(SourceReader *self);
const LanguageList *reader_languages(const SourceReader *self);
const ReaderOptions *reader_options(const SourceReader *self);
void reader_stats_add(ReaderStats *self, const ReaderStats *more);

/* A set owns the files that are read through it, and keeps all that they point to in the reader's cache. A
 * reader may have many sets at once, which are freed in any order, and before the reader. */
FileSet *file_set_new(SourceReader *reader);
/* The meter is charged for each file and each parsed member, whether it was cached or not. Once it is passed,
 * files fail to be read, and members that were not parsed yet seem to hold a syntax error. */
void file_set_set_meter(FileSet *self, Meter *meter);
/* `self` may be NULL. */
void file_set_free(FileSet *self);
SourceReader *file_set_reader(const FileSet *self);

/* These versions are not expected again, so the cache lets them go with their set. */
void file_mark_spent(const SourceFile *self);
void member_mark_spent(const Member *self);

/* Why some code was not analysed in full. */
typedef struct Note {
    const char *reason;
    const char *path; /* or NULL */
} Note;

typedef LIST(Note) NoteList;

/* A set remembers each file that it was asked for and could not give, so that a caller which goes on without
 * the file hides nothing. The texts are copied. */
void file_set_add_note(FileSet *self, const char *path, const char *reason);
/* In path order, each once. They live as long as the set. */
NoteList file_set_notes(FileSet *self);

/* A snapshot serves one thread at a time, so a reader lets its threads use snapshots in turn. */

/* Each call gives a distinct SourceFile, with its own Type and Member addresses. */
ReadStatus file_set_read(const SourceFile **out, FileSet *self, Snapshot *snapshot, const Entry *file,
                         Error *error);
/* The same, but sooner if the file is much like `earlier`, which may be NULL. */
ReadStatus file_set_read_version(const SourceFile **out, FileSet *self, Snapshot *snapshot, const Entry *file,
                                 const SourceFile *earlier, Error *error);
/* The same for bytes that are in no snapshot. They are copied. */
ReadStatus file_set_read_text(const SourceFile **out, FileSet *self, const char *path, Bytes text,
                              Error *error);
/* As folder_index_root and folder_index_build_file. The results live as long as the set. */
const IndexedFolder *file_set_folders(FileSet *self, Snapshot *snapshot);
const void *file_set_build_file(FileSet *self, Snapshot *snapshot, const Entry *file, BuildFileParser parse);
