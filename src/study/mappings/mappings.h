/* Invocation mappings across reports: totalled by (old call, new call), or turned into a recipe. */
#pragma once

#include "study/mappings/call_totals.h"
#include "study/mappings/recipe.h"
#include "study/runs/runs.h"

RunVisitor call_totals_visitor(CallTotals *totals);
/* Finishes the totals, and gives the `top` most frequent of those made at least `min_count` times. */
CallTotalList list_calls(CallTotals *totals, uint64_t top, uint64_t min_count);

typedef struct RecipeInput {
    Recipe recipe;
    TypeTotals types;
} RecipeInput;

RunVisitor recipe_visitor(RecipeInput *input);
