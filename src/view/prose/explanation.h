/* What --explain adds to the text of a commit. Both append nothing if the commit has no explanation. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* The pairs that a refactoring rests on, with their clues. */
void append_grounds(GString *out, const json_t *commit, const json_t *refactoring);
/* The candidates that convinced and were dropped, and the nearest miss of whatever stayed unpaired. */
void append_dropped(GString *out, const json_t *commit);
