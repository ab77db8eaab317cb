/* The changes of name that a comparison has come to expect, which an alignment then counts as slight. */
#pragma once

#include "base/name.h"
#include "base/table.h"

enum {
    HABIT_GROUPS = 256
};

/* Zeroed, it expects nothing. */
typedef struct Habits {
    Table likenesses; /* by rename_key */
    /* For the old names in each group, and then for the new: the label_bit of each name that may take the
     * place of one. */
    uint64_t opposites[2][HABIT_GROUPS];
    uint64_t renames; /* a digest of all the renames */
} Habits;

static inline uint64_t label_bit(uint64_t label)
{
    return (uint64_t)1 << (label & 63);
}

static inline uint64_t rename_key(uint64_t before, uint64_t after)
{
    return hash_combine(hash_combine(1, before), after);
}

/* Call these each time that it happens. `times` includes this one. */
void habits_note_rename(Habits *self, Arena *arena, uint64_t before, uint64_t after, uint32_t times);
void habits_note_substitution(Habits *self, Arena *arena, uint64_t before, uint64_t after, uint32_t times);
/* How alike the two names count as; 0 if the change is not expected. */
int habits_likeness(const Habits *self, uint64_t before, uint64_t after);

static inline uint64_t habits_opposites(const Habits *self, bool is_new, uint64_t label)
{
    return self->opposites[is_new][label % HABIT_GROUPS];
}
