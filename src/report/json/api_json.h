/* Elements of a public API, as commits and migration guides name them. */
#pragma once

#include "detect/api/api_change.h"
#include "report/json/emitter.h"

/* Into the object that is open. */
void emit_api_element_fields(Emitter *out, const ApiElement *element);
/* A commit's `apiChanges`. */
void emit_api_changes(Emitter *out, ApiChangeList changes);
/* The inverse, which skips what is malformed. Texts are borrowed from the commit. */
ApiChangeList read_api_changes(Arena *arena, const json_t *commit);
