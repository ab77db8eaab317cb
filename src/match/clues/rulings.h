/* What became of the proposals that a finished comparison weighed. */
#pragma once

#include "match/clues/weights.h"

typedef struct Ruling {
    const Weighing *weighing; /* the best, where a proposal was weighed several times */
    bool stands;
    /* Else the pair that stands in its way, by holding one of its sides. Zeroed if none does. */
    Proposal rival;
} Ruling;

typedef LIST(Ruling) RulingList;

/* One for each proposal in the log, in the order in which they were first weighed. */
RulingList comparison_rulings(const Comparison *self);

static inline bool ruling_has_rival(const Ruling *self)
{
    return self->rival.of[BEFORE].class || self->rival.of[BEFORE].unit;
}
