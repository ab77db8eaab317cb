/* The clues that two methods' bodies give. */
#pragma once

#include "match/rounds/rounds.h"

typedef enum MethodClue {
#include "match/clues/method.def"
    CLUE_COUNT
} MethodClue;

/* Those that need no mapping. */
void add_text_clues(int *clues, Scorer *self, Unit *before, Unit *after);

/* What is known of two methods' statements before they are mapped. */
typedef struct CodeOutlook {
    const Mapping *forwarded; /* of one to the helper that the other hands its work to; or NULL */
    uint32_t kept;            /* see weight_kept_by_receiver */
    uint64_t equal;           /* the weight of the old statements that have an equal among the new */
    uint64_t weight;          /* of both; 0 unless both have code */
} CodeOutlook;

CodeOutlook code_outlook(Scorer *self, Unit *before, Unit *after);
/* False if the two could not convince even if their statements were as alike as their hashes allow. */
bool may_convince(const Scorer *self, const int *clues, Decision decision, const CodeOutlook *outlook);
/* The dearest, once all the others are set. Returns the mapping, if it made one. */
Mapping *add_code_clues(int *clues, Scorer *self, const CodeOutlook *outlook, Unit *before, Unit *after);
