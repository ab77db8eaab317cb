#include "source/git/line_diff.h"

#include "base/name.h"
#include "source/git/repo_internal.h"

enum {
    USUAL_LINE_BYTES = 32,
    DIGITS = 256 - 'A',
};

typedef struct HunkCollector {
    Arena *arena;
    LineHunkList hunks;
} HunkCollector;

/* On a side where it has no line, a hunk gives the line before it as its start. */
static int collect_hunk(G_GNUC_UNUSED const git_diff_delta *delta, const git_diff_hunk *hunk, void *collector)
{
    HunkCollector *self = collector;
    LIST_PUSH(self->arena, &self->hunks,
              (LineHunk){{(uint32_t)(hunk->old_start - (hunk->old_lines > 0)),
                          (uint32_t)(hunk->new_start - (hunk->new_lines > 0))},
                         {(uint32_t)hunk->old_lines, (uint32_t)hunk->new_lines}});
    return 0;
}

static LineHunkList find_hunks(Arena *arena, Bytes before, Bytes after, uint32_t flags)
{
    static gsize is_started; /* two folders are compared with no repository open */
    if (g_once_init_enter(&is_started))
        g_once_init_leave(&is_started, (gsize)git_libgit2_init());
    HunkCollector collector = {.arena = arena};
    const git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION,
                                      .flags = GIT_DIFF_FORCE_TEXT | flags};
    /* It fails only for want of memory. */
    if (git_diff_buffers(before.data, before.length, NULL, after.data, after.length, NULL, &options, NULL,
                         NULL, collect_hunk, NULL, &collector) != 0)
        g_error("cannot compare lines: %s", git_reason());
    return collector.hunks;
}

/* A text's shape has a short line for each real one: a number, which equal lines share. That spares libgit2
 * most of the SHA-1 that it takes of all it compares. The first digits are letters, which end its search for
 * a hunk's heading. */
static Bytes shape_of(TextList *starts, Arena *arena, Table *numbers, Bytes text)
{
    LIST(char) shape = {0};
    const char *end = text.data + text.length;
    for (const char *at = text.data, *next; at < end; at = next) {
        next = memchr(at, '\n', (size_t)(end - at));
        next = next ? next + 1 : end;
        const uint64_t key = hash_bytes(at, (size_t)(next - at));
        size_t number = GPOINTER_TO_SIZE(table_first(numbers, key));
        if (!number) {
            number = numbers->used + 1;
            table_add(numbers, arena, key, GSIZE_TO_POINTER(number)); // NOLINT(performance-no-int-to-ptr)
        }
        for (; number; number /= DIGITS)
            LIST_PUSH(arena, &shape, (char)('A' + number % DIGITS));
        LIST_PUSH(arena, &shape, '\n');
        LIST_PUSH(arena, starts, at);
    }
    LIST_PUSH(arena, starts, end);
    return (Bytes){shape.items, shape.count};
}

LineDiff diff_lines(Arena *arena, const Bytes texts[2])
{
    LineDiff diff = {0};
    Table numbers = {0};
    table_reserve(&numbers, arena, (uint32_t)(texts[1].length / USUAL_LINE_BYTES));
    const Bytes before = shape_of(&diff.starts[0], arena, &numbers, texts[0]);
    const Bytes after = shape_of(&diff.starts[1], arena, &numbers, texts[1]);
    diff.hunks = find_hunks(arena, before, after, 0);
    return diff;
}

uint32_t *kept_lines(Arena *arena, Bytes before, Bytes after, uint32_t count)
{
    uint32_t *old_numbers = ARENA_ARRAY(arena, uint32_t, count);
    LineHunkList hunks = find_hunks(arena, before, after, GIT_DIFF_INDENT_HEURISTIC);
    LIST_PUSH(arena, &hunks, (LineHunk){.first[1] = count});
    uint32_t old = 0, new = 0;
    FOR_EACH (hunk, hunks) {
        while (new < hunk->first[1])
            old_numbers[new ++] = ++old;
        old += hunk->count[0];
        new += hunk->count[1];
    }
    return old_numbers;
}
