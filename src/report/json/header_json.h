/* A report's fields before `commits`. */
#pragma once

#include "mine/run/run.h"

#include <jansson.h>

enum {
    REPORT_SCHEMA = 1
};

/* Without an origin, only its first commit tells a project from others of its name. Finding that walks the
 * whole history, so the formats that hold only refactorings go without. */
bool header_names_root(const char *origin, const RunPlan *plan);
/* A new reference. Its `options` has those that differ from their defaults. */
json_t *header_json(const char *project, const char *origin, const RunPlan *plan);
/* The options that the end of a run depends on: --across and --type. */
MineOptions options_of_header(const json_t *header);
