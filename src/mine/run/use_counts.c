#include "mine/run/use_counts.h"

#include "base/parallel.h"
#include "base/table.h"
#include "model/type_wording.h"

enum {
    FILES_PER_BATCH = 128 /* that stay in the reader's cache together */
};

typedef struct UseCounts {
    GHashTable *uses;
    GHashTable *wanted;
    Resolver *resolver;
    Arena *arena; /* for one file */
} UseCounts;

/* Takes `key`. */
static void count(GHashTable *uses, char *key, size_t more)
{
    const size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(uses, key));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib keeps a count in a pointer
    g_hash_table_insert(uses, key, GSIZE_TO_POINTER(before + more));
}

typedef struct WrittenName {
    Name qualified; /* no name if it is not counted */
    size_t uses;
} WrittenName;

/* The members of a type give a name one meaning. */
typedef struct TypeUses {
    const Type *type;
    Table by_name;
    LIST(WrittenName *) names;
} TypeUses;

static WrittenName *written_name(const UseCounts *self, TypeUses *uses, Name name)
{
    WrittenName *written = table_first(&uses->by_name, name.hash);
    if (written)
        return written;
    written = ARENA_NEW(self->arena, WrittenName);
    table_add(&uses->by_name, self->arena, name.hash, written);
    if (self->wanted && !uses->type->file->language->has_type_aliases &&
        !g_hash_table_contains(self->wanted, last_name(name.text)))
        return written;
    const Meaning meaning =
        likeliest_meaning(&resolve_type(self->resolver, (Scope){&uses->type->header, NULL}, name.text)->raw);
    if (meaning.provenance != FROM_TYPE_VARIABLE) {
        written->qualified = meaning.qualified;
        LIST_PUSH(self->arena, &uses->names, written);
    }
    return written;
}

/* A type that one declaration names twice counts once. */
static void count_names(const UseCounts *self, TypeUses *uses, NameList names)
{
    NameList counted = {0};
    FOR_EACH (name, names) {
        WrittenName *written = written_name(self, uses, *name);
        bool skipped = !written->qualified.text;
        FOR_EACH (earlier, counted)
            skipped |= name_equal(*earlier, written->qualified);
        if (skipped)
            continue;
        LIST_PUSH(self->arena, &counted, written->qualified);
        written->uses++;
    }
}

static void count_type(const UseCounts *self, const Type *type)
{
    TypeUses uses = {.type = type};
    FOR_EACH (member, type->members) {
        Arena scratch = {0};
        const WrittenTypeList types = type->file->language->declared_types(&scratch, member);
        FOR_EACH (names, types)
            count_names(self, &uses, *names);
        arena_release(&scratch);
    }
    FOR_EACH (name, uses.names)
        if ((*name)->uses)
            count(self->uses, g_strdup((*name)->qualified.text), (*name)->uses);
}

static void count_imports(GHashTable *uses, const SourceFile *file)
{
    FOR_EACH (import, file->imports)
        count(uses, g_strconcat(COUNTED_IMPORT, import->path.text, import->last.text ? "" : ".*", NULL), 1);
}

typedef struct UseSearch {
    SourceReader *reader;
    Snapshot *snapshot;
    const PathFilter *filter;
    GHashTable *wanted;
    EntryList entries;
    GHashTable **uses; /* by worker */
} UseSearch;

static void count_batch(void *context, uint32_t batch, unsigned worker)
{
    const UseSearch *self = context;
    FileSet *files = file_set_new(self->reader);
    Arena scratch = {0};
    const UseCounts counts = {self->uses[worker], self->wanted, resolver_new(files, self->snapshot, NULL, 0),
                              &scratch};
    for (uint32_t i = batch * FILES_PER_BATCH; i < MIN((batch + 1) * FILES_PER_BATCH, self->entries.count);
         i++) {
        const Entry *entry = &self->entries.items[i];
        const SourceFile *file = NULL;
        Error ignored;
        if (!path_filter_accepts(self->filter, entry->path) ||
            file_set_read(&file, files, self->snapshot, entry, &ignored) != READ_OK)
            continue;
        FOR_EACH (type, file->types)
            count_type(&counts, type);
        count_imports(counts.uses, file);
        arena_release(&scratch);
    }
    resolver_free(counts.resolver);
    file_set_free(files);
}

static gboolean move_count(gpointer key, gpointer number, gpointer uses)
{
    count(uses, key, GPOINTER_TO_SIZE(number));
    return TRUE;
}

void count_type_uses(GHashTable *uses, SourceReader *reader, Snapshot *snapshot, const PathFilter *filter,
                     GHashTable *wanted, unsigned threads)
{
    Arena arena = {0};
    FileSet *listed = file_set_new(reader);
    UseSearch search = {reader,
                        snapshot,
                        filter,
                        wanted,
                        indexed_all_sources(&arena, file_set_folders(listed, snapshot)),
                        ARENA_ARRAY(&arena, GHashTable *, threads)};
    for (unsigned i = 0; i < threads; i++)
        search.uses[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    parallel_for_deep(threads, limits_stack_bytes(&reader_options(reader)->limits),
                      (search.entries.count + FILES_PER_BATCH - 1) / FILES_PER_BATCH, count_batch, &search);
    for (unsigned i = 0; i < threads; i++) {
        g_hash_table_foreach_steal(search.uses[i], move_count, uses);
        g_hash_table_unref(search.uses[i]);
    }
    file_set_free(listed);
    arena_release(&arena);
}
