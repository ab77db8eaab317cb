/* A commit's type changes, invocation mappings and dependencies, as fields of its JSON object. */
#pragma once

#include "detect/analysis.h"

#include <jansson.h>

void put_type_analysis(json_t *commit, const Analysis *analysis);
