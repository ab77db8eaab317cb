#include "model/folder_index.h"

#include <glib.h>
#include <string.h>

enum {
    FILTER_WORDS = 64,
    DEEPEST_FOLDER = 256,
    LARGEST_BUILD_FILE = 4 << 20,
};

typedef enum ItemKind {
    ITEM_SOURCE,
    ITEM_FOLDER,
    ITEM_BUILD_FILE
} ItemKind;

typedef struct Item {
    uint64_t hash; /* of a folder's name, or of a source's without its extension */
    const char *name;
    const IndexedFolder *folder;
    ContentId id;
    ItemKind kind;
} Item;

struct IndexedFolder {
    LIST(Item) items;
    unsigned kinds;   /* a bit for each kind of item, at any depth */
    bool has_sources; /* itself */
    bool incomplete;
    uint64_t filter[FILTER_WORDS]; /* two bits for the hash of each item, at any depth */
};

struct FolderIndex {
    const LanguageList *languages;
    Arena arena;
    Table folders;     /* by id */
    Table build_files; /* parsed, by id and extension */
    uint32_t references;
};

FolderIndex *folder_index_new(const LanguageList *languages)
{
    FolderIndex *self = g_new0(FolderIndex, 1);
    self->languages = languages;
    return folder_index_ref(self);
}

FolderIndex *folder_index_ref(FolderIndex *self)
{
    self->references++;
    return self;
}

void folder_index_unref(FolderIndex *self)
{
    if (!self || --self->references)
        return;
    arena_release(&self->arena);
    g_free(self);
}

size_t folder_index_size(const FolderIndex *self)
{
    return self->arena.reserved;
}

static uint64_t filter_bits(uint64_t hash)
{
    return UINT64_C(1) << (hash % 64) | UINT64_C(1) << (hash >> 58);
}

static void add_item(IndexedFolder *self, Item item)
{
    self->items.items[self->items.count++] = item;
    self->filter[item.hash / 64 % FILTER_WORDS] |= filter_bits(item.hash);
    self->kinds |= 1U << item.kind;
    self->has_sources |= item.kind == ITEM_SOURCE;
    if (!item.folder)
        return;
    self->kinds |= item.folder->kinds;
    for (int i = 0; i < FILTER_WORDS; i++)
        self->filter[i] |= item.folder->filter[i];
}

static const IndexedFolder *index_folder(FolderIndex *self, Snapshot *snapshot, const Entry *entry, int depth)
{
    const uint64_t key = hash_bytes(&entry->id, sizeof entry->id);
    IndexedFolder *folder = table_first(&self->folders, key);
    if (folder)
        return folder;
    Arena scratch = {0};
    EntryList children = {0};
    Error ignored;
    folder = ARENA_NEW(&self->arena, IndexedFolder);
    folder->incomplete =
        depth > DEEPEST_FOLDER || !snapshot_list(&children, &scratch, snapshot, entry, &ignored);
    folder->items.items = ARENA_ARRAY(&scratch, Item, children.count);
    FOR_EACH (child, children) {
        const char *name = child->path + strlen(entry->path) + (entry->path[0] != '\0');
        Item item = {.id = child->id, .kind = ITEM_BUILD_FILE};
        if (child->is_folder) {
            item.kind = ITEM_FOLDER;
            item.hash = name_of(name).hash;
            item.folder = index_folder(self, snapshot, child, depth + 1);
            folder->incomplete |= item.folder->incomplete;
        } else if (language_of_path(self->languages, name)) {
            item.kind = ITEM_SOURCE;
            item.hash = hash_bytes(name, (size_t)(strrchr(name, '.') - name));
        }
        if ((item.folder && !item.folder->kinds) ||
            (item.kind == ITEM_BUILD_FILE && !language_of_build_path(self->languages, name)))
            continue;
        item.name = text_copy(&self->arena, name);
        add_item(folder, item);
    }
    folder->items.items = arena_copy(&self->arena, folder->items.items, folder->items.count * sizeof(Item));
    arena_release(&scratch);
    if (!folder->incomplete)
        table_add(&self->folders, &self->arena, key, folder);
    return folder;
}

const IndexedFolder *folder_index_root(FolderIndex *self, Snapshot *snapshot)
{
    static const IndexedFolder empty = {0};
    Arena scratch = {0};
    Entry root;
    const IndexedFolder *folder =
        snapshot_find(&root, &scratch, snapshot, "") ? index_folder(self, snapshot, &root, 0) : &empty;
    arena_release(&scratch);
    return folder;
}

bool indexed_folder_is_whole(const IndexedFolder *self)
{
    return !self->incomplete;
}

static bool read_build_file(Bytes *out, Arena *arena, Snapshot *snapshot, const Entry *file,
                            const char *encoding, Error *error)
{
    if (!snapshot_read(out, arena, snapshot, file, LARGEST_BUILD_FILE, error))
        return false;
    if (!out->data)
        return error_set(error, "has %zu bytes, over the limit of %d for a build file", out->length,
                         LARGEST_BUILD_FILE);
    const bool converts = encoding && !g_utf8_validate_len(out->data, out->length, NULL);
    return text_prepare(out, arena, converts ? encoding : NULL, error);
}

const void *folder_index_build_file(FolderIndex *self, Snapshot *snapshot, const Entry *file,
                                    const char *encoding, BuildFileParser parse, Error *error)
{
    const uint64_t key =
        hash_combine(hash_bytes(&file->id, sizeof file->id), name_of(strrchr(file->path, '.')).hash);
    const void *parsed = table_first(&self->build_files, key);
    if (parsed)
        return parsed;
    Arena scratch = {0};
    Bytes text;
    if (read_build_file(&text, &scratch, snapshot, file, encoding, error)) {
        parsed = parse(&self->arena, file->path, text);
        table_add(&self->build_files, &self->arena, key, parsed);
    }
    arena_release(&scratch);
    return parsed;
}

typedef struct FolderSearch {
    Arena *arena;
    ItemKind kind;
    Name name; /* or no name, for all of the kind */
    EntryList found;
} FolderSearch;

/* The folders that a search is inside, innermost first. */
typedef struct Trail {
    const char *name;
    const struct Trail *outer;
} Trail;

static const char *trail_path(Arena *arena, const Trail *trail)
{
    size_t size = 0;
    for (const Trail *each = trail; each; each = each->outer)
        size += strlen(each->name) + 1;
    char *start = (char *)arena_alloc(arena, size) + size - 1;
    for (; trail; trail = trail->outer) {
        start -= strlen(trail->name);
        memcpy(start, trail->name, strlen(trail->name)); // NOLINT(bugprone-not-null-terminated-result)
        if (trail->outer)
            *--start = '/';
    }
    return start;
}

static void search(FolderSearch *self, const IndexedFolder *folder, const Trail *outer)
{
    const uint64_t hash = self->name.hash;
    if ((self->name.text && (~folder->filter[hash / 64 % FILTER_WORDS] & filter_bits(hash))) ||
        !(folder->kinds & (1U << self->kind)))
        return;
    FOR_EACH (item, folder->items) {
        if ((item->hash == hash || !self->name.text) && item->kind == self->kind &&
            (!item->folder || item->folder->has_sources))
            LIST_PUSH(self->arena, &self->found,
                      (Entry){trail_path(self->arena, &(Trail){item->name, outer}), item->id, item->folder});
        if (item->folder)
            search(self, item->folder, &(Trail){item->name, outer});
    }
}

static EntryList find(Arena *arena, const IndexedFolder *root, ItemKind kind, Name name)
{
    FolderSearch state = {.arena = arena, .kind = kind, .name = name};
    search(&state, root, NULL);
    return state.found;
}

EntryList indexed_sources(Arena *arena, const IndexedFolder *root, Name stem)
{
    return find(arena, root, ITEM_SOURCE, stem);
}

static const IndexedFolder *subfolder(const IndexedFolder *self, uint64_t name)
{
    FOR_EACH (item, self->items)
        if (item->folder && item->hash == name)
            return item->folder;
    return NULL;
}

EntryList indexed_sources_in(Arena *arena, const IndexedFolder *root, const char *path)
{
    const IndexedFolder *folder = root;
    for (const char *at = path; folder && *at; at += *at == '/') {
        const size_t length = strcspn(at, "/");
        folder = subfolder(folder, hash_bytes(at, length));
        at += length;
    }
    EntryList found = {0};
    if (folder)
        FOR_EACH (item, folder->items)
            if (item->kind == ITEM_SOURCE)
                LIST_PUSH(arena, &found,
                          (Entry){.path = arena_format(arena, "%s%s%s", path, *path ? "/" : "", item->name),
                                  .id = item->id});
    return found;
}

EntryList indexed_all_sources(Arena *arena, const IndexedFolder *root)
{
    return find(arena, root, ITEM_SOURCE, (Name){0});
}

EntryList indexed_packages(Arena *arena, const IndexedFolder *root, Name name)
{
    return find(arena, root, ITEM_FOLDER, name);
}

EntryList indexed_build_files(Arena *arena, const IndexedFolder *root)
{
    return find(arena, root, ITEM_BUILD_FILE, (Name){0});
}
