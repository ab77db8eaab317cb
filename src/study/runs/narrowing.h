/* --scope, --net, --type and --min-confidence. They take findings out of a commit before anything counts or
 * shows it. */
#pragma once

#include "study/runs/net.h"
#include "study/runs/run.h"

/* A zeroed one keeps everything. */
typedef struct Narrowing {
    bool left_out[SCOPE_COUNT];
    bool net;
    TextList types;        /* the refactoring types to keep; empty for all */
    double min_confidence; /* a finding that states none is kept */
} Narrowing;

/* Gives each finding of a commit a `scope` and a `language`, by its path if the report has none, and drops
 * those that are left out or cancelled. It also takes a report's closing fields. `net` may be NULL. */
void narrow_findings(json_t *owner, const Narrowing *narrowing, const NetHistory *net);
/* Notes it in the run's options. */
void narrowing_record(const Narrowing *self, Run *run, Arena *arena);
/* `type` is NULL for a finding that is no refactoring. */
bool narrowing_keeps_type(const Narrowing *self, const char *type);
bool narrowing_selects_scopes(const Narrowing *self);
