#include "source/git/pack_reader.h"

#include "base/table.h"

#include <libdeflate.h>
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
    GENERATIONS = 4,
    DELTAS_BETWEEN_VERSIONS = 8,
};

typedef struct OpenPacks {
    Pack items[MOST_PACKS]; /* the fullest first */
    uint32_t count;
    atomic_uint readers; /* the last one closes the packs */
} OpenPacks;

/* An entry of a pack, inflated. */
typedef struct Inflated {
    Bytes bytes;
    uint64_t base_offset; /* 0 if the bytes are the object itself, and no delta */
    git_object_t type;    /* of such an object */
} Inflated;

/* When the youngest is full the oldest goes, so what is used again late in its life is copied over. */
typedef struct Generation {
    Arena arena;
    Table entries; /* of Inflated, by pack and offset */
} Generation;

struct PackReader {
    OpenPacks *packs;
    struct libdeflate_decompressor *inflater;
    PackWindows windows;
    Generation cache[GENERATIONS]; /* the youngest first */
    GByteArray *versions[2];       /* those along a chain of deltas are made in each in turn */
    Inflated *deltas[LONGEST_CHAIN];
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
    for (uint32_t i = 0; i < self->count; i++)
        pack_close(&self->items[i]);
    g_free(self);
}

static PackReader *reader_of(OpenPacks *packs)
{
    PackReader *self = g_new0(PackReader, 1);
    atomic_fetch_add(&packs->readers, 1);
    self->packs = packs;
    self->inflater = libdeflate_alloc_decompressor();
    for (size_t i = 0; i < COUNT_OF(self->versions); i++)
        self->versions[i] = g_byte_array_new();
    return self;
}

PackReader *pack_reader_new(const GPtrArray *folders)
{
    OpenPacks *packs = g_new0(OpenPacks, 1);
    for (guint i = 0; i < folders->len; i++)
        open_packs(packs, folders->pdata[i]);
    LIST_SORT(packs, fullest_first);
    return reader_of(packs);
}

PackReader *pack_reader_new_beside(const PackReader *other)
{
    return reader_of(other->packs);
}

void pack_reader_free(PackReader *self)
{
    if (!self)
        return;
    for (size_t age = 0; age < GENERATIONS; age++)
        arena_release(&self->cache[age].arena);
    for (size_t i = 0; i < COUNT_OF(self->versions); i++)
        g_byte_array_unref(self->versions[i]);
    pack_windows_release(&self->windows);
    libdeflate_free_decompressor(self->inflater);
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

static bool read_entry(Inflated *out, PackReader *self, const Pack *pack, uint64_t offset)
{
    PackEntry entry;
    if (!pack_read_entry(&entry, &self->windows, pack, offset) || entry.size > LARGEST_OBJECT)
        return false;
    char *bytes = arena_reserve(&self->cache->arena, entry.size + 1);
    bytes[entry.size] = '\0';
    *out = (Inflated){{bytes, entry.size}, entry.base_offset, entry.type};
    return inflate_entry(bytes, self, pack, &entry);
}

static Inflated *entry_at(PackReader *self, const Pack *pack, uint64_t offset)
{
    const uint64_t key = offset * MOST_PACKS + (uint64_t)(pack - self->packs->items);
    Inflated *old = NULL;
    size_t age = 0;
    while (age < GENERATIONS && !(old = table_first(&self->cache[age].entries, key)))
        age++;
    Arena *arena = &self->cache->arena;
    if (age < GENERATIONS / 2 || arena->reserved > MOST_BYTES_AT_ONCE)
        return old;
    Inflated *entry = ARENA_NEW(arena, Inflated);
    if (old) {
        *entry = *old;
        entry->bytes.data = arena_text(arena, old->bytes.data, old->bytes.length);
    } else if (!read_entry(entry, self, pack, offset)) {
        return NULL;
    }
    table_add(&self->cache->entries, arena, key, entry);
    return entry;
}

/* Makes the next version of `object`, which is `step` deltas from a whole one.
 *
 * A delta is far smaller than the file that it makes, and much quicker to apply than to inflate. So the cache
 * keeps the delta, and the version takes its place only to shorten a long chain, or if it is small, as most
 * trees are. */
static bool apply_delta(Inflated *object, PackReader *self, Inflated *delta, uint32_t step)
{
    const uint64_t length = delta_result_size(delta->bytes);
    if (length > LARGEST_OBJECT)
        return false;
    const bool is_kept = (length <= SMALL_OBJECT || step % DELTAS_BETWEEN_VERSIONS == 0) &&
                         self->cache->arena.reserved < LARGEST_CACHE;
    char *bytes = is_kept ? arena_reserve(&self->cache->arena, length + 1)
                          : (char *)g_byte_array_set_size(self->versions[step % 2], (guint)length + 1)->data;
    bytes[length] = '\0';
    if (!delta_apply(bytes, object->bytes, delta->bytes))
        return false;
    object->bytes = (Bytes){bytes, length};
    if (is_kept)
        *delta = *object;
    return true;
}

/* Goes down the chain to a whole object, and applies the deltas on the way back. */
static bool read_object(Inflated *out, PackReader *self, const Pack *pack, uint64_t offset)
{
    uint32_t count = 0;
    Inflated *entry = entry_at(self, pack, offset);
    for (; entry && entry->base_offset && count < LONGEST_CHAIN;
         entry = entry_at(self, pack, entry->base_offset))
        self->deltas[count++] = entry;
    if (!entry || entry->base_offset)
        return false;
    *out = *entry;
    for (uint32_t step = 1; step <= count; step++)
        if (!apply_delta(out, self, self->deltas[count - step], step))
            return false;
    return true;
}

static void drop_generation(Generation *self)
{
    arena_release(&self->arena);
    self->entries = (Table){0};
}

static void make_room(PackReader *self)
{
    const size_t share = SHARED_CACHE_BYTES / atomic_load(&self->packs->readers);
    const size_t budget = CLAMP(share, SMALLEST_CACHE, LARGEST_CACHE);
    Generation *cache = self->cache;
    if (cache->arena.reserved < budget / GENERATIONS)
        return;
    drop_generation(&cache[GENERATIONS - 1]);
    memmove(cache + 1, cache, (GENERATIONS - 1) * sizeof *cache);
    cache[0] = (Generation){0};
    table_reserve(&cache->entries, &cache->arena, cache[1].entries.used);
    /* Very large objects make a generation outgrow its part. */
    for (size_t age = 2, bytes = cache[1].arena.reserved; age < GENERATIONS; age++)
        if ((bytes += cache[age].arena.reserved) > budget)
            drop_generation(&cache[age]);
}

git_object_t pack_reader_read(Bytes *out, PackReader *self, ContentId id)
{
    make_room(self);
    FOR_EACH (pack, *self->packs) {
        const uint64_t offset = pack_find(pack, id);
        Inflated object;
        if (offset && read_object(&object, self, pack, offset)) {
            *out = object.bytes;
            return object.type;
        }
    }
    return GIT_OBJECT_INVALID;
}
