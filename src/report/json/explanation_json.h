/* The fields that --explain adds. */
#pragma once

#include "detect/confidence/explanation.h"
#include "report/json/emitter.h"

/* A finding's `restsOn`. */
void emit_grounds(Emitter *out, const Finding *finding);
/* A commit's `decisions` and `candidates`. */
void emit_explanation(Emitter *out, const Explanation *explanation);
