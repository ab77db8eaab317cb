/* Spares most real edits the search for a proof, by the names of the methods that each side calls. */
#pragma once

#include "check/form.h"

/* Of two forms whose helpers have been substituted. */
bool may_make_same_calls(Arena *arena, const Rewriter rewriter[2], Form *const form[2]);
