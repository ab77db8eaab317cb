/* Invocation mappings across reports, totalled by (old call, new call). */
#pragma once

#include "study/mappings/call_totals.h"
#include "study/runs/runs.h"

RunVisitor call_totals_visitor(CallTotals *totals);
/* Finishes the totals, and gives the `top` most frequent of those made at least `min_count` times. */
CallTotalList list_calls(CallTotals *totals, uint64_t top, uint64_t min_count);
