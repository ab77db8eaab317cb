/* Gathers the evidence from a comparison's pairs. */
#pragma once

#include "match/pairs/pairs.h"

/* Drops what it had. Code whose mapping is not linked yet says nothing. */
void evidence_gather(Comparison *self);
