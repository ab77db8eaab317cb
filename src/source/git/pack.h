/* One pack file and its index, as gitformat-pack(5) describes them. Any thread may read them. Nothing here
 * explains a failure: libgit2 is then asked for the object, and words what is wrong. */
#pragma once

#include "source/snapshot.h"

#include <git2.h>
#include <glib.h>

typedef struct Pack {
    GMappedFile *index;
    uint32_t object_count;
    int file; /* read piece by piece, because a mapping would count as the program's memory */
} Pack;

typedef struct PackEntry {
    uint64_t offset;
    uint64_t data_offset; /* of its zlib stream */
    uint64_t size;        /* of that stream, inflated */
    uint64_t base_offset; /* 0 unless it is a delta */
    git_object_t type;
} PackEntry;

typedef struct PackWindow {
    const Pack *pack;
    uint64_t start;
    char *bytes;
    size_t length, capacity;
} PackWindow;

enum {
    PACK_PAGES = 256
};

/* The stretches of packs that one thread read last. A chain of deltas is read twice, down and up, and the
 * trees of a commit lie in several places, so one would not do. Zero it to begin. */
typedef struct PackWindows {
    PackWindow pages[PACK_PAGES]; /* by offset */
    PackWindow large;             /* for what is longer than a page */
} PackWindows;

void pack_windows_release(PackWindows *self);

/* Takes only an index of version 2. */
bool pack_open(Pack *out, const char *index_path);
void pack_close(Pack *self);

/* The offset of the object's entry, or 0. */
uint64_t pack_find(const Pack *self, ContentId id);
/* At least `length` bytes, if the file has them. They last until the windows' next use. */
Bytes pack_read_bytes(PackWindows *windows, const Pack *self, uint64_t offset, size_t length);
bool pack_read_entry(PackEntry *out, PackWindows *windows, const Pack *self, uint64_t offset);

/* The size of what the delta makes. */
uint64_t delta_result_size(Bytes delta);
/* `out` has room for that size. False if the delta is malformed, or is for another base. */
bool delta_apply(char *out, Bytes base, Bytes delta);
