#define _GNU_SOURCE /* NOLINT(clang-diagnostic-reserved-*): for memmem */
#include "source/git/patch_id.h"

#include "base/name.h"
#include "source/git/line_diff.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

enum {
    CONTEXT_LINES = 3,
    ANCHOR_LINES = 2 * (CONTEXT_LINES + 1), /* so that no hunk's context is cut */
    LEAST_SPLIT_BYTES = 2048,
    MOST_SPLIT_DEPTH = 24,
    LONGEST_NEEDLE = 256,
    HEX_DIGITS = 16,
};

typedef struct HunkHashes {
    uint64_t sides[2];
    uint64_t changed_lines;
} HunkHashes;

/* Nothing here branches on a byte, which would be mispredicted at every word. */
static inline uint64_t add_unless_space(uint64_t hash, char byte)
{
    const uint64_t is_kept = !g_ascii_isspace(byte);
    return (hash ^ ((uint8_t)byte & -is_kept)) * (1 + ((UINT64_C(0x100000001b3) - 1) & -is_kept));
}

static uint64_t hash_without_space(uint64_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = add_unless_space(hash, text[i]);
    return hash;
}

/* Each step of a hash waits for the last, so two take no longer than one. */
static void add_both_sides(HunkHashes *patch, const Bytes texts[2])
{
    const size_t shorter = MIN(texts[0].length, texts[1].length);
    uint64_t hashes[2] = {patch->sides[0], patch->sides[1]};
    for (size_t i = 0; i < shorter; i++) {
        hashes[0] = add_unless_space(hashes[0], texts[0].data[i]);
        hashes[1] = add_unless_space(hashes[1], texts[1].data[i]);
    }
    for (int side = 0; side < 2; side++)
        patch->sides[side] =
            hash_without_space(hashes[side], texts[side].data + shorter, texts[side].length - shorter);
}

/* Cuts the equal lines off both ends, but for the context, since libgit2 would hash them all. */
static void trim_equal_ends(Bytes texts[2])
{
    const char *old = texts[0].data, *old_end = old + texts[0].length;
    const SharedEnds same = text_shared_ends(texts[0], texts[1]);
    size_t head = same.head, tail = same.tail;
    for (int ends = 0; head > 0 && (ends += old[head - 1] == '\n') <= CONTEXT_LINES;)
        head--;
    for (int ends = 0; tail > 0 && ends <= CONTEXT_LINES; tail--)
        ends += *(old_end - tail) == '\n';
    for (int side = 0; side < 2; side++)
        texts[side] = (Bytes){texts[side].data + head, texts[side].length - head - tail};
}

static const char *after_lines(const char *at, const char *end, int count)
{
    for (; at && count > 0; count--) {
        at = memchr(at, '\n', (size_t)(end - at));
        at = at ? at + 1 : NULL;
    }
    return at;
}

/* As memmem, which is far slower for a long needle. */
static const char *find_lines(const char *at, const char *end, Bytes lines)
{
    for (; (at = memmem(at, (size_t)(end - at), lines.data, MIN(lines.length, LONGEST_NEEDLE))); at++)
        if (lines.length <= (size_t)(end - at) && memcmp(at, lines.data, lines.length) == 0)
            return at;
    return NULL;
}

/* Looks near `offset` of the old text for lines that the new one has once, and at about the same place: lines
 * that moved far would make a change of all that they passed. */
static bool find_cut(size_t cut[2], const Bytes texts[2], size_t offset)
{
    const char *old_end = texts[0].data + texts[0].length, *new_end = texts[1].data + texts[1].length;
    const char *start = after_lines(texts[0].data + offset, old_end, 1);
    const char *end = after_lines(start, old_end, ANCHOR_LINES);
    if (!end)
        return false;
    const Bytes anchor = {start - 1, (size_t)(end - start) + 1};
    const char *found = find_lines(texts[1].data, new_end, anchor);
    if (!found)
        return false;
    const char *middle = after_lines(start, old_end, ANCHOR_LINES / 2);
    cut[0] = (size_t)(middle - texts[0].data);
    cut[1] = (size_t)(found + 1 - texts[1].data + (middle - start));
    ptrdiff_t shift = (ptrdiff_t)cut[1] - (ptrdiff_t)cut[0],
              growth = (ptrdiff_t)texts[1].length - (ptrdiff_t)texts[0].length;
    return ABS(shift) + ABS(growth - shift) <= ABS(growth) + LEAST_SPLIT_BYTES &&
           !find_lines(found + 1, new_end, anchor);
}

/* A file that comes or goes is one hunk, and needs no diff. */
static void add_all_lines(HunkHashes *patch, int side, Bytes text)
{
    patch->sides[side] = hash_without_space(patch->sides[side], text.data, text.length);
    for (const char *at = text.data, *end = at + text.length; at && at < end; at = after_lines(at, end, 1))
        patch->changed_lines++;
}

/* Adds the hunks with their context. */
static void add_hunks(HunkHashes *patch, const Bytes texts[2])
{
    Arena scratch = {0};
    const LineDiff diff = diff_lines(&scratch, texts);
    uint32_t done[2] = {0, 0};
    FOR_EACH (hunk, diff.hunks) {
        Bytes lines[2];
        for (int side = 0; side < 2; side++) {
            const TextList starts = diff.starts[side];
            const char *start =
                starts.items[MAX(hunk->first[side], done[side] + CONTEXT_LINES) - CONTEXT_LINES];
            done[side] = MIN(hunk->first[side] + hunk->count[side] + CONTEXT_LINES, starts.count - 1);
            lines[side] = (Bytes){start, (size_t)(starts.items[done[side]] - start)};
            patch->changed_lines += hunk->count[side];
        }
        add_both_sides(patch, lines);
    }
    arena_release(&scratch);
}

/* Most of a file lies between its hunks, and libgit2 would take longer over that than mining does. */
static void compare_lines(HunkHashes *patch, Bytes old, Bytes new, unsigned depth)
{
    if (old.length == new.length && memcmp(old.data, new.data, old.length) == 0)
        return;
    Bytes middles[2] = {old, new};
    trim_equal_ends(middles);
    static const size_t eighths[] = {4, 3, 5, 2, 6};
    for (size_t i = 0;
         i < COUNT_OF(eighths) && middles[0].length > LEAST_SPLIT_BYTES && depth < MOST_SPLIT_DEPTH; i++) {
        size_t cut[2];
        if (!find_cut(cut, middles, middles[0].length / 8 * eighths[i]))
            continue;
        compare_lines(patch, (Bytes){middles[0].data, cut[0]}, (Bytes){middles[1].data, cut[1]}, depth + 1);
        compare_lines(patch, (Bytes){middles[0].data + cut[0], middles[0].length - cut[0]},
                      (Bytes){middles[1].data + cut[1], middles[1].length - cut[1]}, depth + 1);
        return;
    }
    add_hunks(patch, middles);
}

uint64_t patch_id_add(PatchId *self, const char *const paths[2], const Bytes texts[2])
{
    Bytes old = texts[0].data ? texts[0] : (Bytes){"", 0}, new = texts[1].data ? texts[1] : (Bytes){"", 0};
    /* A diff may not mirror the diff of its revert, so both are taken in one direction. */
    bool is_swapped =
        old.length != new.length ? old.length > new.length : memcmp(old.data, new.data, old.length) > 0;
    HunkHashes patch = {0};
    for (int side = 0; side < 2; side++)
        patch.sides[side ^ is_swapped] = name_of(paths[side] ? paths[side] : "").hash;
    const Bytes shorter = is_swapped ? new : old, longer = is_swapped ? old : new;
    if (shorter.length)
        compare_lines(&patch, shorter, longer, 0);
    else
        add_all_lines(&patch, 1, longer);
    for (int side = 0; side < 2 && patch.sides[0] != patch.sides[1]; side++)
        self->sides[side ^ is_swapped] += hash_combine(patch.sides[side], patch.sides[!side]);
    return patch.changed_lines;
}

bool patch_id_is_empty(PatchId self)
{
    return self.sides[0] == self.sides[1];
}

uint64_t patch_id_key(PatchId self)
{
    return hash_combine(self.sides[0], self.sides[1]);
}

PatchId patch_id_reversed(PatchId self)
{
    return (PatchId){{self.sides[1], self.sides[0]}};
}

PatchIdText patch_id_text(PatchId self)
{
    PatchIdText out;
    g_snprintf(out.text, sizeof out.text, "%016" PRIx64 "%016" PRIx64, self.sides[0], self.sides[1]);
    return out;
}

PatchId patch_id_parse(const char *text)
{
    PatchId id = {0};
    bool is_id = text && strlen(text) == sizeof(PatchIdText) - 1 && !text[strspn(text, "0123456789abcdef")];
    for (size_t i = 0; is_id && text[i]; i++)
        id.sides[i / HEX_DIGITS] = id.sides[i / HEX_DIGITS] << 4 | (uint64_t)g_ascii_xdigit_value(text[i]);
    return id;
}

uint64_t sum_of_lines(const char *path, Bytes text)
{
    uint64_t sum = 0, seed = name_of(path).hash;
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((line_end ? line_end : end) - at);
        uint64_t hash = hash_without_space(seed, at, length);
        sum += hash == seed ? 0 : hash_combine(hash, 0);
        at += length + 1;
    }
    return sum;
}
