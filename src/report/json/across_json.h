/* The JSON of --across: its findings, and the ledger that a shard carries in their place. */
#pragma once

#include "mine/across/across.h"

#include <jansson.h>

/* A new reference. */
json_t *across_json(AcrossFindingList findings);

/* A new reference, in a form that only the same version of refminer need read. */
json_t *ledger_json(const Ledger *ledger);
/* Appends the commits. Returns false if `json` is not what ledger_json makes. */
bool ledger_read_json(Ledger *ledger, json_t *json);
