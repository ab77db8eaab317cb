/* The stage that pairs classes. Each step pairs their members by signature too. */
#pragma once

#include "match/pairs/pairs.h"

/* Those that keep their names, and their paths or nearly all their members. */
void pair_classes_by_name(Comparison *self);
/* The rest. */
void pair_classes_by_content(Comparison *self);
