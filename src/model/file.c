#include "model/file.h"

#include "model/reader_internal.h"

#include <string.h>

bool file_is_damaged(const SourceFile *self)
{
    FOR_EACH (type, self->types)
        if (type->damaged)
            return true;
    return self->damaged;
}

static void find_lines(CachedFile *cached, const SourceFile *file)
{
    Arena *arena = &cached->cached.arena;
    const size_t size = arena->reserved;
    LIST_PUSH(arena, &cached->line_starts, 0);
    for (const char *at = strchr(file->text, '\n'); at; at = strchr(at + 1, '\n'))
        LIST_PUSH(arena, &cached->line_starts, (uint32_t)(at + 1 - file->text));
    cached->is_ascii = text_is_ascii(file->text, file->length);
    cached->has_lines = true;
    reader_account(file->source->set->reader, &cached->cached, size, &(ReaderStats){0});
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
    const IndexList *starts = &cached->line_starts;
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
