#include "model/file.h"

#include "model/reader_internal.h"

enum {
    BLOCK_BYTES = 128,
    SHORT_LINE_BYTES = 512
};

bool file_is_damaged(const SourceFile *self)
{
    FOR_EACH (type, self->types)
        if (type->damaged)
            return true;
    return self->damaged;
}

/* Of the first `counted` bytes, of which `length` can be read. */
static inline uint32_t count_line_ends(const char *text, uint8_t length, uint8_t counted)
{
    uint8_t count = 0;
    for (uint8_t i = 0; i < length; i++)
        count += (text[i] == '\n') & (i < counted);
    return count;
}

/* Counting by blocks of one size runs in vector registers, where a search for each line would not. */
static void find_lines(CachedFile *cached, const SourceFile *file)
{
    Arena *arena = &cached->cached.arena;
    const size_t size = arena->reserved;
    uint32_t *before = ARENA_ARRAY(arena, uint32_t, file->length / BLOCK_BYTES + 1);
    for (size_t block = 0; block < file->length / BLOCK_BYTES; block++)
        before[block + 1] =
            before[block] + count_line_ends(file->text + block * BLOCK_BYTES, BLOCK_BYTES, BLOCK_BYTES);
    cached->lines_before = before;
    cached->has_lines = true;
    reader_account(file->source->set->reader, &cached->cached, size, &(ReaderStats){0});
}

/* `line` counts from 0, and holds `offset`. */
static uint32_t line_start(const SourceFile *file, uint32_t line, uint32_t offset)
{
    for (uint32_t start = offset; offset - start < BLOCK_BYTES; start--)
        if (start == 0 || file->text[start - 1] == '\n')
            return start;
    const uint32_t *before = file->source->cached->lines_before;
    uint32_t first = 0;
    for (uint32_t end = offset / BLOCK_BYTES + 1; first < end;) {
        const uint32_t middle = (first + end) / 2;
        if (before[middle] < line)
            first = middle + 1;
        else
            end = middle;
    }
    uint32_t start = MIN(first * BLOCK_BYTES, offset);
    while (start > 0 && file->text[start - 1] != '\n')
        start--;
    return start;
}

/* Spares a file that is one long line a pass over it for each position. */
static bool file_is_ascii(const SourceFile *self)
{
    CachedFile *cached = self->source->cached;
    if (!cached->has_charset) {
        cached->is_ascii = text_is_ascii(self->text, self->length);
        cached->has_charset = true;
    }
    return cached->is_ascii;
}

Position file_position(const SourceFile *self, uint32_t offset)
{
    CachedFile *cached = self->source->cached;
    if (!cached->has_lines) {
        pthread_mutex_lock(&cached->cached.lock);
        if (!cached->has_lines)
            find_lines(cached, self);
        pthread_mutex_unlock(&cached->cached.lock);
    }
    offset = MIN(offset, self->length);
    const uint8_t rest = offset % BLOCK_BYTES;
    const char *block = self->text + offset - rest;
    const uint32_t line =
        cached->lines_before[offset / BLOCK_BYTES] + (offset - rest + BLOCK_BYTES <= self->length
                                                          ? count_line_ends(block, BLOCK_BYTES, rest)
                                                          : count_line_ends(block, rest, rest));
    const uint32_t bytes = offset - line_start(self, line, offset);
    const char *start = self->text + offset - bytes;
    const bool is_ascii = bytes <= SHORT_LINE_BYTES ? text_is_ascii(start, bytes) : file_is_ascii(self);
    return (Position){line + 1, 1 + (is_ascii ? bytes : text_width(start, bytes))};
}

void file_mark_spent(const SourceFile *self)
{
    self->source->cached->cached.is_spent = true;
}

static bool is_implied_constant(const Member *self)
{
    const TypeKind owner = self->owner->kind;
    return self->kind == MEMBER_ENUM_CONSTANT ||
           (self->kind == MEMBER_FIELD && (owner == TYPE_INTERFACE || owner == TYPE_ANNOTATION) &&
            member_syntax(self)->body);
}

bool member_is_static(const Member *self)
{
    return (member_syntax(self)->modifiers & MOD_STATIC) || is_implied_constant(self) ||
           self->owner->kind == TYPE_OBJECT ||
           (self->kind == MEMBER_INITIALIZER && name_is(self->name, "static"));
}

bool member_is_final(const Member *self)
{
    return (member_syntax(self)->modifiers & MOD_FINAL) || is_implied_constant(self) ||
           (self->kind == MEMBER_FIELD && self->owner->kind == TYPE_RECORD);
}

bool member_is_private(const Member *self)
{
    return member_syntax(self)->modifiers & MOD_PRIVATE;
}
