#include "model/reader_internal.h"

#include "base/clock.h"

#include <inttypes.h>
#include <string.h>

enum {
    MEMBER_BYTES = sizeof(OutlineMember) + 256, /* with its name and its entry in the cache */
    FOLDER_SHARE = 4 /* the folder index may take this fraction of the cache's size besides */
};

FileSet *file_set_new(SourceReader *reader)
{
    FileSet *self = g_new0(FileSet, 1);
    self->reader = reader;
    return self;
}

void file_set_set_meter(FileSet *self, Meter *meter)
{
    self->meter = meter;
    arena_set_meter(&self->arena, meter);
}

/* An index cannot shrink. One that has grown too large is left to the sets that still use it. */
static void leave_folders(FileSet *self)
{
    SourceReader *reader = self->reader;
    lock_eagerly(&reader->snapshot_lock);
    if (self->folders == reader->folders &&
        folder_index_size(self->folders) > reader->options.cache_bytes / FOLDER_SHARE)
        folder_index_unref(g_steal_pointer(&reader->folders));
    folder_index_unref(self->folders);
    pthread_mutex_unlock(&reader->snapshot_lock);
}

void file_set_free(FileSet *self)
{
    if (!self)
        return;
    if (self->folders)
        leave_folders(self);
    lock_eagerly(&self->reader->lock);
    if (!self->reader->is_left) {
        FOR_EACH (entry, self->pinned)
            cache_unpin(&self->reader->cache, *entry);
        reader_drop_spare_parsers(self->reader);
    }
    pthread_mutex_unlock(&self->reader->lock);
    arena_release(&self->arena);
    g_free(self);
}

SourceReader *file_set_reader(const FileSet *self)
{
    return self->reader;
}

void file_set_add_note(FileSet *self, const char *path, const char *reason)
{
    lock_eagerly(&self->reader->lock);
    LIST_PUSH(&self->arena, &self->notes,
              (Note){arena_format(&self->arena, "%s", reason),
                     path ? arena_format(&self->arena, "%s", path) : NULL});
    pthread_mutex_unlock(&self->reader->lock);
}

static int compare_notes(const void *left, const void *right)
{
    const Note *a = left;
    const Note *b = right;
    const int order = g_strcmp0(a->path, b->path);
    return order ? order : strcmp(a->reason, b->reason);
}

NoteList file_set_notes(FileSet *self)
{
    lock_eagerly(&self->reader->lock);
    LIST_SORT(&self->notes, compare_notes);
    NoteList distinct = {0};
    FOR_EACH (note, self->notes)
        if (note == self->notes.items || compare_notes(note - 1, note) != 0)
            LIST_PUSH(&self->arena, &distinct, *note);
    pthread_mutex_unlock(&self->reader->lock);
    return distinct;
}

void *file_set_pin(FileSet *self, uint64_t key, size_t size)
{
    lock_eagerly(&self->reader->lock);
    Cached *entry = cache_pin(&self->reader->cache, key, size);
    LIST_PUSH(&self->arena, &self->pinned, entry);
    pthread_mutex_unlock(&self->reader->lock);
    return entry;
}

/* The caller holds `snapshot_lock`. */
static FolderIndex *folders_of(FileSet *self)
{
    SourceReader *reader = self->reader;
    if (!self->folders) {
        if (!reader->folders)
            reader->folders = folder_index_new(reader->languages);
        self->folders = folder_index_ref(reader->folders);
    }
    return self->folders;
}

const IndexedFolder *file_set_folders(FileSet *self, Snapshot *snapshot)
{
    lock_eagerly(&self->reader->snapshot_lock);
    const IndexedFolder *root = folder_index_root(folders_of(self), snapshot);
    pthread_mutex_unlock(&self->reader->snapshot_lock);
    if (!indexed_folder_is_whole(root))
        file_set_add_note(
            self, NULL,
            "a folder of the project cannot be read or lies too deep, so some names may be unresolved");
    return root;
}

const void *file_set_build_file(FileSet *self, Snapshot *snapshot, const Entry *file, BuildFileParser parse)
{
    Error error;
    lock_eagerly(&self->reader->snapshot_lock);
    const void *parsed = folder_index_build_file(folders_of(self), snapshot, file,
                                                 self->reader->options.encoding, parse, &error);
    pthread_mutex_unlock(&self->reader->snapshot_lock);
    if (!parsed)
        file_set_add_note(self, file->path, error.message);
    return parsed;
}

static void make_member(Member *out, const OutlineMember *from, const Type *owner, MemberSource *source)
{
    *source = (MemberSource){.outline = from};
    *out = (Member){.kind = from->kind,
                    .name = from->name,
                    .owner = owner,
                    .hash = hash_combine(hash_combine(1, from->bytes_hash), from->name.hash),
                    .comment_offset = from->comment_offset,
                    .offset = from->offset,
                    .end = from->end,
                    .is_implied = from->is_implied,
                    .source = source};
}

static const SourceFile *make_file(FileSet *self, CachedFile *cached, const char *path,
                                   const Language *language)
{
    const Outline *outline = &cached->outline;
    Arena *arena = &self->arena;
    SourceFile *file = ARENA_NEW(arena, SourceFile);
    Type *types = ARENA_ARRAY(arena, Type, outline->types.count);
    *file = (SourceFile){
        .path = text_copy(arena, path),
        .language = language,
        .text = outline->text,
        .length = outline->length,
        .package = outline->package,
        .imports = {outline->imports.items, outline->imports.count, outline->imports.count},
        .types = {types, outline->types.count, outline->types.count},
        .damaged = outline->damaged || outline->too_deep,
        .limit = outline->too_deep ? "--max-depth" : NULL,
        .source = arena_copy(arena, &(FileSource){self, cached}, sizeof(FileSource)),
    };
    meter_charge(self->meter, outline->length);
    for (uint32_t i = 0; i < outline->types.count; i++) {
        const OutlineType *from = &outline->types.items[i];
        const uint32_t count = from->members.count;
        meter_charge(self->meter, (count + UINT64_C(1)) * MEMBER_BYTES);
        MemberSource *sources = arena_reserve(arena, (count + 1) * sizeof(MemberSource));
        types[i] = (Type){.kind = from->kind,
                          .name = from->header.name,
                          .qualified = from->qualified,
                          .file = file,
                          .outer = from->outer == NO_TYPE ? NULL : &types[from->outer],
                          .members = {arena_reserve(arena, count * sizeof(Member)), count, count},
                          .end = from->end,
                          .damaged = from->damaged};
        make_member(&types[i].header, &from->header, &types[i], &sources[count]);
        for (uint32_t j = 0; j < count; j++)
            make_member(&types[i].members.items[j], &from->members.items[j], &types[i], &sources[j]);
    }
    return file;
}

typedef struct FileRequest {
    const Entry *file;
    Snapshot *snapshot; /* NULL if the bytes are `text` */
    Bytes text;
    const Language *language;
    const char *name;          /* the path's last part */
    const SourceFile *earlier; /* or NULL */
} FileRequest;

static bool load(Bytes *out, Arena *arena, SourceReader *reader, const FileRequest *request, Error *error)
{
    if (!request->snapshot) {
        *out = (Bytes){arena_text(arena, request->text.data, request->text.length), request->text.length};
        return true;
    }
    const size_t limit = reader->options.limits.file_size;
    if (pthread_mutex_trylock(&reader->snapshot_lock) != 0) {
        if (snapshot_read_aside(out, arena, request->snapshot, request->file, limit))
            return true;
        lock_eagerly(&reader->snapshot_lock);
    }
    const bool read = snapshot_read(out, arena, request->snapshot, request->file, limit, error);
    pthread_mutex_unlock(&reader->snapshot_lock);
    return read;
}

static void fill_outline(Outline *outline, SourceReader *reader, const Language *language)
{
    void *parser = reader_take_parser(reader, language);
    language->outline(outline, parser, &reader->options.limits, reader->options.parse_whole);
    reader_return_parser(reader, parser);
    outline->earlier = NULL;
}

static bool outline_is_damaged(const Outline *outline)
{
    FOR_EACH (type, outline->types)
        if (type->damaged)
            return true;
    return outline->damaged;
}

/* IDEs convert Java to Kotlin in two commits, and the first only renames A.java to A.kt. */
static void try_first_language(CachedFile *cached, SourceReader *reader, Outline outline)
{
    const Language *first = reader->languages->items[0];
    if (first == cached->language || strcmp(first->platform, cached->language->platform) != 0)
        return;
    fill_outline(&outline, reader, first);
    if (outline.has_plain_directives && *outline.package.text && !outline_is_damaged(&outline)) {
        cached->outline = outline;
        cached->language = first;
    }
}

static ReadStatus make_outline(CachedFile *cached, ReaderStats *work, SourceReader *reader,
                               const FileRequest *request, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Arena *arena = &cached->cached.arena;
    Bytes text;
    const gint64 start = g_get_monotonic_time();
    if (!load(&text, arena, reader, request, error))
        return READ_FAILED;
    work->read_microseconds = microseconds_since(start);
    if (text.length > options->limits.file_size) {
        error_set(error, "has %zu bytes, over the limit of %" PRIu64 "; raise it with --max-file-size",
                  text.length, options->limits.file_size);
        return READ_SKIPPED;
    }
    if (!text_prepare(&text, arena, options->encoding, error))
        return READ_SKIPPED;
    cached->outline = (Outline){.arena = arena,
                                .text = text.data,
                                .length = (uint32_t)text.length,
                                .implied_name = arena_text(arena, request->name, strcspn(request->name, ".")),
                                .file_name = text_copy(arena, request->name)};
    if (request->language->package_of_path)
        cached->outline.package = name_of(request->language->package_of_path(arena, request->file->path));
    const Outline empty = cached->outline;
    cached->language = request->language;
    if (request->earlier && request->earlier->language == request->language)
        cached->outline.earlier = &request->earlier->source->cached->outline;
    fill_outline(&cached->outline, reader, request->language);
    if (outline_is_damaged(&cached->outline))
        try_first_language(cached, reader, empty);
    work->whole_file_parses = cached->outline.parsed_whole;
    work->bytes_scanned = text.length;
    work->scan_microseconds = microseconds_since(start) - work->read_microseconds;
    return READ_OK;
}

static ReadStatus read_file(const SourceFile **out, FileSet *self, FileRequest request, uint64_t content,
                            Error *error)
{
    SourceReader *reader = self->reader;
    if (!meter_check(self->meter, error))
        return READ_FAILED;
    const char *path = request.file->path;
    request.name = last_in_path(path);
    request.language = language_to_read(reader->languages, path);
    /* The file's name tells its language, and names a type that it implies. Its folders may name its package.
     */
    const char *place = request.language->package_of_path ? path : request.name;
    CachedFile *cached = file_set_pin(self, hash_combine(content, name_of(place).hash), sizeof *cached);

    pthread_mutex_lock(&cached->cached.lock);
    const size_t size = cached->cached.arena.reserved;
    ReaderStats work = {.files_read = 1, .file_cache_hits = cached->outline.text != NULL};
    const ReadStatus status =
        cached->outline.text ? READ_OK : make_outline(cached, &work, reader, &request, error);
    if (status != READ_OK)
        arena_release(&cached->cached.arena);
    reader_account(reader, &cached->cached, size, &work);
    pthread_mutex_unlock(&cached->cached.lock);

    lock_eagerly(&reader->lock);
    *out = status == READ_OK ? make_file(self, cached, path, cached->language) : NULL;
    pthread_mutex_unlock(&reader->lock);
    if (status != READ_OK)
        file_set_add_note(self, path, error->message);
    return status;
}

ReadStatus file_set_read(const SourceFile **out, FileSet *self, Snapshot *snapshot, const Entry *file,
                         Error *error)
{
    return file_set_read_version(out, self, snapshot, file, NULL, error);
}

ReadStatus file_set_read_version(const SourceFile **out, FileSet *self, Snapshot *snapshot, const Entry *file,
                                 const SourceFile *earlier, Error *error)
{
    return read_file(out, self, (FileRequest){.file = file, .snapshot = snapshot, .earlier = earlier},
                     hash_bytes(&file->id, sizeof file->id), error);
}

ReadStatus file_set_read_text(const SourceFile **out, FileSet *self, const char *path, Bytes text,
                              Error *error)
{
    return read_file(out, self, (FileRequest){.file = &(Entry){.path = path}, .text = text},
                     hash_bytes(text.data, text.length), error);
}
