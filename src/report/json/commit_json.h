/* The report's JSON, from the miner's results. Every other format is rendered from this. Each function
 * returns a new reference. docs/report.md and docs/report.schema.json describe the fields. */
#pragma once

#include "mine/miner.h"
#include "report/write/origin.h"

#include <glib.h>
#include <jansson.h>

enum {
    REPORT_SCHEMA = 1
};

/* The fields before `commits`. `options` has those that differ from their defaults. */
json_t *header_json(const char *project, const MineOptions *options);
json_t *commit_json(const CommitResult *result, const Origin *origin);
/* Appends that value's text, making one refactoring at a time: as a tree, those of a wide commit take
 * hundreds of megabytes. The result may have null in the place of each. */
json_t *append_commit_json(GString *out, const CommitResult *result, const Origin *origin);
/* With RefactoringMiner's fields and no others. */
json_t *peer_commit_json(const CommitResult *result, const Origin *origin);
json_t *location_json(const Location *location);
json_t *subject_json(const Subject *subject);
