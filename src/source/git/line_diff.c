#include "source/git/line_diff.h"

#include "base/name.h"
#include "source/git/repo_internal.h"

enum {
    USUAL_LINE_BYTES = 32,
    LONGEST_SHORT_HUNK = 3,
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

/* What equal lines share. */
typedef struct DistinctLine {
    uint32_t number;
    bool is_on[2];
} DistinctLine;

typedef LIST(const DistinctLine *) DistinctLineList;

static DistinctLineList split_lines(TextList *starts, Arena *arena, Table *distinct, int side, Bytes text)
{
    const uint32_t expected = (uint32_t)(text.length / USUAL_LINE_BYTES);
    DistinctLineList lines = {arena_reserve(arena, expected * sizeof(void *)), .capacity = expected};
    *starts = (TextList){arena_reserve(arena, expected * sizeof(void *)), .capacity = expected};
    table_reserve(distinct, arena, expected);
    const char *end = text.data + text.length;
    for (const char *at = text.data, *next; at < end; at = next) {
        next = memchr(at, '\n', (size_t)(end - at));
        next = next ? next + 1 : end;
        const uint64_t key = hash_bytes(at, (size_t)(next - at));
        DistinctLine *line = table_first(distinct, key);
        if (!line) {
            line = arena_copy(arena, &(DistinctLine){.number = distinct->used + 1}, sizeof *line);
            table_add(distinct, arena, key, line);
        }
        line->is_on[side] = true;
        LIST_PUSH(arena, &lines, line);
        LIST_PUSH(arena, starts, at);
    }
    LIST_PUSH(arena, starts, end);
    return lines;
}

/* A line that the other side lacks is a change in any diff. If the rest are the same on both sides, as in
 * most edits, there is nothing to search for. Only between long hunks may git give up a line that it could
 * keep. */
static bool find_evident_hunks(LineHunkList *out, Arena *arena, const DistinctLineList lines[2])
{
    uint32_t longest = 0;
    for (uint32_t at[2] = {0, 0};; at[0]++, at[1]++) {
        LineHunk hunk = {.first = {at[0], at[1]}};
        const DistinctLine *kept[2];
        for (int side = 0; side < 2; side++) {
            while (at[side] < lines[side].count && !lines[side].items[at[side]]->is_on[!side])
                at[side]++;
            hunk.count[side] = at[side] - hunk.first[side];
            longest = MAX(longest, hunk.count[side]);
            kept[side] = at[side] < lines[side].count ? lines[side].items[at[side]] : NULL;
        }
        if (hunk.count[0] || hunk.count[1])
            LIST_PUSH(arena, out, hunk);
        if (kept[0] != kept[1] || !kept[0])
            return kept[0] == kept[1] && (out->count == 1 || longest <= LONGEST_SHORT_HUNK);
    }
}

/* A text with each line's number in its place, since libgit2 takes the SHA-1 of all that it compares. The
 * first digits are letters, which end its search for a hunk's heading. */
static Bytes abbreviate(Arena *arena, DistinctLineList lines)
{
    LIST(char) text = {0};
    FOR_EACH (line, lines) {
        for (uint32_t number = (*line)->number; number; number /= DIGITS)
            LIST_PUSH(arena, &text, (char)('A' + number % DIGITS));
        LIST_PUSH(arena, &text, '\n');
    }
    return (Bytes){text.items, text.count};
}

LineDiff diff_lines(Arena *arena, const Bytes texts[2])
{
    LineDiff diff = {0};
    Table distinct = {0};
    DistinctLineList lines[2];
    for (int side = 0; side < 2; side++)
        lines[side] = split_lines(&diff.starts[side], arena, &distinct, side, texts[side]);
    if (!find_evident_hunks(&diff.hunks, arena, lines))
        diff.hunks = find_hunks(arena, abbreviate(arena, lines[0]), abbreviate(arena, lines[1]), 0);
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
