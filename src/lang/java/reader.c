#include "lang/java/reader.h"

#include "base/text.h"
#include "lang/java/parse/member_parse.h"

#include <glib.h>
#include <inttypes.h>

enum {
    LARGEST_FILE = (1 << 30) - 1, /* what a Token's length can hold */
    FOLDER_SHARE = 4,             /* the folder index may take this fraction of the cache's size besides */
    FILTER_BITS = WORD_FILTER_WORDS * 64
};

/* What outlines and members have in common, as their first field: they share one budget and one queue. */
typedef struct Cached {
    uint64_t key;
    GList link; /* the newest use is at the queue's head */
    Arena arena;
    size_t charged;
    uint64_t used_in; /* the number of the last change that used it */
} Cached;

typedef struct CachedFile {
    Cached cached;
    Outline outline;
    IndexList line_starts; /* made on first use, with `is_ascii` */
    bool is_ascii;
} CachedFile;

typedef struct CachedMember {
    Cached cached;
    DeclarationList declarations;
    WordFilter words;
    bool parsed;
    bool has_words;
} CachedMember;

struct FileSource {
    JavaReader *reader;
    CachedFile *cached;
};

struct MemberSource {
    const OutlineMember *outline;
    CachedMember *cached;
    const Declaration *declaration;
};

struct JavaReader {
    ReaderOptions options;
    ReaderStats stats;
    Grammar *grammar;
    GHashTable *cache; /* of Cached, by key */
    GQueue queue;
    size_t cached_bytes;
    FolderIndex folders;
    Arena change;
    uint64_t change_number;
};

static void cached_free(gpointer pointer)
{
    Cached *cached = pointer;
    arena_release(&cached->arena);
    g_free(cached);
}

JavaReader *java_reader_new(const ReaderOptions *options)
{
    JavaReader *self = g_new0(JavaReader, 1);
    self->options = *options;
    self->options.limits.file_size = MIN(options->limits.file_size, LARGEST_FILE);
    self->grammar = grammar_new();
    self->cache = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, cached_free);
    return self;
}

void java_reader_free(JavaReader *self)
{
    if (!self)
        return;
    g_hash_table_destroy(self->cache);
    grammar_free(self->grammar);
    folder_index_trim(&self->folders, 0);
    arena_release(&self->change);
    g_free(self);
}

ReaderStats java_reader_stats(const JavaReader *self)
{
    return self->stats;
}

const ReaderOptions *java_reader_options(const JavaReader *self)
{
    return &self->options;
}

FolderIndex *java_reader_folders(JavaReader *self)
{
    return &self->folders;
}

/* What the current change uses stays, however large. */
static void evict(JavaReader *self)
{
    while (self->cached_bytes > self->options.cache_bytes) {
        const Cached *oldest = self->queue.tail->data;
        if (oldest->used_in == self->change_number)
            return;
        const uint64_t key = oldest->key;
        self->cached_bytes -= oldest->charged;
        g_queue_pop_tail_link(&self->queue);
        g_hash_table_remove(self->cache, &key);
    }
}

/* Brings the budget up to date after the entry has grown. */
static void charge(JavaReader *self, Cached *cached)
{
    const size_t size = MAX(sizeof(CachedFile), sizeof(CachedMember)) + cached->arena.reserved;
    self->cached_bytes += size - cached->charged;
    cached->charged = size;
    evict(self);
    self->stats.peak_cache_bytes = MAX(self->stats.peak_cache_bytes, self->cached_bytes);
}

static void *cache_find(JavaReader *self, uint64_t key)
{
    Cached *cached = g_hash_table_lookup(self->cache, &key);
    if (cached && cached->used_in != self->change_number) {
        cached->used_in = self->change_number;
        g_queue_unlink(&self->queue, &cached->link);
        g_queue_push_head_link(&self->queue, &cached->link);
    }
    return cached;
}

static void cache_add(JavaReader *self, Cached *cached, uint64_t key)
{
    cached->key = key;
    cached->used_in = self->change_number;
    cached->link.data = cached;
    g_queue_push_head_link(&self->queue, &cached->link);
    g_hash_table_insert(self->cache, &cached->key, cached);
    charge(self, cached);
}

void java_reader_end_change(JavaReader *self)
{
    arena_release(&self->change);
    folder_index_trim(&self->folders, self->options.cache_bytes / FOLDER_SHARE);
    self->change_number++;
    evict(self);
}

static uint64_t microseconds_since(gint64 start)
{
    return (uint64_t)(g_get_monotonic_time() - start);
}

static size_t count_members(const Outline *outline)
{
    size_t count = 0;
    FOR_EACH (type, outline->types)
        count += type->members.count + 1;
    return count;
}

/* Brackets decide where members end. If they do not balance, indentation does; and if that fails too, the
 * parser's error recovery gets its turn. */
static Outline make_outline(JavaReader *self, const Outline *empty)
{
    const Limits *limits = &self->options.limits;
    Outline scanned = *empty;
    if (!self->options.parse_whole) {
        if (outline_scan(&scanned, limits, false))
            return scanned;
        scanned = *empty;
        if (outline_scan(&scanned, limits, true) || empty->length > limits->member_size)
            return scanned;
    }
    Outline parsed = *empty;
    self->stats.whole_file_parses++;
    outline_parse(&parsed, limits, self->grammar);
    return self->options.parse_whole || count_members(&parsed) > count_members(&scanned) ? parsed : scanned;
}

static Member make_member(const OutlineMember *from, const Type *owner, MemberSource *source)
{
    source->outline = from;
    return (Member){.kind = from->kind,
                    .name = from->name,
                    .owner = owner,
                    .hash = hash_combine(hash_combine(1, from->bytes_hash), from->name.hash),
                    .comment_offset = from->comment_offset,
                    .offset = from->offset,
                    .end = from->end,
                    .source = source};
}

static const SourceFile *make_file(JavaReader *self, CachedFile *cached, const char *path)
{
    const Outline *outline = &cached->outline;
    Arena *arena = &self->change;
    SourceFile *file = ARENA_NEW(arena, SourceFile);
    Type *types = ARENA_ARRAY(arena, Type, outline->types.count);
    *file = (SourceFile){
        .path = arena_text(arena, path, strlen(path)),
        .text = outline->text,
        .length = outline->length,
        .package = outline->package,
        .imports = {outline->imports.items, outline->imports.count, outline->imports.count},
        .types = {types, outline->types.count, outline->types.count},
        .damaged = outline->damaged || outline->too_deep,
        .limit = outline->too_deep ? "--max-depth" : NULL,
        .source = arena_copy(arena, &(FileSource){self, cached}, sizeof(FileSource)),
    };
    for (uint32_t i = 0; i < outline->types.count; i++) {
        const OutlineType *from = &outline->types.items[i];
        const uint32_t count = from->members.count;
        MemberSource *sources = ARENA_ARRAY(arena, MemberSource, count + 1);
        types[i] = (Type){.kind = from->kind,
                          .name = from->header.name,
                          .qualified = from->qualified,
                          .file = file,
                          .outer = from->outer == NO_TYPE ? NULL : &types[from->outer],
                          .header = make_member(&from->header, &types[i], &sources[count]),
                          .members = {ARENA_ARRAY(arena, Member, count), count, count},
                          .end = from->end,
                          .damaged = from->damaged};
        for (uint32_t j = 0; j < count; j++)
            types[i].members.items[j] = make_member(&from->members.items[j], &types[i], &sources[j]);
    }
    return file;
}

/* A compact source file's class is named after it, so the name is part of what an outline depends on. */
static const char *file_stem(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return arena_text(arena, name, strcspn(name, "."));
}

/* Takes `cached`, in whose arena `text` lies. */
static ReadStatus add_file(CachedFile *cached, JavaReader *self, uint64_t key, const char *stem, Bytes text,
                           Error *error)
{
    const gint64 start = g_get_monotonic_time();
    const uint64_t limit = self->options.limits.file_size;
    const bool usable =
        text.length <= limit
            ? text_prepare(&text, &cached->cached.arena, self->options.encoding, error)
            : error_set(error, "has %zu bytes, over the limit of %" PRIu64 "; raise it with --max-file-size",
                        text.length, limit);
    if (!usable) {
        cached_free(cached);
        return READ_SKIPPED;
    }
    cached->outline = make_outline(self, &(Outline){.arena = &cached->cached.arena,
                                                    .text = text.data,
                                                    .length = (uint32_t)text.length,
                                                    .implied_name = stem});
    cache_add(self, &cached->cached, key);
    self->stats.bytes_scanned += text.length;
    self->stats.scan_microseconds += microseconds_since(start);
    return READ_OK;
}

/* The bytes are `text` if there is no snapshot. */
static ReadStatus read_file(const SourceFile **out, JavaReader *self, Snapshot *snapshot, const Entry *file,
                            Bytes text, Error *error)
{
    const char *stem = file_stem(&self->change, file->path);
    const uint64_t content =
        snapshot ? hash_bytes(&file->id, sizeof file->id) : hash_bytes(text.data, text.length);
    const uint64_t key = hash_combine(content, name_of(stem).hash);
    CachedFile *cached = cache_find(self, key);
    self->stats.files_read++;
    self->stats.file_cache_hits += cached != NULL;
    *out = NULL;
    if (!cached) {
        const gint64 start = g_get_monotonic_time();
        cached = g_new0(CachedFile, 1);
        Arena *arena = &cached->cached.arena;
        if (!snapshot) {
            text.data = arena_text(arena, text.data, text.length);
        } else if (!snapshot_read(&text, arena, snapshot, file, self->options.limits.file_size, error)) {
            cached_free(cached);
            return READ_FAILED;
        }
        self->stats.read_microseconds += microseconds_since(start);
        if (add_file(cached, self, key, stem, text, error) != READ_OK)
            return READ_SKIPPED;
    }
    *out = make_file(self, cached, file->path);
    return READ_OK;
}

ReadStatus java_read(const SourceFile **out, JavaReader *self, Snapshot *snapshot, const Entry *file,
                     Error *error)
{
    return read_file(out, self, snapshot, file, (Bytes){"", 0}, error);
}

ReadStatus java_read_text(const SourceFile **out, JavaReader *self, const char *path, Bytes text,
                          Error *error)
{
    return read_file(out, self, NULL, &(Entry){.path = path}, text, error);
}

static MemberText member_text(const Member *member)
{
    Container container = member->owner->kind == TYPE_ANNOTATION ? IN_ANNOTATION : IN_CLASS;
    if (member->kind == MEMBER_TYPE_HEADER)
        container = IN_FILE;
    else if (member->kind == MEMBER_ENUM_CONSTANT)
        container = IN_ENUM;
    else if (member->source->outline->is_component)
        container = IN_COMPONENTS;
    return (MemberText){member->owner->file->text + member->offset, member->end - member->offset, container,
                        member->kind};
}

static CachedMember *cached_member(JavaReader *reader, const Member *member)
{
    MemberSource *source = member->source;
    if (source->cached)
        return source->cached;
    const uint64_t key =
        hash_combine(hash_combine(source->outline->bytes_hash, member->kind), member_text(member).container);
    source->cached = cache_find(reader, key);
    if (!source->cached) {
        source->cached = g_new0(CachedMember, 1);
        cache_add(reader, &source->cached->cached, key);
    }
    return source->cached;
}

static bool declares(const Declaration *declaration, const Member *member)
{
    return declaration->kind == member->kind && name_equal(declaration->name, member->name);
}

static const Declaration *find_declaration(const DeclarationList *declarations, const Member *member)
{
    const uint32_t ordinal = member->source->outline->ordinal;
    if (ordinal < declarations->count && declares(declarations->items[ordinal], member))
        return declarations->items[ordinal];
    FOR_EACH (declaration, *declarations)
        if (declares(*declaration, member))
            return *declaration;
    return NULL;
}

/* For a member that the parser did not find. The fields of one declaration share their nodes. */
static const Declaration *add_unparsed(JavaReader *reader, CachedMember *cached, const Member *member)
{
    Arena *arena = &cached->cached.arena;
    Declaration *declaration = NULL;
    if (cached->declarations.count && cached->declarations.items[0]->kind == MEMBER_FIELD &&
        member->kind == MEMBER_FIELD) {
        declaration = arena_copy(arena, cached->declarations.items[0], sizeof(Declaration));
        Variable *field = arena_copy(arena, declaration->field, sizeof(Variable));
        declaration->name = field->name = name_new(arena, member->name.text, strlen(member->name.text));
        declaration->field = field;
        declaration->has_error = !declaration->limit;
    } else {
        const MemberText text = member_text(member);
        declaration = member_unparsed(arena, &text, member->name, &reader->options.limits);
    }
    LIST_PUSH(arena, &cached->declarations, declaration);
    return declaration;
}

const Declaration *member_syntax(const Member *self)
{
    MemberSource *source = self->source;
    if (source->declaration)
        return source->declaration;
    JavaReader *reader = self->owner->file->source->reader;
    CachedMember *cached = cached_member(reader, self);
    reader->stats.member_cache_hits += cached->parsed;
    if (!cached->parsed) {
        const gint64 start = g_get_monotonic_time();
        const MemberText text = member_text(self);
        cached->declarations =
            member_parse(&cached->cached.arena, reader->grammar, &text, &reader->options.limits);
        cached->parsed = true;
        /* Always from the first field, so that the result does not depend on who asks first. */
        if (!cached->declarations.count) {
            Member first = *self;
            first.name = (source->outline - source->outline->ordinal)->name;
            add_unparsed(reader, cached, &first);
        }
        reader->stats.members_parsed++;
        reader->stats.bytes_parsed += text.length;
        reader->stats.parse_microseconds += microseconds_since(start);
    }
    source->declaration = find_declaration(&cached->declarations, self);
    if (!source->declaration)
        source->declaration = add_unparsed(reader, cached, self);
    charge(reader, &cached->cached);
    return source->declaration;
}

bool member_may_mention(const Member *self, Name identifier)
{
    CachedMember *cached = cached_member(self->owner->file->source->reader, self);
    if (!cached->has_words) {
        const char *text = self->owner->file->text;
        for (Lexeme at = lexeme_at(text, self->offset); at.start < self->end; at = lexeme_at(text, at.end)) {
            if (at.kind != LEXEME_WORD)
                continue;
            const uint64_t bit = hash_bytes(text + at.start, at.end - at.start) % FILTER_BITS;
            cached->words.bits[bit / 64] |= UINT64_C(1) << (bit % 64);
        }
        cached->has_words = true;
    }
    const uint64_t bit = identifier.hash % FILTER_BITS;
    return (cached->words.bits[bit / 64] >> (bit % 64)) & 1;
}

Position file_position(const SourceFile *self, uint32_t offset)
{
    CachedFile *cached = self->source->cached;
    IndexList *starts = &cached->line_starts;
    if (!starts->count) {
        LIST_PUSH(&cached->cached.arena, starts, 0);
        for (const char *at = strchr(self->text, '\n'); at; at = strchr(at + 1, '\n'))
            LIST_PUSH(&cached->cached.arena, starts, (uint32_t)(at + 1 - self->text));
        cached->is_ascii = text_is_ascii(self->text, self->length);
        charge(self->source->reader, &cached->cached);
    }
    offset = MIN(offset, self->length);
    uint32_t line = 0;
    for (uint32_t end = starts->count; end - line > 1;) {
        const uint32_t middle = line + (end - line) / 2;
        if (starts->items[middle] <= offset)
            line = middle;
        else
            end = middle;
    }
    const uint32_t bytes = offset - starts->items[line];
    return (Position){line + 1,
                      1 + (cached->is_ascii ? bytes : text_width(self->text + starts->items[line], bytes))};
}
