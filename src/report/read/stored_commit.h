/* What a run needs to know of a commit that is stored in a report. */
#pragma once

#include "mine/reverts.h"
#include "mine/run/run.h"

#include <jansson.h>

void run_totals_add(RunTotals *self, const json_t *commit);
/* A commit without a status, as RefactoringMiner writes them, is complete. */
CommitStatus status_of_commit(const json_t *commit);
PatchId patch_of_commit(const json_t *commit);
/* Adds `repeatOf` or `revertOf`. A `revertOf` that the message gave stays. */
void commit_add_marks(json_t *commit, PatchMarks marks);
/* Takes back what that added. */
void commit_remove_marks(json_t *commit);
bool commit_has_note(const json_t *commit, const char *reason);
