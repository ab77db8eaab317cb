/* The changes of name that a comparison has come to expect, which an alignment then counts as slight. */
#pragma once

#include "base/name.h"
#include "base/table.h"

enum {
    HABIT_GROUPS = 256
};

/* Zeroed, it expects nothing. */
typedef struct Habits {
    Table likenesses;               /* by rename_key */
    uint64_t digests[HABIT_GROUPS]; /* of what is expected of the old names in each group; 0 if nothing */
} Habits;

static inline uint64_t rename_key(uint64_t before, uint64_t after)
{
    return hash_combine(hash_combine(1, before), after);
}

/* Call these each time that it happens. `times` includes this one. */
void habits_note_rename(Habits *self, Arena *arena, uint64_t before, uint64_t after, uint32_t times);
void habits_note_substitution(Habits *self, Arena *arena, uint64_t before, uint64_t after, uint32_t times);
/* How alike the two names count as; 0 if the change is not expected. */
int habits_likeness(const Habits *self, uint64_t before, uint64_t after);

/* Differs whenever habits_likeness may, for that old name. */
static inline uint64_t habits_digest(const Habits *self, uint64_t before)
{
    return self->digests[before % HABIT_GROUPS];
}
