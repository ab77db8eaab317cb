/* What a commit's other findings add to its `apiChanges`, or can tell in their place. */
#pragma once

#include "study/recipe/succession.h"

#include <jansson.h>

/* Gives each new parameter the literal that all the commit's callers passed, if one of them is no test. */
void learn_arguments(ApiChangeList changes, Arena *arena, const json_t *commit);

/* For a report that has no `apiChanges`, and so does not say what is public or whether an old name still
 * works. It takes the renames and moves of top-level classes, and the renames of methods that a caller in
 * another file had to follow. */
void infer_api_changes(Succession *succession, Arena *arena, const json_t *commit);
