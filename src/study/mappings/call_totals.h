/* Invocation mappings totalled by (old call, new call). */
#pragma once

#include "base/table.h"
#include "study/runs/runs.h"

#include <glib.h>

typedef struct CallTotal {
    const char *category; /* of the first one seen */
    const char *before, *after;
    Support support;
} CallTotal;

typedef LIST(CallTotal *) CallTotalList;

/* Set the first three fields; the rest starts zeroed. */
typedef struct CallTotals {
    Arena *arena;
    bool by_method;      /* calls that differ only in the names at the call site count as one */
    TextList categories; /* to keep; all if empty */
    CallTotalList calls; /* the most frequent first, once finished */
    Table index;
} CallTotals;

void call_totals_add(CallTotals *self, const CommitRef *ref, const json_t *commit);
void call_totals_finish(CallTotals *self);

/* Our spelling of a category's name, ignoring case; NULL if there is no such category. */
const char *mapping_category_named(const char *name);
/* Whether the mapping's category is one of `categories`, or those are empty. */
bool mapping_is_among(const json_t *mapping, TextList categories);
