/* What a run needs to know of a commit that is stored in a report. */
#pragma once

#include "mine/run/run.h"

#include <jansson.h>

void run_totals_add(RunTotals *self, const json_t *commit);
/* A commit without a status, as RefactoringMiner writes them, is complete. */
CommitStatus status_of_commit(const json_t *commit);
bool commit_has_note(const json_t *commit, const char *reason);
