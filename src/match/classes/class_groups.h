/* Split and merged classes. */
#pragma once

#include "match/pairs/pairs.h"

void find_class_groups(Comparison *self);
