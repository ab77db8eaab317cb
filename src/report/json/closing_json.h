/* A report's fields after `commits`. */
#pragma once

#include "mine/run/run.h"

#include <jansson.h>

/* A new reference. */
json_t *closing_json(const Conclusion *conclusion);
/* The counts in a `summary`. */
CommitCounts counts_of_summary(const json_t *summary);
/* Adds what a shard carries among its top-level `fields`. Fails if the ledger is needed and unreadable. */
bool record_add_shard(RunRecord *record, const json_t *fields, bool with_ledger, Error *error);
