#include "mine/catalog/catalog.h"

#include "base/text.h"
#include "lang/languages.h"
#include "similar/features.h"
#include "source/change.h"
#include "source/disk/folder.h"

#include <glib.h>
#include <string.h>

/* Neighbouring entries share most of their texts. */
static const char *copy_text(Catalog *self, const char *text, const char *previous)
{
    if (!text)
        return NULL;
    return previous && strcmp(text, previous) == 0 ? previous : text_copy(&self->arena, text);
}

static uint32_t number_set(Catalog *self, const char *source, FeatureSet features)
{
    if (self->options.by_method) {
        const uint64_t key = hash_combine(pointer_key(source),
                                          hash_bytes(features.features, features.size * sizeof(uint32_t)));
        const uint32_t number = GPOINTER_TO_UINT(table_first(&self->set_numbers, key));
        if (number)
            return number - 1;
        table_add(&self->set_numbers, &self->arena, key, GUINT_TO_POINTER(self->sets.count + 1));
    }
    LIST_PUSH(&self->arena, &self->first_entries, self->entries.count);
    return feature_sets_add(&self->sets, features);
}

/* Counts a method that is left out. */
static bool takes(Catalog *self, const CatalogEntry *entry)
{
    const bool is_short = entry->token_count < self->options.min_tokens;

    self->too_short += is_short && (entry->is_current || !self->options.by_method);
    /* A copy that has shrunk still exists. */
    return !is_short || (self->options.by_method && entry->commit && entry->is_current);
}

static bool add_entry(Catalog *self, CatalogEntry entry, FeatureSet features, Error *error)
{
    const bool is_short = entry.token_count < self->options.min_tokens;

    entry.title = copy_text(self, entry.title, self->last.title);
    entry.commit = copy_text(self, entry.commit, self->last.commit);
    entry.path = copy_text(self, entry.path, self->last.path);
    entry.class_name = copy_text(self, entry.class_name, self->last.class_name);
    entry.name = copy_text(self, entry.name, self->last.name);
    entry.text = self->options.keep_texts ? copy_text(self, entry.text, self->last.text) : NULL;
    entry.set = is_short ? NO_SET : number_set(self, entry.source, features);
    LIST_PUSH(&self->arena, &self->entries, entry);
    self->last = entry;
    return catalog_expect(self, 0, 0, error);
}

bool catalog_expect(Catalog *self, uint64_t more_sets, uint64_t more_features, Error *error)
{
    return !self->options.joiner || joiner_expect(self->options.joiner, self->sets.count + more_sets,
                                                  self->sets.total + more_features, error);
}

bool catalog_add_text(Catalog *self, CatalogEntry entry, Bytes text, Error *error)
{
    Arena scratch = {0};
    char *copy = arena_text(&scratch, text.data, text.length);

    /* JSON can hold a NUL, which to the lexer is the end. */
    for (char *nul = copy + strlen(copy); nul < copy + text.length; nul += strlen(nul))
        *nul = ' ';
    /* Code copied from a web page is spaced with these. */
    for (char *space = copy; (space = strstr(space, "\u00a0"));)
        space[0] = space[1] = ' ';
    text.data = copy;
    bool ok = text_prepare(&text, &scratch, NULL, error);
    if (ok) {
        const Language *named = language_of_path(&all_languages, entry.id);
        const Language *language = named ? named : self->options.filter.languages->items[0];
        FeatureSet features = features_of(&self->sets.arena, language, text.data, &entry.token_count);
        entry.id = text_copy(&self->arena, entry.id);
        entry.text = text.data;
        entry.method = self->method_count++;
        entry.is_current = true;
        ok = !takes(self, &entry) || add_entry(self, entry, features, error);
    }
    arena_release(&scratch);
    return ok;
}

bool catalog_add_method(Catalog *self, CatalogEntry where, const MethodVersion *version, FeatureSet features,
                        Error *error)
{
    const CatalogEntry *last = &self->last;

    where.token_count = version->token_count;
    if (!takes(self, &where))
        return true;
    where.id = arena_format(&self->arena, "%s:%u", where.id, version->extent.start_line);
    /* Where several methods start on one line, the column tells them apart. */
    if (last->id && last->start_line == version->extent.start_line && g_str_has_prefix(last->id, where.id))
        where.id = arena_format(&self->arena, "%s:%u", where.id, version->extent.start_column);
    where.path = version->owner->path;
    where.class_name = version->owner->name;
    where.name = version->name;
    where.text = version->text;
    where.start_line = version->extent.start_line;
    where.end_line = version->extent.end_line;
    return add_entry(self, where, features, error);
}

/* `shown` is the file's path as the user would type it. */
static bool add_source_file(Catalog *self, const char *source, const char *shown, const SourceFile *file,
                            Error *error)
{
    Arena scratch = {0};
    MethodChangeList methods = {0};
    bool ok = true;

    method_changes_between(
        &methods, &scratch,
        &(LexedMethods){.arena = &scratch, .with_text = self->options.keep_texts, .with_trigrams = true},
        NULL, file);
    FOR_EACH (method, methods) {
        const MethodVersion *version = method->after;
        const CatalogEntry where = {
            .source = source, .id = shown, .method = self->method_count++, .is_current = true};
        ok = ok && catalog_add_method(self, where, version,
                                      features_of_trigrams(&self->sets.arena, version->tokens->trigrams,
                                                           version->token_count),
                                      error);
    }
    arena_release(&scratch);
    return ok;
}

/* The sources that lie in the folder, by the hashes of their paths from there. */
static Table inner_sources(Arena *arena, const Catalog *self, const char *folder)
{
    Table inner = {0};
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *prefix = g_strconcat(real ? real : folder, "/", NULL);
    FOR_EACH (source, self->options.real_sources)
        if (g_str_has_prefix(*source, prefix))
            table_add(&inner, arena, name_of(*source + strlen(prefix)).hash, source);
    return inner;
}

static bool lies_in(const Table *sources, const char *path)
{
    g_autofree char *outer = g_strdup(path);
    for (char *end = strchr(outer, '\0'); end; end = strrchr(outer, '/')) {
        *end = '\0';
        if (table_first(sources, name_of(outer).hash))
            return true;
    }
    return false;
}

bool catalog_add_folder(Catalog *self, const char *path, Error *error)
{
    Arena arena = {0};
    Snapshot *folder = snapshot_of_folder(&arena, path, &self->options.filter, error);
    Change change = {0};
    bool ok = folder && change_between(&change, &arena, NULL, folder, &self->options.filter, error);

    FOR_EACH (unread, change.unread)
        if (unread->is_file)
            LIST_PUSH(&self->arena, &self->skipped,
                      arena_format(&self->arena, "%s/%s: %s", path, unread->file.after.path, unread->reason));
    SourceReader *reader = reader_new(&all_languages, &self->options.reader);
    const Table inner = inner_sources(&arena, self, path);
    for (uint32_t i = 0; ok && i < change.source_files.count; i++) {
        const Entry *entry = &change.source_files.items[i].after;
        if (lies_in(&inner, entry->path))
            continue;
        g_autofree char *shown = g_build_filename(path, entry->path, NULL);
        const SourceFile *file = NULL;
        FileSet *files = file_set_new(reader);
        ReadStatus status = file_set_read(&file, files, folder, entry, error);
        if (status == READ_SKIPPED)
            LIST_PUSH(&self->arena, &self->skipped,
                      arena_format(&self->arena, "%s: %s", shown, error->message));
        else
            ok = status == READ_OK && add_source_file(self, path, shown, file, error);
        file_set_free(files);
    }
    reader_free(reader);
    arena_release(&arena);
    return ok;
}

/* Methods with no class around them read as a compact source file, unless they are cut off. */
static bool is_fragment(const SourceFile *file)
{
    const Type *type = file->types.items;

    if (file->types.count == 0 || type->header.end > type->header.offset)
        return file->types.count == 0;
    return file->damaged || type->damaged || type->members.count == 0 ||
           type->members.items[0].kind != MEMBER_METHOD;
}

bool catalog_add_file(Catalog *self, const char *path, Error *error)
{
    Arena scratch = {0};
    Bytes text;
    const SourceFile *file = NULL;
    SourceReader *reader =
        reader_new(language_of_path(&all_languages, path) ? &all_languages : self->options.filter.languages,
                   &self->options.reader);
    FileSet *files = file_set_new(reader);
    bool ok = read_whole_file(&text, &scratch, path, self->options.reader.limits.file_size, error) &&
              (file_set_read_text(&file, files, path, text, error) == READ_OK ||
               error_set(error, "%s: %s", path, error->message));

    if (ok && !is_fragment(file))
        ok = add_source_file(self, path, path, file, error);
    else if (ok)
        ok = catalog_add_text(self, (CatalogEntry){.source = path, .id = path},
                              (Bytes){file->text, file->length}, error);
    file_set_free(files);
    reader_free(reader);
    arena_release(&scratch);
    return ok;
}

void catalog_release(Catalog *self)
{
    feature_sets_release(&self->sets);
    arena_release(&self->arena);
}
