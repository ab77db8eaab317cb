/* A run's counts as `compare` writes them in JSON, and reads them again as a baseline. */
#pragma once

#include "study/runs/runs.h"

json_t *saved_counts_json(const Run *run);
/* Adds the run of a report, or the runs of a comparison's JSON. Saved counts can be narrowed only by type. */
bool baseline_read(RunList *out, Arena *arena, const char *path, const Narrowing *narrowing,
                   const RunVisitor *visitor, Error *error);
/* Adds the commits at which the project's runs in those files ended. */
bool baseline_tips(IdList *out, Arena *arena, TextList paths, const Identity *project, Error *error);
