/* The stage that finds extracted and inlined methods. */
#pragma once

#include "match/pairs/pairs.h"

typedef enum HelperReach {
    REACH_OWN_CLASS,
    REACH_ANY_CLASS
} HelperReach;

void find_relocations(Comparison *self, HelperReach reach);
