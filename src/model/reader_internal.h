/* What the reader shares with the files and members that it makes, which fill themselves on first use.
 *
 * A thread takes locks in this order: a cache entry's, `snapshot_lock`, `lock`. Scanning and parsing hold
 * only the entry's. What is filled is then published by an atomic, so that later uses take no lock. */
#pragma once

#include "base/parallel.h"
#include "model/cache.h"
#include "model/reader.h"

#include <stdatomic.h>

typedef struct CachedFile {
    Cached cached;
    Outline outline;          /* zeroed until the file has been read */
    const Language *language; /* that it was found to be in */
    uint32_t *lines_before;   /* for each block of the text, how many lines end before it */
    atomic_bool has_lines;    /* `lines_before` is filled */
    atomic_bool has_charset;  /* `is_ascii` is */
    atomic_bool is_ascii;
} CachedFile;

typedef struct CachedMember CachedMember;

struct FileSource {
    FileSet *set;
    CachedFile *cached;
};

struct MemberSource {
    const OutlineMember *outline;
    CachedMember *_Atomic cached;
    const Declaration *_Atomic declaration;
};

typedef struct PooledParser {
    const Language *language;
    void *parser;
    pthread_t user; /* the last, whose core's cache holds it */
    bool is_taken;
} PooledParser;

struct SourceReader {
    const LanguageList *languages;
    ReaderOptions options;

    pthread_mutex_t snapshot_lock; /* held to use a folder index, or a snapshot other than aside */
    FolderIndex *folders;          /* shared with the sets that use it; NULL until one does */

    pthread_mutex_t lock; /* guards what follows, and each set's `arena` and `pinned` */
    Cache cache;
    bool is_left;
    ReaderStats stats;
    Arena arena;
    LIST(PooledParser) parsers;
};

struct FileSet {
    SourceReader *reader;
    FolderIndex *folders;
    Meter *meter;
    Arena arena;
    LIST(Cached *) pinned;
    NoteList notes;
};

/* As cache_pin. The entry stays until the set is freed. */
void *file_set_pin(FileSet *self, uint64_t key, size_t size);
/* Charges what the entry's arena has grown from `size_before`, and adds `work` to the stats. The caller
 * holds the entry's lock. */
void reader_account(SourceReader *self, Cached *entry, size_t size_before, const ReaderStats *work);
/* A parser that no other thread uses until it is returned. */
void *reader_take_parser(SourceReader *self, const Language *language);
void reader_return_parser(SourceReader *self, const void *parser);
/* Each parser has a cache, so only one a language outlasts the threads that helped. The caller holds `lock`.
 */
void reader_drop_spare_parsers(SourceReader *self);
