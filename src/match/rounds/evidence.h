/* Gathers the evidence from a comparison's pairs. */
#pragma once

#include "match/pairs/pairs.h"

/* What the code adds to the evidence under a linked mapping. It is quickest to read while that is fresh. */
struct NameChanges *find_name_changes(Arena *arena, const CodePair *code, const Mapping *mapping,
                                      bool with_headers);
/* Drops what it had. Code whose mapping is not linked yet says nothing. */
void evidence_gather(Comparison *self);
