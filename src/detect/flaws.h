/* Finds the changed members that cannot be taken at their word. */
#pragma once

#include "match/comparison.h"

#define NAME_THE_ENCODING "name the file's encoding with --encoding"
/* Ends a note on a syntax error in code that is not UTF-8. */
#define IF_NOT_UTF8 "; if that is because it is not UTF-8, " NAME_THE_ENCODING

/* At most a note of each kind for a file on a side: one for syntax errors, and one for literals that are not
 * UTF-8. A member that the change leaves as it was gets none. */
NoteList note_flawed_members(Arena *arena, const Comparison *comparison);
