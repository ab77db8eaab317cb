/* The stage that pairs classes. Each step pairs their members by signature too. */
#pragma once

#include "match/rounds/rounds.h"

/* Those that keep their names, and their paths or nearly all their members. */
void pair_classes_by_name(Comparison *self);
/* The rest. */
void pair_classes_by_content(Comparison *self);
/* Those whose uses lie in methods that were paired since. Returns whether it paired any. */
bool pair_substituted_classes(Comparison *self);

/* For the classes that were paired by name and path: two pairs in a row for each that handed its name on. */
RivalList find_handed_classes(Comparison *self);
