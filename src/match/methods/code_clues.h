/* The clues that two methods' bodies give. */
#pragma once

#include "match/rounds/rounds.h"

typedef enum MethodClue {
#include "match/clues/method.def"
    CLUE_COUNT
} MethodClue;

/* Those that need no mapping. */
void add_text_clues(int *clues, Scorer *self, Unit *before, Unit *after);
/* The dearest, for two that have code, once all the others are set. They are left out where they could not
 * make the two convince. Returns the mapping, if it made one. */
Mapping *add_code_clues(int *clues, Scorer *self, Decision decision, Unit *before, Unit *after);
