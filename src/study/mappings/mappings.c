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

static bool add_to_recipe(void *context, const CommitRef *ref, const json_t *commit, bool repeated,
                          Error *error)
{
    (void)error;
    RecipeInput *input = context;
    if (!repeated) {
        recipe_add(&input->recipe, commit);
        type_totals_add(&input->types, ref, commit);
    }
    return true;
}

static bool end_run(void *context, const Run *run, const json_t *fields, Error *error)
{
    (void)error;
    type_totals_end_run(&((RecipeInput *)context)->types, run, fields);
    return true;
}

RunVisitor recipe_visitor(RecipeInput *input)
{
    return (RunVisitor){.context = input, .commit = add_to_recipe, .end = end_run, .needs_locations = true};
}
