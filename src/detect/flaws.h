/* Finds the changed members that cannot be taken at their word. */
#pragma once

#include "match/comparison.h"

/* At most a note of each kind for a file on a side: one for syntax errors, and one for literals that are not
 * UTF-8. A member that the change leaves as it was gets none. */
NoteList note_flawed_members(Arena *arena, const Comparison *comparison);
