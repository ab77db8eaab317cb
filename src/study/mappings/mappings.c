#include "study/mappings/mappings.h"

static bool add_to_totals(void *totals, const CommitRef *ref, const json_t *commit, bool repeated,
                          Error *error)
{
    (void)error;
    if (!repeated)
        call_totals_add(totals, ref, commit);
    return true;
}

RunVisitor call_totals_visitor(CallTotals *totals)
{
    return (RunVisitor){.context = totals, .commit = add_to_totals};
}

CallTotalList list_calls(CallTotals *totals, uint64_t top, uint64_t min_count)
{
    call_totals_finish(totals);
    CallTotalList calls = totals->calls;
    calls.count = (uint32_t)MIN(calls.count, top);
    while (calls.count && calls.items[calls.count - 1]->support.count < min_count)
        calls.count--;
    return calls;
}
