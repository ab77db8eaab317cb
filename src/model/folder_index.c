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
    ITEM_BUILD_FILE,
    ITEM_KIND_COUNT
} ItemKind;

typedef struct Item {
    const char *name;
    ContentId id;
} Item;

/* A search reads little but hashes and subfolders, so these lie apart from the items, in their order. */
struct IndexedFolder {
    LIST(Item) items[ITEM_KIND_COUNT];
    LIST(uint64_t) hashes[ITEM_KIND_COUNT]; /* of a folder's name, or of a source's without its extension */
    LIST(const IndexedFolder *) subfolders;
    unsigned kinds; /* a bit for each kind of item, at any depth */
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

typedef struct FolderDraft {
    FolderIndex *index;
    Arena scratch; /* for the folder's lists */
    IndexedFolder *folder;
} FolderDraft;

static void add_item(FolderDraft *self, ItemKind kind, const Child *child, size_t hashed_bytes)
{
    IndexedFolder *folder = self->folder;
    const uint64_t hash = hash_bytes(child->name, hashed_bytes);
    LIST_PUSH(&self->scratch, &folder->items[kind],
              (Item){arena_text(&self->index->arena, child->name, child->name_length), child->id});
    LIST_PUSH(&self->scratch, &folder->hashes[kind], hash);
    folder->filter[hash / 64 % FILTER_WORDS] |= filter_bits(hash);
    folder->kinds |= 1U << kind;
}

static void add_file(FolderDraft *self, const Child *child)
{
    const char *name = arena_text(&self->scratch, child->name, child->name_length);
    if (language_of_path(self->index->languages, name))
        add_item(self, ITEM_SOURCE, child, (size_t)(strrchr(name, '.') - name));
    else if (language_of_build_path(self->index->languages, name))
        add_item(self, ITEM_BUILD_FILE, child, 0);
}

static void merge_filter(uint64_t *restrict filter, const uint64_t *restrict other)
{
    for (int i = 0; i < FILTER_WORDS; i++)
        filter[i] |= other[i];
}

static void add_subfolder(FolderDraft *self, const Child *child, const IndexedFolder *subfolder)
{
    IndexedFolder *folder = self->folder;
    folder->incomplete |= subfolder->incomplete;
    if (!subfolder->kinds)
        return;
    add_item(self, ITEM_FOLDER, child, child->name_length);
    LIST_PUSH(&self->scratch, &folder->subfolders, subfolder);
    folder->kinds |= subfolder->kinds;
    merge_filter(folder->filter, subfolder->filter);
}

static uint64_t id_key(const ContentId *id)
{
    return hash_bytes(id, sizeof *id);
}

#define KEEP_LIST(arena, list)                                                                               \
    ((list).items = arena_copy((arena), (list).items, (list).count * sizeof(__typeof__(*(list).items))))

static const IndexedFolder *index_folder(FolderIndex *self, Snapshot *snapshot, const Entry *entry, int depth)
{
    IndexedFolder *folder = ARENA_NEW(&self->arena, IndexedFolder);
    FolderDraft draft = {.index = self, .folder = folder};
    ChildList children = {0};
    Error ignored;
    if (depth > DEEPEST_FOLDER || !snapshot_list(&children, &draft.scratch, snapshot, entry, &ignored)) {
        folder->incomplete = true;
        children.count = 0;
    }
    FOR_EACH (child, children)
        if (child->kind == CHILD_FOLDER)
            table_prefetch(&self->folders, id_key(&child->id));
    FOR_EACH (child, children) {
        if (child->kind == CHILD_FILE) {
            add_file(&draft, child);
        } else if (child->kind == CHILD_FOLDER) {
            const IndexedFolder *subfolder = table_first(&self->folders, id_key(&child->id));
            if (!subfolder) {
                const Entry inner = child_entry(&draft.scratch, entry, child);
                subfolder = index_folder(self, snapshot, &inner, depth + 1);
            }
            add_subfolder(&draft, child, subfolder);
        }
    }
    KEEP_LIST(&self->arena, folder->subfolders);
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        KEEP_LIST(&self->arena, folder->hashes[kind]);
        KEEP_LIST(&self->arena, folder->items[kind]);
    }
    arena_release(&draft.scratch);
    if (!folder->incomplete)
        table_add(&self->folders, &self->arena, id_key(&entry->id), folder);
    return folder;
}

const IndexedFolder *folder_index_root(FolderIndex *self, Snapshot *snapshot)
{
    static const IndexedFolder empty = {0};
    Arena scratch = {0};
    Entry root;
    const IndexedFolder *folder =
        snapshot_find(&root, &scratch, snapshot, "") ? table_first(&self->folders, id_key(&root.id)) : &empty;
    if (!folder)
        folder = index_folder(self, snapshot, &root, 0);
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
    const uint64_t key = hash_combine(id_key(&file->id), name_of(strrchr(file->path, '.')).hash);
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
    const Item *item; /* its name is read only for a path */
    const struct Trail *outer;
} Trail;

static const char *trail_path(Arena *arena, const Trail *trail)
{
    size_t size = 0;
    for (const Trail *each = trail; each; each = each->outer)
        size += strlen(each->item->name) + 1;
    char *start = (char *)arena_alloc(arena, size) + size - 1;
    for (; trail; trail = trail->outer) {
        const size_t length = strlen(trail->item->name);
        start -= length;
        memcpy(start, trail->item->name, length);
        if (trail->outer)
            *--start = '/';
    }
    return start;
}

static bool may_hold(const IndexedFolder *folder, const FolderSearch *search)
{
    const uint64_t hash = search->name.hash;
    return search->name.text ? !(~folder->filter[hash / 64 % FILTER_WORDS] & filter_bits(hash))
                             : folder->kinds & (1U << search->kind);
}

static void search(FolderSearch *self, const IndexedFolder *folder, const Trail *outer)
{
    const ItemKind kind = self->kind;
    const Name name = self->name;
    FOR_EACH (hash, folder->hashes[kind]) {
        if (*hash != name.hash && name.text)
            continue;
        const ptrdiff_t i = hash - folder->hashes[kind].items;
        const Item *item = &folder->items[kind].items[i];
        if (kind != ITEM_FOLDER || folder->subfolders.items[i]->items[ITEM_SOURCE].count)
            LIST_PUSH(self->arena, &self->found,
                      (Entry){trail_path(self->arena, &(Trail){item, outer}), item->id, kind == ITEM_FOLDER});
    }
    for (uint32_t i = 0; i < folder->subfolders.count; i++)
        if (may_hold(folder->subfolders.items[i], self))
            search(self, folder->subfolders.items[i], &(Trail){&folder->items[ITEM_FOLDER].items[i], outer});
}

/* Name by name, so that `a/z` comes before `a-b/c`. */
static int compare_entries(const void *left, const void *right)
{
    const unsigned char *a = (const unsigned char *)((const Entry *)left)->path;
    const unsigned char *b = (const unsigned char *)((const Entry *)right)->path;
    for (; *a && *a == *b; a++)
        b++;
    return *a && *b && (*a == '/' || *b == '/') ? ORDER(*b == '/', *a == '/') : ORDER(*a, *b);
}

static EntryList find(Arena *arena, const IndexedFolder *root, ItemKind kind, Name name)
{
    FolderSearch state = {.arena = arena, .kind = kind, .name = name};
    search(&state, root, NULL);
    LIST_SORT(&state.found, compare_entries);
    return state.found;
}

EntryList indexed_sources(Arena *arena, const IndexedFolder *root, Name stem)
{
    return find(arena, root, ITEM_SOURCE, stem);
}

static const IndexedFolder *subfolder(const IndexedFolder *self, uint64_t name)
{
    for (uint32_t i = 0; i < self->subfolders.count; i++)
        if (self->hashes[ITEM_FOLDER].items[i] == name)
            return self->subfolders.items[i];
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
        FOR_EACH (item, folder->items[ITEM_SOURCE])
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
