/* A commit's JSON, from the miner's result. Every other format is rendered from this. docs/report.md and
 * docs/report.schema.json describe the fields. */
#pragma once

#include "mine/miner.h"
#include "report/formats/formats.h"
#include "report/json/emitter.h"

void emit_commit(Emitter *out, const CommitResult *result, const Origin *origin);
/* With RefactoringMiner's fields and no others. */
void emit_peer_commit(Emitter *out, const CommitResult *result, const Origin *origin);
void emit_subject_fields(Emitter *out, const Subject *subject);

/* Parts of a commit, for other documents. Each returns a new reference. */
json_t *location_json(const Location *location);
json_t *subject_json(const Subject *subject);
