#include "source/git/pack.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    INDEX_FAN_OUT = 8, /* after the signature: how many ids start with each byte or a lower */
    INDEX_IDS = INDEX_FAN_OUT + 256 * 4, /* then as many checksums, short offsets, and some long offsets */
    INDEX_BYTES_PER_OBJECT = CONTENT_ID_SIZE + 4 + 4,
    GUESSES = 8,
    PAGE_BYTES = 2048,
    PAGE_OVERLAP = 512, /* so that most entries which start in a page also end in its window */
    LONGEST_ENTRY_HEADER = 10 + CONTENT_ID_SIZE,
    DELTA_BY_OFFSET = 6, /* the kinds of entry that are not a type of object */
    DELTA_BY_ID = 7,
    MORE = 0x80, /* in each byte of a number but the last */
    COPY = 0x80, /* in a delta's instruction */
    DEFAULT_COPY_SIZE = 0x10000
};

#define INDEX_SIGNATURE "\377tOc\0\0\0\2"
#define LONG_OFFSET 0x80000000U

/* Reading past the end gives zeros, and is remembered. */
typedef struct ByteCursor {
    const uint8_t *at, *end;
    bool overran;
} ByteCursor;

static ByteCursor cursor_over(const void *bytes, size_t length)
{
    return (ByteCursor){bytes, (const uint8_t *)bytes + length, false};
}

static uint8_t next_byte(ByteCursor *self)
{
    self->overran |= self->at == self->end;
    return self->overran ? 0 : *self->at++;
}

/* Seven bits a byte, the lowest first. */
static uint64_t next_size(ByteCursor *self)
{
    uint64_t size = 0;
    uint8_t byte = MORE;
    for (unsigned shift = 0; byte & MORE && shift < 56; shift += 7) {
        byte = next_byte(self);
        size |= (uint64_t)(byte & ~MORE) << shift;
    }
    self->overran |= byte & MORE;
    return size;
}

static uint32_t big_endian_at(const void *bytes)
{
    uint32_t number = 0;
    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_BE(number);
}

static uint32_t index_number(const Pack *self, size_t offset)
{
    return big_endian_at(g_mapped_file_get_contents(self->index) + offset);
}

static bool read_object_count(Pack *self)
{
    size_t length = g_mapped_file_get_length(self->index);
    if (length < INDEX_IDS ||
        memcmp(g_mapped_file_get_contents(self->index), INDEX_SIGNATURE, INDEX_FAN_OUT) != 0)
        return false;
    self->object_count = index_number(self, INDEX_IDS - 4);
    return self->object_count <= INT32_MAX &&
           (length - INDEX_IDS) / INDEX_BYTES_PER_OBJECT >= self->object_count;
}

bool pack_open(Pack *out, const char *index_path)
{
    g_autofree char *path =
        g_strdup_printf("%.*spack", (int)(strlen(index_path) - strlen("idx")), index_path);
    *out =
        (Pack){.index = g_mapped_file_new(index_path, FALSE, NULL), .file = open(path, O_RDONLY | O_CLOEXEC)};
    if (out->index && out->file >= 0 && read_object_count(out))
        return true;
    pack_close(out);
    return false;
}

void pack_close(Pack *self)
{
    g_clear_pointer(&self->index, g_mapped_file_unref);
    if (self->file >= 0)
        close(self->file);
}

static size_t short_offset_place(const Pack *self, size_t rank)
{
    return INDEX_IDS + (size_t)self->object_count * (CONTENT_ID_SIZE + 4) + rank * 4;
}

static uint64_t offset_at(const Pack *self, size_t rank)
{
    size_t long_offsets = short_offset_place(self, self->object_count);
    uint32_t offset = index_number(self, short_offset_place(self, rank));
    if (!(offset & LONG_OFFSET))
        return offset;
    size_t place = long_offsets + (size_t)(offset & ~LONG_OFFSET) * 8;
    return place + 8 <= g_mapped_file_get_length(self->index)
               ? (uint64_t)index_number(self, place) << 32 | index_number(self, place + 4)
               : 0;
}

/* Ids are evenly spread, so the first steps go to where this one should lie. That reads far fewer of the
 * index's cache lines than halving does. */
uint64_t pack_find(const Pack *self, ContentId id)
{
    const char *index = g_mapped_file_get_contents(self->index);
    const int64_t wanted = big_endian_at(id.bytes);
    size_t bucket = INDEX_FAN_OUT + (size_t)id.bytes[0] * 4;
    int64_t first = id.bytes[0] ? index_number(self, bucket - 4) : 0;
    int64_t end = MIN(index_number(self, bucket), self->object_count);
    int64_t guess = first + ((wanted & 0xffffff) * (end - first) >> 24);

    for (unsigned step = 0; first < end; step++) {
        const int64_t rank = step < GUESSES ? CLAMP(guess, first, end - 1) : (first + end) / 2;
        const char *found = index + INDEX_IDS + rank * CONTENT_ID_SIZE;
        __builtin_prefetch(index + short_offset_place(self, (size_t)rank));
        const int order = memcmp(id.bytes, found, CONTENT_ID_SIZE);
        if (order == 0)
            return offset_at(self, (size_t)rank);
        if (order < 0)
            end = rank;
        else
            first = rank + 1;
        guess = rank + (wanted - big_endian_at(found)) * self->object_count / ((int64_t)1 << 32);
    }
    return 0;
}

/* Seven bits a byte, the highest first, and each further byte adds one. */
static uint64_t next_distance(ByteCursor *self)
{
    uint8_t byte = next_byte(self);
    uint64_t distance = byte & ~MORE;
    while (byte & MORE) {
        byte = next_byte(self);
        distance = (distance + 1) << 7 | (byte & ~MORE);
    }
    return distance;
}

void pack_windows_release(PackWindows *self)
{
    for (size_t i = 0; i < PACK_PAGES; i++)
        g_free(self->pages[i].bytes);
    g_free(self->large.bytes);
}

Bytes pack_read_bytes(PackWindows *windows, const Pack *self, uint64_t offset, size_t length)
{
    PackWindow *window =
        length > PAGE_BYTES ? &windows->large : &windows->pages[offset / PAGE_BYTES % PACK_PAGES];
    if (window->pack != self || offset < window->start || offset + length > window->start + window->length) {
        window->pack = self;
        window->start = window == &windows->large ? offset : offset - offset % PAGE_BYTES;
        const size_t size = MAX(offset - window->start + length, PAGE_BYTES + PAGE_OVERLAP);
        if (size > window->capacity) {
            g_free(window->bytes);
            window->bytes = g_malloc(window->capacity = size);
        }
        const ssize_t read = pread(self->file, window->bytes, size, (off_t)window->start);
        window->length = (size_t)MAX(read, 0);
    }
    const size_t skipped = MIN(offset - window->start, window->length);
    return (Bytes){window->bytes + skipped, window->length - skipped};
}

bool pack_read_entry(PackEntry *out, PackWindows *windows, const Pack *self, uint64_t offset)
{
    Bytes header = pack_read_bytes(windows, self, offset, LONGEST_ENTRY_HEADER);
    ByteCursor cursor = cursor_over(header.data, header.length);
    uint8_t first = next_byte(&cursor);
    int kind = first >> 4 & 7;

    *out = (PackEntry){.offset = offset, .type = (git_object_t)kind, .size = first & 15};
    if (first & MORE)
        out->size |= next_size(&cursor) << 4;
    if (kind == DELTA_BY_OFFSET) {
        uint64_t distance = next_distance(&cursor);
        out->base_offset = distance < offset ? offset - distance : 0;
    } else if (kind == DELTA_BY_ID) {
        ContentId base;
        for (size_t i = 0; i < CONTENT_ID_SIZE; i++)
            base.bytes[i] = next_byte(&cursor);
        out->base_offset = pack_find(self, base);
    }
    out->data_offset = offset + (uint64_t)((const char *)cursor.at - header.data);
    return !cursor.overran && (out->base_offset || (kind >= GIT_OBJECT_COMMIT && kind <= GIT_OBJECT_TAG));
}

uint64_t delta_result_size(Bytes delta)
{
    ByteCursor cursor = cursor_over(delta.data, delta.length);
    next_size(&cursor);
    return next_size(&cursor);
}

/* A number of which only the bytes that `present` marks are written, the lowest first. */
static size_t next_sparse_number(ByteCursor *self, unsigned present)
{
    size_t number = 0;
    for (unsigned shift = 0; present; present >>= 1, shift += 8)
        if (present & 1)
            number |= (size_t)next_byte(self) << shift;
    return number;
}

bool delta_apply(char *out, Bytes base, Bytes delta)
{
    ByteCursor cursor = cursor_over(delta.data, delta.length);
    if (next_size(&cursor) != base.length)
        return false;
    uint64_t room = next_size(&cursor);
    while (cursor.at < cursor.end) {
        uint8_t instruction = next_byte(&cursor);
        const void *from = cursor.at;
        size_t size = instruction;
        if (instruction & COPY) {
            size_t offset = next_sparse_number(&cursor, instruction & 15);
            size = next_sparse_number(&cursor, instruction >> 4 & 7);
            size = size ? size : DEFAULT_COPY_SIZE;
            if (offset > base.length || size > base.length - offset)
                return false;
            from = base.data + offset;
        } else if (size > 0 && size <= (size_t)(cursor.end - cursor.at)) {
            cursor.at += size;
        } else {
            return false;
        }
        if (size > room)
            return false;
        memcpy(out, from, size);
        out += size;
        room -= size;
    }
    return room == 0 && !cursor.overran;
}
