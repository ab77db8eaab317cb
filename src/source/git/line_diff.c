#include "source/git/line_diff.h"

#include "source/git/repo_internal.h"

typedef struct LineCursor {
    uint32_t *old_numbers;
    uint32_t old, new; /* the lines passed so far */
} LineCursor;

static void keep_until(LineCursor *self, uint32_t end)
{
    while (self->new < end)
        self->old_numbers[self->new ++] = ++self->old;
}

/* A hunk that adds nothing gives the line before it as its start. */
static int pass_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *cursor)
{
    (void)delta;
    LineCursor *self = cursor;
    keep_until(self, (uint32_t)(hunk->new_start - (hunk->new_lines > 0)));
    self->old += (uint32_t)hunk->old_lines;
    self->new += (uint32_t)hunk->new_lines;
    return 0;
}

uint32_t *kept_lines(Arena *arena, Bytes before, Bytes after, uint32_t count)
{
    LineCursor cursor = {.old_numbers = ARENA_ARRAY(arena, uint32_t, count)};
    const git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION,
                                      .flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC};
    /* It fails only for want of memory. */
    if (git_diff_buffers(before.data, before.length, NULL, after.data, after.length, NULL, &options, NULL,
                         NULL, pass_hunk, NULL, &cursor) != 0)
        g_error("cannot compare lines: %s", git_reason());
    keep_until(&cursor, count);
    return cursor.old_numbers;
}
