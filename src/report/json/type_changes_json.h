/* The JSON of a commit's type changes, invocation mappings and dependencies. */
#pragma once

#include "detect/analysis.h"
#include "report/json/emitter.h"

/* Into the commit that is open. */
void emit_type_analysis(Emitter *out, const Analysis *analysis);
/* A location's path, lines and columns, into the object that is open. */
void emit_span(Emitter *out, const Location *location);
