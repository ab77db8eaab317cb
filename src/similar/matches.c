#include "similar/matches.h"

#include "base/parallel.h"

#include <glib.h>
#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    LEAST_PER_THREAD = 1 << 15,
    LEAST_SURPLUS = 1 << 12 /* that is worth a sort to drop it */
};

/* In the order of the passes, so the last counts most. */
typedef enum SortField {
    BY_RIGHT,
    BY_LEFT,
    BY_DIFFERENCE,
    SORT_FIELDS
} SortField;

/* One stable pass of a radix sort. Each thread counts, and then moves, one stretch of the matches. */
typedef struct RadixPass {
    Match *from, *to;
    size_t count;
    uint32_t stretches;
    size_t (*places)[DIGITS]; /* by stretch */
    SortField field;
    unsigned shift;
} RadixPass;

static uint32_t field_of(const Match *match, SortField field)
{
    return field == BY_RIGHT  ? match->right
           : field == BY_LEFT ? match->left
                              : SIMILARITY_ONE - match->similarity;
}

static size_t *place_of(const RadixPass *self, uint32_t stretch, const Match *match)
{
    return &self->places[stretch][field_of(match, self->field) >> self->shift & (DIGITS - 1)];
}

static const Match *stretch_start(const RadixPass *self, uint32_t stretch)
{
    return self->from + self->count * stretch / self->stretches;
}

static void count_stretch(void *context, uint32_t stretch, unsigned worker G_GNUC_UNUSED)
{
    const RadixPass self = *(const RadixPass *)context;
    memset(self.places[stretch], 0, sizeof self.places[stretch]);
    for (const Match *at = stretch_start(&self, stretch), *end = stretch_start(&self, stretch + 1); at < end;
         at++)
        ++*place_of(&self, stretch, at);
}

static void move_stretch(void *context, uint32_t stretch, unsigned worker G_GNUC_UNUSED)
{
    const RadixPass self = *(const RadixPass *)context;
    for (const Match *at = stretch_start(&self, stretch), *end = stretch_start(&self, stretch + 1); at < end;
         at++)
        self.to[(*place_of(&self, stretch, at))++] = *at;
}

static void run_pass(RadixPass *self)
{
    size_t place = 0;
    parallel_for(self->stretches, self->stretches, count_stretch, self);
    for (uint32_t digit = 0; digit < DIGITS; digit++) {
        for (uint32_t stretch = 0; stretch < self->stretches; stretch++) {
            const size_t count = self->places[stretch][digit];
            self->places[stretch][digit] = place;
            place += count;
        }
    }
    parallel_for(self->stretches, self->stretches, move_stretch, self);
    Match *sorted = self->to;
    self->to = self->from;
    self->from = sorted;
}

void matches_finish(Matches *self, unsigned threads)
{
    RadixPass pass = {.from = self->items,
                      .to = g_new(Match, self->count),
                      .count = self->count,
                      .stretches = (uint32_t)MIN(threads, self->count / LEAST_PER_THREAD + 1)};
    uint64_t bits[SORT_FIELDS] = {0};

    for (size_t i = 0; i < self->count; i++)
        for (SortField field = BY_RIGHT; field < SORT_FIELDS; field++)
            bits[field] |= field_of(&self->items[i], field);
    pass.places = g_malloc_n(pass.stretches, sizeof *pass.places);
    for (pass.field = BY_RIGHT; pass.field < SORT_FIELDS; pass.field++)
        for (pass.shift = 0; bits[pass.field] >> pass.shift; pass.shift += DIGIT_BITS)
            run_pass(&pass);
    g_free(pass.places);
    g_free(pass.to);
    self->items = pass.from;
    self->capacity = self->count;
    self->count = MIN(self->count, self->top);
}

static bool comes_after(Match a, Match b)
{
    if (a.similarity != b.similarity)
        return a.similarity < b.similarity;
    return a.left != b.left ? a.left > b.left : a.right > b.right;
}

void matches_add(Matches *self, Match match)
{
    if (comes_after(match, self->last_wanted))
        return;
    if (self->count == self->capacity) {
        self->capacity += self->capacity / 2 + 64;
        self->items = g_renew(Match, self->items, self->capacity);
    }
    self->items[self->count++] = match;
    if (self->count / 2 > MAX(self->top, LEAST_SURPLUS)) {
        matches_finish(self, 1);
        self->last_wanted = self->items[self->count - 1];
    }
}

void matches_release(Matches *self)
{
    g_free(self->items);
    *self = (Matches){.top = self->top};
}
