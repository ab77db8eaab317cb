#include "match/trees/habits.h"

#include <glib.h>

enum {
    HABIT = 2 /* how often one name must have replaced another for the next time to be expected */
};

static const int renamed_likeness = 92, substituted_likeness = 80;

static void expect(Habits *self, Arena *arena, uint64_t before, uint64_t after, const int *likeness)
{
    table_add(&self->likenesses, arena, rename_key(before, after), likeness);
    self->opposites[0][before % HABIT_GROUPS] |= label_bit(after);
    self->opposites[1][after % HABIT_GROUPS] |= label_bit(before);
}

void habits_note_rename(Habits *self, Arena *arena, uint64_t before, uint64_t after, uint32_t times)
{
    if (times > 1)
        return;
    expect(self, arena, before, after, &renamed_likeness);
    self->renames += rename_key(before, after);
}

void habits_note_substitution(Habits *self, Arena *arena, uint64_t before, uint64_t after, uint32_t times)
{
    if (times == HABIT)
        expect(self, arena, before, after, &substituted_likeness);
}

int habits_likeness(const Habits *self, uint64_t before, uint64_t after)
{
    const PointerList expected = table_all(&self->likenesses, rename_key(before, after));
    int best = 0;
    FOR_EACH (likeness, expected)
        best = MAX(best, *(const int *)*likeness);
    return best;
}
