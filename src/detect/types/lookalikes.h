/* Rewrites that the code around them does not notice, so that terms_same passes over them. */
#pragma once

#include "detect/types/edits.h"

/* Adds a mapping for each function that became a lambda or the reverse, and for each call that takes a
 * renamed variable of another type. */
void add_lookalikes(EditedStatement *self);
