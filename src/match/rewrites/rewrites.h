/* The last stage: it pairs what is left over because it changed its shape, as a loop does that becomes a
 * pipeline, or went to a member that its own does not call. */
#pragma once

#include "match/pairs/edit.h"

/* For a task: it fills the rewrites of the edit's pair. */
void find_rewrites(const MemberEdit *edit);

/* These need every pair's edit. */
void find_moved_code(Comparison *self);
void find_replaced_classes(Comparison *self);
