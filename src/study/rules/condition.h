/* `assertEquals($A, $B, $C)` starts with a message or ends with a tolerance. A condition on how one hole
 * starts tells such overloads apart. */
#pragma once

#include "study/rules/pattern.h"

typedef enum HoleStart {
    STARTS_ANYHOW,
    STARTS_WITH_STRING,
    STARTS_WITH_NUMBER,
} HoleStart;

typedef struct HoleCondition {
    int hole;
    HoleStart start; /* STARTS_ANYHOW if there is no condition */
    bool is_negated;
} HoleCondition;

typedef LIST(HoleCondition) HoleConditionList;

/* Some calls, counted by how each hole starts. */
typedef struct StartCounts {
    uint64_t total, of[MOST_HOLES][STARTS_WITH_NUMBER + 1];
} StartCounts;

HoleStart text_start(const char *text);
bool condition_holds(HoleCondition condition, const Filling *filling);
void start_counts_add(StartCounts *self, const Filling *filling, uint64_t count);
/* `letters` is an item of a mapping's `leftAlone`, and `first` the hole of its first argument. */
void start_counts_add_letters(StartCounts *self, int first, const char *letters, uint64_t count);
uint64_t count_meeting(const StartCounts *self, HoleCondition condition);
/* The one that best keeps a rule's own calls and sheds its rivals; none unless that gains much. */
HoleCondition best_condition(const StartCounts *own, const StartCounts *rivals);
/* Those besides `known` that all of a rule's own calls meet, and that most of `others` fail. */
HoleConditionList free_conditions(Arena *arena, const StartCounts *own, const StartCounts *others,
                                  HoleCondition known);
