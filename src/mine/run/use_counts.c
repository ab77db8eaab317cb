#include "mine/run/use_counts.h"

#include "model/type_wording.h"

#include <string.h>

enum {
    FILES_PER_BATCH = 256 /* that stay in the reader's cache together */
};

typedef struct UseCounts {
    GHashTable *uses;
    GHashTable *wanted;
    Resolver *resolver;
    Arena *arena; /* for one file */
} UseCounts;

/* Takes `key`. */
static void count(GHashTable *uses, char *key)
{
    const size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(uses, key));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib keeps a count in a pointer
    g_hash_table_insert(uses, key, GSIZE_TO_POINTER(before + 1));
}

/* A type that one declaration names twice counts once. */
static void count_names(const UseCounts *self, const Member *member, NameList names)
{
    NameList counted = {0};
    FOR_EACH (name, names) {
        const char *dot = strrchr(name->text, '.');
        if (self->wanted && !g_hash_table_contains(self->wanted, dot ? dot + 1 : name->text))
            continue;
        const Meaning resolved = resolve_name(self->resolver, (Scope){member, NULL}, name->text);
        const Meaning meaning = likeliest_meaning(&resolved);
        bool skipped = meaning.provenance == FROM_TYPE_VARIABLE;
        FOR_EACH (earlier, counted)
            skipped |= name_equal(*earlier, meaning.qualified);
        if (skipped)
            continue;
        LIST_PUSH(self->arena, &counted, meaning.qualified);
        count(self->uses, g_strdup(meaning.qualified.text));
    }
}

static void count_member(const UseCounts *self, const Member *member)
{
    const WrittenTypeList types = member_language(member)->declared_types(self->arena, member);
    FOR_EACH (names, types)
        count_names(self, member, *names);
}

static void count_imports(GHashTable *uses, const SourceFile *file)
{
    FOR_EACH (import, file->imports)
        count(uses, g_strconcat(COUNTED_IMPORT, import->path.text, import->last.text ? "" : ".*", NULL));
}

void count_type_uses(GHashTable *uses, SourceReader *reader, Snapshot *snapshot, const PathFilter *filter,
                     GHashTable *wanted)
{
    Arena listing = {0};
    FileSet *listed = file_set_new(reader);
    const EntryList entries = indexed_all_sources(&listing, file_set_folders(listed, snapshot));
    file_set_free(listed);
    for (uint32_t next = 0; next < entries.count;) {
        FileSet *files = file_set_new(reader);
        Arena scratch = {0};
        const UseCounts counts = {uses, wanted, resolver_new(files, snapshot, NULL, 0), &scratch};
        for (const uint32_t end = MIN(next + FILES_PER_BATCH, entries.count); next < end; next++) {
            const SourceFile *file = NULL;
            Error ignored;
            if (!path_filter_accepts(filter, entries.items[next].path) ||
                file_set_read(&file, files, snapshot, &entries.items[next], &ignored) != READ_OK)
                continue;
            FOR_EACH (type, file->types)
                FOR_EACH (member, type->members)
                    count_member(&counts, member);
            count_imports(uses, file);
            arena_release(&scratch);
        }
        resolver_free(counts.resolver);
        file_set_free(files);
    }
    arena_release(&listing);
}
