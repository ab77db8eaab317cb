/* What became of the public names that stand for types, and declare no class. */
#pragma once

#include "mine/api/guide.h"

/* Call it once the classes are paired. The entries name no commits, since no comparison follows an alias. */
GuideEntryList type_alias_changes(const ReleasePair *self);
