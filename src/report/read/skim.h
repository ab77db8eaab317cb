/* Reads the commit lines that this program wrote without parsing them. A line in any other layout is simply
 * not taken. */
#pragma once

#include "mine/run/run.h"

#include <jansson.h>

/* What the lines so far hold. It starts zeroed. */
typedef struct Skimmed {
    CommitCounts counts;
    bool has_type_changes;
} Skimmed;

/* A new object with the commit's id, status, patch and the start of its first note, and no findings; or NULL.
 */
json_t *skim_commit(Skimmed *self, const GString *line);
/* Adds to `totals` what the unparsed findings would have, as `summary` tells it. Returns false, and adds
 * nothing, unless that is a summary of just these lines. */
bool skimmed_add_findings(RunTotals *totals, const Skimmed *self, const json_t *summary);
/* False if commit_add_marks has surely added nothing to it. */
bool line_may_have_marks(const GString *line);
