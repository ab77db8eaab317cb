/* A report's `selection`: which commits were asked for, and where they ended. */
#pragma once

#include "mine/run/run.h"
#include "report/json/emitter.h"

void emit_selection(Emitter *out, const CommitSelection *selection, MergePolicy merges);
