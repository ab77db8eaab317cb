#include "source/patch/hunks.h"

#include "base/name.h"

#include <string.h>

/* A run of lines is known by a polynomial of their hashes, so trying a place takes one step however long the
 * hunk is. The modulus is prime, because a power of two lets regular patterns of lines collide. */
#define MODULUS ((UINT64_C(1) << 61) - 1)
#define BASE UINT64_C(0x1d6e8feb86659fd9)

enum {
    PLACE_STEPS = 4 /* trying a place costs about as much as copying and hashing this many bytes */
};

static uint64_t multiply(uint64_t a, uint64_t b)
{
    const __uint128_t product = (__uint128_t)a * b;
    return ((uint64_t)(product >> 61) + ((uint64_t)product & MODULUS)) % MODULUS;
}

static uint64_t extend(uint64_t run, TextLine line)
{
    line = line_trimmed(line);
    return (multiply(run, BASE) + hash_bytes(line.text, line.length) % MODULUS) % MODULUS;
}

/* Lines that stay keep their own endings, and added ones get the file's. */
typedef struct Rewrite {
    GString *out;
    Bytes old;
    TextLineList lines;
    uint64_t *prefixes; /* of the first so many lines */
    const char *ending;
    uint32_t next;
    Budget *budget;
} Rewrite;

/* A hunk, with the polynomial of its old lines. */
typedef struct HunkSearch {
    const Hunk *hunk;
    uint64_t run;
    uint64_t shift; /* BASE to the power of their number */
} HunkSearch;

static bool lines_match(TextLine a, TextLine b)
{
    a = line_trimmed(a);
    b = line_trimmed(b);
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* The first of the hunk's old lines that the file lacks if the hunk starts at `place`; NULL if it fits. */
static const HunkLine *first_misfit(const Hunk *hunk, TextLineList lines, uint64_t place)
{
    FOR_EACH (line, hunk->lines) {
        if (line->kind == '+')
            continue;
        if (place >= lines.count || !lines_match(lines.items[place], line->content))
            return line;
        place++;
    }
    return NULL;
}

/* As in git, a hunk with context on one side only belongs at that end of the file. */
static bool fits(const Rewrite *self, const HunkSearch *search, int64_t place)
{
    const Hunk *hunk = search->hunk;
    const int64_t end = place + hunk->old_count;
    if (place < self->next || end > self->lines.count)
        return false;
    bool leads = hunk->lines.count > 0 && hunk->lines.items[0].kind == ' ';
    bool trails = hunk->lines.count > 0 && hunk->lines.items[hunk->lines.count - 1].kind == ' ';
    if ((leads && !trails && end != self->lines.count) ||
        (trails && !leads && hunk->old_start == 1 && place != 0))
        return false;
    return (multiply(self->prefixes[place], search->shift) + search->run) % MODULUS == self->prefixes[end] &&
           !first_misfit(hunk, self->lines, (uint64_t)place);
}

/* The nearest place to `expected` where it fits, or -1. With no old lines there is nothing to search by. */
static int64_t find_place(const Rewrite *self, const Hunk *hunk, int64_t expected)
{
    HunkSearch search = {.hunk = hunk, .shift = 1};
    FOR_EACH (line, hunk->lines) {
        if (line->kind != '+')
            search = (HunkSearch){hunk, extend(search.run, line->content), multiply(search.shift, BASE)};
    }
    if (hunk->old_count == 0)
        return fits(self, &search, expected) ? expected : -1;
    expected = CLAMP(expected, (int64_t)self->next, (int64_t)self->lines.count);
    for (int64_t distance = 0; distance <= self->lines.count && budget_spend(self->budget, 2 * PLACE_STEPS);
         distance++) {
        if (fits(self, &search, expected + distance))
            return expected + distance;
        if (fits(self, &search, expected - distance))
            return expected - distance;
    }
    return -1;
}

static void keep_lines(Rewrite *self, uint32_t end)
{
    if (end <= self->next || !self->lines.items)
        return;
    const char *from = self->lines.items[self->next].text;
    const char *to =
        end < self->lines.count ? self->lines.items[end].text : self->old.data + self->old.length;
    g_string_append_len(self->out, from, to - from);
    self->next = end;
}

static void apply_hunk(Rewrite *self, const Hunk *hunk)
{
    FOR_EACH (line, hunk->lines) {
        if (line->kind == ' ') {
            keep_lines(self, self->next + 1);
        } else if (line->kind == '-') {
            self->next++;
        } else {
            if (self->out->len > 0 && self->out->str[self->out->len - 1] != '\n')
                g_string_append(self->out, self->ending);
            g_string_append_len(self->out, line->content.text, (gssize)line->content.length);
            g_string_append(self->out, line->lacks_newline ? "" : self->ending);
        }
    }
}

static bool apply_all(Rewrite *self, const FilePatch *file, const char *path, Error *error)
{
    int64_t drift = 0;
    FOR_EACH (hunk, file->hunks) {
        int64_t stated = (int64_t)hunk->old_start - (hunk->old_count > 0);
        int64_t place = find_place(self, hunk, stated + drift);
        if (self->budget->exhausted)
            break;
        if (place < 0) {
            const HunkLine *misfit = first_misfit(hunk, self->lines, (uint64_t)MAX(stated + drift, 0));
            return error_set(
                error,
                "%u: the hunk does not apply to %s at line %u; the patch is for another version, or "
                "a mail program has changed its indentation or line breaks",
                misfit ? misfit->number : hunk->number, path, hunk->old_start);
        }
        drift = place - stated;
        keep_lines(self, (uint32_t)place);
        apply_hunk(self, hunk);
    }
    keep_lines(self, self->lines.count);
    return !self->budget->exhausted ||
           error_set(error,
                     "%u: the patch is over the limit on the work of applying it; apply it with git, and "
                     "compare the revisions",
                     file->number);
}

bool hunks_apply(GString *out, Bytes old, const FilePatch *file, const char *path, Budget *budget,
                 Error *error)
{
    Arena scratch = {0};
    Rewrite rewrite = {.out = out, .old = old, .budget = budget};
    if (!split_lines(&rewrite.lines, &scratch, old))
        return error_set(error, "%u: %s is over the limit of %d lines", file->number, path, MOST_PATCH_LINES);
    budget_spend(budget, old.length + (uint64_t)rewrite.lines.count * 4 * PLACE_STEPS);
    rewrite.prefixes = ARENA_ARRAY(&scratch, uint64_t, rewrite.lines.count + 1);
    for (uint32_t i = 0; i < rewrite.lines.count; i++)
        rewrite.prefixes[i + 1] = extend(rewrite.prefixes[i], rewrite.lines.items[i]);
    const TextLine *first = rewrite.lines.items;
    rewrite.ending = rewrite.lines.count && first->text[first->length] == '\r' ? "\r\n" : "\n";
    const bool ok = apply_all(&rewrite, file, path, error);
    arena_release(&scratch);
    return ok;
}
