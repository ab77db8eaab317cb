#include "source/git/pack_reader.h"

#include <libdeflate.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_PACKS = 64, /* each holds a file open; git repacks at 50 */
    SMALL_OBJECT = 512,
    LARGEST_OBJECT = 16 << 20,
    LONGEST_CHAIN = 4096, /* git writes none longer, so this one is a circle */
    /* The readers of a repository divide the first among their caches, within the other two. */
    SHARED_CACHE_BYTES = 48 << 20,
    SMALLEST_CACHE = 4 << 20,
    LARGEST_CACHE = 16 << 20,
    MOST_BYTES_AT_ONCE = LARGEST_CACHE + LARGEST_OBJECT, /* a larger chain is left to libgit2 */
    GENERATIONS = 8,
    INDEX_BITS = 14,
    DELTAS_BETWEEN_VERSIONS = 8,
};

typedef struct OpenPacks {
    Pack items[MOST_PACKS]; /* the fullest first */
    uint32_t count;
    atomic_uint readers; /* the last one closes the packs */
    pthread_mutex_t lock;
    GQueue spares; /* the readers that nobody has borrowed; they are not counted above */
} OpenPacks;

/* An entry of a pack, inflated. Two fill a line of the processor's cache. */
typedef struct Inflated {
    uint64_t key;         /* of its pack and offset */
    uint64_t base_offset; /* 0 if the bytes are the object itself, and no delta */
    const char *bytes;
    uint32_t generation;
    unsigned length : 28;
    unsigned type : 4; /* of a whole object */
} Inflated;

/* The cache fills one arena after another, and frees the oldest. What is used again late in its life is
 * copied to the youngest. An entry has two places in the index, where it displaces the older one. */
typedef struct EntryCache {
    Inflated index[1 << INDEX_BITS][2];
    Arena arenas[GENERATIONS]; /* by generation, in a circle */
    uint32_t oldest, youngest;
} EntryCache;

struct PackReader {
    EntryCache cache;
    OpenPacks *packs;
    bool is_spare;
    struct libdeflate_decompressor *inflater;
    PackWindows windows;
    GByteArray *versions[2]; /* those along a chain of deltas are made in each in turn */
    Inflated deltas[LONGEST_CHAIN];
};

static int fullest_first(const void *a, const void *b)
{
    return ORDER(((const Pack *)b)->object_count, ((const Pack *)a)->object_count);
}

static void open_packs(OpenPacks *self, const char *objects)
{
    g_autofree char *path = g_build_filename(objects, "pack", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && self->count < MOST_PACKS && (name = g_dir_read_name(folder));) {
        g_autofree char *index = g_build_filename(path, name, NULL);
        self->count += g_str_has_suffix(name, ".idx") && pack_open(&self->items[self->count], index);
    }
}

static void leave_packs(OpenPacks *self)
{
    if (atomic_fetch_sub(&self->readers, 1) > 1)
        return;
    while (self->spares.length)
        pack_reader_free(g_queue_pop_head(&self->spares));
    pthread_mutex_destroy(&self->lock);
    for (uint32_t i = 0; i < self->count; i++)
        pack_close(&self->items[i]);
    g_free(self);
}

static PackReader *reader_of(OpenPacks *packs, bool is_spare)
{
    PackReader *self = g_new0(PackReader, 1);
    atomic_fetch_add(&packs->readers, !is_spare);
    self->is_spare = is_spare;
    self->cache.oldest = self->cache.youngest = 1; /* which no empty place in the index has */
    self->packs = packs;
    self->inflater = libdeflate_alloc_decompressor();
    for (size_t i = 0; i < COUNT_OF(self->versions); i++)
        self->versions[i] = g_byte_array_new();
    return self;
}

PackReader *pack_reader_new(const GPtrArray *folders)
{
    OpenPacks *packs = g_new0(OpenPacks, 1);
    pthread_mutex_init(&packs->lock, NULL);
    for (guint i = 0; i < folders->len; i++)
        open_packs(packs, folders->pdata[i]);
    LIST_SORT(packs, fullest_first);
    return reader_of(packs, false);
}

PackReader *pack_reader_new_beside(const PackReader *other)
{
    return reader_of(other->packs, false);
}

PackReader *pack_reader_borrow(const PackReader *other)
{
    OpenPacks *packs = other->packs;
    pthread_mutex_lock(&packs->lock);
    PackReader *spare = g_queue_pop_head(&packs->spares);
    pthread_mutex_unlock(&packs->lock);
    return spare ? spare : reader_of(packs, true);
}

void pack_reader_give_back(PackReader *self)
{
    OpenPacks *packs = self->packs;
    pthread_mutex_lock(&packs->lock);
    g_queue_push_head(&packs->spares, self);
    pthread_mutex_unlock(&packs->lock);
}

void pack_reader_free(PackReader *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < GENERATIONS; i++)
        arena_release(&self->cache.arenas[i]);
    for (size_t i = 0; i < COUNT_OF(self->versions); i++)
        g_byte_array_unref(self->versions[i]);
    pack_windows_release(&self->windows);
    libdeflate_free_decompressor(self->inflater);
    if (!self->is_spare)
        leave_packs(self->packs);
    g_free(self);
}

/* A pack does not say where a stream ends. Text nearly always shrinks to under a half, and nothing grows by
 * more than an eighth. */
static bool inflate_entry(void *out, PackReader *self, const Pack *pack, const PackEntry *entry)
{
    const size_t guesses[] = {entry->size / 2 + 256, entry->size + entry->size / 8 + 1024};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        Bytes stream = pack_read_bytes(&self->windows, pack, entry->data_offset, guesses[i]);
        size_t used = 0;
        if (libdeflate_zlib_decompress_ex(self->inflater, stream.data, stream.length, out, entry->size, &used,
                                          NULL) == LIBDEFLATE_SUCCESS)
            return true;
    }
    return false;
}

static Arena *young_arena(EntryCache *self)
{
    return &self->arenas[self->youngest % GENERATIONS];
}

/* Where the entry is, or else would go. */
static Inflated *place_of(EntryCache *self, uint64_t key)
{
    Inflated *pair = self->index[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - INDEX_BITS)];
    return &pair[pair[0].key != key && (pair[1].key == key || pair[1].generation < pair[0].generation)];
}

/* Its bytes are in the youngest arena. */
static void keep(EntryCache *self, Inflated *entry)
{
    entry->generation = self->youngest;
    *place_of(self, entry->key) = *entry;
}

static bool read_entry(Inflated *out, PackReader *self, const Pack *pack, uint64_t offset)
{
    PackEntry entry;
    if (!pack_read_entry(&entry, &self->windows, pack, offset) || entry.size > LARGEST_OBJECT)
        return false;
    char *bytes = arena_reserve(young_arena(&self->cache), entry.size + 1);
    bytes[entry.size] = '\0';
    *out = (Inflated){
        .base_offset = entry.base_offset, .bytes = bytes, .length = entry.size, .type = entry.type};
    return inflate_entry(bytes, self, pack, &entry);
}

static bool entry_at(Inflated *out, PackReader *self, const Pack *pack, uint64_t offset)
{
    EntryCache *cache = &self->cache;
    const uint64_t key = offset * MOST_PACKS + (uint64_t)(pack - self->packs->items);
    *out = *place_of(cache, key);
    const bool is_cached = out->key == key && out->generation >= cache->oldest;
    if (is_cached && cache->youngest - out->generation < GENERATIONS / 2)
        return true;
    if (young_arena(cache)->reserved > MOST_BYTES_AT_ONCE)
        return false;
    if (is_cached)
        out->bytes = arena_text(young_arena(cache), out->bytes, out->length);
    else if (!read_entry(out, self, pack, offset))
        return false;
    out->key = key;
    keep(cache, out);
    return true;
}

static Bytes bytes_of(const Inflated *entry)
{
    return (Bytes){entry->bytes, entry->length};
}

/* Makes the next version of `object`, which is `step` deltas from a whole one.
 *
 * A delta is far smaller than the file that it makes, and much quicker to apply than to inflate. So the cache
 * keeps the delta, and the version takes its place only to shorten a long chain, or if it is small, as most
 * trees are. */
static bool apply_delta(Inflated *object, PackReader *self, const Inflated *delta, uint32_t step)
{
    const uint64_t length = delta_result_size(bytes_of(delta));
    if (length > LARGEST_OBJECT)
        return false;
    Arena *arena = young_arena(&self->cache);
    const bool is_kept =
        (length <= SMALL_OBJECT || step % DELTAS_BETWEEN_VERSIONS == 0) && arena->reserved < LARGEST_CACHE;
    char *bytes = is_kept ? arena_reserve(arena, length + 1)
                          : (char *)g_byte_array_set_size(self->versions[step % 2], (guint)length + 1)->data;
    bytes[length] = '\0';
    if (!delta_apply(bytes, bytes_of(object), bytes_of(delta)))
        return false;
    *object = (Inflated){.key = delta->key, .bytes = bytes, .length = length, .type = object->type};
    if (is_kept)
        keep(&self->cache, object);
    return true;
}

/* Goes down the chain to a whole object, and applies the deltas on the way back. */
static bool read_object(Inflated *out, PackReader *self, const Pack *pack, uint64_t offset)
{
    uint32_t count = 0;
    for (;; offset = out->base_offset) {
        if (count == LONGEST_CHAIN || !entry_at(out, self, pack, offset))
            return false;
        if (!out->base_offset)
            break;
        self->deltas[count++] = *out;
    }
    for (uint32_t step = 1; step <= count; step++)
        if (!apply_delta(out, self, &self->deltas[count - step], step))
            return false;
    return true;
}

static void make_room(PackReader *self)
{
    const size_t share = self->is_spare ? 0 : SHARED_CACHE_BYTES / atomic_load(&self->packs->readers);
    EntryCache *cache = &self->cache;
    const size_t budget = CLAMP(share, SMALLEST_CACHE, LARGEST_CACHE) - sizeof cache->index;
    if (young_arena(cache)->reserved < budget / GENERATIONS)
        return;
    size_t bytes = 0;
    for (size_t i = 0; i < GENERATIONS; i++)
        bytes += cache->arenas[i].reserved;
    /* Very large objects make a generation outgrow its part. */
    while (cache->oldest < cache->youngest &&
           (bytes > budget || cache->youngest - cache->oldest == GENERATIONS - 1)) {
        Arena *oldest = &cache->arenas[cache->oldest++ % GENERATIONS];
        bytes -= oldest->reserved;
        arena_release(oldest);
    }
    cache->youngest++;
}

git_object_t pack_reader_read(Bytes *out, PackReader *self, ContentId id)
{
    make_room(self);
    FOR_EACH (pack, *self->packs) {
        const uint64_t offset = pack_find(pack, id);
        Inflated object;
        if (offset && read_object(&object, self, pack, offset)) {
            *out = bytes_of(&object);
            return object.type;
        }
    }
    return GIT_OBJECT_INVALID;
}
