#include "source/git/pack_reader.h"

#include <libdeflate.h>
#include <stdatomic.h>

enum {
    MOST_PACKS = 64, /* each holds a file open; git repacks at 50 */
    LARGEST_OBJECT = 16 << 20,
    LONGEST_CHAIN = 4096, /* git writes none longer, so this one is a circle */
    /* The readers of a repository divide the first among their caches, within the other two. */
    SHARED_CACHE_BYTES = 48 << 20,
    SMALLEST_CACHE = 4 << 20,
    LARGEST_CACHE = 16 << 20,
};

typedef struct OpenPacks {
    Pack items[MOST_PACKS]; /* the fullest first */
    uint32_t count;
    atomic_uint readers; /* the last one closes the packs */
} OpenPacks;

typedef struct CachedObject {
    uint64_t key;
    GList link; /* the newest use is at the queue's head */
    git_object_t type;
    size_t length;
    char bytes[]; /* and a NUL */
} CachedObject;

struct PackReader {
    OpenPacks *packs;
    struct libdeflate_decompressor *inflater;
    PackWindows windows;
    GByteArray *delta;
    GArray *chain;     /* of PackEntry: the object asked for, its base, and so on */
    GHashTable *cache; /* of CachedObject, by key */
    GQueue queue;
    size_t cached_bytes;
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
    PackReader *self = g_new(PackReader, 1);
    atomic_fetch_add(&packs->readers, 1);
    *self = (PackReader){.packs = packs,
                         .inflater = libdeflate_alloc_decompressor(),

                         .delta = g_byte_array_new(),
                         .chain = g_array_new(FALSE, FALSE, sizeof(PackEntry)),
                         .cache = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free)};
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
    g_hash_table_destroy(self->cache);
    g_array_unref(self->chain);
    g_byte_array_unref(self->delta);
    pack_windows_release(&self->windows);
    libdeflate_free_decompressor(self->inflater);
    leave_packs(self->packs);
    g_free(self);
}

static uint64_t cache_key(const PackReader *self, const Pack *pack, uint64_t offset)
{
    return offset * MOST_PACKS + (uint64_t)(pack - self->packs->items);
}

static CachedObject *cache_find(PackReader *self, uint64_t key)
{
    CachedObject *object = g_hash_table_lookup(self->cache, &key);
    if (object) {
        g_queue_unlink(&self->queue, &object->link);
        g_queue_push_head_link(&self->queue, &object->link);
    }
    return object;
}

/* May drop any other object. */
static void cache_add(PackReader *self, CachedObject *object, uint64_t key)
{
    size_t share = SHARED_CACHE_BYTES / atomic_load(&self->packs->readers);
    self->cached_bytes += sizeof *object + object->length;
    while (self->cached_bytes > CLAMP(share, SMALLEST_CACHE, LARGEST_CACHE) && self->queue.length > 0) {
        const CachedObject *oldest = g_queue_pop_tail_link(&self->queue)->data;
        uint64_t oldest_key = oldest->key;
        self->cached_bytes -= sizeof *oldest + oldest->length;
        g_hash_table_remove(self->cache, &oldest_key);
    }
    object->key = key;
    g_queue_push_head_link(&self->queue, &object->link);
    g_hash_table_insert(self->cache, &object->key, object);
}

static CachedObject *object_new(git_object_t type, size_t length)
{
    CachedObject *object = g_malloc(sizeof *object + length + 1);
    *object = (CachedObject){.link.data = object, .type = type, .length = length};
    object->bytes[length] = '\0';
    return object;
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

static CachedObject *read_whole(PackReader *self, const Pack *pack, const PackEntry *entry)
{
    g_autofree CachedObject *object = object_new(entry->type, entry->size);
    return inflate_entry(object->bytes, self, pack, entry) ? g_steal_pointer(&object) : NULL;
}

static CachedObject *read_delta(PackReader *self, const Pack *pack, const PackEntry *entry,
                                const CachedObject *base)
{
    char *bytes = (char *)g_byte_array_set_size(self->delta, (guint)entry->size + 1)->data;
    Bytes delta = {bytes, entry->size};
    if (!inflate_entry(bytes, self, pack, entry) || delta_result_size(delta) > LARGEST_OBJECT)
        return NULL;
    g_autofree CachedObject *object = object_new(base->type, delta_result_size(delta));
    return delta_apply(object->bytes, (Bytes){base->bytes, base->length}, delta) ? g_steal_pointer(&object)
                                                                                 : NULL;
}

/* Goes down the chain to a cached or a whole object, and applies the deltas on the way back. */
static const CachedObject *read_object(PackReader *self, const Pack *pack, uint64_t offset)
{
    CachedObject *object = NULL;
    g_array_set_size(self->chain, 0);
    while (offset && !(object = cache_find(self, cache_key(self, pack, offset)))) {
        PackEntry entry;
        if (!pack_read_entry(&entry, &self->windows, pack, offset) || entry.size > LARGEST_OBJECT ||
            self->chain->len == LONGEST_CHAIN)
            return NULL;
        g_array_append_val(self->chain, entry);
        offset = entry.base_offset;
    }
    for (guint i = self->chain->len; i-- > 0;) {
        const PackEntry *entry = &g_array_index(self->chain, PackEntry, i);
        object = object ? read_delta(self, pack, entry, object) : read_whole(self, pack, entry);
        if (!object)
            return NULL;
        cache_add(self, object, cache_key(self, pack, entry->offset));
    }
    return object;
}

git_object_t pack_reader_read(Bytes *out, PackReader *self, ContentId id)
{
    FOR_EACH (pack, *self->packs) {
        const CachedObject *object = read_object(self, pack, pack_find(pack, id));
        if (object) {
            *out = (Bytes){object->bytes, object->length};
            return object->type;
        }
    }
    return GIT_OBJECT_INVALID;
}
